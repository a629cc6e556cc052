"""A connection to PostgreSQL that works through a pooler, and gives up on a line that has gone silent."""

from typing import Any

import psycopg
from psycopg.errors import _WaitTimeout

from app.store.errors import StorageError

CONNECTING_SECONDS = 5
# How much longer than a lock an answer is waited for.
GRACE_SECONDS = 2


class Impatient(psycopg.Connection[Any]):
    """TCP's keepalives would not do: a proxy whose own line is cut goes on answering them."""

    # None waits for ever, as a migration must.
    patience: float | None = None

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or self.patience)
        except _WaitTimeout:
            self.pgconn.finish()
            raise psycopg.OperationalError("the database has stopped answering") from None


def connect_to_postgres(options: dict[str, Any], application: str, lock_seconds: float) -> Impatient:
    ours = {"application_name": application, "client_encoding": "utf8", "prepare_threshold": None}
    # Nothing is prepared, since pgbouncer may give each transaction to another connection.
    connection = Impatient.connect(**{"connect_timeout": CONNECTING_SECONDS, **options, **ours})
    connection.patience = lock_seconds + GRACE_SECONDS
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        connection.close()
        raise StorageError("database_not_utf8", encoding=encoding)
    connection.execute(f"SET lock_timeout = {round(lock_seconds * 1000)}")
    connection.commit()
    return connection
