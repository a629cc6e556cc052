"""All that follows from the floor and the walls around one chunk. An edit elsewhere leaves it true."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise, product

from app.engine.geometry.cells import CHUNK, Cell
from app.engine.geometry.floor import MASONRY, OFF_THE_FLOOR, OPEN_GROUND, Floor, marking
from app.engine.geometry.grid import AROUND, distance, neighbours
from app.engine.geometry.sight import Mask, Strips, strips
from app.engine.geometry.wall_index import WallIndex, surroundings
from app.engine.geometry.walls import (
    NO_DOORS,
    Barrier,
    Doors,
    Point,
    Segment,
    Wall,
    along,
    barriers,
    cells_around,
    centre,
    crosses,
    grouped,
    nearest_share,
    solid,
    svg_path,
)
from app.engine.kernel.lazy import cached_property

ARMS_LENGTH = 1.15
# The terrain is read this many cells around the chunk.
TERRAIN_MARGIN = 3
_SIDE = CHUNK + 2 * TERRAIN_MARGIN
_OPEN = marking(OPEN_GROUND)
# A set of steps is a byte, with a bit for each of `AROUND`.
_BITS = {step: 1 << n for n, step in enumerate(AROUND)}
STEPS = [tuple(step for step, bit in _BITS.items() if steps & bit) for steps in range(256)]


@lru_cache(maxsize=4096)
def _steps_across(piece: Segment) -> list[tuple[Cell, int]]:
    """The cells with steps that cross a piece, and those steps. Most pieces have one of a few shapes."""
    blocks, found = solid(piece), defaultdict[Cell, int](int)
    for (x, y), (dx, dy) in product(cells_around(blocks, 0.5), AROUND):
        if crosses(blocks, centre((x, y)), centre((x + dx, y + dy))):
            found[x, y] |= _BITS[dx, dy]
            found[x + dx, y + dy] |= _BITS[-dx, -dy]
    return list(found.items())


def _barred_by(piece: Segment) -> list[tuple[Cell, int]]:
    x, y, u, v = piece
    left, top = round(x), round(y)
    shape = x - left, y - top, u - left, v - top
    return [((left + right, top + down), steps) for (right, down), steps in _steps_across(shape)]


def near_door(door: Segment) -> list[Cell]:
    pieces = (drawn for _, _, drawn, _ in barriers("door", door))
    return list(dict.fromkeys(cell for piece in pieces for cell in cells_around(piece, 1)))


class Patch:
    """The steps, doors and barriers of one chunk's cells.

    Bit 0 of its masks is the chunk's top left cell, and their rows have the floor's width.
    """

    def __init__(self, floor: Floor, chunk: Cell, walls: list[Wall]) -> None:
        self.floor, self.chunk, self.walls = floor, chunk, walls
        self.left, self.top = chunk[0] * CHUNK, chunk[1] * CHUNK
        self.doors = [ends for kind, ends in walls if kind == "door"]
        self._terrain = floor.square((self.left - TERRAIN_MARGIN, self.top - TERRAIN_MARGIN), _SIDE)
        self._strips: dict[int, Strips] = {}
        self._faces: dict[Cell, tuple[Barrier, ...]] = {}
        self._outline: tuple[tuple[Mask, frozenset[Segment]], tuple[str, str]] | None = None

    def _owns(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.left < CHUNK and 0 <= cell[1] - self.top < CHUNK

    def _bit(self, cell: Cell) -> Mask:
        return 1 << (cell[1] - self.top) * self.floor.width + cell[0] - self.left

    @cached_property
    def _barriers(self) -> list[Barrier]:
        box = surroundings(self.chunk)
        pieces = [piece for kind, ends in self.walls for piece in barriers(kind, ends, box)]
        return pieces + [piece for face in self._masonry_faces() for piece in barriers("masonry", face)]

    def _masonry_faces(self) -> Iterator[Segment]:
        if not any(MASONRY in row for row in self._terrain):
            return
        left, top = self.left - TERRAIN_MARGIN, self.top - TERRAIN_MARGIN
        for y, row in enumerate(self._terrain, top):
            yield from ((x, y, x, y + 1) for x in _faces_between(row[:-1], row[1:], left + 1))
        for y, (above, row) in enumerate(pairwise(self._terrain), top + 1):
            yield from ((x, y, x + 1, y) for x in _faces_between(above, row, left))

    @cached_property
    def _by_cell(self) -> dict[Cell, tuple[Barrier, ...]]:
        return grouped((cell, it) for it in self._barriers for cell in cells_around(it[-1], 0.01))

    def between(self, start: Point, end: Point) -> list[tuple[str, Segment]]:
        """The walls that lie between two points that are close together, with their kinds."""
        near = (it for cell in cells_around(start + end, 0) for it in self._by_cell.get(cell, ()))
        return [(kind, wall) for kind, wall, _, blocks in near if crosses(blocks, start, end)]

    def _reaches(self, cell: Cell, point: Point, own: Segment) -> bool:
        """Whether nothing but a window or its own wall lies between the cell's centre and a point."""
        start = centre(cell)
        met = self.between(start, along(start + point, 0.985))
        return all(wall == own or kind == "window" for kind, wall in met)

    def strips(self, axis: int) -> Strips:
        if axis not in self._strips:
            opaque = (it for it in self._barriers if it[0] != "window")
            self._strips[axis] = strips(opaque, axis, self.chunk)
        return self._strips[axis]

    @cached_property
    def steps(self) -> list[bytearray]:
        """Row by row, each cell's steps if every door is open. `through_doors` has the last word."""
        is_open = int.from_bytes("".join(self._terrain).encode().translate(_OPEN), "little")

        def beside(dx: int, dy: int) -> int:
            return is_open >> 8 * ((TERRAIN_MARGIN + dy) * _SIDE + TERRAIN_MARGIN + dx)

        # Nobody squeezes between two obstacles that meet at a corner.
        each = ((beside(dx, dy) & (beside(dx, 0) | beside(0, dy))) << n for n, (dx, dy) in enumerate(AROUND))
        steps = sum(each).to_bytes(_SIDE * _SIDE, "little")
        rows = [bytearray(steps[y * _SIDE : y * _SIDE + CHUNK]) for y in range(CHUNK)]
        for kind, _, drawn, _ in self._barriers:
            for (x, y), barred in _barred_by(drawn) if kind != "door" else ():
                if 0 <= x - self.left < CHUNK and 0 <= y - self.top < CHUNK:
                    rows[y - self.top][x - self.left] &= ~barred
        return rows

    def way(self, cell: Cell, near: Cell) -> Doors | None:
        """The doors that must be open for a step, or None if it cannot be taken."""
        if ways := self.through_doors.get(cell):
            return ways.get(near)
        x, y = cell
        return NO_DOORS if self.steps[y - self.top][x - self.left] & _BITS[near[0] - x, near[1] - y] else None

    def _ahead(self, cell: Cell, among: int = 255) -> list[Cell]:
        x, y = cell
        return [(x + dx, y + dy) for dx, dy in STEPS[self.steps[y - self.top][x - self.left] & among]]

    @cached_property
    def through_doors(self) -> dict[Cell, dict[Cell, Doors]]:
        """For each cell from which a step needs a door: the cells a step away, each with its doors."""
        needed: dict[Cell, dict[Cell, Doors]] = defaultdict(dict)
        for kind, door, drawn, _ in self._barriers if self.doors else ():
            for cell, steps in _barred_by(drawn) if kind == "door" else ():
                for near in self._ahead(cell, steps) if self._owns(cell) else ():
                    needed[cell][near] = needed[cell].get(near, NO_DOORS) | {door}
        return {
            cell: self.doorways.get(cell, {}) | dict.fromkeys(self._ahead(cell), NO_DOORS) | needed[cell]
            for cell in {*needed, *self.doorways}
        }

    @cached_property
    def doorways(self) -> dict[Cell, dict[Cell, Doors]]:
        """A door can be walked through even if it is narrow or off the grid, and no step crosses it."""
        ways: dict[Cell, dict[Cell, Doors]] = defaultdict(dict)
        for door in sorted(self.doors):
            for cell, near in self._doorway(door):
                if self._owns(cell):
                    ways[cell][near] = frozenset([door])
        return ways

    def _doorway(self, door: Segment) -> list[tuple[Cell, Cell]]:
        middle, line = along(door, 0.5), solid((*along(door, -20), *along(door, 21)))
        around = cells_around(middle + middle, 1)
        cells = [
            cell
            for cell in (filter(self.floor.is_open, around) if any(map(self._owns, around)) else ())
            if all(wall == door for _, wall in self.between(centre(cell), middle))
        ]
        pairs = [
            (math.dist(centre(a), middle) + math.dist(centre(b), middle), a, b)
            for a, b in combinations(cells, 2)
            if distance("square", a, b) == 1 and crosses(line, centre(a), centre(b))
        ]
        return [way for _, a, b in sorted(pairs)[:1] for way in ((a, b), (b, a))]

    @cached_property
    def doorsteps(self) -> dict[Segment, Mask]:
        """The cells from which each door is within arm's length."""
        return {
            door: sum(self._bit(cell) for cell in near_door(door) if self._is_doorstep(cell, door))
            for door in self.doors
        }

    def _is_doorstep(self, cell: Cell, door: Segment) -> bool:
        if not (self._owns(cell) and self.floor.holds(cell)):
            return False
        handle = along(door, max(0.1, min(0.9, nearest_share(door, centre(cell)))))
        return math.dist(centre(cell), handle) <= ARMS_LENGTH and self._reaches(cell, handle, door)

    def is_bare(self, block: Cell, near: Cell) -> bool:
        """Whether no wall or door is drawn between the masonry and the cell beside it."""
        met = self.between(centre(near), centre(block)) if self.walls else ()
        return all(kind in ("masonry", "window") for kind, _ in met)

    @cached_property
    def facing_masonry(self) -> dict[int, Mask]:
        """Masonry is seen along with a cell beside it. These are such cells, by how many bits away it is."""
        masks: dict[int, Mask] = defaultdict(int)
        floor, faces = self.floor, self._masonry_faces()
        for cell in {cell for face in faces for cell in cells_around(face, 0.5) if self._owns(cell)}:
            is_ground = floor.holds(cell) and not floor.is_masonry(cell)
            for block in filter(floor.is_masonry, neighbours("square", cell)) if is_ground else ():
                if self.is_bare(block, cell):
                    masks[(block[1] - cell[1]) * floor.width + block[0] - cell[0]] |= self._bit(cell)
        return masks

    @cached_property
    def bordering(self) -> dict[Cell, tuple[Barrier, ...]]:
        """The pieces of walls and windows along each cell."""
        pairs = ((cell, it) for it in self._barriers if it[0] in ("wall", "window") for cell in _along(it[2]))
        return grouped((cell, it) for cell, it in pairs if self._owns(cell) and self.floor.holds(cell))

    def faced_by(self, cell: Cell) -> tuple[Barrier, ...]:
        """Those along the cell with nothing in between. Whoever has seen it knows of them."""
        if cell not in self._faces:
            self._faces[cell] = tuple(
                (kind, wall, _tidied(drawn), blocks)
                for kind, wall, drawn, blocks in self.bordering.get(cell, ())
                if self._reaches(cell, along(drawn, 0.5), wall)
            )
        return self._faces[cell]

    def outline(self, known: Mask, but: frozenset[Segment]) -> tuple[str, str]:
        """The walls and the windows that these cells face, as SVG paths.

        The pieces are sorted, each from its lesser end, so that nothing tells what they are cut from.
        """
        but = but and but.intersection(ends for _, ends in self.walls)
        if (last := self._outline) and last[0] == (known, but):
            return last[1]
        faces = (it for cell in self.bordering if known & self._bit(cell) for it in self.faced_by(cell))
        drawn = sorted({(kind, ends) for kind, wall, ends, _ in faces if wall not in but})
        walls, windows = (svg_path(ends for kind, ends in drawn if kind == it) for it in ("wall", "window"))
        self._outline = (known, but), (walls, windows)
        return walls, windows


