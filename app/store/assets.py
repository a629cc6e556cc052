"""Uploaded pictures. Each is decoded and written anew, so that nothing but its pixels is kept."""

import re
import secrets
from pathlib import Path
from typing import Any

from app.engine.kernel.refusal import Invalid
from app.store.files import durably
from app.store.pictures import MOST_PIXELS, open_picture
from app.store.pyramids import ENCODINGS, Pyramids

LONGEST_SIDES = {"portrait": 384, "handout": 2048}
# A second lossy encoding would wear a picture down with every move.
REWRITTEN: dict[str, dict[str, Any]] = {
    **ENCODINGS,
    ".webp": {"format": "WEBP", "lossless": True, "method": 0},
}


def rewrite(data: bytes, target: Path) -> None:
    """A picture or a tile from someone else's archive."""
    if target.suffix not in REWRITTEN:
        raise Invalid("not_a_picture")
    picture = open_picture(data, max(LONGEST_SIDES.values()) ** 2)
    with durably(target) as file:
        (picture if target.suffix == ".webp" else picture.convert("RGB")).save(
            file, **REWRITTEN[target.suffix]
        )


class Assets:
    """One campaign's folder of pictures. A key is random, so only those who were told it can ask for it."""

    def __init__(self, data: Path, campaign: str) -> None:
        self.folder = data / "assets" / campaign
        self.pyramids = Pyramids(self.folder)

    def add_picture(self, source: bytes | Path, longest_side: int, most_pixels: int = MOST_PIXELS) -> str:
        picture, key = open_picture(source, most_pixels), secrets.token_hex(16)
        picture.thumbnail((longest_side, longest_side))
        with durably(self.folder / f"{key}.webp") as file:
            picture.save(file, "WEBP", quality=85)
        return key

    def picture(self, key: str) -> Path | None:
        path = self.folder / f"{key}.webp"
        return path if re.fullmatch(r"[0-9a-f]{32}", key) and path.is_file() else None
