"""From Text Mapper's hexes and paths to a world map."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from app.engine.geometry.cells import Cell, Rows
from app.engine.geometry.grid import Grid, distance, neighbours
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.text import LONGEST_NAME
from app.engine.kernel.values import Json
from app.engine.model.world_map import LARGEST_SIDE
from app.engine.rules.maps.painting import MOST_LINE_CELLS
from app.importers.limits import require_at_most
from app.importers.maps.hex_words import is_barren, is_known, is_site, line_kind, terrain_of
from app.importers.maps.plans import WorldPlan
from app.importers.maps.text_mapper import Entry, Source
from app.importers.notes import Note, excerpt, listed, note

# As many as `create_map` takes.
MOST_PLACES = MOST_PATHS = 1000


class _Frame:
    """The file's hexes as cells. Its even columns lie lower, and the map's odd ones."""

    def __init__(self, source: Source, points: list[Cell]) -> None:
        self.grid: Grid = "hex_rows" if source.has_option("horizontal") else "hex_columns"
        corner = [min(axis) for axis in zip(*points, strict=True)]
        staggered = 1 if self.grid == "hex_rows" else 0
        corner[staggered] -= (corner[staggered] + 1 + source.has_option("swap-even-odd")) % 2
        self.left, self.top = corner
        self.width, self.height = (max(axis) + 1 for axis in zip(*map(self.cell, points), strict=True))
        if max(self.width, self.height) > LARGEST_SIDE:
            raise Invalid("import_bad_grid", width=self.width, height=self.height, most=LARGEST_SIDE)

    def cell(self, point: Cell) -> Cell:
        return point[0] - self.left, point[1] - self.top

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def rows(self, letter: Callable[[Cell], str]) -> Rows:
        return tuple("".join(letter((x, y)) for x in range(self.width)) for y in range(self.height))

    def stretches(self, points: list[Cell]) -> list[list[Cell]]:
        """A path names only its bends, and may run off the map and come back."""
        cells = [self.cell(points[0])]
        for goal in map(self.cell, points[1:]):
            while cells[-1] != goal:
                cells.append(self._step(cells[-1], goal))
        inside = (list(run) for is_inside, run in groupby(cells, self.holds) if is_inside)
        return [run for run in inside if len(run) > 1]

    def _step(self, cell: Cell, goal: Cell) -> Cell:
        def remoteness(near: Cell) -> tuple[int, int]:
            return distance(self.grid, near, goal), (near[0] - goal[0]) ** 2 + (near[1] - goal[1]) ** 2

        return min(neighbours(self.grid, cell), key=remoteness)


def world_from(source: Source) -> WorldPlan:
    level = min(entry.level for entry in source.hexes)
    hexes, paths = ([it for it in entries if it.level == level] for entries in (source.hexes, source.paths))
    frame = _Frame(source, [entry.points[0] for entry in hexes])
    words: dict[Cell, list[str]] = defaultdict(list)
    labels: dict[Cell, list[str]] = defaultdict(list)
    for entry in hexes:
        words[frame.cell(entry.points[0])] += entry.words
        labels[frame.cell(entry.points[0])] += entry.labels
    terrain = {cell: terrain_of(its) for cell, its in words.items()}
    places = {cell: place for cell in words if (place := _place(cell, words[cell], labels[cell]))}
    lines, path_labels = _lines(frame, paths)
    places = path_labels | places
    require_at_most(len(places), MOST_PLACES, "places")
    reached = {cell for line in lines if line["kind"] == "road" for cell in line["cells"]}
    reached |= {cell for cell, place in places.items() if place["style"] == "site"}
    barred = {cell for cell, letter in terrain.items() if letter == "~"} - reached
    roads = sum(line["kind"] == "road" for line in lines)
    warnings = list(_warnings(source, frame, terrain, words, paths))
    if others := len(source.hexes) + len(source.paths) - len(hexes) - len(paths):
        warnings.append(note("other_levels", n=others))
    return WorldPlan(
        frame.grid,
        frame.rows(lambda cell: terrain.get(cell, ".")),
        frame.rows(lambda cell: "#" if cell in barred else "."),
        tuple(lines),
        tuple(places.values()),
        {"hexes": len(words), "places": len(places), "roads": roads, "rivers": len(lines) - roads},
        tuple(warnings),
    )


def _place(cell: Cell, words: list[str], labels: list[str]) -> Json | None:
    """A label on bare land names the land. Beside a word that is not known, it names that thing."""
    sites = [word for word in words if is_site(word)]
    if not (sites or labels):
        return None
    name = labels[0] if labels else sites[0].replace("-", " ").replace("_", " ").capitalize()
    style = (
        "site" if sites or not all(map(is_known, words)) else "sea" if terrain_of(words) == "~" else "area"
    )
    secret = excerpt("; ".join(labels[1:]), 2000)
    return {"cell": cell, "name": excerpt(name, LONGEST_NAME), "style": style, "secret": secret}


def _lines(frame: _Frame, paths: list[Entry]) -> tuple[list[Json], dict[Cell, Json]]:
    """Roads and rivers, and the label in the middle of each that has one."""
    drawn = [(kind, path) for path in paths if path.words and (kind := line_kind(path.words[0]))]
    legs = (leg for _, path in drawn for leg in pairwise(map(frame.cell, path.points)))
    require_at_most(
        len(drawn) + sum(distance(frame.grid, *leg) for leg in legs), MOST_LINE_CELLS, "path_cells"
    )
    lines, labels = [], {}
    for kind, path in drawn:
        for cells in frame.stretches(path.points):
            lines.append({"kind": kind, "cells": cells})
            middle = cells[len(cells) // 2]
            if place := _place(middle, [], path.labels):
                labels[middle] = place
    require_at_most(len(lines), MOST_PATHS, "paths")
    return lines, labels


def _warnings(
    source: Source, frame: _Frame, terrain: dict[Cell, str], words: dict[Cell, list[str]], paths: list[Entry]
) -> Iterator[Note]:
    if unknown := sorted({word for its in words.values() for word in its if not is_known(word)}):
        yield note("hex_words_unknown", words=listed(unknown))
    plain = {word for cell, its in words.items() if terrain[cell] == "." for word in its}
    if barren := sorted(filter(is_barren, plain)):
        yield note("hex_words_as_plain", words=listed(barren))
    if blank := frame.width * frame.height - len(words):
        yield note("hexes_blank", n=blank)
    kinds = {path.words[0] if path.words else "?" for path in paths}
    if skipped := sorted(kind for kind in kinds if not line_kind(kind)):
        yield note("paths_left_out", words=listed(skipped))
    if source.unread:
        yield note("map_lines_unread", lines=listed(source.unread))
    if source.is_in_a_note:
        yield note("map_in_a_note")
    if (frame.left, frame.top) != (1, 1):
        yield note("hexes_moved", hex=f"{frame.left:02}{frame.top:02}")
