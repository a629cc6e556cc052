"""Opening the database and bringing its tables up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Engine, event, make_url
from sqlmodel import create_engine

from app.resources import resource

MIGRATION_LOCK = int.from_bytes(b"waytable")


def open_database(data: Path, url: str | None = None) -> Engine:
    data.mkdir(parents=True, exist_ok=True)
    database = create_engine(_address(data, url), pool_pre_ping=url is not None, hide_parameters=True)
    if database.dialect.name == "sqlite":
        event.listen(database, "connect", _make_durable)
    migrate(database)
    return database


def _address(data: Path, url: str | None) -> URL:
    if url is None:
        return URL.create("sqlite", database=str(data / "waytable.db"))
    address = make_url(url)
    is_postgres = address.drivername in ("postgres", "postgresql")
    return address.set(drivername="postgresql+psycopg") if is_postgres else address


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    """FULL syncs every commit, so that an acknowledged command survives a power cut."""
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def migrate(database: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(resource("alembic")).replace("%", "%%"))
    with database.begin() as connection:
        if database.dialect.name == "postgresql":
            # Several processes may start at once. The others wait here, and then find nothing to do.
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
