"""What follows from a floor and its walls: steps, sight, and the walls to be seen from each cell.

A layout never changes, so each answer is worked out when first asked for, and kept. The work is done by
chunk, and the layout after an edit takes over the chunks that the edit has left alone.
"""

from collections.abc import Callable, Container
from functools import reduce
from operator import or_
from typing import TypeVar

from app.engine.geometry.cells import Cell
from app.engine.geometry.floor import MASONRY, Floor, chunks_around
from app.engine.geometry.footprints import Footprint
from app.engine.geometry.patch import TERRAIN_MARGIN, Patches, near_door
from app.engine.geometry.sight import Mask, Shadows, disc
from app.engine.geometry.steps import Steps, doors_to_enter, doors_to_stand, doors_within
from app.engine.geometry.wall_index import Groups, WallIndex
from app.engine.geometry.walls import (
    LARGEST_SIDE,
    NO_DOORS,
    Doors,
    Segment,
    along,
    barriers,
    cells_around,
    centre,
    is_within,
)

# Enough for a walk across the largest map, for all its lights at three strengths, and for a fight's walkers.
MOST_SIGHTS, MOST_GLOWS, MOST_WALKERS = 256, 1600, 6

K = TypeVar("K")
T = TypeVar("T")


def _kept(found: dict[K, T], most: int, key: K, work: Callable[[], T]) -> T:
    """Unlike `lru_cache` on a method, this makes no cycle, so a layout is freed as soon as it is dropped."""
    if (value := found.get(key)) is None:
        if len(found) >= most:
            for old in list(found)[: most // 4]:
                found.pop(old, None)
        value = found[key] = work()
    return value


def _around(cell: Cell, radius: int) -> Segment:
    return cell[0] - radius - 1, cell[1] - radius - 1, cell[0] + radius + 2, cell[1] + radius + 2


class Layout:
    def __init__(
        self, floor: Floor, walls: Groups, before: "Layout | None" = None, grilles: Doors = NO_DOORS
    ) -> None:
        """To the eye and to light, the doors among the `grilles` are always open."""
        self.floor, self.walls, self.grilles = floor, walls, grilles
        self.width, self.height = floor.width, floor.height
        letters = "".join(floor.terrain)
        self.has_masonry = MASONRY in letters and bool(letters.strip(MASONRY))
        kinds = (kind for group in walls.values() for kind, _ in group)
        self.hides = floor.dark or self.has_masonry or any(kind != "window" for kind in kinds)
        self.everything: Mask = (1 << self.width * self.height) - 1
        self.patches = Patches(floor, WallIndex(walls))
        self._shadows = Shadows(self.width, self.height, self.patches.strips)
        self._steps: dict[tuple[Doors, int], Steps] = {}
        self._sights: dict[tuple[Cell, Doors, int], Mask] = {}
        self._glows: dict[tuple[Cell, int, Doors], Mask] = {}
        self._doors_near: dict[tuple[Cell, int], Doors] = {}
        # Where nothing blocks the view there is little to take over.
        if before and before.hides and (before.width, before.height) == (self.width, self.height):
            self._take_over(before)

    def _take_over(self, before: "Layout") -> None:
        """Reuse the patches and the lights' glows that the edit since `before` has left alone."""
        stale = self.patches.walls.take_over(before.patches.walls)
        if stale is None:
            return
        for stretch in self.floor.repainted_since(before.floor):
            stale.update(chunks_around(stretch, TERRAIN_MARGIN))
        self.patches.update({at: patch for at, patch in before.patches.copy().items() if at not in stale})
        for (cell, radius, doors), glow in before._glows.copy().items():
            if stale.isdisjoint(chunks_around(_around(cell, radius), 0)):
                self._glows[cell, radius, doors] = glow

    def bit(self, cell: Cell) -> Mask:
        return 1 << cell[1] * self.width + cell[0] if self.floor.holds(cell) else 0

    def digits(self, mask: Mask) -> str:
        """`1` or `0` for each cell, row after row."""
        return f"{mask:b}"[::-1].ljust(self.width * self.height, "0")

    def mask(self, footprint: Footprint) -> Mask:
        return self.bit(footprint.corner) if footprint.size == 1 else sum(map(self.bit, footprint.cells))

    def box(self, corner: Cell, far_corner: Cell) -> Mask:
        """The mask of a rectangle, which must lie on the floor."""
        (x, y), (u, v) = corner, far_corner
        return sum((1 << u - x + 1) - 1 << row * self.width for row in range(v - y + 1)) << y * self.width + x

    def disc(self, cell: Cell, radius: int) -> Mask:
        return disc(self.width, self.height, cell, radius)

    def _with_grilles(self, open_doors: Doors) -> Doors:
        return open_doors | self.grilles if self.grilles else open_doors

    def sight(self, cell: Cell, open_doors: Doors, reach: int = LARGEST_SIDE) -> Mask:
        """It is whole for the cells that are less than `reach` across or down."""
        key = cell, self._with_grilles(open_doors), reach
        return _kept(self._sights, MOST_SIGHTS, key, lambda: self._sight(*key))

    def _sight(self, cell: Cell, open_doors: Doors, reach: int) -> Mask:
        if not self.floor.holds(cell):
            return 0
        ground = self._shadows.seen_from(cell, open_doors, reach)
        return self.with_masonry(ground) | self._through_doorways(cell, open_doors)

    def sight_from(self, footprint: Footprint, open_doors: Doors, reach: int = LARGEST_SIDE) -> Mask:
        return reduce(or_, (self.sight(cell, open_doors, reach) for cell in footprint.cells))

    def _through_doorways(self, cell: Cell, open_doors: Doors) -> Mask:
        ways = self.patches.at(cell).doorways.get(cell, {}) if open_doors else {}
        return sum(self.bit(near) for near, doors in ways.items() if doors <= open_doors)

    def glow(self, cell: Cell, radius: int, open_doors: Doors) -> Mask:
        """The ground that a light here falls on. A door that is out of its reach does not change it."""
        open_doors = self._with_grilles(open_doors)
        near = open_doors and open_doors & _kept(
            self._doors_near, MOST_GLOWS, (cell, radius), lambda: self._doors_within(_around(cell, radius))
        )
        return _kept(self._glows, MOST_GLOWS, (cell, radius, near), lambda: self._glow(cell, radius, near))

    def _doors_within(self, box: Segment) -> Doors:
        doors = (door for chunk in chunks_around(box, 0) for door in self.patches[chunk].doors)
        return frozenset(door for door in doors if is_within(door, box))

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
        if not self.floor.is_masonry(cell):
            return [cell]
        (x, y), patch = cell, self.patches.at(cell)
        sides = filter(self.floor.holds, ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
        return [side for side in sides if not self.floor.is_masonry(side) and patch.is_bare(cell, side)]

    def with_masonry(self, ground: Mask) -> Mask:
        """These cells, and the masonry that faces them."""
        # Masonry lies at most so many bits before the cell that it faces.
        seen, back = 0, self.width + 1
        for patch, part in self.patches.under(ground) if self.has_masonry else ():
            blocks = ((part & cells) << back + away for away, cells in patch.facing_masonry.items())
            if found := reduce(or_, blocks, 0):
                seen |= found << patch.top * self.width + patch.left
        return ground | seen >> back

    def steps(self, open_doors: Doors, size: int = 1) -> Steps:
        return _kept(
            self._steps, MOST_WALKERS, (open_doors, size), lambda: Steps(self.patches, open_doors, size)
        )

    def exits(self, cell: Cell, open_doors: Doors, size: int = 1) -> list[Cell]:
        steps = self.steps(open_doors, size)
        return [steps.cell(here + step) for here in steps.numbers([cell]) for step in steps[here]]

    def doors_on_the_way(self, cell: Cell, near: Cell, size: int) -> Doors:
        """The doors that must be open for a figure to take this step, which is among its `exits`."""
        inside = doors_to_stand(self.patches, Footprint(near, size)) if size > 1 else None
        return (doors_to_enter(self.patches, cell, near, size) or NO_DOORS) | (inside or NO_DOORS)

    def step_cost(self, cell: Cell, size: int = 1) -> int:
        """The steps that it costs a figure to come onto this cell."""
        if size == 1:
            return 1 + self.floor.is_difficult(cell)
        return 1 + any(map(self.floor.is_difficult, Footprint(cell, size).cells))

    def has_room(self, footprint: Footprint) -> bool:
        """All of it is open ground, with no wall or door running through it."""
        cells = footprint.cells
        return all(map(self.floor.is_open, cells)) and doors_within(self.patches, cells) == NO_DOORS

    @property
    def doors(self) -> list[Segment]:
        return [ends for group in self.walls.values() for kind, ends in group if kind == "door"]

    def doors_in(self, mask: Mask) -> list[Segment]:
        """The doors that are within arm's length of any of these cells."""
        parts = self.patches.under(mask)
        return sorted(
            {door for patch, part in parts for door, steps in patch.doorsteps.items() if steps & part}
        )

    def doorsteps(self, door: Segment, among: Container[Cell]) -> list[Cell]:
        """Those of these cells from which the door is within arm's length."""
        return [cell for cell in near_door(door) if cell in among and door in self.doors_in(self.bit(cell))]

    def facing(self, wall: Segment) -> list[Cell]:
        """The cells that border a stretch of wall, with nothing else in between."""
        middles = [along(drawn, 0.5) for _, _, drawn, _ in barriers("wall", wall)]
        pairs = ((cell, it) for it in middles for cell in cells_around((*it, *it), 0.49))
        near = ((cell, along((*centre(cell), *it), 0.9)) for cell, it in pairs if self.floor.holds(cell))
        clear = (cell for cell, point in near if not self.patches.at(cell).between(centre(cell), point))
        return list(dict.fromkeys(clear))
