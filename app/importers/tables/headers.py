"""What the words above a column say about it, in English and Russian."""

import re
import unicodedata
from typing import Literal

from app.engine.dice.inline import dice_in, formula_of
from app.importers.sources.sheet import folded

Role = Literal["roll", "low", "high", "weight", "text", "count", "secret", "scale"]

_WORDS: dict[Role, str] = {
    "roll": "roll|rolls|die|dice|d|range|#|no|nr|бросок|кубик|кость|куб|диапазон|значение|выпало|номер",
    "low": "min|minimum|low|from|start|от|мин|с",
    "high": "max|maximum|high|to|end|до|макс|по",
    "weight": "weight|chance|probability|odds|%|вес|шанс|вероятность|частота",
    "count": "count|number|qty|quantity|amount|appearing|количество|кол|число|численность",
    "secret": "secret|secrets|gm|dm|note|notes|секрет|тайна|мастеру|заметки|примечание|примечания",
    "text": "encounter|encounters|result|results|event|events|text|description|effect|outcome|name|what"
    "|monster|monsters|creature|creatures|entry|item"
    "|встреча|встречи|результат|событие|текст|описание|эффект|название|что|монстр|существо|столкновение",
    # Numbers that rise down the page and are not rolled.
    "scale": "level|lvl|cr|dc|score|cost|price|xp|age|year|size|page"
    "|уровень|ур|сл|цена|стоимость|опыт|год|опасность",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split("|")}
_FOR_THE_GM = re.compile(
    r"[gd]ms?|(game|dungeon)?masters?|referee|keeper|secrets?|hidden|private|spoilers?|truth|really"
    r"|[гд]м(а|у)?|мастер(а|у|ское|ские|ская)?|ведущ\w+|секрет\w*|тайн\w+|скрыт\w+|спойлер\w*|правда|деле"
)
_FOR_PLAYERS = re.compile(r"players?|public|aloud|boxed|flavou?r|игрок\w+|вслух|зачитать")
_FILLERS = frozenset(
    {"for", "the", "to", "of", "a", "and", "s", "read", "see", "sees", "happens", "party", "random", "short"}
    | {"для", "и", "видят", "видит", "отряд", "происходит", "случайная", "краткое", "события"}
)


def role_of(header: str) -> Role | None:
    if len(header) > 80:
        return None
    words = folded(header).split()
    roles = [_ROLES[word] for word in words if word in _ROLES and (len(word) > 3 or len(words) <= 2)]
    if die_in(header) and (roles[:1] != ["text"] or len(words) <= 2) and len(words) <= 4:
        return "roll"
    return "count" if "appearing" in words else roles[0] if roles else None


def is_for_the_gm(header: str) -> bool:
    words = folded(header[:200]).split()
    is_denied = not {"not", "не"}.isdisjoint(words) and any(map(_FOR_PLAYERS.fullmatch, words))
    return role_of(header) == "secret" or is_denied or any(map(_FOR_THE_GM.fullmatch, words))


def is_plainly_public(header: str) -> bool:
    """Every word must be known, since one more can turn the sense round: "Description (not for players)"."""
    words = set(folded(without_die(header[:200])).split())
    telling = {word for word in words if _ROLES.get(word) == "text" or _FOR_PLAYERS.fullmatch(word)}
    return bool(telling) and words <= telling | _FILLERS


def die_in(text: str) -> str | None:
    plain = re.sub(r"(?i)\b([dкд]) (?=[0-9])", r"\1", unicodedata.normalize("NFKC", text[:500]))
    found = next(dice_in(plain), None)
    return formula_of(found) if found else None


def without_die(title: str) -> str:
    """A title as a name: "d100 Forest" and "Forest (1d8)" are both "Forest"."""
    bare = re.sub(r"(?i)^[0-9]*[dкд][0-9%]+\b[-–—:. ]*|[(\[][0-9]*[dкд][0-9%]+[)\]]", "", title.strip("#* "))
    return " ".join(bare.split()).strip(":;, ")
