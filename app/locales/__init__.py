"""Waytable's words in each language: one TOML file to an area, merged into one catalogue.

In a message, `{name}` inserts a value, `{n:cell|cells}` picks the plural form that suits `n`,
`{stat:stat.}` looks up the key `stat.<value>`, and `*this*` is stressed. What a campaign has named
itself, such as its stats, is looked up first, in whatever `with_names` has been given.
"""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

from babel import Locale
from markupsafe import Markup, escape

from app.engine.dice.parser import LABEL
from app.engine.kernel.text import Language, Text, Translated, in_language

PLACEHOLDER = re.compile(r"\{([\w.]+)(?::([^{}]*))?\}")
_STRESS = re.compile(r"\*([^*]+)\*")
# The order in which a message lists its plural forms.
PLURAL_FORMS: dict[Language, tuple[str, ...]] = {"en": ("one", "other"), "ru": ("one", "few", "many")}


_REFERENCE = re.compile(r"@(target\.)?((?:rule\.)?\w+)")
_FORMULA_WORD = re.compile(r"(?<![\w@.])(?:if|and|or|not|min|max|abs)\b")
_SIGN = re.compile(r"(?<=[\w)!%\]]) *(>=|<=|!=|[-+*/<>=]) *")
_SIGNS = {"*": "×", "-": "−", ">=": "≥", "<=": "≤", "!=": "≠"}
_names: ContextVar[Mapping[str, Text]] = ContextVar("names", default=MappingProxyType({}))


@contextmanager
def with_names(names: Mapping[str, Text]) -> Iterator[None]:
    token = _names.set(names)
    try:
        yield
    finally:
        _names.reset(token)


def _but_for_labels(change: Callable[[str], str], formula: str) -> str:
    """A formula's labels are somebody's own text, so they are taken out while it is reworded."""
    labels = iter(LABEL.findall(formula))
    return LABEL.sub(lambda emptied: next(labels, emptied[0]), change(LABEL.sub("[]", formula)))


class Words:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.messages = _catalogue(language)
        self._plural_form = Locale(language).plural_form

    def __contains__(self, key: str) -> bool:
        return key in self.messages

    def __call__(self, key: str, /, **values: Any) -> str:
        return self.fill(_STRESS.sub(r"\1", self.messages[key]), values)

    def html(self, key: str, /, **values: Any) -> Markup:
        """The message is ours and may stress words. The values are anyone's, and stay text."""
        return Markup(self.fill(_marked_up(self.messages[key]), values, escape))

    def fill(self, message: str, values: Mapping[str, Any], quote: Callable[[str], str] = str) -> str:
        text, placeholders = _parsed(message)
        for path, choice, after in placeholders:
            value: Any = values
            for name in path:
                value = value[name]
            if choice is None:
                text = f"{text}{quote(self.spell(value))}{after}"
            elif "|" in choice:
                text = f"{text}{self._plural(value, choice.split('|'))}{after}"
            else:
                text = f"{text}{quote(self.name(choice, value))}{after}"
        return text

    def name(self, prefix: str, key: object) -> str:
        own = _names.get().get(f"{prefix}{key}")
        return (
            self.messages.get(f"{prefix}{key}", str(key)) if own is None else in_language(own, self.language)
        )

    def formula(self, stored: object) -> str:
        """For reading: "2d6 + Intelligence", and a rule's number in place of its name."""

        def worded(found: re.Match[str]) -> str:
            name = self.name("stat.", found[2])
            return self("formula.of_target", name=name) if found[1] else name

        def readable(text: str) -> str:
            text = _FORMULA_WORD.sub(lambda found: self(f"formula.word_{found[0]}"), text)
            if "@" in text:
                text = _SIGN.sub(lambda found: f" {_SIGNS.get(found[1], found[1])} ", text)
            return _REFERENCE.sub(worded, text)

        return _but_for_labels(readable, str(stored))

    def typed(self, stored: object) -> str:
        """For editing, as one would type it in this language. A name that is not a key stays as it is."""

        def word(key: str) -> str:
            return (
                "_".join(re.findall(r"\w+", self.name("stat.", key)))
                if f"stat.{key}" in _names.get()
                else key
            )

        def worded(found: re.Match[str]) -> str:
            head, _, rule = found[2].rpartition(".")
            return (
                "@"
                + (f"{word('target')}." if found[1] else "")
                + (f"{word(head)}.{rule}" if head else word(rule))
            )

        return _but_for_labels(lambda text: _REFERENCE.sub(worded, text), str(stored))

    def spell(self, value: Any) -> str:
        """A text in this language, a character by its name, a list with commas."""
        if isinstance(value, str):
            return value
        if isinstance(value, list | tuple):
            return ", ".join(map(self.spell, value))
        if isinstance(value, dict):
            return self.spell(value["name"])
        if isinstance(value, Translated):
            return in_language(value, self.language)
        return str(value).replace("-", "−") if type(value) is int else str(value)

    def _plural(self, number: float, forms: list[str]) -> str:
        order, form = PLURAL_FORMS[self.language], self._plural_form(number)
        # Russian fractions take the form that two takes.
        return forms[min(order.index(form) if form in order else 1, len(forms) - 1)]


@cache
def words(language: Language) -> Words:
    return Words(language)


@lru_cache(maxsize=8192)
def _parsed(message: str) -> tuple[str, list[tuple[list[str], str | None, str]]]:
    """Its start, and each placeholder's path, what follows its colon, and the text up to the next."""
    start, *rest = PLACEHOLDER.split(message)
    return start, [(rest[n].split("."), rest[n + 1], rest[n + 2]) for n in range(0, len(rest), 3)]


@cache
def _marked_up(message: str) -> str:
    return _STRESS.sub(r"<b>\1</b>", str(escape(message)))


def read_area(path: Path) -> dict[str, str]:
    return dict(_flattened(tomllib.loads(path.read_text(encoding="utf-8"))))


def _catalogue(language: Language) -> dict[str, str]:
    areas = sorted((Path(__file__).parent / language).glob("*.toml"))
    return {key: message for area in areas for key, message in read_area(area).items()}


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
