"""Copying a whole database, as it is at one moment, to or from one SQLite file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Engine, MetaData, Table, delete, insert, select

from app.store import schema
from app.store.connections import DATABASE_FILE, LOCK_SECONDS, connected, set_up_sqlite, sqlite_file
from app.store.errors import StorageError
from app.store.formats import NewerFormat

ROWS_AT_A_TIME = 500


def copy_out(database: Engine, folder: Path) -> None:
    """Leave a copy in `folder`, with the tables that it has now. Play goes on meanwhile."""
    if path := sqlite_file(database):
        return _copy_pages(path, folder / DATABASE_FILE)
    with database.connect() as source, connected(folder) as copy, schema.altering(copy) as target:
        source.execution_options(isolation_level="REPEATABLE READ")
        revision = schema.revision_of(source)
        if revision not in schema.revisions():
            raise NewerFormat
        schema.upgrade(target, revision)
        _copy_rows(source, target, _tables_of(target))
    return None


def copy_in(folder: Path, database: Engine) -> None:
    """Replace everything by the up-to-date database in `folder`, in one transaction."""
    if path := sqlite_file(database):
        return _copy_pages(folder / DATABASE_FILE, path)
    with connected(folder) as copy, copy.connect() as source, schema.altering(database) as target:
        schema.upgrade(target)
        tables = _tables_of(source)
        for table in reversed(tables):
            target.execute(delete(table))
        _copy_rows(source, target, tables)
    return None


def add_rows(folder: Path, database: Engine) -> None:
    """Add all that the up-to-date database in `folder` holds, in one transaction."""
    with connected(folder) as copy, copy.connect() as source, database.connect() as target:
        tables = _tables_of(source)
        if sqlite_file(database) is None:
            _copy_rows(source, target, tables)
        else:
            # Every other campaign waits for this writer, so SQLite copies the rows without us.
            target.detach()
            target.exec_driver_sql("ATTACH ? AS staged", (str(folder / DATABASE_FILE),))
            for table in tables:
                staged = table.to_metadata(MetaData(), schema="staged")
                target.execute(insert(table).from_select(table.c.keys(), select(staged)))
        target.commit()


def _copy_pages(source: Path, target: Path) -> None:
    def give_up_if_locked(status: int, *_: int) -> None:
        # Python itself would try again for ever.
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise StorageError("database_locked")

    with (
        closing(sqlite3.connect(source, timeout=LOCK_SECONDS)) as original,
        closing(sqlite3.connect(target, timeout=LOCK_SECONDS)) as copy,
    ):
        set_up_sqlite(copy)
        original.backup(copy, progress=give_up_if_locked)


def _tables_of(sqlite: Connection) -> list[Table]:
    """Read from the SQLite side: they may be older than our models, and there they are ours alone."""
    found = MetaData()
    found.reflect(sqlite)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def _copy_rows(source: Connection, target: Connection, tables: list[Table]) -> None:
    for table in tables:
        rows = source.execute(select(table).execution_options(yield_per=ROWS_AT_A_TIME))
        for some in rows.mappings().partitions():
            target.execute(insert(table), [dict(row) for row in some])
