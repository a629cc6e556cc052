"""Which revision a database's tables are at, and moving them to a later one."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine

from app.resources import resource
from app.store import formats

MIGRATION_LOCK = int.from_bytes(b"waytable")
# Alembic keeps the migration under way in a global.
_ALEMBIC = threading.Lock()


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(resource("alembic")).replace("%", "%%"))
    return config


def revisions() -> list[str]:
    """Those that this version knows, the latest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def revision_of(connection: Connection) -> str | None:
    """None for an empty database."""
    return MigrationContext.configure(connection).get_current_revision()


def _format_of(connection: Connection) -> int:
    """The latest format in it. Older rows are upgraded on reading, so no migration marks a new one."""
    newest = (f"SELECT max(format) FROM {table}" for table in ("entry", "checkpoint"))
    return max(connection.exec_driver_sql(query).scalar() or 0 for query in newest)


def is_newer(connection: Connection) -> bool:
    """Whether a later Waytable has changed the tables, or written anything in a later format."""
    revision = revision_of(connection)
    return revision is not None and (revision not in revisions() or _format_of(connection) > formats.FORMAT)


def is_current(connection: Connection) -> bool:
    """Whether nothing that this version will write could shut the last one out."""
    return revision_of(connection) == revisions()[0] and _format_of(connection) in (0, formats.FORMAT)


@contextmanager
def altering(database: Engine) -> Iterator[Connection]:
    """One transaction that takes in changes to tables too, and that other processes wait for."""
    with database.connect() as connection:
        driver: Any = connection.connection.driver_connection
        # It is set up for this work alone, and so is never lent out again.
        connection.detach()
        if database.dialect.name == "postgresql":
            driver.patience = None
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
        else:
            # SQLite alters a table by dropping it for a copy, which foreign keys would forbid.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            # Left to itself the driver begins only before a change to rows, and a new table would stay.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection
        connection.commit()


def upgrade(connection: Connection, revision: str = "head") -> None:
    config = _config()
    config.attributes["connection"] = connection
    with _ALEMBIC:
        command.upgrade(config, revision)
