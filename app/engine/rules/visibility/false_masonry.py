"""A wall that closes a gap in masonry is shown to players as more masonry, since it may be a secret door.

Only what they are sent changes. The cells behind the wall stay as they are, and so does whatever is on them.
"""

from functools import reduce
from operator import or_
from typing import NamedTuple

from app.engine.geometry.cells import Cell
from app.engine.geometry.layout import MASONRY, Layout
from app.engine.geometry.sight import Mask
from app.engine.geometry.walls import Segment
from app.engine.kernel.world import State
from app.engine.model.battle_map import BattleMap, FoundDoors, Walls, current_map
from app.engine.rules.visibility.sight import known_cells, layout_of

# The cells along one side of a wall, and one more past each of its ends.
Row = list[Cell]


class FalseMasonry(NamedTuple):
    # Each block, with the cells from which it is seen.
    blocks: tuple[tuple[Mask, Mask], ...] = ()
    walls: frozenset[Segment] = frozenset()

    def added_to(self, cells: Mask) -> Mask:
        return reduce(or_, (block for block, seen_from in self.blocks if cells & seen_from), cells)


def _fronts_and_backs(wall: Segment) -> list[tuple[Row, Row]]:
    """Both ways round, for a wall that follows the grid."""
    x, y, u, v = map(int, wall)
    if (x, y, u, v) != wall or (x != u and y != v):
        return []
    if x == u:
        one, other = ([(side, at) for at in range(y - 1, v + 1)] for side in (x - 1, x))
    else:
        one, other = ([(at, side) for at in range(x - 1, u + 1)] for side in (y - 1, y))
    return [(one, other), (other, one)]


def _is_set_in_masonry(layout: Layout, wall: Segment, front: Row, back: Row) -> bool:
    """Where walls are drawn as lines too, one more line is the better disguise."""
    if not all(any(map(layout.is_masonry, (front[end], back[end]))) for end in (0, -1)):
        return False
    return {piece.wall for cell in front for piece in layout.bordering.get(cell, ())} == {wall}


def _ground(layout: Layout, row: Row) -> Mask:
    return sum(layout.bit(cell) for cell in row if not layout.is_masonry(cell))


def _plugs(state: State) -> list[tuple[Segment, Row, Row]]:
    layout = layout_of(state)
    has_masonry = not current_map(state).backdrop and any(MASONRY in row for row in layout.floor.terrain)
    walls = dict.fromkeys(piece.wall for piece in layout.barriers if has_masonry and piece.kind == "wall")
    sides = ((wall, front, back) for wall in walls for front, back in _fronts_and_backs(wall))
    return [side for side in sides if _is_set_in_masonry(layout, *side)]


def false_masonry(state: State) -> FalseMasonry:
    """There is none once the party has seen both sides, nor on a picture, where masonry is not drawn."""
    layout = layout_of(state)
    plugs = state.kept(("plugs", current_map(state).key), (BattleMap, Walls, FoundDoors), _plugs)
    known = known_cells(state) if plugs else 0
    disguised = {
        wall: (front, back)
        for wall, front, back in plugs
        if known & _ground(layout, front) and not known & _ground(layout, back)
    }
    blocks = (
        (layout.bit(cell), _ground(layout, front[max(0, at - 1) : at + 2]))
        for front, back in disguised.values()
        for at, cell in enumerate(back)
    )
    return FalseMasonry(tuple(blocks), frozenset(disguised))
