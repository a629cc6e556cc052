"""F2: how a side lines up in the open."""

from collections.abc import Iterable, Sequence
from itertools import islice

from app.engine.geometry.cells import Cell
from app.engine.geometry.footprints import Footprint
from app.engine.kernel.world import State
from app.engine.rules.combat.terrains import MIDDLE, ROWS
from app.engine.rules.exploration.placing import occupants, place_near
from app.engine.rules.visibility.sight import layout_of

# Cells behind each side.
ROOM_TO_RETREAT = 12
_SPACED_ROWS = (0, -2, 2, -4, 4)
_MOST_SPACED = 3 * len(_SPACED_ROWS)


def in_line(cells: Iterable[Cell], front: Cell, facing: int) -> list[Cell]:
    """From the middle of a side's front outward, filling a column before the one behind."""

    def rank(cell: Cell) -> tuple[bool, int]:
        behind = (front[0] - cell[0]) * facing
        return behind < 0, 4 * abs(behind) + abs(cell[1] - front[1])

    return sorted(cells, key=rank)


def formation(count: int, column: int, facing: int, gap: int) -> list[Cell]:
    """A cell apart, to leave room for name tags, unless that takes the wings further than `gap` steps."""
    wing = max(map(abs, _SPACED_ROWS[:count]), default=0)
    if count <= _MOST_SPACED and wing <= gap + 1:
        ranks = ((column - facing * 2 * rank, MIDDLE + row) for rank in range(count) for row in _SPACED_ROWS)
        return list(islice(ranks, count))
    behind = ((column - facing * rank, y) for y in range(ROWS) for rank in range(ROOM_TO_RETREAT))
    return in_line(behind, (column, MIDDLE), facing)[:count]


def packed_formation(sizes: Sequence[int], column: int, facing: int) -> list[Cell]:
    """The corners for a side in which some are large. The last are left out if there is no room."""
    behind = ((column - facing * rank, y) for y in range(ROWS) for rank in range(ROOM_TO_RETREAT + 1))
    free, corners = dict.fromkeys(in_line(behind, (column, MIDDLE), facing)), []
    for size in sizes:
        corner = next((cell for cell in free if free.keys() >= set(Footprint(cell, size).cells)), None)
        if corner is None:
            break
        corners.append(corner)
        for cell in Footprint(corner, size).cells:
            del free[cell]
    return corners


def place_in_line(state: State, front: Cell, facing: int, size: int, avoiding: Iterable[Cell] = ()) -> Cell:
    layout, taken, avoided = layout_of(state), occupants(state, size), set(avoiding)
    cells = in_line(((x, y) for y in range(layout.height) for x in range(layout.width)), front, facing)
    free = (Footprint(cell, size) for cell in cells if cell not in taken)
    found = next((it.corner for it in free if layout.has_room(it) and avoided.isdisjoint(it.cells)), None)
    return found or place_near(state, front, size)
