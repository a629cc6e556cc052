"""Telling namesakes apart by a number."""

import re
from collections.abc import Iterable
from itertools import count

from app.engine.folding import folded
from app.engine.values import Text

LONGEST_NAME = 80


def spellings(name: Text) -> list[str]:
    return [name] if isinstance(name, str) else list(name.values())


def _numbered(name: Text, number: int) -> Text:
    if isinstance(name, str):
        return f"{name[: LONGEST_NAME - len(f' ({number})')]} ({number})"
    return {language: str(_numbered(written, number)) for language, written in name.items()}


def is_numbered(name: str) -> bool:
    return re.search(r" \(\d+\)$", name) is not None


def unlike(name: Text, others: Iterable[Text]) -> Text:
    """The name, or with "(2)" or the next free number if it reads as one of the others in any language."""
    taken = {folded(written) for other in others for written in spellings(other)}
    names = (_numbered(name, number) if number > 1 else name for number in count(1))
    return next(free for free in names if taken.isdisjoint(map(folded, spellings(free))))
