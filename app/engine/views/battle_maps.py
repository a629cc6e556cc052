"""The field as a seat may see it. Others than the GM get only the cells, walls and doors that were seen."""

from collections.abc import Iterable
from typing import Literal

from typing_extensions import TypedDict

from app.engine.geometry.cells import Cell, Rows
from app.engine.geometry.layout import MASONRY, Layout
from app.engine.geometry.sight import Mask
from app.engine.geometry.walls import Barrier, Segment, Wall
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.text import Text
from app.engine.kernel.values import Json
from app.engine.kernel.world import State
from app.engine.model.backdrop import Veil
from app.engine.model.battle_map import (
    Door,
    MapProgress,
    battle_map,
    current_map,
    doors_of,
    prepared_maps,
    walls_of,
)
from app.engine.model.character import Character, plays
from app.engine.model.deleted import last_name
from app.engine.model.fight import Exploration, Fight, footprint_of
from app.engine.model.fixtures import FIXTURES, Fixture, all_fixtures_on
from app.engine.model.monster import Monster
from app.engine.model.world_map import Place
from app.engine.rules.dungeons.handling import look_of
from app.engine.rules.exploration.visits import map_of_this_place
from app.engine.rules.visibility.false_masonry import FalseMasonry, false_masonry
from app.engine.rules.visibility.fixtures import is_known_locked, is_locked, is_unfound
from app.engine.rules.visibility.sight import (
    doors_by_key,
    doors_thought_open,
    known_cells,
    layout_of,
    open_doors,
    party_sight,
)
from app.engine.views.combat import exploration, fight
from app.engine.views.dungeons import Brightness, brightness
from app.engine.views.labels import BackdropView, backdrop_view
from app.engine.views.seat_view import SeatView, gm_section, section

ON_THE_PLAN = {"cell", "to", "look", "name", "radius", "hidden", "locked"}


class Outlines(TypedDict):
    """The walls and the windows are each an SVG path."""

    terrain: Rows
    walls: str
    windows: str


class FieldView(Outlines):
    width: int
    height: int
    backdrop: BackdropView | None
    seen: Rows | None


class DoorView(TypedDict):
    key: str
    door: Segment
    open: bool
    # Others than the GM are told once it has been tried.
    locked: bool
    # Only the GM is sent one that is not found yet.
    secret: bool
    actor: str | None


class FieldSight(TypedDict):
    cells: Rows
    doors: list[DoorView]
    light: Brightness | None


class ListedBattleMap(TypedDict):
    key: str
    name: Text | None
    width: int
    height: int
    places: list[Text]
    here: bool
    posts: int
    visited: bool


class PostView(TypedDict):
    monster: str
    cell: Cell
    hidden: bool


class PreparedMap(TypedDict):
    key: str
    name: Text | None
    terrain: Rows
    backdrop: BackdropView | None
    starts: dict[Literal["party", "foes"], Cell]
    posts: list[PostView]
    walls: list[Wall]
    names: dict[str, Text]
    dark: bool
    # The doors that are locked or secret, and as much of each fixture as is drawn.
    doors: list[Json]
    fixtures: list[Json]


class EditedFixture(TypedDict):
    battle_map: str
    kind: str
    key: str
    look: str
    draft: Json


def _rows(layout: Layout, mask: Mask) -> Rows:
    digits = layout.digits(mask)
    return tuple(digits[start : start + layout.width] for start in range(0, len(digits), layout.width))


def _path(segments: Iterable[Segment]) -> str:
    """As an SVG path, which is a fraction of the size of a list."""
    return "".join("M{:g} {:g} {:g} {:g}".format(*(round(at, 3) for at in ends)) for ends in segments)


def _outlines(terrain: Rows, pieces: Iterable[Barrier]) -> Outlines:
    """Sorted, and each from its lesser end, so that nothing tells of the walls they are cut from."""
    drawn = sorted({(it.kind, min(it.drawn, (*it.drawn[2:], *it.drawn[:2]))) for it in pieces})
    walls, windows = (_path(ends for kind, ends in drawn if kind == name) for name in ("wall", "window"))
    return {"terrain": terrain, "walls": walls, "windows": windows}


def _whole(layout: Layout) -> Outlines:
    return _outlines(layout.floor.terrain, layout.barriers)


def _known(layout: Layout, known: Mask, disguise: FalseMasonry) -> Outlines:
    seen, shown = _rows(layout, known), _rows(layout, disguise.added_to(known))
    terrain = tuple(
        "".join(
            letter if is_seen == "1" else MASONRY if is_shown == "1" else "?"
            for letter, is_seen, is_shown in zip(*rows, strict=True)
        )
        for rows in zip(layout.floor.terrain, seen, shown, strict=True)
    )
    faces = (piece for x, y in layout.bordering if seen[y][x] == "1" for piece in layout.faces((x, y)))
    return _outlines(terrain, (piece for piece in faces if piece.wall not in disguise.walls))


def _disguise(view: SeatView) -> FalseMasonry:
    return FalseMasonry() if view.is_gm else false_masonry(view.world)


