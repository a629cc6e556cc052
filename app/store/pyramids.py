"""Large pictures as tiles. Level 0 is the picture itself, and each next level is half as wide."""

import math
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

TILE = 512
PAPER = "#efe3c3"
# Levels up to this size are lossless. Larger ones are JPEG at full colour resolution, where a pixel depends
# on its own 8×8 block alone, so that fog can still be cut out exactly.
LOSSLESS_PIXELS = 8_000_000
JPEG_BLOCK = 8
ENCODINGS: dict[str, dict[str, Any]] = {
    ".jpg": {"format": "JPEG", "quality": 88, "subsampling": "4:4:4"},
    ".png": {"format": "PNG", "compress_level": 1},
}
# With no new tile for so long, the process that was cutting them has stopped.
ABANDONED_SECONDS = 120


class Tile(NamedTuple):
    level: int
    x: int
    y: int

    @property
    def name(self) -> str:
        return f"{self.level}-{self.x}-{self.y}"


def tiles_of(size: tuple[int, int]) -> Iterator[Tile]:
    """From the finest level to the first that is a single tile."""
    for level in range(max(0, math.ceil(math.log2(max(size) / TILE))) + 1):
        columns, rows = (math.ceil(side / (TILE << level)) for side in size)
        yield from (Tile(level, x, y) for y in range(rows) for x in range(columns))


class Pyramids:
    """A picture is cut under `cache` and then moved whole. Any process reads the progress off that folder."""

    def __init__(self, folder: Path) -> None:
        self.finished = folder / "maps"
        self.unfinished = folder / "cache" / "tiling"

    def begin(self, size: tuple[int, int]) -> str:
        for folder in self.unfinished.glob("*"):
            if _is_abandoned(folder):
                shutil.rmtree(folder, ignore_errors=True)
        key = secrets.token_hex(16)
        (self.unfinished / f"{key}-{len(list(tiles_of(size)))}").mkdir(parents=True)
        return key

    def cut(self, key: str, picture: Image.Image) -> None:
        [folder] = self.unfinished.glob(f"{key}-*")
        try:
            level = 0
            for tile in tiles_of(picture.size):
                if tile.level > level:
                    # Each pixel is the mean of exactly four, which a smoother filter would reach beyond.
                    picture, level = picture.reduce(2), tile.level
                _save(picture, tile, folder)
            self.finished.mkdir(exist_ok=True)
            folder.rename(self.finished / key)
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def progress(self, key: str) -> float | None:
        """From 0, and 1 only once it can be used. None if there is no such picture, or its cutting failed."""
        if not _is_key(key):
            return None
        for folder in self.unfinished.glob(f"{key}-*"):
            if not _is_abandoned(folder):
                return len(list(folder.glob("*"))) / (int(folder.name.partition("-")[2]) + 1)
        return 1 if (self.finished / key).is_dir() else None

    def path(self, key: str, tile: Tile) -> Path | None:
        if not _is_key(key) or not all(0 <= number < TILE for number in tile):
            return None
        paths = (self.finished / key / f"{tile.name}{suffix}" for suffix in (".jpg", ".png"))
        return next((path for path in paths if path.is_file()), None)


def _is_key(key: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{32}", key) is not None


def _is_abandoned(folder: Path) -> bool:
    try:
        return time.time() - folder.stat().st_mtime > ABANDONED_SECONDS
    except FileNotFoundError:
        return True


def _save(level: Image.Image, tile: Tile, folder: Path) -> None:
    left, top = tile.x * TILE, tile.y * TILE
    part = level.crop((left, top, min(left + TILE, level.width), min(top + TILE, level.height)))
    if part.mode == "RGBA":
        part = Image.alpha_composite(Image.new("RGBA", part.size, PAPER), part).convert("RGB")
    suffix = ".jpg" if level.width * level.height > LOSSLESS_PIXELS else ".png"
    part.save(folder / f"{tile.name}{suffix}", **ENCODINGS[suffix])
