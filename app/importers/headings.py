"""What the words above a column say about it, in English and Russian."""

import re
import unicodedata
from typing import Literal

from app.engine.dice.inline import dice_in, formula_of
from app.importers.sources.sheet import folded

Meaning = Literal["roll", "low", "high", "weight", "text", "count", "secret", "setting", "scale"]

_WORDS: dict[Meaning, str] = {
    "roll": "roll|rolls|die|dice|d|range|#|no|nr|бросок|кубик|кость|куб|диапазон|значение|выпало|номер",
    "low": "min|minimum|low|from|start|от|мин|с",
    "high": "max|maximum|high|to|end|до|макс|по",
    "weight": "weight|chance|probability|odds|%|вес|шанс|вероятность|частота",
    "count": "count|number|qty|quantity|amount|appearing|количество|кол|число|численность",
    "secret": "secret|secrets|gm|dm|note|notes|секрет|тайна|мастеру|заметки|примечание|примечания",
    "text": "encounter|encounters|result|results|event|events|text|description|effect|outcome|name|what"
    "|monster|monsters|creature|creatures|entry|item"
    "|встреча|встречи|результат|событие|текст|описание|эффект|название|что|монстр|существо|столкновение",
    "setting": "region|terrain|biome|area|zone|environment|location|table|season"
    "|регион|местность|биом|зона|таблица|сезон",
    # Numbers that rise down the page and are not rolled.
    "scale": "level|lvl|cr|dc|score|cost|price|xp|age|year|size|page|id"
    "|уровень|ур|сл|цена|стоимость|опыт|год|опасность",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split("|")}
_FOR_THE_GM = re.compile(
    r"[gd]ms?|(game|dungeon)?masters?|referee|keeper|secrets?|hidden|private|spoilers?|truth|really"
    r"|[гд]м(а|у)?|мастер(а|у|ское|ские|ская)?|ведущ\w+|секрет\w*|тайн\w+|скрыт\w+|спойлер\w*|правда|деле"
)
_FOR_PLAYERS = re.compile(r"players?|public|aloud|boxed|flavou?r|игрок\w+|вслух|зачитать")
# Where or when an encounter happens, and so which table to roll on.
_SETTINGS = re.compile(
    r"(forest|wood|hill|mountain|marsh|swamp|bog|fen|moor|plain|grass|meadow|farm|desert|jungle|arctic|tundra|coast"
    r"|river|lake|sea|ocean|underdark|underwater|cave|dungeon|ruin|road|city|town|village|waste|barren)(s|es|lands?|al)?"
    r"|urban|rural|wilderness|day|night|daytime|nighttime|dawn|dusk|spring|summer|autumn|fall|winter"
    r"|(лес|холм|гор|болот|топ|равнин|степ|пол|луг|пустын|пустош|джунгл|тундр|побережь|берег|рек|озер|мор|пещер"
    r"|подземель|руин|дорог|тракт|город|деревн|ноч|весн|лет|осен|зим)(а|е|и|о|ы|ь|я|ью|ой|ом)?|день|днем"
)
_FILLERS = frozenset(
    {"for", "the", "to", "of", "a", "and", "s", "read", "see", "sees", "happens", "party", "random", "short"}
    | {"для", "и", "видят", "видит", "отряд", "происходит", "случайная", "краткое", "события"}
)


def meaning_of(header: str) -> Meaning | None:
    if len(header) > 80:
        return None
    words = folded(header).split()
    meanings = [_MEANINGS[word] for word in words if word in _MEANINGS and (len(word) > 3 or len(words) <= 2)]
    if die_in(header) and (meanings[:1] != ["text"] or len(words) <= 2) and len(words) <= 4:
        return "roll"
    return "count" if "appearing" in words else meanings[0] if meanings else None


def is_for_the_gm(header: str) -> bool:
    words = folded(header[:200]).split()
    is_denied = not {"not", "не"}.isdisjoint(words) and any(map(_FOR_PLAYERS.fullmatch, words))
    return (
        any(_MEANINGS.get(word) == "secret" for word in words)
        or is_denied
        or any(map(_FOR_THE_GM.fullmatch, words))
    )


def names_a_setting(header: str) -> bool:
    words = folded(without_die(header[:200])).split()
    return len(words) <= 3 and any(map(_SETTINGS.fullmatch, words))


def is_plainly_public(header: str) -> bool:
    """Every word must be known, since one more can turn the sense round: "Description (not for players)"."""
    words = set(folded(without_die(header[:200])).split())
    telling = {word for word in words if _MEANINGS.get(word) == "text" or _FOR_PLAYERS.fullmatch(word)}
    return bool(telling) and words <= telling | _FILLERS


def die_in(text: str) -> str | None:
    plain = re.sub(r"(?i)\b([dкд]) (?=[0-9])", r"\1", unicodedata.normalize("NFKC", text[:500]))
    found = next(dice_in(plain), None) or re.search(r"(?i)\b[0-9]{1,2}[dкд]F\b", plain)
    return formula_of(found) if found else None


def without_die(title: str) -> str:
    """A title as a name: "d100 Forest" and "Forest (1d8)" are both "Forest"."""
    bare = re.sub(r"(?i)^[0-9]*[dкд][0-9%]+\b[-–—:. ]*|[(\[][0-9]*[dкд][0-9%]+[)\]]", "", title.strip("#* "))
    return " ".join(bare.split()).strip(":;, ")
