"""A full disk, a locked database or newer data, said in one line."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.cli.options import fail
from app.engine.kernel.refusal import Refusal
from app.locales import words
from app.store.errors import FAILURES, storage_error


@contextmanager
def storage_errors_explained() -> Iterator[None]:
    try:
        yield
    except (Refusal, *FAILURES) as error:
        refusal = error if isinstance(error, Refusal) else storage_error(error)
        if refusal is None:
            raise
        # PostgreSQL's own first line tells a wrong password from a wrong address.
        cause = (
            getattr(error, "orig", "") if refusal.code == "database_away" else getattr(error, "filename", "")
        )
        detail = f" ({str(cause).splitlines()[0]})" if cause else ""
        fail(words("en")(f"refusal.{refusal.code}", **refusal.values) + detail)
