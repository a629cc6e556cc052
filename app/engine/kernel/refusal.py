"""Saying no. A refusal names a message under `refusal.` in the catalogues and changes nothing."""

from collections.abc import Callable
from typing import Any

from typing_extensions import TypedDict

from app.engine.kernel.values import Json


class Reason(TypedDict):
    """A refusal as a view shows it."""

    code: str
    values: Json


class Refusal(Exception):
    """The rules, or the state of the table, forbid it."""

    def __init__(self, code: str, /, *, field: str | None = None, **values: Any) -> None:
        super().__init__(code)
        self.code = code
        self.field = field
        self.values = values

    def told(self) -> Reason:
        return {"code": self.code, "values": self.values}


class Forbidden(Refusal):
    """It may be done, but not from this seat."""


class Invalid(Refusal):
    """The request makes no sense, whatever the state of the table."""


def why_not(attempt: Callable[[], object]) -> Reason | None:
    """Ask the very check that guards a command, so that a button and its command cannot disagree."""
    try:
        attempt()
    except Refusal as refusal:
        return refusal.told()
    return None
