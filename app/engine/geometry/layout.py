"""What follows from a floor and its walls: steps, sight, and the walls to be seen from each cell.

A layout never changes, so each answer is worked out when first asked for, and kept.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache, reduce
from itertools import combinations
from operator import or_
from typing import Literal, Protocol

from app.engine.geometry.cells import Cell, Rows
from app.engine.geometry.footprints import Footprint
from app.engine.geometry.grid import distance, neighbours
from app.engine.geometry.sight import Mask, Shadows
from app.engine.geometry.walls import (
    Barrier,
    Point,
    Segment,
    Wall,
    along,
    barriers,
    cells_around,
    centre,
    crosses,
    nearest_share,
    solid,
)

Doors = frozenset[Segment]
NO_DOORS: Doors = frozenset()
ARMS_LENGTH = 1.15


class Floor(Protocol):
    """A letter to a cell."""

    @property
    def terrain(self) -> Rows: ...

    def holds(self, cell: Cell) -> bool: ...

    def is_open(self, cell: Cell) -> bool: ...


class Layout:
    def __init__(self, floor: Floor, walls: list[Wall]) -> None:
        self.floor = floor
        self.width, self.height = len(floor.terrain[0]), len(floor.terrain)
        self.doors = [ends for kind, ends in walls if kind == "door"]
        self.barriers = [piece for wall in (*walls, *self._masonry_faces()) for piece in barriers(*wall)]
        self.hides = any(barrier.kind != "window" for barrier in self.barriers)
        self.everything: Mask = (1 << self.width * self.height) - 1
        self.sight = lru_cache(maxsize=256)(self._sight)
        self._large_ways = cache(self._large_steps)
        self._ways: dict[Cell, dict[Cell, Doors]] = {}
        self._faces: dict[Cell, list[Barrier]] = {}
        self._near: dict[Cell, list[Barrier]] = defaultdict(list)
        for barrier in self.barriers:
            for cell in cells_around(barrier.solid, 0.01):
                self._near[cell].append(barrier)

    def bit(self, cell: Cell) -> Mask:
        return 1 << cell[1] * self.width + cell[0] if self.floor.holds(cell) else 0

    def digits(self, mask: Mask) -> str:
        """`1` or `0` for each cell, row after row."""
        return f"{mask:0{self.width * self.height}b}"[::-1]

    def mask(self, footprint: Footprint) -> Mask:
        return sum(map(self.bit, footprint.cells))

    def sight_from(self, footprint: Footprint, open_doors: Doors) -> Mask:
        return reduce(or_, (self.sight(cell, open_doors) for cell in footprint.cells))

    def exits(self, cell: Cell, open_doors: Doors, size: int = 1) -> list[Cell]:
        ways = self.ways(cell, size)
        return [near for near, doors in ways.items() if doors <= open_doors] if self.doors else list(ways)

    def ways(self, cell: Cell, size: int = 1) -> dict[Cell, Doors]:
        """The cells a step away for a figure's corner, each with the doors that must be open for it."""
        if size > 1:
            return self._large_ways(Footprint(cell, size))
        if cell not in self._ways:
            self._ways[cell] = {**self._doorways.get(cell, {}), **dict(self._steps(cell))}
        return self._ways[cell]

    def has_room(self, footprint: Footprint) -> bool:
        """All of it is open ground, with no wall or door running through it."""
        cells = footprint.cells
        return all(map(self.floor.is_open, cells)) and self._doors_within(cells) == NO_DOORS

    def _doors_within(self, cells: list[Cell]) -> Doors | None:
        """None if a wall runs between two of these cells."""
        pairs = ((cell, near) for cell in cells for near in ((cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)))
        return self._doors_for((cell, near) for cell, near in pairs if near in cells)

    def _doors_for(self, steps: Iterable[tuple[Cell, Cell]]) -> Doors | None:
        """None if one of these steps cannot be taken."""
        needed = [self.ways(cell).get(near) for cell, near in steps]
        return None if None in needed else NO_DOORS.union(*filter(None, needed))

    def _large_steps(self, footprint: Footprint) -> dict[Cell, Doors]:
        """Each part takes the same step. An obstacle that the GM has put it on does not hold it."""
        cells, ways = footprint.cells, {}
        for near in neighbours("square", footprint.corner):
            moved = Footprint(near, footprint.size).cells
            onto_new = (step for step in zip(cells, moved, strict=True) if step[1] not in cells)
            entering = self._doors_for(onto_new)
            inside = self._doors_within([cell for cell in moved if self.floor.is_open(cell)])
            if entering is not None and inside is not None:
                ways[near] = entering | inside
        return ways

    def _steps(self, cell: Cell) -> Iterator[tuple[Cell, Doors]]:
        is_open = self.floor.is_open
        for near in neighbours("square", cell):
            # Nobody squeezes between two obstacles that meet at a corner.
            if is_open(near) and (is_open((near[0], cell[1])) or is_open((cell[0], near[1]))):
                met = self._between(centre(cell), centre(near)) if self.barriers else ()
                if all(barrier.kind == "door" for barrier in met):
                    yield near, frozenset(barrier.wall for barrier in met) or NO_DOORS

    def _between(self, start: Point, end: Point) -> list[Barrier]:
        """For points that are close together."""
        near = (it for cell in cells_around((*start, *end), 0) for it in self._near.get(cell, ()))
        return [barrier for barrier in near if crosses(barrier.solid, start, end)]

    def _reaches(self, cell: Cell, point: Point, wall: Segment) -> bool:
        """Whether nothing but a window or that wall lies between the cell's centre and a point on it."""
        start = centre(cell)
        met = self._between(start, along((*start, *point), 0.985))
        return all(barrier.wall == wall or barrier.kind == "window" for barrier in met)

    @cached_property
    def _doorways(self) -> dict[Cell, dict[Cell, Doors]]:
        """A door can be walked through even if it is narrow or off the grid, and no step crosses it."""
        ways: dict[Cell, dict[Cell, Doors]] = defaultdict(dict)
        for door in self.doors:
            middle, line = along(door, 0.5), solid((*along(door, -20), *along(door, 21)))
            cells = [it for it in cells_around((*middle, *middle), 1) if self.floor.is_open(it)]
            cells = [cell for cell in cells if self._is_clear(centre(cell), middle, door)]
            pairs = [
                (math.dist(centre(a), middle) + math.dist(centre(b), middle), a, b)
                for a, b in combinations(cells, 2)
                if distance("square", a, b) == 1 and crosses(line, centre(a), centre(b))
            ]
            if pairs:
                _, a, b = min(pairs)
                ways[a][b] = ways[b][a] = frozenset([door])
        return ways

    def _is_clear(self, start: Point, end: Point, door: Segment) -> bool:
        return all(barrier.wall == door for barrier in self._between(start, end))

    @cached_property
    def doorsteps(self) -> dict[Segment, list[Cell]]:
        """The cells from which each door is within arm's length."""
        return {door: list(self._beside(door)) for door in self.doors}

    def _beside(self, door: Segment) -> Iterator[Cell]:
        pieces = barriers("door", door)
        for cell in dict.fromkeys(cell for piece in pieces for cell in cells_around(piece.drawn, 1)):
            handle = along(door, max(0.1, min(0.9, nearest_share(door, centre(cell)))))
            is_near = self.floor.holds(cell) and math.dist(centre(cell), handle) <= ARMS_LENGTH
            if is_near and self._reaches(cell, handle, door):
                yield cell

    @cached_property
    def _door_masks(self) -> dict[Segment, Mask]:
        return {door: sum(map(self.bit, cells)) for door, cells in self.doorsteps.items()}

    def doors_in(self, mask: Mask) -> list[Segment]:
        return [door for door, steps in self._door_masks.items() if steps & mask]

    def faces(self, cell: Cell) -> list[Barrier]:
        """The pieces of walls and windows that border the cell. Whoever has seen it knows of them."""
        if cell not in self._faces:
            self._faces[cell] = [
                barrier
                for barrier in self.bordering.get(cell, ())
                if self._reaches(cell, along(barrier.drawn, 0.5), barrier.wall)
            ]
        return self._faces[cell]

    @cached_property
    def bordering(self) -> dict[Cell, list[Barrier]]:
        found = defaultdict(list)
        for barrier in self.barriers:
            if barrier.kind in ("wall", "window"):
                middle = along(barrier.drawn, 0.5)
                for cell in filter(self.floor.holds, cells_around((*middle, *middle), 0.49)):
                    found[cell].append(barrier)
        return found

    @cached_property
    def _masonry(self) -> list[tuple[Cell, Cell]]:
        """Each cell of masonry, paired with each of its neighbours that is something else."""
        terrain, holds = self.floor.terrain, self.floor.holds
        rows = ((y, row) for y, row in enumerate(terrain) if MASONRY in row)
        blocks = ((x, y) for y, row in rows for x, letter in enumerate(row) if letter == MASONRY)
        return [
            (block, near)
            for block in blocks
            for near in neighbours("square", block)
            if holds(near) and terrain[near[1]][near[0]] != MASONRY
        ]

    def _masonry_faces(self) -> Iterator[tuple[Literal["masonry"], Segment]]:
        for (x, y), (u, v) in self._masonry:
            if x == u:
                yield "masonry", (x, max(y, v), x + 1, max(y, v))
            elif y == v:
                yield "masonry", (max(x, u), y, max(x, u), y + 1)

    @cached_property
    def _masonry_by_shift(self) -> dict[int, Mask]:
        """Masonry is seen along with a cell beside it, which is so many bits away."""
        masks: dict[int, Mask] = defaultdict(int)
        for block, near in self._masonry:
            if all(it.kind in ("masonry", "window") for it in self._between(centre(near), centre(block))):
                masks[(block[1] - near[1]) * self.width + block[0] - near[0]] |= self.bit(block)
        return masks

    @cached_property
    def _shadows(self) -> Shadows:
        return Shadows(self.width, self.height, [it for it in self.barriers if it.kind != "window"])

    def _sight(self, cell: Cell, open_doors: Doors) -> Mask:
        if not self.floor.holds(cell):
            return 0
        ground = seen = self._shadows.seen_from(cell, open_doors)
        for shift, blocks in self._masonry_by_shift.items():
            seen |= blocks & (ground << shift if shift > 0 else ground >> -shift)
        for near, doors in self._doorways.get(cell, {}).items():
            seen |= self.bit(near) if doors <= open_doors else 0
        return seen


MASONRY = "#"
