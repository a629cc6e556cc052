"""Small files of One Page Dungeon and Text Mapper."""

import json

from tests.support.uvtt import line

SIDES = {"east": (1, 0), "west": (-1, 0), "south": (0, 1), "north": (0, -1)}
# A hall with an entrance in the north, a flooded room east of it, and a vault behind a secret door.
HALL, CISTERN, VAULT = (-2, 1, 5, 5), (4, 2, 3, 3), (-6, 2, 3, 3)
ENTRANCE, GATE, SECRET, DOWN = (0, 0, "south", 3), (3, 3, "east", 7), (-3, 3, "west", 6), (7, 3, "east", 8)

VALE = """\
# The vale
0101 dark-green fir-forest "Old Firs" 30
0102 light-green trees
0103 rock mountains
0201 water lake "Mere|The Mere"
0202 water
0203 light-grey swamp2
0301 soil fields
0302 green village “Oakford”
0303 green hill keep
0102-0302 trail
0100-0101-0201 river
include gnomeyland.txt
"""


def dungeon(rooms=(HALL, CISTERN, VAULT), doors=(ENTRANCE, GATE, SECRET, DOWN), **fields):
    rects = [*rooms, *((x, y, 1, 1) for x, y, *_ in doors)]
    document = {
        "title": "Cellars of the Salt Abbot",
        "story": "The abbot never left.",
        "rects": [dict(zip(("x", "y", "w", "h", "rotunda"), rect, strict=False)) for rect in rects],
        "doors": [{"x": x, "y": y, "dir": line(SIDES[way])[0], "type": type} for x, y, way, type in doors],
        "notes": [{"text": "A key under <b>the salt</b>.", "ref": "1", "pos": {"x": 5.5, "y": 3.5}}],
        "columns": line((-1, 2), (2, 2), (-1, 5), (2, 5)),
        "water": line((5, 2), (6, 2), (6, 1)),
    }
    return json.dumps(document | fields).encode()
