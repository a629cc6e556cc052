"""Reaching SQLite or PostgreSQL, set up so that a commit lasts and a lock is not waited for without end."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from app.store.errors import StorageError

DATABASE_FILE = "waytable.db"
LOCK_SECONDS = 10.0
# For each SQLite connection. The system keeps the file in memory too, and the usual 2 MB each only add up.
CACHE_KILOBYTES = 256
# How PostgreSQL lists our connections.
APPLICATION = "waytable"


def connect(data: Path, url: str | None = None) -> Engine:
    address = _address(data, url)
    if address.get_backend_name() == "sqlite":
        # The last connection is lent first, since the others have to read again the pages that it wrote.
        database = create_engine(
            address, hide_parameters=True, pool_use_lifo=True, connect_args={"timeout": LOCK_SECONDS}
        )
        event.listen(database, "connect", set_up_sqlite)
        return database
    try:
        # Only here, because it needs the `cluster` extra.
        from app.store.postgres import connect_to_postgres
    except ImportError:
        raise StorageError("no_postgres_driver") from None
    database = create_engine(address, hide_parameters=True, pool_pre_ping=True)
    event.listen(
        database,
        "do_connect",
        lambda _, __, ___, options: connect_to_postgres(options, APPLICATION, LOCK_SECONDS),
    )
    return database


@contextmanager
def connected(data: Path, url: str | None = None) -> Iterator[Engine]:
    database = connect(data, url)
    try:
        yield database
    finally:
        database.dispose()


def insert_at_once(database: Engine, table: str, rows: Sequence[Mapping[str, object]]) -> None:
    """One statement that commits itself, since each call of a driver hands over the interpreter lock."""
    is_sqlite, columns = database.dialect.name == "sqlite", rows[0].keys()
    places = f"({','.join(['?' if is_sqlite else '%s'] * len(columns))})"
    statement = f"INSERT INTO {table} ({','.join(columns)}) VALUES {','.join([places] * len(rows))}"
    values = tuple([row[column] for row in rows for column in columns])
    if not is_sqlite:
        with database.connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql(statement, values)
        return
    # SQLAlchemy's way to the same costs more than the INSERT does.
    with closing(database.raw_connection()) as lent:
        driver: Any = lent.driver_connection
        usual, driver.isolation_level = driver.isolation_level, None
        try:
            # Unlike `execute`, it does not go back for the row's id.
            driver.executemany(statement, [values])
        finally:
            driver.isolation_level = usual


def sqlite_file(database: Engine) -> Path | None:
    """None for PostgreSQL."""
    return Path(database.url.database or "") if database.dialect.name == "sqlite" else None


def _address(data: Path, url: str | None) -> URL:
    if url is None:
        return URL.create("sqlite", database=str(data / DATABASE_FILE))
    try:
        address = make_url(url)
    except (ArgumentError, ValueError):
        raise StorageError("bad_database_url") from None
    if address.get_backend_name() in ("postgres", "postgresql"):
        return address.set(drivername="postgresql+psycopg")
    if address.drivername != "sqlite" or address.database in (None, "", ":memory:"):
        raise StorageError("bad_database_url")
    return address


def set_up_sqlite(connection: sqlite3.Connection, _: object = None) -> None:
    """FULL syncs every commit, so that an acknowledged command survives a power cut. macOS needs more."""
    for pragma in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", f"cache_size=-{CACHE_KILOBYTES}"):
        connection.execute(f"PRAGMA {pragma}")
