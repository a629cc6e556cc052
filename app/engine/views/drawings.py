"""The drawings that a seat sees on the maps that the party is on."""

from typing_extensions import TypedDict

from app.engine.model.campaign import Campaign
from app.engine.model.drawing import Drawing, canvas_of
from app.engine.views.seat_view import SeatView, section


class DrawingView(TypedDict):
    on: str
    kind: str
    points: tuple[tuple[float, float], ...]
    ink: str
    text: str
    icon: str | None
    author: str
    shared: bool


@section
def drawings(view: SeatView) -> dict[str, DrawingView]:
    """It asks which seat this is only while someone has a private one, so that seats can share it."""
    maps = {canvas_of(view.world, on): on for on in ("world", "field")}
    return {
        it.key: {
            "on": maps[it.canvas],
            "kind": it.kind,
            "points": it.points,
            "ink": it.ink,
            "text": it.text,
            "icon": it.icon,
            "author": it.author,
            "shared": it.shared,
        }
        for it in view.world.all(Drawing)
        if it.canvas in maps and (it.shared or it.is_seen_by(view.seat))
    }


@section
def may_draw(view: SeatView) -> bool:
    return view.is_gm or (view.role == "player" and view.world.get(Campaign).players_draw)
