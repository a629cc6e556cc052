"""The ground of a battle map, a letter to a cell, and the squares of it that are worked on together."""

import math
from collections.abc import Iterable
from itertools import product

from app.engine.geometry.cells import CHUNK, Cell, Rows
from app.engine.geometry.walls import Segment

MASONRY = "#"
# Rubble and shallows. A step onto either counts as two.
DIFFICULT_GROUND = "rs"
# Grass, dirt, floor, bridge, marsh and crops too.
OPEN_GROUND = f".do=mw{DIFFICULT_GROUND}"
# Masonry, tree, conifer, rock, crate, fire and water. Only masonry stops the eye and a shot as well.
OBSTACLES = f"{MASONRY}TPRcF~"
OFF_THE_FLOOR = " "


def marking(letters: str) -> bytes:
    """For `bytes.translate`: 1 for each of these letters, and 0 for any other."""
    return bytes(chr(code) in letters for code in range(256))


class Floor:
    def __init__(self, terrain: Rows, dark: bool = False) -> None:
        self.terrain, self.dark = terrain, dark
        self.width, self.height = len(terrain[0]), len(terrain)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def letter(self, cell: Cell) -> str:
        x, y = cell
        return self.terrain[y][x] if 0 <= x < self.width and 0 <= y < self.height else OFF_THE_FLOOR

    def is_open(self, cell: Cell) -> bool:
        return self.letter(cell) in OPEN_GROUND

    def is_difficult(self, cell: Cell) -> bool:
        return self.letter(cell) in DIFFICULT_GROUND

    def is_masonry(self, cell: Cell) -> bool:
        return self.letter(cell) == MASONRY

    def square(self, corner: Cell, side: int) -> list[str]:
        """Its rows, which may run off the floor."""
        left, top = corner
        rows = (self.terrain[y] if 0 <= y < self.height else "" for y in range(top, top + side))
        pad = OFF_THE_FLOOR * -left
        return [(pad + row[max(0, left) : left + side]).ljust(side, OFF_THE_FLOOR) for row in rows]

    def repainted_since(self, before: "Floor") -> Iterable[Segment]:
        """Stretches of rows that take in each cell that differs, for a floor of the same size."""
        for y, (old, new) in enumerate(zip(before.terrain, self.terrain, strict=True)):
            for x in range(0, self.width, CHUNK) if old != new else ():
                if old[x : x + CHUNK] != new[x : x + CHUNK]:
                    yield x, y, x + CHUNK - 1, y


def chunks_around(segment: Segment, margin: float) -> Iterable[Cell]:
    """The column and row of each chunk that the segment's box touches, when grown by the margin."""
    x, y, u, v = segment
    columns, rows = (
        range(math.floor(min(ends) - margin) // CHUNK, math.floor(max(ends) + margin) // CHUNK + 1)
        for ends in ((x, u), (y, v))
    )
    return product(columns, rows)
