"""Writing entries down. Those that arrive while the disk is busy share its next sync."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import Engine

from app.store.journal import Appending, append_all


class BatchWriter:
    def __init__(self, database: Engine) -> None:
        self._database = database
        # One thread: SQLite has one writer, and threads that wait for it sleep far longer than they need.
        self._thread = ThreadPoolExecutor(1, "journal")
        self._waiting: list[tuple[Appending, asyncio.Future[None]]] = []
        self._writing: asyncio.Task[None] | None = None

    async def write(self, appending: Appending) -> None:
        """Returns once the entry is on disk."""
        written = asyncio.get_running_loop().create_future()
        self._waiting.append((appending, written))
        if self._writing is None:
            self._writing = asyncio.create_task(self._write_waiting())
        await written

    async def close(self) -> None:
        if self._writing:
            await self._writing
        self._thread.shutdown()

    async def _write_waiting(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            entries = [appending for appending, _ in batch]
            failures = await loop.run_in_executor(self._thread, append_all, self._database, entries)
            for (_, written), failure in zip(batch, failures, strict=True):
                if written.cancelled():
                    continue
                if failure is None:
                    written.set_result(None)
                else:
                    written.set_exception(failure)
        self._writing = None
