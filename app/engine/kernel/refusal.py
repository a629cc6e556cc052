"""Saying no. A refusal names a message under `refusal.` in the catalogues and changes nothing."""

from collections.abc import Callable, Mapping
from itertools import takewhile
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


def refusal_in(error: Mapping[str, Any]) -> Refusal | None:
    """A validator gives its own reason by raising a `ValueError` around a refusal."""
    cause = next(iter(getattr(error.get("ctx", {}).get("error"), "args", ())), None)
    return cause if isinstance(cause, Refusal) else None


def path_of(error: Mapping[str, Any]) -> str:
    """The field that a validation error is about, as in `rows.2.text`."""
    # A union reports each of its branches, under names like `dict[...]` that are no field of ours.
    parts = list(
        takewhile(lambda part: "[" not in part and "constrained-" not in part, map(str, error["loc"]))
    )
    if (cause := refusal_in(error)) and cause.field:
        parts.append(cause.field)
    return ".".join(parts)[:200]
