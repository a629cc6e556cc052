"""The files of a data folder: which are worth keeping, and writing them so that they last."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

MEGABYTE = 1024 * 1024

# What is an ordinary name on every system: no dots at either end, and none of Windows's devices.
_PART = r"(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:[./]|$))[\w-][\w.,@+-]{0,99}(?<!\.)"
_PLAIN_PATH = re.compile(rf"{_PART}(?:/{_PART}){{0,7}}", re.ASCII | re.IGNORECASE)


def is_plain(name: str) -> bool:
    """Whether this relative path stays inside the folder that it is joined to."""
    return _PLAIN_PATH.fullmatch(name) is not None


def assets_in(folder: Path) -> Iterator[str]:
    """Relative paths. What lies under `cache` is made again when it is needed."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if name != "cache")
        names = (Path(parent, name).relative_to(folder).as_posix() for name in sorted(files))
        yield from filter(is_plain, names)


def sync(descriptor: int) -> None:
    """On macOS `fsync` leaves the data in the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        # Some file systems lack it.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


@contextmanager
def durably(path: Path) -> Iterator[IO[bytes]]:
    """A new file, which is on the disk itself when the block ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        yield file
        file.flush()
        sync(file.fileno())


def copy_file(source: Path, target: Path) -> None:
    with source.open("rb") as original, durably(target) as copy:
        shutil.copyfileobj(original, copy, MEGABYTE)


def move_in(source: Path, target: Path) -> None:
    """Give finished work its real name, which until now nothing had."""
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(source, target)
    # Windows cannot open a folder, and needs no such sync.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)
