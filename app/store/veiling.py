"""Fog on a tile. What is sent is the same, to the byte, whatever the picture shows on unexplored cells."""

import io
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from app.engine.geometry.cells import Cell
from app.engine.geometry.grid import Grid
from app.engine.geometry.plane import Point, cells_over, corners
from app.engine.model.backdrop import Backdrop, Veil
from app.engine.model.world_map import LARGEST_SIDE
from app.store.pyramids import JPEG_BLOCK, TILE, Tile

# The colour in which the page paints fog.
FOG = "#232b30"
# Fog spreads by so many pixels, for those that lie across a cell's side and for rounding.
SPREAD = 2
KEPT_TILES = 512


class Opening(NamedTuple):
    """All that a fogged tile is made from, and so its name in any cache."""

    backdrop: Backdrop
    grid: Grid
    tile: Tile
    cells: tuple[Cell, ...]


def opening_in(veil: Veil, tile: Tile) -> Opening:
    backdrop = veil.backdrop

    def point(pixel: int) -> Point:
        x, y = ((at * TILE + pixel) * 2**tile.level for at in (tile.x, tile.y))
        return (x - backdrop.origin[0]) / backdrop.scale[0], (y - backdrop.origin[1]) / backdrop.scale[1]

    near = cells_over(veil.grid, point(-SPREAD), point(TILE + SPREAD), LARGEST_SIDE)
    return Opening(backdrop, veil.grid, tile, tuple(filter(veil.is_seen, near)))


@lru_cache(maxsize=KEPT_TILES)
def as_jpeg(path: Path, opening: Opening | None = None) -> bytes:
    """With no opening there is no fog."""
    if opening is None and path.suffix == ".jpg":
        return path.read_bytes()
    with Image.open(path) as stored:
        picture = stored.convert("RGB")
    if opening:
        block = JPEG_BLOCK if path.suffix == ".jpg" else 1
        picture.paste(FOG, mask=_hidden(opening, block).crop((0, 0, *picture.size)))
    encoded = io.BytesIO()
    picture.save(encoded, "JPEG", quality=85)
    return encoded.getvalue()


def _hidden(opening: Opening, block: int) -> Image.Image:
    """White on each block of pixels that takes any of its colour from outside the opening."""
    (left, top), (across, down) = opening.backdrop.origin, opening.backdrop.scale
    tile, shrunk = opening.tile, 2**opening.tile.level

    def pixel(point: Point) -> tuple[int, int]:
        # Rounded twice, so that neighbours agree on a corner which lies half way between two pixels.
        x, y = round((left + point[0] * across) / shrunk, 3), round((top + point[1] * down) / shrunk, 3)
        return round(x) - tile.x * TILE + SPREAD, round(y) - tile.y * TILE + SPREAD

    mask = Image.new("L", (TILE + 2 * SPREAD,) * 2, 255)
    pen = ImageDraw.Draw(mask)
    for cell in opening.cells:
        outline = [pixel(corner) for corner in corners(opening.grid, cell)]
        pen.polygon(outline, fill=0)
        pen.line([*outline, outline[0]], fill=0)
    spread = _any(mask.filter(ImageFilter.BoxBlur(SPREAD))).crop((SPREAD, SPREAD, *(TILE + SPREAD,) * 2))
    return _any(spread.reduce(block)).resize((TILE, TILE), Image.Resampling.NEAREST)


def _any(mask: Image.Image) -> Image.Image:
    return mask.point([0] + [255] * 255)
