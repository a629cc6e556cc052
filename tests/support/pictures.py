"""Pictures as the bytes of a file."""

import io

from PIL import Image


def saved(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def picture(format="PNG", size=(24, 24), colour="teal", **options):
    return saved(Image.new("RGB", size, colour), format, **options)
