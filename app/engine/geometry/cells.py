"""Cells, and the square chunks that large grids are stored in, so that a small change rewrites little."""

from app.engine.kernel.values import Number

Cell = tuple[Number, Number]


CHUNK = 16
Rows = tuple[str, ...]


def chunk_key(map_key: str, cell: Cell) -> str:
    return f"{map_key}/{cell[0] // CHUNK},{cell[1] // CHUNK}"


def chunk_index(key: str) -> Cell:
    """A chunk's column and row, from its key."""
    x, y = key.partition("/")[2].split(",")
    return int(x), int(y)
