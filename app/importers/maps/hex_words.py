"""What the words of Text Mapper's usual tile sets mean. `fir-hills2` is read as `fir` and `hill`."""

import re
from collections.abc import Iterable
from functools import lru_cache

# By the world map's letters. Of a hex with several, the first here is taken.
_TERRAINS = {
    "K": "keep castle tower fort fortress citadel palace stronghold",
    "V": "thorp hamlet village town city metropolis capital house port inn",
    "^": "mountain peak volcano volcanoes ridge cliff",
    "n": "hill highland",
    "s": "swamp marsh marshes wetland fen bog moor",
    "p": "fir pine conifer evergreen taiga",
    "f": "forest tree wood woodland jungle",
    "w": "field farm farmland",
    "~": "water ocean sea lake coast",
    ".": "grass grassland plain clear empty meadow steppe bush bushes brushland grazing",
}
_LETTERS = {word: letter for letter, words in _TERRAINS.items() for word in words.split()}
# The world map has no letter for these.
_BARREN = {"desert", "sand", "dune", "tundra", "snow", "glacier", "barren", "wasteland"}
_LANDMARKS = {
    *("shrine", "temple", "ruin", "cave", "dungeon", "pyramid", "monument", "mine", "mining", "camp"),
    *("oasis", "lighthouse", "gate", "law", "chaos"),
}
# Backgrounds, and marks that are only drawn.
_COLOURS = {
    *("white", "grey", "gray", "green", "blue", "red", "black", "soil", "dust", "rock", "poisoned"),
    *("zone", "arrow", "height"),
}
_LINES = {
    **dict.fromkeys(("road", "trail", "path", "track", "highway"), "road"),
    **dict.fromkeys(("river", "stream", "canal", "creek"), "river"),
}


@lru_cache(maxsize=1024)
def _parts(word: str) -> frozenset[str]:
    parts = re.findall(r"[a-z]+", word[:80])
    return frozenset({*parts, *(part.removesuffix("s") for part in parts)})


def is_known(word: str) -> bool:
    return any(not _parts(word).isdisjoint(known) for known in (_LETTERS, _BARREN, _LANDMARKS, _COLOURS))


def is_barren(word: str) -> bool:
    return not _parts(word).isdisjoint(_BARREN)


def terrain_of(words: Iterable[str]) -> str:
    letters = {_LETTERS.get(part) for word in words for part in _parts(word)}
    return next((letter for letter in _TERRAINS if letter in letters), ".")


def is_site(word: str) -> bool:
    return terrain_of([word]) in "KV" or not _parts(word).isdisjoint(_LANDMARKS)


def line_kind(word: str) -> str | None:
    return next((kind for name, kind in _LINES.items() if name in _parts(word)), None)
