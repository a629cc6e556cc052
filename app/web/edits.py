"""What a frame says of the board: only what has changed. `static/js/edits.js` applies it."""

from collections.abc import Iterator
from typing import Any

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


def edits(before: Json, after: Json) -> list[Edit]:
    """What turns one board into the other. A blow changes one number, and need not resend every character."""
    changed = [name for name in {*before, *after} if before.get(name) is not after.get(name)]
    pairs = ((name, before.get(name), after.get(name)) for name in sorted(changed))
    return [edit for name, old, new in pairs if old != new for edit in _differences((name,), old, new)]
