"""What Undo and Redo would do on each screen."""

from collections.abc import Iterable

from typing_extensions import TypedDict

from app.engine.kernel.history import PLAY, Done, Retraction, kind_of, last_action, reverts_on, track_of
from app.engine.views.maps import edited_map
from app.engine.views.seat_view import SeatView

# The tracks of each screen. The GM's table has that of play too. `{}` is the map that it shows.
SCREENS = {
    "table": ("drawings", "atmosphere"),
    "characters": ("characters",),
    "journal": ("journal",),
    "library": ("library",),
    "import": ("library",),
    "rules": ("rules",),
    "rule": ("rules",),
    "maps": ("maps", "maps/{}"),
    "battle_maps": ("battle_maps",),
    "battle_map": ("battle_map/{}",),
}


class UndoBar(TypedDict):
    undo: Done | None
    redo: Done | None
    # Then Undo sends `undo`, which is refused if someone has just acted.
    is_play: bool


def _latest(steps: Iterable[Done]) -> Done | None:
    return max(steps, key=lambda done: done.seq, default=None)


def undo_bar(view: SeatView, screen: str) -> UndoBar:
    world = view.world
    names = SCREENS.get(screen, ()) if view.seat.is_among([view.seat.key]) else ()
    # The editor of a map that is gone falls back to the party's, and can still redo the one that it named.
    shown = edited_map(view) if screen == "maps" else None
    subjects = [view.subject, *([shown["key"]] if shown else [])] if names else []
    tracks = [track_of(view.seat, name.format(it)) for name in names for it in subjects]
    tracks += [PLAY] if view.is_gm and screen == "table" else []
    undos = [top.done for track in tracks if (top := world.find(kind_of(track), track))]
    redos = [done for track in tracks for done in reverts_on(world, track)[-1:]]
    last = None if view.is_gm else world.find(Retraction)
    if last and last.seat == view.seat.key and screen in ("table", last.screen):
        (redos if last.is_undone else undos).append(last.done)
    undo = _latest(undos)
    is_play = PLAY in tracks and (undo is None or undo.seq == last_action(world))
    return {"undo": undo, "redo": _latest(redos), "is_play": is_play}
