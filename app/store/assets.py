"""Uploaded pictures. Each is decoded and written anew, so that nothing but its pixels is kept."""

import io
import re
import secrets
from pathlib import Path

from PIL import Image, ImageOps

from app.engine.refusal import Invalid

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MOST_PIXELS = 200_000_000
# We refuse by our own limit, before decoding. Pillow's is lower than a large map.
Image.MAX_IMAGE_PIXELS = None


def open_picture(data: bytes) -> Image.Image:
    try:
        picture = Image.open(io.BytesIO(data), formats=FORMATS)
        if picture.width * picture.height > MOST_PIXELS:
            raise Invalid("picture_too_large", megapixels=MOST_PIXELS // 1_000_000)
        picture.load()
        ImageOps.exif_transpose(picture, in_place=True)
        return picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    except (OSError, ValueError, SyntaxError):
        raise Invalid("not_a_picture") from None


class Assets:
    """One campaign's folder of pictures. A key is random, so only those who were told it can ask for it."""

    def __init__(self, data: Path, campaign: str) -> None:
        self.folder = data / "assets" / campaign

    def add_picture(self, data: bytes, longest_side: int) -> str:
        picture, key = open_picture(data), secrets.token_hex(16)
        picture.thumbnail((longest_side, longest_side))
        self.folder.mkdir(parents=True, exist_ok=True)
        picture.save(self.folder / f"{key}.webp", quality=85)
        return key

    def picture(self, key: str) -> Path | None:
        path = self.folder / f"{key}.webp"
        return path if re.fullmatch(r"[0-9a-f]{32}", key) and path.is_file() else None
