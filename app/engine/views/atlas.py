"""A map as the GM or everyone else may see it, in parts by chunk. A change redraws only its chunks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NotRequired, TypeVar

from typing_extensions import TypedDict

from app.engine.geometry.cells import CHUNK, Cell, Rows, chunk_index
from app.engine.geometry.grid import within
from app.engine.kernel.text import Text
from app.engine.kernel.world import Entity, World
from app.engine.model.fog import Fog, PaintedFog, is_explored, seen_rows
from app.engine.model.world_map import Discovery, Ground, Line, Place, WorldMap, is_unfound
from app.engine.rules.visibility.places import is_place_known
from app.engine.views.labels import extended

# A line's cells within one chunk, between the cell before them and the cell after, or None at its ends.
Piece = tuple[str, tuple[Cell | None, ...]]

K = TypeVar("K")


class ChunkView(TypedDict):
    terrain: Rows
    barriers: Rows
    regions: Rows
    seen: Rows


class LineView(TypedDict):
    kind: str
    cells: list[Cell | None]


class MarkerView(TypedDict):
    """A place, or only the rumour of one. The GM's has all of the place's fields."""

    cell: Cell
    style: str
    text: Text
    key: NotRequired[str]
    name: NotRequired[Text]


@lru_cache(maxsize=8192)
def _masked(row: str, seen: str) -> str:
    return "".join(letter if known == "1" else "?" for letter, known in zip(row, seen, strict=False))


def _chunk_of(cell: Cell) -> Cell:
    return cell[0] // CHUNK, cell[1] // CHUNK


def _pieces(lines: tuple[Line, ...]) -> dict[Cell, list[Piece]]:
    pieces: dict[Cell, list[Piece]] = defaultdict(list)
    for line in lines:
        cells, start = (None, *line.cells, None), 0
        for chunk, run in groupby(line.cells, _chunk_of):
            length = len(list(run))
            pieces[chunk].append((line.kind, cells[start : start + length + 2]))
            start += length
    return pieces


def _differing(before: Mapping[K, object], after: Mapping[K, object]) -> list[K]:
    changed = [key for key, new in after.items() if (old := before.get(key)) is not new and old != new]
    return [*changed, *(before.keys() - after.keys())]


class Atlas:
    def __init__(self, map_key: str, is_gm: bool) -> None:
        self.map_key, self.is_gm = map_key, is_gm
        self.parts: dict[str, object] = {}
        # The marks of the regions that show in each chunk.
        self.marks: dict[Cell, set[str]] = {}
        self._known: dict[str, dict[str, Entity]] = {}
        self._lines: tuple[Line, ...] = ()
        self._pieces: dict[Cell, list[Piece]] = {}
        self._places: dict[Cell, list[Place]] = {}

    def follow(self, world: World) -> None:
        chunks = self._changed_chunks(world, Ground)
        fogs = self._changed_chunks(world, Fog) | self._changed_chunks(world, PaintedFog)
        lines, places = self._changed_lines(world), self._changed_places(world) | self._changed_finds(world)
        if not self.is_gm:
            # A line bends towards its next cell, which may be in the next chunk.
            lines |= {near for chunk in fogs for near in within("square", chunk, 1) if near in self._pieces}
            places |= fogs
        for name, draw, stale in (
            ("chunk", self._ground, chunks | fogs),
            ("lines", self._known_lines, lines),
            ("places", self._known_places, places),
        ):
            for x, y in sorted(stale):
                if part := draw(world, (x, y)):
                    self.parts[f"{name}:{x},{y}"] = part
                else:
                    self.parts.pop(f"{name}:{x},{y}", None)

    def _changed_keys(self, world: World, kind: type[Entity]) -> list[str]:
        before = self._known.get(kind.entity, {})
        after = world.kept(("snapshot", kind), [kind], lambda state: dict(state.by_key(kind.entity)))
        self._known[kind.entity] = after
        return [] if after is before else _differing(before, after)

    def _changed_chunks(self, world: World, kind: type[Entity]) -> set[Cell]:
        return {
            chunk_index(key) for key in self._changed_keys(world, kind) if key.startswith(f"{self.map_key}/")
        }

    def _changed_lines(self, world: World) -> set[Cell]:
        lines = world.get(WorldMap, self.map_key).lines
        if lines is self._lines:
            return set()
        before, self._lines, self._pieces = self._pieces, lines, _pieces(lines)
        return set(_differing(before, self._pieces))

    def _changed_places(self, world: World) -> set[Cell]:
        if not self._changed_keys(world, Place):
            return set()
        before, self._places = self._places, {}
        for place in world.all(Place):
            if place.map == self.map_key:
                self._places.setdefault(_chunk_of(place.cell), []).append(place)
        return set(_differing(before, self._places))

    def _changed_finds(self, world: World) -> set[Cell]:
        places = filter(None, (world.find(Place, key) for key in self._changed_keys(world, Discovery)))
        return {_chunk_of(place.cell) for place in places if place.map == self.map_key}

    def _knows(self, world: World, cell: Cell | None) -> bool:
        return cell is not None and (self.is_gm or is_explored(world, self.map_key, cell))

    def _ground(self, world: World, chunk: Cell) -> ChunkView | None:
        key = f"{self.map_key}/{chunk[0]},{chunk[1]}"
        ground, seen = world.find(Ground, key), seen_rows(world, key)
        self.marks.pop(chunk, None)
        if ground is None or not (self.is_gm or any("1" in row for row in seen)):
            return None
        layers = [ground.terrain, ground.barriers, ground.regions]
        terrain, barriers, regions = (
            layers if self.is_gm else (tuple(map(_masked, it, seen)) for it in layers)
        )
        if not self.is_gm:
            self.marks[chunk] = set("".join(regions))
        return {"terrain": terrain, "barriers": barriers, "regions": regions, "seen": seen}

    def _known_lines(self, world: World, chunk: Cell) -> list[LineView]:
        known = [
            (kind, stretch)
            for kind, cells in self._pieces.get(chunk, ())
            for stretch in _stretches([cell if self._knows(world, cell) else None for cell in cells])
        ]
        # Their stored order would tell which of them meet under the fog.
        return [{"kind": kind, "cells": cells} for kind, cells in sorted(known, key=str)]

    def _known_places(self, world: World, chunk: Cell) -> list[MarkerView]:
        places = self._places.get(chunk, [])
        if self.is_gm:
            return [
                extended(_marker(it), {**it.model_dump(exclude={"map"}), "unfound": is_unfound(world, it)})
                for it in places
            ]
        rumours: list[MarkerView] = [
            {"cell": place.cell, "style": "rumour", "text": place.rumour}
            for place in places
            if (place.rumour or place.style == "rumour") and not self._knows(world, place.cell)
        ]
        shown = [_marker(place) for place in places if is_place_known(world, place)]
        return shown + sorted(rumours, key=str)


def _marker(place: Place) -> MarkerView:
    return {
        "key": place.key,
        "cell": place.cell,
        "name": place.name,
        "style": place.style,
        "text": place.text,
    }


def _stretches(cells: list[Cell | None]) -> Iterator[list[Cell | None]]:
    """A piece with gaps, as pieces without."""
    for is_known, run in groupby(range(1, len(cells) - 1), lambda index: cells[index] is not None):
        indices = list(run)
        stretch = cells[indices[0] - 1 : indices[-1] + 2]
        if is_known and len(stretch) - stretch.count(None) > 1:
            yield stretch
