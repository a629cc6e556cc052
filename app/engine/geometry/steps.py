"""Walking on a floor. A cell goes by its number here, row after row, and a step is what it adds to that."""

import math
from collections.abc import Collection, Iterable
from functools import cache

from app.engine.geometry.cells import CHUNK, Cell
from app.engine.geometry.floor import DIFFICULT_GROUND, marking
from app.engine.geometry.footprints import Footprint
from app.engine.geometry.grid import AROUND, leading_to, neighbours, off_line, traced
from app.engine.geometry.patch import STEPS, Patches
from app.engine.geometry.walls import NO_DOORS, Doors
from app.engine.kernel.lazy import cached_property

# A flood searches back from its goals as `shortest_path` does, but less often: its own cells cost less.
FLOOD_CELLS_FOR_ONE_BACK = 24
_DIFFICULT = marking(DIFFICULT_GROUND)


@cache
def _offsets(width: int) -> list[tuple[int, ...]]:
    return [tuple(dy * width + dx for dx, dy in steps) for steps in STEPS]


def _inner_steps(cells: Collection[Cell]) -> list[tuple[Cell, Cell]]:
    return [((x, y), near) for x, y in cells for near in ((x + 1, y), (x, y + 1)) if near in cells]


def _doors_for(patches: Patches, steps: Iterable[tuple[Cell, Cell]]) -> Doors | None:
    """None if one of these steps cannot be taken."""
    needed = NO_DOORS
    for cell, near in steps:
        if (doors := patches.at(cell).way(cell, near)) is None:
            return None
        needed = needed | doors if doors else needed
    return needed


def doors_within(patches: Patches, cells: Collection[Cell]) -> Doors | None:
    """None if a wall runs between two of these cells."""
    return _doors_for(patches, _inner_steps(cells))


@cache
def _leading(size: int, step: Cell) -> list[Cell]:
    """The parts of a figure that come onto new cells."""
    parts = Footprint((0, 0), size).cells
    return [(x, y) for x, y in parts if (x + step[0], y + step[1]) not in parts]


def doors_to_enter(patches: Patches, corner: Cell, near: Cell, size: int) -> Doors | None:
    """The doors that must be open for every part of a figure to take this step. None if one cannot."""
    (x, y), (u, v) = corner, near
    parts = _leading(size, (u - x, v - y))
    return _doors_for(patches, (((x + dx, y + dy), (u + dx, v + dy)) for dx, dy in parts))


def doors_to_stand(patches: Patches, stands: Footprint) -> Doors | None:
    """An obstacle that the GM has put a figure on does not hold it."""
    return doors_within(patches, set(filter(patches.floor.is_open, stands.cells)))


class Steps(dict[int, tuple[int, ...]]):
    """The steps from each cell for the corner of a figure of one size, while these doors are open."""

    def __init__(self, patches: Patches, open_doors: Doors, size: int) -> None:
        self._patches, self._open_doors, self._size = patches, open_doors, size
        self.width, self.cells = patches.floor.width, patches.floor.width * patches.floor.height
        self._may_stand: dict[Cell, bool] = {}

    def number(self, cell: Cell) -> int:
        return cell[1] * self.width + cell[0]

    def numbers(self, cells: Iterable[Cell]) -> list[int]:
        """The numbers of those of these cells that are on the floor."""
        width, height = self.width, self._patches.floor.height
        return [y * width + x for x, y in cells if 0 <= x < width and 0 <= y < height]

    def cell(self, number: int) -> Cell:
        return number % self.width, number // self.width

    @cached_property
    def slow(self) -> bytes:
        """1 for each cell on which the figure would have a part on difficult ground."""
        own = "".join(self._patches.floor.terrain).encode().translate(_DIFFICULT)
        if self._size == 1 or 1 not in own:
            return own
        ground, under = int.from_bytes(own, "little"), 0
        for part in Footprint((0, 0), self._size).cells:
            under |= ground >> 8 * self.number(part)
        return under.to_bytes(self.cells, "little")

    def __missing__(self, number: int) -> tuple[int, ...]:
        cell = self.cell(number)
        if self._size == 1:
            self.update(self._of_patch(cell))
        else:
            exits = (near for near in neighbours("square", cell) if self._lets_through(cell, near))
            self[number] = tuple(self.number(near) - number for near in exits)
        return self[number]

    def _of_patch(self, cell: Cell) -> dict[int, tuple[int, ...]]:
        patch, offsets = self._patches.at(cell), _offsets(self.width).__getitem__
        found: dict[int, tuple[int, ...]] = {}
        across = min(CHUNK, self.width - patch.left)
        starts = range(self.number((patch.left, patch.top)), self.cells, self.width)
        for start, row in zip(starts, patch.steps, strict=False):
            found.update(zip(range(start, start + across), map(offsets, row), strict=False))
        for here, ways in patch.through_doors.items():
            if self._patches.floor.holds(here):
                exits = (self.number(near) for near, doors in ways.items() if doors <= self._open_doors)
                found[self.number(here)] = tuple(near - self.number(here) for near in exits)
        return found

    def _lets_through(self, corner: Cell, near: Cell) -> bool:
        if not self._are_open(doors_to_enter(self._patches, corner, near, self._size)):
            return False
        if near not in self._may_stand:
            self._may_stand[near] = self._are_open(doors_to_stand(self._patches, Footprint(near, self._size)))
        return self._may_stand[near]

    def _are_open(self, doors: Doors | None) -> bool:
        return doors is not None and doors <= self._open_doors


