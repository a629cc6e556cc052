"""Circles, cones and lines on a square grid."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice
from typing import Literal, NamedTuple

from app.engine.geometry.cells import Cell
from app.engine.geometry.grid import within

AreaShape = Literal["circle", "cone", "line"]


def ray(start: Cell, toward: Cell) -> Iterator[Cell]:
    """The cells after `start` on the straight line through `toward`, without end. None if they are one."""
    dx, dy = toward[0] - start[0], toward[1] - start[1]
    length = max(abs(dx), abs(dy))
    for step in count(1) if length else ():
        yield start[0] + round(Fraction(dx * step, length)), start[1] + round(Fraction(dy * step, length))


class Area(NamedTuple):
    """A circle lies round `aim`. A line, and a cone of a quarter turn, run from `start` toward it."""

    shape: AreaShape
    extent: int
    start: Cell
    aim: Cell

    @property
    def origin(self) -> Cell:
        """Where it spreads from, so that walls can stop it."""
        return self.aim if self.shape == "circle" else self.start

    def covers(self, cell: Cell) -> bool:
        u, v = self.origin
        x, y = cell[0] - u, cell[1] - v
        if self.shape == "line":
            step = max(abs(x), abs(y))
            return 0 < step <= self.extent and cell in islice(ray(self.start, self.aim), step)
        # To the far side of the last cell, so that a radius of 1 takes in the corners.
        if x * x + y * y > self.extent * (self.extent + 1):
            return False
        dx, dy = self.aim[0] - self.start[0], self.aim[1] - self.start[1]
        along = x * dx + y * dy
        return self.shape == "circle" or (along > 0 and 2 * along**2 >= (x * x + y * y) * (dx * dx + dy * dy))

    def cells(self) -> list[Cell]:
        return list(filter(self.covers, within("square", self.origin, self.extent)))
