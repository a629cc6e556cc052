"""Walls, doors and windows: straight segments, measured in cells from the field's top left corner."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, Field

from app.engine.geometry.cells import Cell

LARGEST_SIDE = 200
# A barrier is this much longer than its wall at each end, so that joints and corners are tight.
OVERHANG = 0.02
# And it lies this much aside, so that no cell's centre is ever exactly on one.
NUDGE = (0.00313, 0.00171)
# Ends are rounded to a thousandth, so a joint on a slanting line may lie this far off it.
OFF_THE_LINE = 0.0015

Point = tuple[float, float]
Segment = tuple[float, float, float, float]
Coordinate = Annotated[
    float, Field(ge=0, le=LARGEST_SIDE, allow_inf_nan=False), AfterValidator(lambda at: round(at, 3) + 0.0)
]
Ends = tuple[Coordinate, Coordinate, Coordinate, Coordinate]
Kind = Literal["wall", "door", "window"]
# It has no key: two walls of a kind with the same ends are one wall.
Wall = tuple[Kind, Ends]
Doors = frozenset[Segment]
NO_DOORS: Doors = frozenset()

# At most a cell's length of a wall, so that what is near a cell can be looked up: its kind, the whole wall,
# the piece as it is drawn, and the piece as it blocks. A map has tens of thousands, and plain tuples of plain
# things are the only ones that the garbage collector passes over.
Barrier = tuple[Kind | Literal["masonry"], Segment, Segment, Segment]

K = TypeVar("K")
T = TypeVar("T")


def grouped(pairs: Iterable[tuple[K, T]]) -> dict[K, tuple[T, ...]]:
    found = defaultdict(list)
    for key, value in pairs:
        found[key].append(value)
    return {key: tuple(values) for key, values in found.items()}


def centre(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def along(segment: Segment, share: float) -> Point:
    x1, y1, x2, y2 = segment
    return x1 + (x2 - x1) * share, y1 + (y2 - y1) * share


def length(segment: Segment) -> float:
    return math.hypot(segment[2] - segment[0], segment[3] - segment[1])


def nearest_share(segment: Segment, point: Point) -> float:
    """How far along the segment's line the point lies, with its ends at 0 and 1."""
    x1, y1, x2, y2 = segment
    return ((point[0] - x1) * (x2 - x1) + (point[1] - y1) * (y2 - y1)) / length(segment) ** 2


def is_left_of(segment: Segment, point: Point) -> bool:
    x1, y1, x2, y2 = segment
    return (x2 - x1) * (point[1] - y1) < (y2 - y1) * (point[0] - x1)


def crosses(segment: Segment, start: Point, end: Point) -> bool:
    line = (*start, *end)
    return is_left_of(segment, start) != is_left_of(segment, end) and (
        is_left_of(line, segment[:2]) != is_left_of(line, segment[2:])
    )


def solid(segment: Segment) -> Segment:
    """The segment as it blocks: longer by `OVERHANG` at each end, and moved by `NUDGE`."""
    more = OVERHANG / length(segment)
    (x1, y1), (x2, y2) = along(segment, -more), along(segment, 1 + more)
    return x1 + NUDGE[0], y1 + NUDGE[1], x2 + NUDGE[0], y2 + NUDGE[1]


def _runs_on(start: Point, joint: Point, end: Point) -> bool:
    line = (*start, *end)
    share = nearest_share(line, joint) if start != end else 0
    return 0 < share < 1 and math.dist(along(line, share), joint) <= OFF_THE_LINE


def joined(walls: Iterable[Wall]) -> list[Wall]:
    """With walls that continue one another made one, so that no joint tells where a secret door is."""
    others: list[Wall] = []
    lines: list[list[Point]] = []
    ending_at: dict[Point, list[list[Point]]] = defaultdict(list)
    for kind, ends in sorted(walls):
        start, end = ends[:2], ends[2:]
        if kind != "wall":
            others.append((kind, ends))
            continue
        line = next((it for it in ending_at[start] if _runs_on(it[0], start, end)), None)
        if line:
            ending_at[start].remove(line)
            line[1] = end
        else:
            lines.append(line := [start, end])
        ending_at[end].append(line)
    return [*others, *(("wall", (*start, *end)) for start, end in lines)]


def is_within(segment: Segment, box: Segment) -> bool:
    """Whether the segment's box touches this one, which is given from its top left corner."""
    (x, y, u, v), (left, top, right, bottom) = segment, box
    return (
        (x >= left or u >= left)
        and (x <= right or u <= right)
        and (y >= top or v >= top)
        and (y <= bottom or v <= bottom)
    )


def _shares_within(wall: Segment, box: Segment) -> tuple[float, float]:
    """Where it comes into a box that its own touches, and where it leaves."""
    first, last = 0.0, 1.0
    for axis in (0, 1):
        if run := wall[axis + 2] - wall[axis]:
            low, high = sorted(((box[axis] - wall[axis]) / run, (box[axis + 2] - wall[axis]) / run))
            first, last = max(first, low), min(last, high)
    return first, last


def barriers(kind: Kind | Literal["masonry"], wall: Segment, box: Segment | None = None) -> Iterator[Barrier]:
    """A wall cut into pieces of at most a cell's length: all of them, or those that come into the box."""
    count = math.ceil(length(wall))
    first, last = _shares_within(wall, box) if box and count > 1 else (0, 1)
    steps = range(math.floor(first * count), math.ceil(last * count) + 1)
    for start, end in pairwise([along(wall, step / count) for step in steps]):
        yield kind, wall, start + end, solid(start + end)


def svg_path(segments: Iterable[Segment]) -> str:
    """The segments as an SVG path, which is far smaller than a list. Round their ends to 0.001 first."""
    return "".join(["M%g %g %g %g" % ends for ends in segments])  # noqa: UP031 (twice as quick as `format`)


def cells_around(segment: Segment, margin: float) -> list[Cell]:
    """The cells that the segment's box touches, when it is grown by the margin."""
    x1, y1, x2, y2 = segment
    left, right = (x1, x2) if x1 < x2 else (x2, x1)
    top, bottom = (y1, y2) if y1 < y2 else (y2, y1)
    columns = range(math.floor(left - margin), math.floor(right + margin) + 1)
    return [(x, y) for y in range(math.floor(top - margin), math.floor(bottom + margin) + 1) for x in columns]
