"""Opening the database: refusing what is newer, backing up what is older, and bringing it up to date."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from sqlalchemy import Engine, event

from app.store import schema
from app.store.backups import Backups
from app.store.connections import connect
from app.store.formats import NewerFormat
from app.store.locks import take_lock

# Long enough for another process to back up and migrate a large database.
OPENING_SECONDS = 600


def open_database(data: Path, url: str | None = None) -> Engine:
    """Until it is disposed of, no restore can replace it."""
    with ExitStack() as on_failure:
        in_use = take_lock(data, "in-use", seconds=5, busy="being_restored", shared=True)
        on_failure.callback(in_use.close)
        database = connect(data, url)
        on_failure.callback(database.dispose)
        # Several processes may start at once. The others wait here, and then find nothing to do.
        with closing(take_lock(data, "opening", seconds=OPENING_SECONDS, busy="database_locked")):
            _bring_up_to_date(database, data)
        on_failure.pop_all()
    event.listen(database, "engine_disposed", lambda _: in_use.close())
    return database


@contextmanager
def opened(data: Path, url: str | None = None) -> Iterator[Engine]:
    database = open_database(data, url)
    try:
        yield database
    finally:
        database.dispose()


def _bring_up_to_date(database: Engine, data: Path) -> None:
    with database.connect() as connection:
        if schema.is_newer(connection):
            raise NewerFormat
        if database.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        if schema.is_current(connection):
            return
    with schema.altering(database) as connection:
        # Asked again under the lock, which processes on other machines wait for too.
        if schema.revision_of(connection) and not schema.is_current(connection):
            Backups(data, database).make_before_upgrade()
        schema.upgrade(connection)
