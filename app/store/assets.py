"""Uploaded pictures. Each is decoded and written anew, so that nothing but its pixels is kept."""

import io
import re
import secrets
from pathlib import Path

from PIL import Image, ImageOps

from app.engine.maps.backdrop import LONGEST_PICTURE_SIDE
from app.engine.refusal import Invalid
from app.store.pyramids import Pyramids

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MOST_PIXELS = 200_000_000
# We refuse by our own limit, before decoding. Pillow's is lower than a large map.
Image.MAX_IMAGE_PIXELS = None


def peek_picture(data: bytes) -> Image.Image:
    """Reads only the header, so that what is unknown or too large is refused at once."""
    try:
        picture = Image.open(io.BytesIO(data), formats=FORMATS)
    except (OSError, ValueError, SyntaxError):
        raise Invalid("not_a_picture") from None
    if picture.width * picture.height > MOST_PIXELS:
        raise Invalid("picture_too_large", megapixels=MOST_PIXELS // 1_000_000)
    if max(picture.size) > LONGEST_PICTURE_SIDE:
        raise Invalid("picture_too_long", pixels=LONGEST_PICTURE_SIDE)
    return picture


def open_picture(data: bytes) -> Image.Image:
    picture = peek_picture(data)
    try:
        picture.load()
        ImageOps.exif_transpose(picture, in_place=True)
        if picture.mode == "I;16":
            # Converted as it is, all but the darkest greys would turn white.
            picture = picture.point(lambda grey: grey / 257)
        mode = "RGBA" if picture.has_transparency_data else "RGB"
        picture = picture if picture.mode == mode else picture.convert(mode)
    except (OSError, ValueError, SyntaxError):
        raise Invalid("not_a_picture") from None
    picture.info.clear()
    return picture


class Assets:
    """One campaign's folder of pictures. A key is random, so only those who were told it can ask for it."""

    def __init__(self, data: Path, campaign: str) -> None:
        self.folder = data / "assets" / campaign
        self.pyramids = Pyramids(self.folder)

    def add_picture(self, data: bytes, longest_side: int) -> str:
        picture, key = open_picture(data), secrets.token_hex(16)
        picture.thumbnail((longest_side, longest_side))
        self.folder.mkdir(parents=True, exist_ok=True)
        picture.save(self.folder / f"{key}.webp", quality=85)
        return key

    def picture(self, key: str) -> Path | None:
        path = self.folder / f"{key}.webp"
        return path if re.fullmatch(r"[0-9a-f]{32}", key) and path.is_file() else None
