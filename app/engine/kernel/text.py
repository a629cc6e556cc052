"""Text as people type it or as Waytable ships it, and comparing and numbering names."""

import re
import unicodedata
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping
from itertools import count
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, GetCoreSchemaHandler, SerializationInfo, StringConstraints
from pydantic_core import CoreSchema, core_schema, to_json

Language = Literal["en", "ru"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
_PLAIN = frozenset({str, int, float, bool, type(None)})


class Translated(Mapping[Language, str]):
    """One text in several languages. It is no dict, so that no dict is ever taken for one."""

    __slots__ = ("_written",)

    def __init__(self, written: Mapping[Language, str]) -> None:
        self._written = dict(written)

    def __getitem__(self, language: Language) -> str:
        return self._written[language]

    def __iter__(self) -> Iterator[Language]:
        return iter(self._written)

    def __len__(self) -> int:
        return len(self._written)

    def items(self) -> ItemsView[Language, str]:
        return self._written.items()

    def __eq__(self, other: object) -> bool:
        return self._written == (other._written if isinstance(other, Translated) else other)

    def __hash__(self) -> int:
        return hash(frozenset(self._written.items()))

    def __repr__(self) -> str:
        return f"Translated({self._written})"


class EachLanguage:
    """Annotates a `Translated` field with the type of one language's text. In JSON it is an object."""

    def __init__(self, one: Any) -> None:
        self.one = one

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        one = self.one
        written = handler.generate_schema(Annotated[dict[Language, one], Field(min_length=1)])  # type: ignore[valid-type]
        dump = core_schema.plain_serializer_function_ser_schema(_dump, info_arg=True)
        checked = core_schema.no_info_after_validator_function(Translated, written)
        if one is not str:
            return {**checked, "serialization": dump}
        # With no limit to hold it to, one that is made already is taken as it is.
        either = core_schema.union_schema(
            [core_schema.is_instance_schema(Translated), checked], mode="left_to_right"
        )
        return core_schema.json_or_python_schema(checked, either, serialization=dump)


def _dump(text: Translated, info: SerializationInfo) -> object:
    return dict(text) if info.mode_is_json() else text


LONGEST_NAME = 80
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=20_000)]
# What a person types is one string. What Waytable ships is written in every language.
Text = Prose | Annotated[Translated, EachLanguage(Prose)]
Title = Name | Annotated[Translated, EachLanguage(Name)]
# Of any length, for what the rules have made of such a text.
AnyText = str | Annotated[Translated, EachLanguage(str)]


def in_language(text: Text, language: Language) -> str:
    if isinstance(text, str):
        return text
    return text.get(language) or next(iter(text.values()))


def reworded(text: Text, change: Callable[[str], str]) -> Text:
    """The same change to a text in each of its languages."""
    if isinstance(text, str):
        return change(text)
    return Translated({language: change(written) for language, written in text.items()})


def localise(data: Any, language: Language) -> Any:
    """The same data with every text in it reduced to one language."""
    if isinstance(data, dict):
        # Most values are plain, and a call for each is most of the cost of a frame.
        return {key: one if type(one) in _PLAIN else localise(one, language) for key, one in data.items()}
    if isinstance(data, (list, tuple)):
        return [one if type(one) in _PLAIN else localise(one, language) for one in data]
    return in_language(data, language) if type(data) is Translated else data


def json_in(language: Language, data: object) -> bytes:
    """The JSON of `localise(data)`, made without copying the data first."""
    return to_json(data, fallback=lambda text: in_language(text, language))


def folded(text: str) -> str:
    """Whatever its case, its spacing and its ё."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("ё", "е").split())


def spellings(name: Text) -> list[str]:
    return [name] if isinstance(name, str) else list(name.values())


def _numbered(name: Text, number: int) -> Text:
    mark = f" ({number})"
    return reworded(name, lambda written: written[: LONGEST_NAME - len(mark)] + mark)


def is_numbered(name: str) -> bool:
    return re.search(r" \(\d+\)$", name) is not None


class Names:
    """Hands out names that differ from those already taken, in every language."""

    def __init__(self, names: Iterable[Text]) -> None:
        self._taken = {folded(written) for name in names for written in spellings(name)}

    def take(self, name: Text) -> Text:
        """The name, or with "(2)" or the next free number if it reads as one that is taken."""
        names = (_numbered(name, number) if number > 1 else name for number in count(1))
        free = next(it for it in names if self._taken.isdisjoint(map(folded, spellings(it))))
        self._taken.update(map(folded, spellings(free)))
        return free
