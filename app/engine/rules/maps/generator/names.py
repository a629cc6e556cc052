"""Names in both languages, as an adjective and a noun that agree in Russian."""

from random import Random
from typing import Literal

from app.engine.kernel.text import Title, Translated
from app.engine.kernel.values import Key, Value


class Adjective(Value):
    en: str
    # Masculine, feminine, neuter and plural.
    ru: tuple[str, str, str, str]


class Noun(Value):
    en: str
    ru: str
    form: Literal[0, 1, 2, 3]


class Lore(Value):
    adjectives: tuple[Adjective, ...]
    # By the letter of the terrain that they name.
    nouns: dict[str, tuple[Noun, ...]]
    vendors: dict[str, tuple[Key, ...]]

    def names(self, letter: str, random: Random) -> list[Title]:
        """All different, and no adjective comes again before each has had its turn."""
        adjectives, nouns = random.sample(self.adjectives, len(self.adjectives)), self.nouns[letter]
        starts = [random.randrange(len(nouns)) for _ in adjectives]
        return [
            _name(adjective, nouns[(start + turn) % len(nouns)])
            for turn in range(len(nouns))
            for adjective, start in zip(adjectives, starts, strict=True)
        ]


def _name(adjective: Adjective, noun: Noun) -> Title:
    """An English noun in lower case joins its adjective, as in Greybrook."""
    return Translated(
        {
            "en": f"{adjective.en}{'' if noun.en.islower() else ' '}{noun.en}",
            "ru": f"{adjective.ru[noun.form]} {noun.ru}",
        }
    )
