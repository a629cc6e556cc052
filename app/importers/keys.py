"""Keys for things that come with only a name."""

from itertools import count

from app.importers.sources.sheet import folded


def fresh_key(name: str, taken: set[str]) -> str:
    """A key that is not yet in `taken`, to which it is added."""
    stem = "_".join(word for word in folded(name).split() if word.isalnum())[:50] or "imported"
    key = next(key for n in count(1) if (key := stem if n == 1 else f"{stem}_{n}") not in taken)
    taken.add(key)
    return key
