"""The field as a seat may see it. Others than the GM get only the cells, walls and doors that were seen."""

from collections.abc import Iterable
from functools import lru_cache

from app.engine.characters.bestiary import Monster
from app.engine.characters.character import plays
from app.engine.fights.exploring import map_of_this_place
from app.engine.fights.field import battle_map, prepared_fields, walls_of
from app.engine.fights.fight import Exploration
from app.engine.fights.layout import Layout, layout_of
from app.engine.fights.sight import Mask
from app.engine.fights.visibility import Survey, doors_thought_open, known_cells, open_doors, party_sight
from app.engine.fights.walls import Barrier, Segment
from app.engine.library.deleted import last_name
from app.engine.maps.backdrop import Veil
from app.engine.maps.world_map import Place, Rows
from app.engine.values import Json
from app.engine.views import Look, section
from app.engine.world import State


def _rows(layout: Layout, mask: Mask) -> Rows:
    digits = layout.digits(mask)
    return tuple(digits[start : start + layout.width] for start in range(0, len(digits), layout.width))


def _path(segments: Iterable[Segment]) -> str:
    """As an SVG path, which is a fraction of the size of a list."""
    return "".join("M{:g} {:g} {:g} {:g}".format(*(round(at, 3) for at in ends)) for ends in segments)


def _outlines(pieces: Iterable[Barrier]) -> Json:
    """Sorted, and each from its lesser end, so that nothing tells of the walls they are cut from."""
    drawn = sorted({(it.kind, min(it.drawn, (*it.drawn[2:], *it.drawn[:2]))) for it in pieces})
    return {f"{name}s": _path(ends for kind, ends in drawn if kind == name) for name in ("wall", "window")}


@lru_cache(maxsize=32)
def _whole(layout: Layout) -> Json:
    return {"terrain": layout.field.terrain, **_outlines(layout.barriers)}


@lru_cache(maxsize=32)
def _known(layout: Layout, known: Mask) -> Json:
    seen = _rows(layout, known)
    terrain = tuple(
        "".join(letter if digit == "1" else "?" for letter, digit in zip(row, digits, strict=True))
        for row, digits in zip(layout.field.terrain, seen, strict=True)
    )
    faces = (piece for x, y in layout.bordering if seen[y][x] == "1" for piece in layout.faces((x, y)))
    return {"terrain": terrain, **_outlines(faces)}


def field_veil(state: State) -> Veil | None:
    """How much of the battle map's picture the party may see, if it is on one that has a picture."""
    if state.find(Exploration) is None or (backdrop := layout_of(state).field.backdrop) is None:
        return None
    layout, known = layout_of(state), known_cells(state)
    seen = _rows(layout, known)
    return Veil(backdrop, "square", lambda cell: layout.field.holds(cell) and seen[cell[1]][cell[0]] == "1")


@section(on_board=True)
def field(look: Look) -> Json | None:
    """`seen` is null where nothing blocks the view, and the whole field is known."""
    if look["fight"] is None and look["exploration"] is None:
        return None
    layout, known = layout_of(look.world), known_cells(look.world)
    return {
        "width": layout.width,
        "height": layout.height,
        "backdrop": layout.field.backdrop and layout.field.backdrop.model_dump(),
        "seen": _rows(layout, known) if layout.hides else None,
        **(_known(layout, known) if layout.hides and not look.seat.is_gm else _whole(layout)),
    }


@section(on_board=True)
def field_sight(look: Look) -> Json | None:
    """What changes as the heroes move: the cells that they see now, and the doors."""
    world = look.world
    if look["field"] is None or not (layout := layout_of(world)).hides:
        return None
    now = party_sight(world)
    doors = layout.doors if look.seat.is_gm else layout.doors_in(known_cells(world))
    opened = open_doors(world) if look.seat.is_gm else doors_thought_open(world, now)
    fight = look["fight"]
    cells = {fight["turn"]: fight["cells"].get(fight["turn"])} if fight else look["exploration"]["cells"]
    hands = {
        tuple(cell): key
        for key, cell in cells.items()
        if cell and look["characters"][key]["alive"] and plays(world, look.seat, key)
    }
    return {
        "cells": _rows(layout, now),
        "doors": [
            {
                "door": door,
                "open": door in opened,
                # One of the seat's own who can open or close it now.
                "actor": next((hands[cell] for cell in layout.doorsteps[door] if cell in hands), None),
            }
            for door in doors
        ],
    }


@section(gm_only=True)
def battle_maps(look: Look) -> list[Json]:
    here = map_of_this_place(look.world)
    return [
        {
            **found.model_dump(include={"key", "name"}),
            "width": found.width,
            "height": found.height,
            "places": [place.name for place in look.world.all(Place) if place.battle_map == found.key],
            "here": found is here,
            "visited": look.world.find(Survey, found.key) is not None,
        }
        for found in prepared_fields(look.world)
    ]


@section(gm_only=True)
def prepared_map(look: Look) -> Json:
    """All of the battle map that the subject names, for its editor."""
    found = battle_map(look.world, look.subject)
    return {
        **found.model_dump(exclude={"revision"}),
        "walls": walls_of(look.world, found),
        "names": {post.monster: last_name(look.world, Monster.entity, post.monster) for post in found.posts},
    }
