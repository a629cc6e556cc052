"""Text as people type it or as Waytable ships it, and comparing and numbering names."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, StringConstraints

from app.engine.kernel.values import Json

Language = Literal["en", "ru"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
_LANGUAGES = frozenset(LANGUAGES)
_PLAIN = frozenset({str, int, float, bool, type(None)})
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=20_000)]

# What a person types is one string. What Waytable ships is written in every language.
Text = Prose | Annotated[dict[Language, Prose], Field(min_length=1)]
Title = Name | Annotated[dict[Language, Name], Field(min_length=1)]


def in_language(text: Text, language: Language) -> str:
    if isinstance(text, str):
        return text
    return text.get(language) or next(iter(text.values()))


def is_text(data: Json) -> bool:
    """Whether it is one text in several languages."""
    return bool(data) and data.keys() <= _LANGUAGES and all(isinstance(text, str) for text in data.values())


def localise(data: Any, language: Language) -> Any:
    """The same data with every text in it reduced to one language."""
    if isinstance(data, dict):
        if is_text(data):
            return in_language(data, language)
        # Most values are plain, and a call for each is most of the cost of a frame.
        return {key: one if type(one) in _PLAIN else localise(one, language) for key, one in data.items()}
    if isinstance(data, (list, tuple)):
        return [one if type(one) in _PLAIN else localise(one, language) for one in data]
    return data


def folded(text: str) -> str:
    """Whatever its case, its spacing and its ё."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("ё", "е").split())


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
