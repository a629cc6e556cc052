"""Locks between the processes that share a data folder.

Each is an empty SQLite file. SQLite's locks work alike on every system, and end with their process.
"""

import sqlite3
from pathlib import Path

from app.store.errors import StorageError


def take_lock(
    data: Path, name: str, *, seconds: float, busy: str, shared: bool = False
) -> sqlite3.Connection:
    """Held until it is closed. After waiting so many `seconds` it gives up, with the error named `busy`."""
    (data / "locks").mkdir(parents=True, exist_ok=True)
    lock = sqlite3.connect(
        data / "locks" / name, timeout=seconds, isolation_level=None, check_same_thread=False
    )
    try:
        # With no journal, the lock can be taken on a full disk.
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
        lock.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StorageError(busy) from None
        raise
    return lock