class Flood:
    """Spreads from a cell, only as far as the questions need.

    It enters the cells that have a 1 in `allowed`, and goes no further from one of the `dead_ends`.
    """

    def __init__(self, steps: Steps, start: int, allowed: bytearray, dead_ends: Collection[int] = ()) -> None:
        self._steps, self._start, self._allowed, self._dead_ends = steps, start, allowed, dead_ends
        self._unentered = bytearray(allowed)
        self._unentered[start] = 0
        self._around = [steps.number(step) for step in AROUND]
        # The cells that cost no steps to come to, then one, then two; and the slow ones of the next ring.
        self._rings, self._beyond = [[start]], list[int]()
        self.costs = {start: 0}
        self._walled_in = set[int]()

    def _spread(self) -> bool:
        """Spread by one ring. Returns False if there is nowhere left to go."""
        steps, unentered, edge, entered = self._steps, self._unentered, self._rings[-1], []
        if not (edge or self._beyond):
            return False
        for cell in [it for it in edge if it not in self._dead_ends] if self._dead_ends else edge:
            for step in steps[cell]:
                if unentered[near := cell + step]:
                    unentered[near] = 0
                    entered.append(near)
        slow = steps.slow
        ring = self._beyond + [cell for cell in entered if not slow[cell]]
        self._beyond = [cell for cell in entered if slow[cell]]
        self.costs.update(dict.fromkeys(ring, len(self._rings)))
        self._rings.append(ring)
        return True

    def rings(self, most: int) -> list[list[int]]:
        """The cells that are one step away, then two, and so on."""
        while len(self._rings) <= most and self._spread():
            pass
        return self._rings[1 : most + 1]

    def _entrances(self, cell: int) -> list[int]:
        steps, around = self._steps, self._around if self._allowed[cell] else ()
        behind = (cell - step for step in around if 0 <= cell - step < steps.cells)
        return [near for near in behind if cell - near in steps[near] and near not in self._dead_ends]

    def nearest(self, goals: set[int]) -> list[int]:
        """The goals that take fewest steps, in the order in which they are reached. None may be the start."""
        if reached := [self.costs[goal] for goal in goals if goal in self.costs]:
            return [cell for cell in self._rings[min(reached)] if cell in goals]
        inward, behind = leading_to(goals - self._walled_in, self._entrances), list[int]()
        due: float = len(self.costs) + FLOOD_CELLS_FOR_ONE_BACK
        while self._spread():
            if not goals.isdisjoint(ring := self._rings[-1]):
                return [cell for cell in ring if cell in goals]
            while len(self.costs) > due:
                if (cell := next(inward, None)) is None:
                    self._walled_in.update(behind)
                    return []
                behind.append(cell)
                # Once the two searches have met, there is a way.
                due = math.inf if cell in self.costs else due + FLOOD_CELLS_FOR_ONE_BACK
        return []

    def path_to(self, goal: int) -> list[Cell]:
        """The cells after the start, on the straightest of the shortest ways to one that it has come to."""
        steps, costs, before = self._steps, self.costs, dict[int, list[int]]()

        def cheapest_entrances(cell: int) -> list[int]:
            cost = costs[cell] - 1 - steps.slow[cell]
            behind = [cell - step for step in self._around if costs.get(cell - step) == cost]
            before[cell] = [it for it in behind if cell - it in steps[it] and it not in self._dead_ends]
            return before[cell]

        ends = steps.cell(self._start), steps.cell(goal)
        # For each cell on those ways: the least bend up to it, and the cell itself, which settles a tie.
        ranks, came_from = {self._start: (0, ends[0])}, {}
        for number in sorted(set(leading_to([goal], cheapest_entrances)), key=costs.__getitem__)[1:]:
            best = came_from[number] = min(before[number], key=ranks.__getitem__)
            cell = steps.cell(number)
            ranks[number] = ranks[best][0] + off_line(cell, *ends), cell
        return list(map(steps.cell, traced(came_from, self._start, goal)))
