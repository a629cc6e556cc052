"""Opening the database and bringing its tables up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Engine, event
from sqlmodel import create_engine

from app.resources import resource


def open_database(data: Path, url: str | None = None) -> Engine:
    data.mkdir(parents=True, exist_ok=True)
    database = create_engine(url or URL.create("sqlite", database=str(data / "waytable.db")))
    if database.dialect.name == "sqlite":
        event.listen(database, "connect", _make_durable)
    migrate(database)
    return database


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    """FULL syncs every commit, so that an acknowledged command survives a power cut."""
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def migrate(database: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(resource("alembic")).replace("%", "%%"))
    with database.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
