"""What a frame says of the board: only what has changed. `static/js/edits.js` applies it."""

from collections.abc import Iterator
from typing import Any

from app.engine.kernel.text import Language, localise
from app.engine.kernel.values import Json

# A path into the board, and what is there now.
Edit = tuple[tuple[str, ...], Any]


def _differences(path: tuple[str, ...], old: Any, new: Any) -> Iterator[Edit]:
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        for key, part in new.items():
            if old[key] is not part and old[key] != part:
                yield from _differences((*path, key), old[key], part)
    else:
        yield path, new


def edits(before: Json, after: Json, language: Language) -> list[Edit]:
    """What turns one board into the other. A blow changes one number, and need not resend every character."""
    pairs = ((name, before.get(name), after.get(name)) for name in sorted({*before, *after}))
    return [
        (path, localise(part, language))
        for name, old, new in pairs
        if old is not new and old != new
        for path, part in _differences((name,), old, new)
    ]
