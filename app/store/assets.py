"""Uploaded files. A picture is written anew, so that only its pixels are kept. A sound is kept as it came."""

import io
import re
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from app.engine.kernel.refusal import Invalid
from app.store.files import copy_file, durably
from app.store.pictures import MOST_PIXELS, open_picture
from app.store.pyramids import ENCODINGS, Pyramids
from app.store.sounds import SOUND_TYPES, read_audio

MEDIA_TYPES = {".webp": "image/webp", **SOUND_TYPES}
LONGEST_SIDES = {"portrait": 384, "handout": 2048}
# A second lossy encoding would wear a picture down with every move.
REWRITTEN: dict[str, dict[str, Any]] = {
    **ENCODINGS,
    ".webp": {"format": "WEBP", "lossless": True, "method": 0},
}


def take_in(data: bytes, target: Path) -> None:
    """A file from someone else's archive, checked as an upload is."""
    if target.suffix not in SOUND_TYPES:
        _rewrite(data, target)
    elif read_audio(io.BytesIO(data)).suffix == target.suffix:
        with durably(target) as file:
            file.write(data)
    else:
        raise Invalid("not_a_sound")


def _rewrite(data: bytes, target: Path) -> None:
    if target.suffix not in REWRITTEN:
        raise Invalid("not_a_picture")
    picture = open_picture(data, max(LONGEST_SIDES.values()) ** 2)
    with durably(target) as file:
        (picture if target.suffix == ".webp" else picture.convert("RGB")).save(
            file, **REWRITTEN[target.suffix]
        )


class Assets:
    """One campaign's pictures and sounds. A key is random, so only those who were told it can ask for it."""

    def __init__(self, data: Path, campaign: str) -> None:
        self.folder = data / "assets" / campaign
        self.pyramids = Pyramids(self.folder)

    def add_picture(self, source: bytes | Path, longest_side: int, most_pixels: int = MOST_PIXELS) -> str:
        picture, key = open_picture(source, most_pixels), secrets.token_hex(16)
        picture.thumbnail((longest_side, longest_side))
        with durably(self.folder / f"{key}.webp") as file:
            picture.save(file, "WEBP", quality=85)
        return key

    def add_sound(self, source: Path) -> tuple[Path, int]:
        """The stored file, whose stem is its key, and its length in seconds."""
        with source.open("rb") as file:
            audio = read_audio(file)
        target = self.folder / f"{secrets.token_hex(16)}{audio.suffix}"
        copy_file(source, target)
        return target, audio.seconds

    def sound_bytes(self) -> int:
        return sum(path.stat().st_size for path in self.folder.glob("*") if path.suffix in SOUND_TYPES)

    def picture(self, key: str) -> Path | None:
        return self._find(key, [".webp"])

    def sound(self, key: str) -> Path | None:
        return self._find(key, SOUND_TYPES)

    def _find(self, key: str, suffixes: Iterable[str]) -> Path | None:
        paths = (self.folder / f"{key}{suffix}" for suffix in suffixes)
        return next(filter(Path.is_file, paths), None) if re.fullmatch(r"[0-9a-f]{32}", key) else None
