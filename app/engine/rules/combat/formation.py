"""F2: how a side lines up in the open."""

from collections.abc import Iterable
from itertools import islice

from app.engine.geometry.cells import Cell
from app.engine.kernel.world import State
from app.engine.model.battle_map import current_map
from app.engine.rules.combat.terrains import MIDDLE, ROWS
from app.engine.rules.exploration.placing import on_the_field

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


def place_in_line(state: State, front: Cell, facing: int, avoiding: Iterable[Cell] = ()) -> Cell:
    field, taken = current_map(state), {*avoiding, *(cell for _, cell in on_the_field(state))}
    cells = ((x, y) for y in range(field.height) for x in range(field.width))
    return in_line((cell for cell in cells if field.is_open(cell) and cell not in taken), front, facing)[0]
