"""Warnings: what was repaired, guessed or left out, so that nothing is misread in silence."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from app.engine.kernel.values import Json


class Note(NamedTuple):
    """Names a message under `import.note.` in the catalogues."""

    code: str
    values: Json

    @property
    def key(self) -> str:
        return f"import.note.{self.code}"


def note(code: str, /, **values: Any) -> Note:
    return Note(code, values)


def excerpt(text: str, most: int = 60) -> str:
    text = " ".join(text[: most * 10].split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def listed(things: Sequence[object], most: int = 6) -> str:
    """A few of them, so that a fault in every row is still one short warning."""
    return ", ".join(excerpt(str(thing)) for thing in things[:most]) + (", …" if len(things) > most else "")
