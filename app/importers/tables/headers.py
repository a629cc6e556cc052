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


def role_of(header: str) -> Role | None:
    if len(header) > 80:
        return None
    words = folded(header).split()
    roles = [_ROLES[word] for word in words if word in _ROLES and (len(word) > 3 or len(words) <= 2)]
    if die_in(header) and (roles[:1] != ["text"] or len(words) <= 2) and len(words) <= 4:
        return "roll"
    return "count" if "appearing" in words else roles[0] if roles else None


def die_in(text: str) -> str | None:
    plain = re.sub(r"(?i)\b([dкд]) (?=[0-9])", r"\1", unicodedata.normalize("NFKC", text[:500]))
    found = next(dice_in(plain), None)
    return formula_of(found) if found else None


def without_die(title: str) -> str:
    """A title as a name: "d100 Forest" and "Forest (1d8)" are both "Forest"."""
    bare = re.sub(r"(?i)^[0-9]*[dкд][0-9%]+\b[-–—:. ]*|[(\[][0-9]*[dкд][0-9%]+[)\]]", "", title.strip("#* "))
    return " ".join(bare.split()).strip(":;, ")
