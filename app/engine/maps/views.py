"""The party's map as a seat may see it. Nothing of an unexplored cell is sent to anyone but the GM."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from weakref import WeakKeyDictionary

from app.engine.maps.fog import is_explored, seen_rows
from app.engine.maps.world_map import CHUNK, Ground, Line, Place, Rows, WorldMap, chunk_corners, chunk_key
from app.engine.travel.party import Party, interval_of
from app.engine.values import Cell, Json
from app.engine.views import Look, section
from app.engine.world import World

_DEPENDS_ON = ("map", "ground", "fog", "place", "travel_rules")
_built: WeakKeyDictionary[World, dict[bool, tuple[object, Json]]] = WeakKeyDictionary()


@lru_cache(maxsize=8192)
def _masked(rows: Rows, seen: Rows) -> Rows:
    return tuple(
        "".join(letter if known == "1" else "?" for letter, known in zip(row, mask, strict=False))
        for row, mask in zip(rows, seen, strict=False)
    )


def _chunks(look: Look, world_map: WorldMap) -> Iterator[tuple[str, Json]]:
    for x, y in chunk_corners(world_map):
        key = chunk_key(world_map.key, (x, y))
        ground, seen = look.world.get(Ground, key), seen_rows(look.world, key)
        layers = {"terrain": ground.terrain, "barriers": ground.barriers, "regions": ground.regions}
        if not look.seat.is_gm:
            if not any("1" in row for row in seen):
                continue
            layers = {name: _masked(rows, seen) for name, rows in layers.items()}
        yield f"chunk:{x // CHUNK},{y // CHUNK}", {**layers, "seen": seen}


def _knows(look: Look, world_map: WorldMap, cell: Cell) -> bool:
    return look.seat.is_gm or is_explored(look.world, world_map.key, cell)


def _known_stretches(look: Look, world_map: WorldMap, line: Line) -> Iterator[Json]:
    for known, run in groupby(line.cells, lambda cell: _knows(look, world_map, cell)):
        if known and len(cells := list(run)) > 1:
            yield {"kind": line.kind, "cells": cells}


def _place(look: Look, place: Place) -> Json:
    shown = {
        "key": place.key,
        "cell": place.cell,
        "name": place.name,
        "style": place.style,
        "text": place.text,
    }
    return {**shown, "secret": place.secret} if look.seat.is_gm else shown


def _atlas(look: Look, world_map: WorldMap) -> Json:
    world, chunks = look.world, dict(_chunks(look, world_map))
    marks = {mark for chunk in chunks.values() for row in chunk["regions"] for mark in row}
    return {
        "map": world_map.model_dump(include={"key", "name", "grid", "width", "height"}),
        "regions": [
            {"mark": region.mark, "name": region.name, "interval": interval_of(world, region)}
            for region in world_map.regions
            if region.mark in marks
        ],
        "lines": [part for line in world_map.lines for part in _known_stretches(look, world_map, line)],
        "places": [
            _place(look, place)
            for place in world.all(Place)
            if place.map == world_map.key and _knows(look, world_map, place.cell)
        ],
        **chunks,
    }


@section()
def atlas(look: Look) -> Json:
    """In named parts, so that a browser is sent only those that changed. Kept until one of them does."""
    world, party = look.world, look.world.get(Party)
    version = (party.map, party.flags, [world.revisions[kind] for kind in _DEPENDS_ON])
    kept = _built.setdefault(world, {})
    if look.seat.is_gm not in kept or kept[look.seat.is_gm][0] != version:
        kept[look.seat.is_gm] = (version, _atlas(look, world.get(WorldMap, party.map)))
    return kept[look.seat.is_gm][1]
