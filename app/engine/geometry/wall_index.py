"""Finding the walls near one chunk of a floor, without going through those that lie elsewhere."""

import math
from collections.abc import Iterable, Iterator, Mapping

from app.engine.geometry.cells import CHUNK, Cell
from app.engine.geometry.floor import chunks_around
from app.engine.geometry.walls import Point, Segment, Wall, grouped, is_within, joined, length
from app.engine.kernel.lazy import cached_property

# Nothing further from a cell than this has a say in its steps, its doors or the walls that border it.
MARGIN = 2.1
# With more changes than this, finding what they spare takes longer than starting afresh.
MOST_CHANGES = 300

# Walls that lie near one another, by a name that stays when they change.
Groups = Mapping[str, tuple[Wall, ...]]


def surroundings(chunk: Cell) -> Segment:
    left, top = chunk[0] * CHUNK, chunk[1] * CHUNK
    return left - MARGIN, top - MARGIN, left + CHUNK + MARGIN, top + CHUNK + MARGIN


def _box(walls: tuple[Wall, ...]) -> Segment:
    x, y, u, v = zip(*[ends for _, ends in walls], strict=True)
    return min(x + u), min(y + v), max(x + u), max(y + v)


def _heads_alike(one: Segment, other: Segment) -> bool:
    (x, y, u, v), (p, q, r, s) = one, other
    return (u - x) * (r - p) + (v - y) * (s - q) > 0.9 * length(one) * length(other)


class _Nearby:
    def __init__(self, walls: list[Wall]) -> None:
        self.walls = walls

    @cached_property
    def by_end(self) -> dict[Point, tuple[Wall, ...]]:
        plain = (wall for wall in self.walls if wall[0] == "wall")
        return grouped((end, wall) for wall in plain for end in (wall[1][:2], wall[1][2:]))


class WallIndex:
    def __init__(self, groups: Groups) -> None:
        self.groups = groups
        self._boxes: dict[str, Segment] = {}
        self._nearby: dict[Cell, _Nearby] = {}
        # For each wall, what its run has been joined into.
        self._lines: dict[Wall, tuple[Wall, ...]] = {}

    def near(self, chunk: Cell) -> list[Wall]:
        """The walls near a chunk.

        Walls that continue one another are joined into one, however far they run.
        """
        runs = {id(lines): lines for lines in map(self._lines_of, self._around(chunk).walls)}
        box = surroundings(chunk)
        return list(dict.fromkeys(it for lines in runs.values() for it in lines if is_within(it[1], box)))

    def take_over(self, before: "WallIndex") -> set[Cell] | None:
        """Keep what still holds of its work. Returns the chunks near a change, or None if any may be."""
        gone, new = set[Wall](), set[Wall]()
        boxes = before._boxes.copy()
        for name in before.groups.keys() | self.groups.keys():
            was, now = before.groups.get(name, ()), self.groups.get(name, ())
            if was is not now and was != now:
                gone |= {*was} - {*now}
                new |= {*now} - {*was}
                boxes.pop(name, None)
        if len(gone) + len(new) > MOST_CHANGES:
            return None
        self._boxes, self._nearby, self._lines = boxes, before._nearby.copy(), before._lines.copy()
        for chunk in _chunks_near(gone | new):
            self._nearby.pop(chunk, None)
        touched = before._runs(gone) | self._runs(new)
        for wall in touched:
            self._lines.pop(wall, None)
        return _chunks_near(touched)

    def _around(self, chunk: Cell) -> _Nearby:
        if chunk not in self._nearby:
            box = surroundings(chunk)
            walls = (wall for group in self._groups_within(box) for wall in group)
            self._nearby[chunk] = _Nearby([wall for wall in walls if is_within(wall[1], box)])
        return self._nearby[chunk]

    def _groups_within(self, box: Segment) -> Iterator[tuple[Wall, ...]]:
        for name, walls in self.groups.items():
            if walls and name not in self._boxes:
                self._boxes[name] = _box(walls)
            if walls and is_within(self._boxes[name], box):
                yield walls

    def _lines_of(self, wall: Wall) -> tuple[Wall, ...]:
        if wall not in self._lines:
            run = self._runs([wall])
            self._lines.update(dict.fromkeys(run, tuple(joined(run))))
        return self._lines[wall]

    def _runs(self, walls: Iterable[Wall]) -> set[Wall]:
        """These, and all that meet them end to end without a sharp turn. Only such can be joined."""
        found = set(walls)
        waiting = [wall for wall in found if wall[0] == "wall"]
        while waiting:
            _, ends = waiting.pop()
            for x, y in (ends[:2], ends[2:]):
                joints = self._around((math.floor(x) // CHUNK, math.floor(y) // CHUNK)).by_end
                for other in joints.get((x, y), ()):
                    if other not in found and _heads_alike(ends, other[1]):
                        found.add(other)
                        waiting.append(other)
        return found


def _chunks_near(walls: Iterable[Wall]) -> set[Cell]:
    return {chunk for _, ends in walls for chunk in chunks_around(ends, MARGIN + 0.1)}
