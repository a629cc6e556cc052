"""The world map's editor. The party ends on a map of its own, where the tour knows every cell."""

from unittest.mock import patch

from PIL import Image

from app.store import pyramids

SIZE = (600, 400)


def backdrop(table):
    key = table.assets.pyramids.begin(SIZE)
    # So that its finest level is cut as a large picture's is.
    with patch.object(pyramids, "LOSSLESS_PIXELS", 100_000):
        table.assets.pyramids.cut(key, Image.new("RGB", SIZE, "tan"))
    return {"picture": key, "width": SIZE[0], "height": SIZE[1], "scale": [50, 50]}


def play(table):
    spare = table.make("map", "create_map", name="Соты", grid="hex_rows", width=4, height=4)
    table.do("delete_map", map=spare)
    moor = table.make("map", "create_map", name="Пустошь", width=12, height=8, terrain=["." * 12] * 8)
    table.do("edit_map", map=moor, backdrop=backdrop(table))
    table.do("paint_map", map=moor, fog=[{"cell": [0, 7], "letters": "110"}])
    table.do("draw_lines", map=moor, lines=[{"kind": "road", "cells": [[0, 6], [1, 6], [2, 6]]}])
    table.do("erase_lines", map=moor, lines=[{"kind": "road", "cells": [[1, 6], [2, 6]]}])
    table.do("save_region", map=moor, name="Топь", interval="lower")
    table.do("delete_region", map=moor, region=table.world.lookup("map", moor).regions[-1].mark)
    for place, cell in (("well", [1, 0]), ("hut", [2, 0]), ("ruin", [9, 7])):
        table.do("save_place", map=moor, place=place, cell=cell, name=place.title())
    table.do("delete_place", place="ruin")
    table.do("place_party", map=moor, cell=[0, 0])
