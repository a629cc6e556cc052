"""Where cells lie on the plane, as in `static/js/map/grid.js`. Neighbouring centres are one unit apart."""

import math

from app.engine.geometry.cells import Cell
from app.engine.geometry.grid import Grid

Point = tuple[float, float]

HEX_PITCH = math.sqrt(3) / 2
HEX_RADIUS = 1 / math.sqrt(3)

_POINTY = [(0.0, -1.0), (0.5, -0.5), (0.5, 0.5), (0.0, 1.0), (-0.5, 0.5), (-0.5, -0.5)]
_OUTLINES: dict[Grid, list[Point]] = {
    "square": [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)],
    "hex_rows": [(x, y * HEX_RADIUS) for x, y in _POINTY],
    "hex_columns": [(y * HEX_RADIUS, x) for x, y in _POINTY],
}


def centre(grid: Grid, cell: Cell) -> Point:
    x, y = cell
    if grid == "hex_rows":
        return x + 0.5 + y % 2 / 2, y * HEX_PITCH + HEX_RADIUS
    if grid == "hex_columns":
        return x * HEX_PITCH + HEX_RADIUS, y + 0.5 + x % 2 / 2
    return x + 0.5, y + 0.5


def corners(grid: Grid, cell: Cell) -> list[Point]:
    x, y = centre(grid, cell)
    return [(x + right, y + down) for right, down in _OUTLINES[grid]]


def cells_over(grid: Grid, top_left: Point, bottom_right: Point, side: int) -> list[Cell]:
    """Every cell of a map so many cells across and down that touches this box, and a few around it."""
    pitches = (HEX_PITCH if grid == "hex_columns" else 1, HEX_PITCH if grid == "hex_rows" else 1)
    columns, rows = (
        range(max(0, math.floor(low / pitch) - 1), min(side, math.floor(high / pitch) + 1))
        for low, high, pitch in zip(top_left, bottom_right, pitches, strict=True)
    )
    return [(x, y) for y in rows for x in columns]
