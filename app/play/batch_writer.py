"""Writing entries down. Those that arrive while the disk is busy share its next sync."""

import asyncio
from queue import SimpleQueue
from threading import Thread

from sqlalchemy import Engine

from app.store.journal import Appending, append_all

_Waiting = tuple[Appending, asyncio.Future[None]]


class BatchWriter:
    def __init__(self, database: Engine) -> None:
        self._database = database
        # None ends the thread.
        self._waiting: SimpleQueue[_Waiting | None] = SimpleQueue()
        # Only one: SQLite has one writer, and threads that wait for it sleep far longer than they need.
        self._thread: Thread | None = None

    async def write(self, appending: Appending) -> None:
        """Returns once the entry is on disk."""
        loop = asyncio.get_running_loop()
        if self._thread is None:
            self._thread = Thread(target=self._write_on, args=[loop], name="journal", daemon=True)
            self._thread.start()
        self._waiting.put((appending, written := loop.create_future()))
        await written

    async def close(self) -> None:
        if self._thread:
            self._waiting.put(None)
            await asyncio.to_thread(self._thread.join)
            self._thread = None

    def _write_on(self, loop: asyncio.AbstractEventLoop) -> None:
        while self._write_batch(loop):
            pass

    def _write_batch(self, loop: asyncio.AbstractEventLoop) -> bool:
        """False once told to stop.

        It is a function of its own so that no batch stays in a variable: a failure's traceback would keep its
        room in memory.
        """
        taken = [self._waiting.get(), *(self._waiting.get() for _ in range(self._waiting.qsize()))]
        if batch := [it for it in taken if it]:
            failures = append_all(self._database, [appending for appending, _ in batch])
            loop.call_soon_threadsafe(_settle, batch, failures)
        return len(batch) == len(taken)


def _settle(batch: list[_Waiting], failures: list[Exception | None]) -> None:
    for (_, written), failure in zip(batch, failures, strict=True):
        if written.cancelled():
            continue
        if failure is None:
            written.set_result(None)
        else:
            written.set_exception(failure)
