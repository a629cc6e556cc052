"""When the disk or the database will not serve: one plain reason, whichever driver complained."""

import errno
import sqlite3

from sqlalchemy import exc

from app.engine.kernel.refusal import Refusal


class StorageError(Refusal):
    """Nothing is wrong with the request. The server cannot read or keep its data."""


# What may turn out to be a storage error. Anything else is a fault of ours.
FAILURES = (exc.DBAPIError, exc.TimeoutError, sqlite3.Error, OSError)

_BY_ERRNO = {
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EFBIG: "disk_full",
    errno.EIO: "disk_failed",
    errno.EACCES: "unwritable",
    errno.EPERM: "unwritable",
    errno.EROFS: "unwritable",
    errno.EEXIST: "unwritable",
    errno.ENOTDIR: "unwritable",
}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_IOERR: "disk_failed",
    sqlite3.SQLITE_BUSY: "database_locked",
    sqlite3.SQLITE_LOCKED: "database_locked",
    sqlite3.SQLITE_READONLY: "unwritable",
    sqlite3.SQLITE_CANTOPEN: "unwritable",
    sqlite3.SQLITE_CORRUPT: "database_damaged",
    sqlite3.SQLITE_NOTADB: "database_damaged",
}
_BY_SQLSTATE = {
    "53100": "disk_full",
    "58030": "disk_failed",
    "55P03": "database_locked",
    "40P01": "database_locked",
    "25006": "database_read_only",
    "42501": "database_read_only",
}


def storage_error(error: BaseException) -> StorageError | None:
    if isinstance(error, StorageError):
        return error
    code = _code_of(error)
    return StorageError(code) if code else None


def _code_of(error: BaseException) -> str | None:
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    if isinstance(cause, sqlite3.Error):
        # The low byte is the primary code, and the rest only refines it.
        return _BY_SQLITE_CODE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    if isinstance(cause, OSError):
        return _BY_ERRNO.get(cause.errno or 0)
    is_away = isinstance(error, exc.OperationalError | exc.InterfaceError | exc.TimeoutError)
    return _BY_SQLSTATE.get(getattr(cause, "sqlstate", ""), "database_away" if is_away else None)
