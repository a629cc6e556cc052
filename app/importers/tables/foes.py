"""Finding the bestiary's monsters in a row, and how many of each.

A row starts a fight only if it counts its monsters or is nothing but their name: "wolf tracks" is a story.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from app.engine.dice.inline import DICE_IN_TEXT
from app.engine.model.encounter_table import Foes
from app.engine.model.monster import Monster
from app.importers.notes import Note, listed, note
from app.importers.sources.sheet import folded
from app.importers.tables.die import spelled
from app.importers.tables.inflection import forms_of, is_russian_adjective

_NUMBER_WORDS = (
    "one lone single один одна одно одного одинокий одинокая", "two pair couple два две двое двух пара",
    "three три трое трех", "four четыре четверо четырех", "five пять пятеро пяти", "six шесть шестеро шести",
    "seven семь семеро", "eight восемь", "nine девять", "ten десять десяток", "eleven", "twelve dozen дюжина",
)  # fmt: skip
_NUMBERS = {word: str(number) for number, words in enumerate(_NUMBER_WORDS, 1) for word in words.split()}
_ARTICLES = {"a", "an", "the"}
_JOINTS = {"and", "with", "plus", "by", "и", "с", "со", "плюс"}
_ALTERNATIVES = {"or", "или", "либо"}
_NOT_DESCRIPTIONS = {"of", "from", "to", "for", "in", "on", "at", "per", "feet", "gp", "sp", "cp"}
# What monsters leave behind, which may be counted as they are.
_SIGNS = re.compile(
    r"(track|footprint|trail|spoor|bone|skull|corpse|carcass|bod|statue|sign|howl|dropping|grave|head)(s|es|ies)?|remains"
    r"|след[ыа]?|кости|черепа?|трупы?|тел[оа]|туш[аи]|останки|стату[яи]|вой|помет|могил[аы]|голов[аы]"
)
# After a name in the singular, a greater number in brackets is its page in a book.
_MOST_OF_A_SINGULAR = 12
_NOT_ALIVE = re.compile("dead|slain|stuffed|мертв|убит|дохл")
_TOKEN = re.compile(
    rf"(?P<dice>{DICE_IN_TEXT.pattern})|[0-9]+(?:[-–][0-9]+)?%?|[xх](?=[0-9])|[^\W\d_]+(?:['’]s?)?|[^\s-]",
    re.IGNORECASE,
)
_MOST_CHARACTERS = 2000


class _Token(NamedTuple):
    written: str
    word: str
    amount: str | None

    @property
    def is_word(self) -> bool:
        return self.written[:1].isalpha() and self.amount is None


class _Name(NamedTuple):
    monster: Monster
    words: list[str]
    forms: list[set[str]]


_EDGE = _Token("", "", None)


class Bestiary:
    def __init__(self, monsters: Iterable[Monster]) -> None:
        self._by_first_word: dict[str, list[_Name]] = defaultdict(list)
        for monster in monsters:
            for name in [monster.name] if isinstance(monster.name, str) else monster.name.values():
                words = [token.word for token in _tokens(name) if token.word not in _ARTICLES]
                forms = [forms_of(word) for word in words]
                for form in forms[0] if forms else ():
                    self._by_first_word[form].append(_Name(monster, words, forms))

    def foes_in(self, text: str, count_column: str = "") -> tuple[list[Foes], list[Note]]:
        tokens, foes, notes = _tokens(text), list[Foes](), []
        given = next((token.amount for token in _tokens(count_column)), None)
        at = last_end = 0
        near_a_name: set[int] = set()
        while at < len(tokens):
            name = self._name_at(tokens, at)
            if name is None:
                at += 1
                continue
            end = at + len(name.words)
            near_a_name.update(range(at - 3, end + 2))
            count, described = _count(tokens, at, end, name)
            if count is None and _stands_alone(tokens, at, end):
                count, given = given or "1", None
            if count is None or (foes and _ALTERNATIVES & {token.word for token in tokens[last_end:at]}):
                notes.append(note("monster_mentioned", monster=name.monster.name))
            else:
                foes.append(Foes(monster=name.monster.key, count=count))
                if described:
                    written = " ".join(token.written for token in tokens[at - described : end])
                    notes.append(note("monster_loosely", written=written, monster=name.monster.name))
            at = last_end = end
        unmatched = [
            f"{token.written} {following.written}"
            for at, (token, following) in enumerate(pairwise(tokens))
            if "d" in (token.amount or "") and following.is_word and at not in near_a_name
        ]
        return foes, notes + ([note("monster_unknown", written=listed(unmatched))] if unmatched else [])

    def _name_at(self, tokens: list[_Token], at: int) -> _Name | None:
        def fits(name: _Name) -> bool:
            words = tokens[at : at + len(name.forms)]
            return len(words) == len(name.forms) and all(
                token.word in forms for token, forms in zip(words, name.forms, strict=True)
            )

        names = filter(fits, self._by_first_word.get(tokens[at].word, ()))
        return max(names, key=lambda name: (len(name.words), name.words[0] == tokens[at].word), default=None)


def _tokens(text: str) -> list[_Token]:
    tokens = []
    for found in _TOKEN.finditer(text[:_MOST_CHARACTERS]):
        word = folded(found[0]) or found[0]
        count = spelled(found[0]) if found["dice"] else _NUMBERS.get(word) or _plain_count(found[0])
        tokens.append(_Token(found[0], word, count))
    return tokens


def _plain_count(written: str) -> str | None:
    found = re.fullmatch(r"([1-9][0-9]{0,2})(?:[-–]([0-9]{1,3}))?", written)
    if not found:
        return None
    low, high = int(found[1]), int(found[2] or found[1])
    return str(low) if high <= low else f"1d{high - low + 1}" + (f"+{low - 1}" if low > 1 else "")


def _at(tokens: list[_Token], at: int) -> _Token:
    return tokens[at] if 0 <= at < len(tokens) else _EDGE


def _count(tokens: list[_Token], start: int, end: int, name: _Name) -> tuple[str | None, int]:
    """How many there are, and how many words of description stand between the number and the name."""
    following = _at(tokens, end)
    singular = tokens[end - 1].word == name.words[-1]
    if any(
        _SIGNS.fullmatch(_at(tokens, at).word)
        for at in range(start - 3, start)
        if _at(tokens, at + 1).word in ("of", "от") or not _at(tokens, at).word.isascii()
    ):
        return None, 0
    if following.word in (":", "(", "×", "x", "х", "—", "–", "*", ","):
        after = end + 1 + (_at(tokens, end + 1).word in ("x", "х", "×"))
        amount = _at(tokens, after).amount or ""
        is_page = (
            singular and following.word in "(," and amount.isdecimal() and int(amount) > _MOST_OF_A_SINGULAR
        )
        if amount and not is_page and not _is_measure(_at(tokens, after + 1)):
            return amount, 0
    if following.amount and not _at(tokens, end + 1).is_word and following.written[0].isdigit():
        return following.amount, 0
    for described in range(3):
        before = _at(tokens, start - 1 - described)
        if before.word in (")", "x", "х", "×") or (before.word == "of" and described == 0):
            before = _at(tokens, start - 2 - described)
        if before.amount:
            # In "3 wolf pelts" the name is in the singular, so it is not what is counted.
            counts_other = (
                before.amount != "1" and singular and following.is_word and following.word.endswith("s")
            )
            return (None, 0) if counts_other else (before.amount, described)
        if not _describes(_at(tokens, start - 1 - described)):
            break
    return None, 0


def _is_measure(token: _Token) -> bool:
    return token.is_word and token.word not in _JOINTS | _ALTERNATIVES | {"шт", "штук"}


def _describes(token: _Token) -> bool:
    if not token.is_word or _NOT_ALIVE.match(token.word):
        return False
    if token.word.isascii():
        stops = _NOT_DESCRIPTIONS | _JOINTS | _ARTICLES | _ALTERNATIVES
        return token.word not in stops and not re.search("[^su]s$", token.word)
    return is_russian_adjective(token.word)


def _stands_alone(tokens: list[_Token], start: int, end: int) -> bool:
    """The name opens the row or is joined to what does, and no word of its own follows it."""
    start -= _at(tokens, start - 1).word in _ARTICLES
    before, after = _at(tokens, start - 1), _at(tokens, end)
    return (before is _EDGE or before.word in _JOINTS | {",", "+"}) and (
        not after.is_word or after.word in _JOINTS | _ALTERNATIVES
    )