def field_veil(state: State) -> Veil | None:
    """How much of the battle map's picture the party may see, if it is on one that has a picture."""
    if state.find(Exploration) is None or (backdrop := current_map(state).backdrop) is None:
        return None
    layout, known = layout_of(state), known_cells(state)
    seen = _rows(layout, known)
    return Veil(backdrop, "square", lambda cell: layout.floor.holds(cell) and seen[cell[1]][cell[0]] == "1")


@section
def field(view: SeatView) -> FieldView | None:
    """`seen` is null where nothing blocks the view, and the whole field is known."""
    if not (view.world.find(Fight) or view.world.find(Exploration)):
        return None
    layout, known, cache = layout_of(view.world), known_cells(view.world), view.world.cache
    disguise = _disguise(view)
    if layout.hides and not view.is_gm:
        outlines = cache.recall("known outlines", (layout, known), lambda: _known(layout, known, disguise))
    else:
        outlines = cache.recall("whole outlines", layout, lambda: _whole(layout))
    return {
        "width": layout.width,
        "height": layout.height,
        "backdrop": backdrop_view(current_map(view.world).backdrop),
        "seen": _rows(layout, disguise.added_to(known)) if layout.hides else None,
        **outlines,
    }


@section
def field_sight(view: SeatView) -> FieldSight | None:
    """What changes as the heroes move: the cells that they see now, and the doors."""
    world = view.world
    if field(view) is None or not (layout := layout_of(world)).hides:
        return None
    now, disguise = party_sight(world), _disguise(view)
    by_ends = {door.ends: door for door in doors_by_key(world).values()}
    doors = list(by_ends) if view.is_gm else layout.doors_in(known_cells(world))
    opened = open_doors(world) if view.is_gm else doors_thought_open(world, now)
    fought, explored = fight(view), exploration(view)
    if fought:
        cells = {key: cell for key, cell in fought["cells"].items() if key == fought["turn"]}
    else:
        cells = explored["cells"] if explored else {}
    hands = {
        cell: key
        for key in cells
        if (character := world.get(Character, key)).is_up and plays(world, view.seat, key)
        for cell in footprint_of(world, character).cells
    }
    return {
        "cells": _rows(layout, disguise.added_to(now)),
        "light": brightness(world, disguise),
        "doors": [
            {
                "key": by_ends[door].key,
                "door": door,
                "open": door in opened,
                "locked": (is_locked if view.is_gm else is_known_locked)(world, by_ends[door]),
                "secret": is_unfound(world, by_ends[door]),
                # One of the seat's own who can open or close it now.
                "actor": next(
                    (hands[cell] for cell in layout.doorsteps.get(door, ()) if cell in hands), None
                ),
            }
            for door in doors
        ],
    }


@gm_section
def battle_maps(view: SeatView) -> list[ListedBattleMap]:
    here = map_of_this_place(view.world)
    return [
        {
            "key": found.key,
            "name": found.name,
            "width": found.width,
            "height": found.height,
            "places": [place.name for place in view.world.all(Place) if place.battle_map == found.key],
            "here": found is here,
            "posts": len(found.posts),
            "visited": view.world.find(MapProgress, found.key) is not None,
        }
        for found in prepared_maps(view.world)
    ]


@gm_section
def prepared_map(view: SeatView) -> PreparedMap:
    """All of the battle map that the subject names, for its editor."""
    found = battle_map(view.world, view.subject)
    return {
        "key": found.key,
        "name": found.name,
        "terrain": found.terrain,
        "backdrop": backdrop_view(found.backdrop),
        "starts": found.starts,
        "posts": [{"monster": it.monster, "cell": it.cell, "hidden": it.hidden} for it in found.posts],
        "walls": walls_of(view.world, found),
        "names": {post.monster: last_name(view.world, Monster.entity, post.monster) for post in found.posts},
        "dark": found.dark,
        "doors": [
            {"door": door.ends, **traits}
            for door in doors_of(view.world, found)
            if (traits := door.model_dump(exclude={"key", "ends"}, exclude_defaults=True))
        ],
        "fixtures": [
            {**it.model_dump(include=ON_THE_PLAN), "kind": it.entity}
            for it in all_fixtures_on(view.world, found.key)
        ],
    }


@gm_section
def edited_fixture(view: SeatView) -> EditedFixture:
    """The subject is `map/kind/x-y`, or `map/door/` and its ends with commas between."""
    map_key, _, named = view.subject.partition("/")
    (kind, _, at), found = named.partition("/"), battle_map(view.world, map_key)
    doors = {",".join(f"{n:g}" for n in door.ends): door for door in doors_of(view.world, found)}
    fixture = view.world.lookup(kind, f"{map_key}/{at}") if kind in FIXTURES else None
    thing = doors.get(at) if kind == "door" else fixture
    if not isinstance(thing, Door | Fixture):
        raise Refusal("no_fixture")
    draft = thing.model_dump(mode="json", exclude={"key", "ends"})
    return {"battle_map": map_key, "kind": kind, "key": thing.key, "look": look_of(thing), "draft": draft}
