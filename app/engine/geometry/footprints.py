"""The square of cells that a figure stands on."""

from typing import NamedTuple

from app.engine.geometry.cells import Cell


def steps_between(corner: Cell, size: int, other: Cell, other_size: int) -> int:
    """F2: the cells between two figures, so that neighbours are 0 steps apart, and two that overlap less."""
    (x, y), (u, v) = corner, other
    return max(u - x - size, x - u - other_size, v - y - size, y - v - other_size)


class Footprint(NamedTuple):
    # Its top left cell, which is the one that commands and views name.
    corner: Cell
    size: int = 1

    @property
    def cells(self) -> list[Cell]:
        if self.size == 1:
            return [self.corner]
        x, y = self.corner
        return [(x + right, y + down) for down in range(self.size) for right in range(self.size)]

    def nearest_to(self, cell: Cell) -> Cell:
        (x, y), more = self.corner, self.size - 1
        return max(x, min(x + more, cell[0])), max(y, min(y + more, cell[1]))

    def steps_to(self, other: "Footprint") -> int:
        return steps_between(self.corner, self.size, other.corner, other.size)

    def corners_overlapping(self, size: int) -> list[Cell]:
        """Where a figure of that size would share a cell with this one."""
        if size == 1:
            return self.cells
        x, y = self.corner
        return Footprint((x - size + 1, y - size + 1), self.size + size - 1).cells

    def corners_at(self, steps: int, size: int) -> list[Cell]:
        """Where a figure of that size would be just so many steps from this one."""
        x, y = self.corner
        left = x - size - steps
        top = y - size - steps
        right = x + self.size + steps
        bottom = y + self.size + steps
        rows = [(at, side) for side in (top, bottom) for at in range(left, right + 1)]
        return rows + [(side, at) for side in (left, right) for at in range(top + 1, bottom)]
