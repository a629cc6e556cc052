"""T1: neighbours, distances and shortest paths, on squares and on both kinds of hexes."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Literal, TypeVar

from app.engine.geometry.cells import Cell

# On hexes a cell is in offset coordinates: `hex_rows` shifts odd rows right, `hex_columns` odd columns down.
Grid = Literal["square", "hex_rows", "hex_columns"]

AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
# `shortest_path` also searches back from its goal, so that it ends soon if the goal is walled in.
# It takes one cell of that search for every so many of its own.
PATH_CELLS_FOR_ONE_BACK = 8

T = TypeVar("T")


def _axial(grid: Grid, cell: Cell) -> Cell:
    x, y = cell
    return (x - y // 2, y) if grid == "hex_rows" else (x, y - x // 2)


def distance(grid: Grid, a: Cell, b: Cell) -> int:
    if grid == "square":
        return max(abs(a[0] - b[0]), abs(a[1] - b[1]))
    (aq, ar), (bq, br) = _axial(grid, a), _axial(grid, b)
    return max(abs(aq - bq), abs(ar - br), abs(aq + ar - bq - br))


@cache
def _steps(grid: Grid, parity: Cell) -> list[Cell]:
    return [(dx, dy) for dx, dy in AROUND if distance(grid, parity, (parity[0] + dx, parity[1] + dy)) == 1]


def neighbours(grid: Grid, cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x + dx, y + dy) for dx, dy in _steps(grid, (x % 2, y % 2))]


def within(grid: Grid, centre: Cell, radius: int) -> list[Cell]:
    reach = range(-radius, radius + 1)
    square = ((centre[0] + dx, centre[1] + dy) for dy in reach for dx in reach)
    return [cell for cell in square if distance(grid, centre, cell) <= radius]


def off_line(cell: Cell, start: Cell, goal: Cell) -> int:
    """Grows with the distance from the straight line, to pick the straightest of equally short paths."""
    return abs((cell[0] - goal[0]) * (start[1] - goal[1]) - (start[0] - goal[0]) * (cell[1] - goal[1]))


def leading_to(goals: Iterable[T], entrances: Callable[[T], Iterable[T]]) -> Iterator[T]:
    """The goals and all from which one can be reached, nearest first. They are few if it is walled in."""
    queue = list(goals)
    found = set(queue)
    for cell in queue:
        yield cell
        fresh = [near for near in entrances(cell) if near not in found]
        found.update(fresh)
        queue += fresh


def shortest_path(
    grid: Grid,
    start: Cell,
    goal: Cell,
    exits: Callable[[Cell], Iterable[Cell]],
    cost: Callable[[Cell], int] = lambda cell: 1,
    least: int = 1,
) -> list[Cell] | None:
    """The cells after `start`, by A*. Entering a cell has a `cost` of at `least` so much."""

    def entrances(cell: Cell) -> list[Cell]:
        return [near for near in neighbours(grid, cell) if cell in exits(near)]

    came_from: dict[Cell, Cell] = {}
    inward, may_be_walled_in = leading_to([goal], entrances), True
    frontier = [(0, 0, 0, start, start)]
    while frontier:
        _, bend, steps, cell, previous = heapq.heappop(frontier)
        if cell in came_from:
            continue
        came_from[cell] = previous
        if cell == goal:
            return traced(came_from, start, goal)
        if may_be_walled_in and len(came_from) % PATH_CELLS_FOR_ONE_BACK == 0:
            if (behind := next(inward, None)) is None:
                return None
            may_be_walled_in = behind not in came_from
        for near in exits(cell):
            if near not in came_from:
                spent = steps + cost(near)
                estimate = spent + least * distance(grid, near, goal)
                heapq.heappush(frontier, (estimate, bend + off_line(near, start, goal), spent, near, cell))
    return None


def traced(came_from: dict[T, T], start: T, end: T) -> list[T]:
    path = []
    while end != start:
        path.append(end)
        end = came_from[end]
    return path[::-1]
