"""Reading a picture as a camera, a phone or an editor saved it: upright, in sRGB, and as pixels alone."""

import io
import struct
from contextlib import suppress
from pathlib import Path

from PIL import Image, ImageCms, PngImagePlugin
from PIL.ExifTags import Base
from pillow_heif import register_heif_opener

from app.engine.kernel.refusal import Invalid
from app.engine.model.backdrop import LONGEST_PICTURE_SIDE

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF", "HEIF")
MOST_PIXELS = 200_000_000
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
# What sets a picture upright, by its EXIF orientation.
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# We refuse by our own limit, before decoding. Pillow's is lower than a large map.
Image.MAX_IMAGE_PIXELS = None
# Photoshop leaves megabytes of XMP. The limit on all of a file's text still holds.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY


def open_picture(source: bytes | Path, most_pixels: int = MOST_PIXELS) -> Image.Image:
    """What is unknown or too large is refused by its header, before anything is decoded."""
    with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
        try:
            picture = Image.open(file, formats=FORMATS)
            if picture.width * picture.height > most_pixels:
                raise Invalid("picture_too_large", megapixels=most_pixels // 1_000_000)
            if max(picture.size) > LONGEST_PICTURE_SIDE:
                raise Invalid("picture_too_long", pixels=LONGEST_PICTURE_SIDE)
            picture.load()
            turn = _turn_of(picture)
            pixels = _in_srgb(picture)
        except DAMAGE:
            raise Invalid("not_a_picture") from None
    del picture
    pixels.info.clear()
    return pixels if turn is None else pixels.transpose(turn)


def _turn_of(picture: Image.Image) -> Image.Transpose | None:
    """Pillow's own helper writes the other tags anew, and fails on one of the wrong type."""
    with suppress(*DAMAGE):
        return TURNS.get(picture.getexif().get(Base.Orientation, 1))
    return None


def _in_srgb(picture: Image.Image) -> Image.Image:
    profile, mode = picture.info.get("icc_profile"), "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode == "I;16":
        # Converted as it is, all but the darkest greys would turn white.
        picture = picture.point(lambda grey: grey / 257).convert("L")
    if picture.mode not in (mode, "CMYK", "L") or (picture.mode == "L" and mode == "RGBA"):
        picture = picture.convert(mode)
    # A profile that is damaged, or is for other channels, is ignored, as browsers do.
    with suppress(OSError, ImageCms.PyCMSError):
        own = ImageCms.ImageCmsProfile(io.BytesIO(profile)) if profile else None
        if own and not ImageCms.getProfileDescription(own).startswith("sRGB"):
            srgb, in_place = ImageCms.createProfile("sRGB"), picture.mode == mode
            converted = ImageCms.profileToProfile(picture, own, srgb, outputMode=mode, inPlace=in_place)
            picture = picture if converted is None else converted
    return picture if picture.mode == mode else picture.convert(mode)
