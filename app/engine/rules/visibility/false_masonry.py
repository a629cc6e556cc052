"""A wall that closes a gap in masonry is shown to players as more masonry, since it may be a secret door.

Only what they are sent changes. The cells behind the wall stay as they are, and so does whatever is on them.
"""

from collections.abc import Callable
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from app.engine.geometry.cells import Cell
from app.engine.geometry.layout import Layout
from app.engine.geometry.patch import Patch
from app.engine.geometry.sight import Mask
from app.engine.geometry.walls import Segment
from app.engine.kernel.world import State
from app.engine.model.battle_map import current_map
from app.engine.rules.visibility.sight import LAID_OUT, known_cells, layout_of, layout_on

# The cells along one side of a wall, and one more past each of its ends.
Row = list[Cell]


class FalseMasonry(NamedTuple):
    # Each block, with the cells from which it is seen.
    blocks: tuple[tuple[Mask, Mask], ...] = ()
    walls: frozenset[Segment] = frozenset()

    def added_to(self, cells: Mask) -> Mask:
        return reduce(or_, (block for block, seen_from in self.blocks if cells & seen_from), cells)


class _Plug(NamedTuple):
    wall: Segment
    front: Row
    back: Row


def _fronts_and_backs(layout: Layout, wall: Segment) -> list[_Plug]:
    """Both ways round, for a wall that follows the grid and has masonry past each of its ends."""
    x, y, u, v = map(int, wall)
    if (x, y, u, v) != wall or (x != u and y != v):
        return []
    ends = (
        ((x - 1, y - 1), (x, y - 1) if x == u else (x - 1, y)),
        ((u, v), (u - 1, v) if x == u else (u, v - 1)),
    )
    if not all(any(map(layout.floor.is_masonry, end)) for end in ends):
        return []
    if x == u:
        one, other = ([(side, at) for at in range(y - 1, v + 1)] for side in (x - 1, x))
    else:
        one, other = ([(at, side) for at in range(x - 1, u + 1)] for side in (y - 1, y))
    return [_Plug(wall, one, other), _Plug(wall, other, one)]


def _is_alone(layout: Layout, plug: _Plug) -> bool:
    """Where walls are drawn as lines too, one more line is the better disguise."""
    pieces = (piece for cell in plug.front for piece in layout.patches.at(cell).faced_by(cell))
    return {wall for _, wall, _, _ in pieces} == {plug.wall}


def _ground(layout: Layout, row: Row) -> Mask:
    return sum(layout.bit(cell) for cell in row if not layout.floor.is_masonry(cell))


def _plugs(layout: Layout) -> Callable[[Patch], list[_Plug]]:
    """It finds those near a patch, once."""

    @cache
    def near(patch: Patch) -> list[_Plug]:
        plugs = (it for kind, wall in patch.walls if kind == "wall" for it in _fronts_and_backs(layout, wall))
        return [plug for plug in plugs if _is_alone(layout, plug)]

    return near


def false_masonry(state: State) -> FalseMasonry:
    """There is none once the party has seen both sides, nor on a picture, where masonry is not drawn."""
    layout, field = layout_of(state), current_map(state)
    if field.backdrop or not (layout.has_masonry and layout.walls):
        return FalseMasonry()
    near = state.kept(("plugs", field.key), LAID_OUT, lambda state: _plugs(layout_on(state, field.key)))
    known = known_cells(state)
    disguised = {
        wall: (front, back)
        for patch, _ in layout.patches.under(known)
        for wall, front, back in near(patch)
        if known & _ground(layout, front) and not known & _ground(layout, back)
    }
    blocks = (
        (layout.bit(cell), _ground(layout, front[max(0, at - 1) : at + 2]))
        for front, back in disguised.values()
        for at, cell in enumerate(back)
    )
    return FalseMasonry(tuple(blocks), frozenset(disguised))
