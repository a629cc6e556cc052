"""Closing a gap in masonry along the cells' edges, however a door is drawn in it."""

import math

from app.engine.geometry.floor import Floor
from app.engine.geometry.walls import Segment

# A door that is drawn this near to a cell's edge is meant to be on it.
SLACK = 0.15


def _gap(floor: Floor, line: int, span: range, *, is_upright: bool) -> tuple[int, int] | None:
    """Where the ground in this stretch of a column or a row begins and ends, if masonry is past each end."""

    def is_masonry(at: int) -> bool:
        return floor.is_masonry((line, at) if is_upright else (at, line))

    ground = [at for at in span if not is_masonry(at)]
    is_gap = ground and is_masonry(ground[0] - 1) and is_masonry(ground[-1] + 1)
    return (ground[0], ground[-1] + 1) if is_gap else None


def _faces(floor: Floor, door: Segment, *, is_upright: bool) -> list[Segment]:
    x, y, u, v = door if is_upright else (door[1], door[0], door[3], door[2])
    span = range(math.floor(min(y, v) + SLACK), math.ceil(max(y, v) - SLACK))
    before, after = (math.floor((x + u) / 2 + way) for way in (-SLACK, SLACK))
    gaps = {line: _gap(floor, line, span, is_upright=is_upright) for line in range(before - 1, after + 2)}
    if not (gap := gaps[before] or gaps[after]):
        return []
    line = before if gaps[before] else after
    # A door on an edge leaves a passage behind it as long as it is, but fills a wall that is one cell thick.
    is_filled = before == after or not (gaps[line - 1] or gaps[line + 1])
    edges = (line, line + 1) if is_filled else (after,)
    return [(at, gap[0], at, gap[1]) if is_upright else (gap[0], at, gap[1], at) for at in edges]


def faces_of_gap(floor: Floor, door: Segment) -> list[Segment]:
    """The walls that would make the door's place look like the masonry beside it. None if it is in no gap."""
    return _faces(floor, door, is_upright=True) or _faces(floor, door, is_upright=False)
