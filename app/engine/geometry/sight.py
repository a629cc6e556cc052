"""Which cells can be seen from a cell: those whose centre a straight line from its centre reaches.

The eye looks along each of the four directions in turn, a line of cells at a time, and keeps the slopes
that are still lit. So the cost follows what is seen, and not how many walls the map has.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from functools import lru_cache
from itertools import product
from operator import itemgetter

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


# The part of a barrier between two lines of centres: its least `v`, its ends, and the door that it is of.
# `u` runs along the look, and `v` across it.
Shade = tuple[float, Segment, Segment | None]
# Strip `n` lies between the centres of lines `n` and `n + 1`. Its shades are in order.
Strips = dict[int, tuple[Shade, ...]]
_least_v = itemgetter(0)


def strips(barriers: Iterable[Barrier], axis: int, chunk: Cell) -> Strips:
    """The barriers cut into strips along one axis, keeping the shades that begin in this chunk."""
    found = defaultdict(list)
    for kind, wall, _, (x1, y1, x2, y2) in barriers:
        (u1, v1), (u2, v2) = sorted(((y1, x1), (y2, x2)) if axis else ((x1, y1), (x2, y2)))
        door = wall if kind == "door" else None
        for strip in range(math.floor(u1 - 0.5), math.floor(u2 - 0.5) + 1):
            near, far = max(u1, strip + 0.5), min(u2, strip + 1.5)
            start = v1 if near == u1 else v1 + (v2 - v1) * (near - u1) / (u2 - u1)
            end = v2 if far == u2 else v1 + (v2 - v1) * (far - u1) / (u2 - u1)
            least = min(start, end)
            if strip // CHUNK == chunk[axis] and int(least) // CHUNK == chunk[1 - axis]:
                found[strip].append((least, (near, start, far, end), door))
    return {strip: tuple(sorted(shades, key=_least_v)) for strip, shades in found.items()}


def _unshaded(low: float, high: float, shadows: Slopes) -> Slopes:
    left = []
    for start, end in sorted(shadows):
        if low < start and low < high:
            left.append((low, start if start < high else high))
        if low < end:
            low = end
    return [*left, (low, high)] if low < high else left


class _Axis(dict[tuple[int, int], Strips]):
    """By chunk: first its place along the look, and then across it."""

    def __init__(self, axis: int, strips_of: Callable[[int, Cell], Strips]) -> None:
        self._axis, self._strips_of = axis, strips_of

    def __missing__(self, at: tuple[int, int]) -> Strips:
        return self.setdefault(at, self._strips_of(self._axis, at[::-1] if self._axis else at))

    def shadows(self, strip: int, least: float, most: float, eye: Point, open_doors: Set[Segment]) -> Slopes:
        """The slopes hidden from the eye by the shades in this strip that begin from `least` to `most`."""
        found, (u, v) = [], eye
        for across in range(int(least) // CHUNK if least > 0 else 0, int(most) // CHUNK + 1):
            shades = self[strip // CHUNK, across].get(strip, ())
            for begins, (u1, v1, u2, v2), door in shades[bisect_left(shades, least, key=_least_v) :]:
                if begins > most:
                    break
                if door is None or door not in open_doors:
                    one, other = (v1 - v) / (abs(u1 - u) or _TINY), (v2 - v) / (abs(u2 - u) or _TINY)
                    found.append((one, other) if one < other else (other, one))
        return found


class Shadows:
    """Looking past a field's barriers, which are asked for by axis and chunk as the eye comes to them."""

    def __init__(self, width: int, height: int, strips_of: Callable[[int, Cell], Strips]) -> None:
        self._size, self._axes = (width, height), (_Axis(0, strips_of), _Axis(1, strips_of))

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
        u, v, side = cell[axis], cell[1 - axis], self._size[1 - axis]
        eye, shadows_in = (u + 0.5, v + 0.5), self._axes[axis].shadows
        lit: Slopes = [(-1 - _TINY, 1 + _TINY)]
        lines = range(u + way, self._size[axis] if way > 0 else -1, way)
        # This runs hundreds of times for one look, so it compares where it might call `min` and `max`.
        for depth, line in enumerate(lines[:reach], start=1):
            before, lit = lit, []
            for low, high in before:
                least = eye[1] + low * (depth if low < 0 else depth - 1) - _LONGEST
                most = eye[1] + high * (depth if high > 0 else depth - 1)
                shadows = shadows_in(
                    line - (way > 0), least, most if most < side else side - _TINY, eye, open_doors
                )
                lit += _unshaded(low, high, shadows) if shadows else ((low, high),)
            if not lit:
                return
            for low, high in lit:
                first, end = v + math.ceil(low * depth), v + math.floor(high * depth) + 1
                first, end = first if first > 0 else 0, end if end < side else side
                if first < end:
                    yield line, first, end - first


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
