"""Small Universal VTT files."""

import base64
import json
from functools import partial

from hypothesis import strategies as st

from tests.support import pictures

picture = partial(pictures.picture, size=(40, 30), colour="tan")


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def uvtt(image=None, size=(4, 3), **fields):
    resolution = {"map_origin": {"x": 10, "y": 20}, "map_size": line(size)[0], "pixels_per_grid": 10}
    encoded = base64.b64encode(picture() if image is None else image).decode()
    return json.dumps({"format": 0.3, "resolution": resolution, "image": encoded, **fields}).encode()


points = st.tuples(st.floats(5, 20), st.floats(15, 28))
