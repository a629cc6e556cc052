"""What follows from a floor and its walls: steps, sight, and the walls to be seen from each cell.

A layout never changes, so each answer is worked out when first asked for, and kept.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache, partial, reduce
from itertools import combinations
from operator import or_
from typing import Literal, Protocol

from app.engine.geometry.cells import Cell, Rows
from app.engine.geometry.footprints import Footprint
from app.engine.geometry.grid import distance, neighbours
from app.engine.geometry.sight import Mask, Shadows, disc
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
    joined,
    nearest_share,
    solid,
)

Doors = frozenset[Segment]
NO_DOORS: Doors = frozenset()
MASONRY = "#"
ARMS_LENGTH = 1.15
# Enough for all the lights of a map, and for those that are carried about.
MOST_GLOWS, MOST_DISCS = 600, 1200


class Floor(Protocol):
    """A letter to a cell."""

    @property
    def terrain(self) -> Rows: ...

    @property
    def dark(self) -> bool: ...

    def holds(self, cell: Cell) -> bool: ...

    def is_difficult(self, cell: Cell) -> bool: ...

    def is_open(self, cell: Cell) -> bool: ...


class Layout:
    def __init__(self, floor: Floor, walls: list[Wall]) -> None:
        self.floor = floor
        self.width, self.height = len(floor.terrain[0]), len(floor.terrain)
        self.doors = [ends for kind, ends in walls if kind == "door"]
        self.barriers = [it for wall in (*joined(walls), *self._masonry_faces()) for it in barriers(*wall)]
        self.hides = floor.dark or any(barrier.kind != "window" for barrier in self.barriers)
        self.everything: Mask = (1 << self.width * self.height) - 1
        self.sight = lru_cache(maxsize=256)(self._sight)
        self.disc = lru_cache(maxsize=MOST_DISCS)(partial(disc, self.width, self.height))
        self._glows = lru_cache(maxsize=MOST_GLOWS)(self._glow)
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

    def box(self, corner: Cell, far_corner: Cell) -> Mask:
        """For a rectangle that lies on the floor."""
        (x, y), (u, v) = corner, far_corner
        return sum((1 << u - x + 1) - 1 << row * self.width + x for row in range(y, v + 1))

    def sight_from(self, footprint: Footprint, open_doors: Doors) -> Mask:
        return reduce(or_, (self.sight(cell, open_doors) for cell in footprint.cells))

    def glow(self, cell: Cell, radius: int, open_doors: Doors) -> Mask:
        """The ground that a light here falls on. A door that is out of its reach does not change it."""
        near = (door for door in open_doors if _may_come_within(door, cell, radius + 1))
        return self._glows(cell, radius, frozenset(near))

    def _glow(self, cell: Cell, radius: int, open_doors: Doors) -> Mask:
        if not self.floor.holds(cell):
            return 0
        shines = (
            self._shadows.seen_from(source, open_doors, radius) | self._through_doorways(source, open_doors)
            for source in self._shines_from(cell)
        )
        return reduce(or_, shines, 0) & self.disc(cell, radius)

    def _shines_from(self, cell: Cell) -> list[Cell]:
        """A light on masonry hangs on each of its bare faces."""
        if not self.is_masonry(cell):
            return [cell]
        x, y = cell
        sides = filter(self.floor.holds, ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
        return [side for side in sides if not self.is_masonry(side) and self._is_bare(cell, side)]

    def is_masonry(self, cell: Cell) -> bool:
        return self.floor.holds(cell) and self.floor.terrain[cell[1]][cell[0]] == MASONRY

    def _is_bare(self, block: Cell, near: Cell) -> bool:
        """Whether no wall or door is drawn between the masonry and the cell beside it."""
        return all(it.kind in ("masonry", "window") for it in self._between(centre(near), centre(block)))

    def with_masonry(self, ground: Mask) -> Mask:
        """These cells, and the masonry that faces them."""
        seen = ground
        for shift, blocks in self._masonry_by_shift.items():
            seen |= blocks & (ground << shift if shift > 0 else ground >> -shift)
        return seen

    def step_cost(self, cell: Cell, size: int = 1) -> int:
        """Of coming to stand there, in steps."""
        if size == 1:
            return 1 + self.floor.is_difficult(cell)
        return 1 + any(map(self.floor.is_difficult, Footprint(cell, size).cells))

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

    def facing(self, wall: Segment) -> list[Cell]:
        """The cells that border a stretch of wall, with nothing else in between."""
        middles = [along(piece.drawn, 0.5) for piece in barriers("wall", wall)]
        pairs = ((cell, it) for it in middles for cell in cells_around((*it, *it), 0.49))
        near = ((cell, along((*centre(cell), *it), 0.9)) for cell, it in pairs if self.floor.holds(cell))
        return list(dict.fromkeys(cell for cell, point in near if not self._between(centre(cell), point)))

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
            if self._is_bare(block, near):
                masks[(block[1] - near[1]) * self.width + block[0] - near[0]] |= self.bit(block)
        return masks

    @cached_property
    def _shadows(self) -> Shadows:
        return Shadows(self.width, self.height, [it for it in self.barriers if it.kind != "window"])

    def _sight(self, cell: Cell, open_doors: Doors) -> Mask:
        if not self.floor.holds(cell):
            return 0
        ground = self._shadows.seen_from(cell, open_doors)
        return self.with_masonry(ground) | self._through_doorways(cell, open_doors)

    def _through_doorways(self, cell: Cell, open_doors: Doors) -> Mask:
        ways = self._doorways.get(cell, {})
        return sum(self.bit(near) for near, doors in ways.items() if doors <= open_doors)


def _may_come_within(segment: Segment, cell: Cell, reach: int) -> bool:
    x, y, u, v = segment
    return (
        min(x, u) - reach <= cell[0] <= max(x, u) + reach
        and min(y, v) - reach <= cell[1] <= max(y, v) + reach
    )
