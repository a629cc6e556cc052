"""Frames for those who only watch. They are small, and each event brings the line that shows it."""

from collections.abc import Iterable, Iterator
from typing import Any

from app.engine.journal import Entry
from app.engine.values import Json, Language, is_text, localise
from app.play.log import is_undo
from app.web.screens import Scene, Screen

# A path into the board, and what is there now.
Edit = tuple[tuple[str, ...], Any]
# The line already holds these, and no script reads them.
IN_THE_LINE = ("terms", "rolls", "text")


def _differences(path: tuple[str, ...], old: Any, new: Any) -> Iterator[Edit]:
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new) and not is_text(new):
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


def with_lines(scene: Scene, events: Iterable[Json]) -> list[Json]:
    return [
        {
            **{name: value for name, value in event.items() if name not in IN_THE_LINE},
            "line": "".join(scene.lines([event])),
        }
        for event in events
    ]


class WatchScreen(Screen):
    """The spectators' table. Every watch page and stream panel of one language shares it."""

    def change(self, entry: Entry) -> str | None:
        scene, events, before = self._scene(), entry.told_to(self.visit.seat), self._board
        panels, self._board = self._refresh_panels(scene), scene.board()
        changes = edits(before, self._board, self.visit.language)
        vars(self).pop("_everything", None)
        if not (panels or changes or events):
            return None
        # An undo strikes out earlier lines, so the whole log comes anew.
        log, told = (self._whole_log(scene), []) if is_undo(entry) and events else ("", events)
        lined = localise(with_lines(scene, told), self.visit.language)
        return self._frame(scene, panels, {}, log, edits=changes, events=lined)
