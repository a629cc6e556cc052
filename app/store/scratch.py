"""Folders for work under way. They lie beside the data: the system's own may be small or held in memory."""

import asyncio
import shutil
from collections.abc import AsyncIterable, AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from app.store.errors import FAILURES, StorageError
from app.store.locks import take_lock

SCRATCH = ".scratch-"


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    parent.mkdir(parents=True, exist_ok=True)
    with (
        TemporaryDirectory(prefix=SCRATCH, dir=parent, ignore_cleanup_errors=True) as folder,
        closing(take_lock(Path(folder), "work", seconds=1, busy="database_locked")),
    ):
        yield Path(folder)


def sweep(parent: Path) -> None:
    """Remove those that a killed process left. Its lock ended with it."""
    for folder in parent.glob(f"{SCRATCH}*"):
        with suppress(StorageError, *FAILURES):
            if (folder / "locks" / "work").exists():
                take_lock(folder, "work", seconds=0, busy="database_locked").close()
            shutil.rmtree(folder)


@asynccontextmanager
async def spooled(parent: Path, parts: AsyncIterable[bytes]) -> AsyncIterator[Path]:
    """A file of the parts, in a scratch folder of its own."""
    cleaning = ExitStack()
    try:
        path = await asyncio.to_thread(cleaning.enter_context, scratch(parent)) / "received"
        with path.open("wb") as file:
            async for part in parts:
                await asyncio.to_thread(file.write, part)
        yield path
    finally:
        await asyncio.to_thread(cleaning.close)
