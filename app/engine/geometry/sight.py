"""Which cells can be seen from a cell: those whose centre a straight line from its centre reaches.

The eye looks along each of the four directions in turn, a line of cells at a time, and keeps the slopes
that are still lit. So the cost follows what is seen, and not how many walls the map has.
"""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from functools import lru_cache
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from app.engine.geometry.cells import CHUNK, Cell
from app.engine.geometry.walls import LARGEST_SIDE, Barrier, Point, Segment

# Cells as the bits of a number, row after row, so that joining two sights is one operation.
Mask = int
Slopes = list[tuple[float, float]]

# Enough for all the lights of a map, and for those that are carried about.
MOST_DISCS = 1200
_TINY = 1e-9
# No barrier is longer than this.
_LONGEST = 1.1


class Shade(NamedTuple):
    """The part of a barrier between two lines of centres. `u` runs along the look, and `v` across it."""

    least_v: float
    ends: Segment
    door: Segment | None


# Strip `n` lies between the centres of lines `n` and `n + 1`. Its shades are in order.
Strips = dict[int, list[Shade]]
_least_v = itemgetter(0)


def strips(barriers: Iterable[Barrier], axis: int, chunk: Cell) -> Strips:
    """With the shades that begin in one chunk."""
    found = defaultdict(list)
    for barrier in barriers:
        x1, y1, x2, y2 = barrier.solid
        (u1, v1), (u2, v2) = sorted(((y1, x1), (y2, x2)) if axis else ((x1, y1), (x2, y2)))
        door = barrier.wall if barrier.kind == "door" else None
        for strip in range(math.floor(u1 - 0.5), math.floor(u2 - 0.5) + 1):
            near, far = max(u1, strip + 0.5), min(u2, strip + 1.5)
            start = v1 if near == u1 else v1 + (v2 - v1) * (near - u1) / (u2 - u1)
            end = v2 if far == u2 else v1 + (v2 - v1) * (far - u1) / (u2 - u1)
            least = min(start, end)
            if strip // CHUNK == chunk[axis] and int(least) // CHUNK == chunk[1 - axis]:
                found[strip].append(Shade(least, (near, start, far, end), door))
    return {strip: sorted(shades, key=_least_v) for strip, shades in found.items()}


def _unshaded(low: float, high: float, shadows: Slopes) -> Iterator[tuple[float, float]]:
    for start, end in sorted(shadows):
        if low < min(start, high):
            yield low, min(start, high)
        low = max(low, end)
    if low < high:
        yield low, high


class Shadows:
    """Looking past a field's barriers, which are asked for by axis and chunk as the eye comes to them."""

    def __init__(self, width: int, height: int, strips_of: Callable[[int, Cell], Strips]) -> None:
        self._size, self._strips_of = (width, height), strips_of
        self._strips: dict[tuple[int, int, int], Strips] = {}

    def seen_from(self, cell: Cell, open_doors: Set[Segment], reach: int = LARGEST_SIDE) -> Mask:
        """No further than `reach` cells across or down. Only those rows are worked on."""
        width, height = self._size
        top, bottom = max(0, cell[1] - reach), min(height, cell[1] + reach + 1)
        seen = bytearray(b"0" * (width * (bottom - top)))
        seen[(cell[1] - top) * width + cell[0]] = ord("1")
        for axis, way in product((0, 1), (1, -1)):
            forward, across = (width, 1) if axis else (1, width)
            for line, first, count in self._look(cell, axis, way, open_doors, reach):
                start = line * forward + first * across - top * width
                seen[start : start + count * across : across] = b"1" * count
        return int(seen[::-1], 2) << top * width

    def _look(
        self, cell: Cell, axis: int, way: int, open_doors: Set[Segment], reach: int
    ) -> Iterator[tuple[int, int, int]]:
        """Each run of cells that is seen: its line, its first cell in that, and its length."""
        u, v = cell[axis], cell[1 - axis]
        lit: Slopes = [(-1 - _TINY, 1 + _TINY)]
        lines = range(u + way, self._size[axis] if way > 0 else -1, way)
        for depth, line in enumerate(lines[:reach], start=1):
            lit = self._still_lit(lit, axis, line - (way > 0), (u + 0.5, v + 0.5), depth, open_doors)
            if not lit:
                return
            for low, high in lit:
                first = max(0, v + math.ceil(low * depth))
                count = min(self._size[1 - axis] - 1, v + math.floor(high * depth)) - first + 1
                if count > 0:
                    yield line, first, count

    def _still_lit(
        self, lit: Slopes, axis: int, strip: int, eye: Point, depth: int, open_doors: Set[Segment]
    ) -> Slopes:
        left, (u, v), side = Slopes(), eye, self._size[1 - axis]
        for low, high in lit:
            least = v + low * (depth if low < 0 else depth - 1) - _LONGEST
            most = v + high * (depth if high > 0 else depth - 1)
            shadows = []
            for band in range(int(least) // CHUNK if least > 0 else 0, int(min(most, side - 1)) // CHUNK + 1):
                if not (shades := self._strips_at(axis, strip // CHUNK, band).get(strip)):
                    continue
                first, last = (
                    bisect_left(shades, least, key=_least_v),
                    bisect_right(shades, most, key=_least_v),
                )
                for _, (u1, v1, u2, v2), door in shades[first:last]:
                    if door not in open_doors:
                        one, other = (v1 - v) / (abs(u1 - u) or _TINY), (v2 - v) / (abs(u2 - u) or _TINY)
                        shadows.append((one, other) if one < other else (other, one))
            left += _unshaded(low, high, shadows) if shadows else ((low, high),)
        return left

    def _strips_at(self, axis: int, along: int, across: int) -> Strips:
        if (found := self._strips.get(key := (axis, along, across))) is None:
            found = self._strips[key] = self._strips_of(axis, (across, along) if axis else (along, across))
        return found


@lru_cache(maxsize=MOST_DISCS)
def disc(width: int, height: int, centre: Cell, radius: int) -> Mask:
    """To the far side of the last cell, so that a radius of 1 takes in the corners."""
    (x, y), mask = centre, 0
    rows = range(max(0, y - radius), min(height, y + radius + 1))
    for row in rows:
        half = math.isqrt(radius * (radius + 1) - (row - y) ** 2)
        left, right = max(0, x - half), min(width, x + half + 1)
        mask |= (1 << max(0, right - left)) - 1 << (row - rows.start) * width + left
    return mask << rows.start * width
