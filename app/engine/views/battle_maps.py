"""The field as a seat may see it. Others than the GM get only the cells, walls and doors that were seen."""

from functools import lru_cache
from typing import Literal, get_args

from typing_extensions import TypedDict

from app.engine.geometry.cells import Cell, Rows
from app.engine.geometry.floor import MASONRY
from app.engine.geometry.layout import Layout
from app.engine.geometry.sight import Mask
from app.engine.geometry.walls import Kind, Segment, svg_path
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.text import Text
from app.engine.kernel.values import Json
from app.engine.kernel.world import State
from app.engine.model.backdrop import Veil
from app.engine.model.battle_map import (
    BattleMap,
    Door,
    MapProgress,
    Walls,
    battle_map,
    current_map,
    doors_of,
    for_each_chunk,
    prepared_maps,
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
    LAID_OUT,
    doors_by_key,
    doors_thought_open,
    known_cells,
    layout_of,
    open_doors,
    party_sight,
    secret_doors,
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
    see_through: bool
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
    # An SVG path for each kind.
    walls: dict[Kind, str]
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


@lru_cache(maxsize=32)
def _cut_into_rows(mask: Mask, width: int, height: int) -> Rows:
    """Kept, since each seat asks for the same few after every command."""
    digits = f"{mask:0{width * height}b}"[::-1]
    return tuple([digits[start : start + width] for start in range(0, len(digits), width)])


def _rows(layout: Layout, mask: Mask) -> Rows:
    return _cut_into_rows(mask, layout.width, layout.height)


def _chunk_paths(chunk: Walls) -> dict[Kind, str]:
    walls = chunk.with_doors()
    return {name: svg_path(ends for kind, ends in walls if kind == name) for name in get_args(Kind)}


def _paths(state: State, found: BattleMap) -> dict[Kind, str]:
    chunks = for_each_chunk(state, found, _chunk_paths)
    return {name: "".join([chunk[name] for chunk in chunks]) for name in get_args(Kind)}


def _whole(state: State, key: str) -> Outlines:
    found = state.get(BattleMap, key)
    paths, secret = _paths(state, found), svg_path(door.ends for door in secret_doors(state, found.key))
    return {"terrain": found.terrain, "walls": paths["wall"] + secret, "windows": paths["window"]}


@lru_cache(maxsize=2048)
def _known_row(letters: str, seen: str, shown: str) -> str:
    cells = zip(letters, seen, shown, strict=True)
    return "".join(
        [it if is_seen == "1" else MASONRY if is_shown == "1" else "?" for it, is_seen, is_shown in cells]
    )


def _known(layout: Layout, known: Mask, shown: Rows, disguise: FalseMasonry) -> Outlines:
    seen = _rows(layout, known) if disguise.blocks else shown
    outlines = [patch.outline(part, disguise.walls) for patch, part in layout.patches.under(known)]
    return {
        "terrain": tuple(map(_known_row, layout.floor.terrain, seen, shown)),
        "walls": "".join([walls for walls, _ in outlines]),
        "windows": "".join([windows for _, windows in outlines]),
    }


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
    world, layout, known = view.world, layout_of(view.world), known_cells(view.world)
    disguise = _disguise(view) if layout.hides else FalseMasonry()
    seen = _rows(layout, disguise.added_to(known)) if layout.hides else None
    if seen and not view.is_gm:
        outlines = _known(layout, known, seen, disguise)
    else:
        key = current_map(world).key
        outlines = world.kept(("outlines", key), LAID_OUT, lambda state: _whole(state, key))
    return {
        "width": layout.width,
        "height": layout.height,
        "backdrop": backdrop_view(current_map(view.world).backdrop),
        "seen": seen,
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
    at_hand = {
        door: hands[layout.doorsteps(door, hands)[0]] for door in layout.doors_in(sum(map(layout.bit, hands)))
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
                "see_through": by_ends[door].see_through,
                # One of the seat's own who can open or close it now.
                "actor": at_hand.get(door),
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
        "walls": _paths(view.world, found),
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