def _along(piece: Segment) -> list[Cell]:
    middle = along(piece, 0.5)
    return cells_around(middle + middle, 0.49)


def _tidied(piece: Segment) -> Segment:
    x, y, u, v = (round(at, 3) for at in piece)
    return min((x, y, u, v), (u, v, x, y))


def _faces_between(these: str, those: str, first: int) -> list[int]:
    """Where masonry in one row of letters meets anything else on the floor in the other."""
    if these == those or (MASONRY not in these and MASONRY not in those):
        return []
    pairs = enumerate(zip(these, those, strict=True), first)
    return [at for at, (a, b) in pairs if (a == MASONRY) != (b == MASONRY) and OFF_THE_FLOOR not in (a, b)]


class Patches(dict[Cell, Patch]):
    """A floor's patches, by the chunk's column and row. Each is made when it is first asked for."""

    def __init__(self, floor: Floor, walls: WallIndex) -> None:
        self.floor, self.walls = floor, walls

    def __missing__(self, chunk: Cell) -> Patch:
        return self.setdefault(chunk, Patch(self.floor, chunk, self.walls.near(chunk)))

    def at(self, cell: Cell) -> Patch:
        return self[cell[0] // CHUNK, cell[1] // CHUNK]

    def strips(self, axis: int, chunk: Cell) -> Strips:
        return self[chunk].strips(axis)

    def under(self, mask: Mask) -> Iterator[tuple[Patch, Mask]]:
        """The patches that have any of these cells, each with its part of the mask."""
        width = self.floor.width
        first = max(0, (mask & -mask).bit_length() - 1) // (CHUNK * width)
        for row in range(first, -(-mask.bit_length() // (CHUNK * width))):
            band = mask >> row * CHUNK * width & (1 << CHUNK * width) - 1
            for column, own in enumerate(_columns(width) if band else ()):
                if part := band & own:
                    yield self[column, row], part >> column * CHUNK


@lru_cache
def _columns(width: int) -> list[Mask]:
    """The mask of each chunk in the top row of chunks."""
    down = sum(1 << y * width for y in range(CHUNK))
    return [((1 << min(CHUNK, width - left)) - 1 << left) * down for left in range(0, width, CHUNK)]
