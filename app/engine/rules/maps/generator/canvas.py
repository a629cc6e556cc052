"""The cells of a map in one flat list, so that a quarter of a million of them are quick to work on."""

import math
from collections.abc import Iterable, Sequence
from random import Random

from app.engine.geometry.cells import Cell
from app.engine.geometry.grid import Grid, neighbours


class Canvas:
    def __init__(self, grid: Grid, width: int, height: int) -> None:
        self.grid, self.width, self.height = grid, width, height
        self.indices = range(width * height)
        self._steps = {
            (x, y): [(to_y - y) * width + to_x - x for to_x, to_y in neighbours(grid, (x, y))]
            for x in (0, 1)
            for y in (0, 1)
        }

    def cell(self, index: int) -> Cell:
        return index % self.width, index // self.width

    def around(self, index: int) -> list[int]:
        y, x = divmod(index, self.width)
        if 0 < x < self.width - 1 and 0 < y < self.height - 1:
            return [index + step for step in self._steps[x % 2, y % 2]]
        near = neighbours(self.grid, (x, y))
        return [v * self.width + u for u, v in near if 0 <= u < self.width and 0 <= v < self.height]

    def length(self, a: int, b: int) -> float:
        """The length of a step. The rules count a diagonal as one, but a road that did so would zigzag."""
        return math.sqrt(2) if self.grid == "square" and abs(a - b) not in (1, self.width) else 1

    def rows(self, letters: Sequence[str]) -> list[str]:
        return ["".join(letters[start : start + self.width]) for start in self.indices[:: self.width]]

    def noise(self, random: Random, period: float) -> list[float]:
        """Rolling values around 0: swells `period` cells long, with ever finer and fainter ones on them."""
        total, strength = [0.0] * len(self.indices), 1.0
        while True:
            total = [
                value + strength * swell
                for value, swell in zip(total, self._swells(random, period), strict=True)
            ]
            period, strength = period / 2, strength * 0.55
            if period < 2:
                return total

    def _swells(self, random: Random, period: float) -> Iterable[float]:
        across, down = (_eased(random, side, period) for side in (self.width, self.height))
        knots = ([random.uniform(-1, 1) for _ in range(across[-1][0] + 2)] for _ in range(down[-1][0] + 2))
        rows = [[row[at] + (row[at + 1] - row[at]) * share for at, share in across] for row in knots]
        return [
            a + (b - a) * share for at, share in down for a, b in zip(rows[at], rows[at + 1], strict=True)
        ]

    def scattered(self, candidates: Iterable[int], apart: float, most: int) -> list[int]:
        """The first of these that keep their distance from each other."""
        chosen: list[int] = []
        taken: set[Cell] = set()
        reach = range(-int(apart), int(apart) + 1)
        disc = [(dx, dy) for dx in reach for dy in reach if math.hypot(dx, dy) < apart]
        for index in candidates:
            if len(chosen) >= most:
                break
            x, y = self.cell(index)
            if (x, y) not in taken:
                chosen.append(index)
                taken.update((x + dx, y + dy) for dx, dy in disc)
        return chosen


def _eased(random: Random, side: int, period: float) -> list[tuple[int, float]]:
    """For each cell along a side, the knot before it and how much of the next one it takes."""
    shift = random.random()
    places = (divmod(at / period + shift, 1) for at in range(side))
    return [(int(knot), share * share * (3 - 2 * share)) for knot, share in places]
