"""Waytable's words in each language: one TOML file to an area, merged into one catalogue.

In a message, `{name}` inserts a value, `{n:cell|cells}` picks the plural form that suits `n`,
`{stat:stat.}` looks up the key `stat.<value>`, and `*this*` is stressed.
"""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale
from markupsafe import Markup, escape

from app.engine.kernel.text import Language, Translated, in_language

PLACEHOLDER = re.compile(r"\{([\w.]+)(?::([^{}]*))?\}")
_STRESS = re.compile(r"\*([^*]+)\*")
# The order in which a message lists its plural forms.
PLURAL_FORMS: dict[Language, tuple[str, ...]] = {"en": ("one", "other"), "ru": ("one", "few", "many")}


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
        def filled(match: re.Match[str]) -> str:
            value: Any = values
            for name in match[1].split("."):
                value = value[name]
            if match[2] is None:
                return quote(self.spell(value))
            if "|" in match[2]:
                return self._plural(value, match[2].split("|"))
            return quote(self.messages.get(f"{match[2]}{value}", str(value)))

        return PLACEHOLDER.sub(filled, message)

    def spell(self, value: Any) -> str:
        """A text in this language, a character by its name, a list with commas."""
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
