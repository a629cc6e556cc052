import gzip
import json

import pytest

from app.engine.kernel.refusal import Invalid
from app.importers.maps.reading import map_in_text, read_map
from app.importers.reading import read_file
from tests.support.map_files import ENTRANCE, HALL, VALE, dungeon
from tests.support.uvtt import line


def codes(plan):
    return [warning.code for warning in plan.warnings]


def refusal(read, *arguments):
    with pytest.raises(Invalid) as refused:
        read(*arguments)
    return refused.value.code


def test_a_dungeon_is_moved_onto_the_map_with_all_that_is_in_it():
    plan = read_map(dungeon())
    assert (plan.grid, plan.title) == ((16, 8), "Cellars of the Salt Abbot")
    assert plan.traits == {((10, 4), (10, 5)): {"locked": True}, ((5, 4), (5, 5)): {"secret": True}}
    made = plan.command("windows")
    assert (made["starts"], made["paint"]["s"]) == ({"party": (7, 2)}, [(12, 3), (13, 3)])
    assert made["place"] == [
        {"stairs": {"cell": (7, 1)}},
        {"stairs": {"cell": (14, 4)}},
        {"pin": {"cell": (8, 2), "text": "The abbot never left."}},
        {"pin": {"cell": (12, 4), "text": "1. A key under <b>the salt</b>."}},
    ]
    assert codes(plan) == ["doors_locked", "stairs_lead_out"]


@pytest.mark.parametrize(
    ("others", "edges"),
    [([], [10]), ([(3, 2, "east", 0)], [10, 11])],
    ids=["on the party's side, whichever way the file faces it", "on both sides if there is a way round"],
)
def test_a_secret_door_leaves_no_niche(others, edges):
    doors = [ENTRANCE, (3, 4, "west", 6), (-3, 3, "west", 0), *others]
    plan = read_map(dungeon(doors=doors))
    assert sorted(plan.traits) == [((x, 5), (x, 6)) for x in edges]


def test_a_round_room_loses_its_corners_and_odd_doors_are_told_of():
    plan = read_map(
        dungeon([(*HALL, True)], [(3, 3, "east", 42)], notes=[], columns=line((0.6, 3.4), (9, 9)))
    )
    assert len(plan.furnishing["paint"]["o"]) == 21 + 1
    assert (plan.counts["columns"], plan.counts["openings"]) == (1, 1)
    assert codes(plan) == ["no_entrance", "door_types_unknown"]


def test_hexes_become_terrain_places_and_paths():
    plan = read_map(VALE.encode("utf-16"))
    assert (plan.cells, plan.terrain) == ("hex_columns", ("p~w", "f~V", "^sK"))
    # The trail crosses the lower lake.
    assert plan.barriers == (".#.", "...", "...")
    assert [(it["name"], it["style"], it["cell"]) for it in plan.places] == [
        ("Old Firs", "area", (0, 0)),
        ("The Mere", "sea", (1, 0)),
        ("Oakford", "site", (2, 1)),
        ("Keep", "site", (2, 2)),
    ]
    assert plan.lines == (
        {"kind": "road", "cells": [(0, 1), (1, 1), (2, 1)]},
        {"kind": "river", "cells": [(0, 0), (1, 0)]},
    )
    assert plan.warnings == ()


@pytest.mark.parametrize(
    ("text", "terrain", "warned"),
    [
        ("0205 hill\n0305 forest", (".nf",), ["hexes_blank", "hexes_moved"]),
        ("-01-01 hill\n00-01 forest", ("nf",), ["hexes_moved"]),
        ("101.101 hill\n102.101 forest\n101.101-102.101 road", ("nf",), ["hexes_moved"]),
        ("option swap-even-odd\n0201 hill\n0301 forest", ("nf",), ["hexes_moved"]),
        ("0101 hill\n010101 forest", ("n",), ["other_levels"]),
        ("0101 sand\n0201 hill obelisk", (".n",), ["hex_words_unknown", "hex_words_as_plain"]),
        (
            "0101 hill\n0201 hill\n0301 sea\n0101-0201 border\nOops",
            ("nn~",),
            ["paths_left_out", "map_lines_unread"],
        ),
        ("Our vale:\n\n```text-mapper\n0101 hill\n```\nMore words.", ("n",), ["map_in_a_note"]),
    ],
)
def test_an_odd_hex_map_keeps_its_columns_heights_and_says_what_it_left(text, terrain, warned):
    plan = map_in_text(text)
    assert (plan.terrain, codes(plan)) == (terrain, warned)


@pytest.mark.parametrize(
    "text",
    [
        "0001 The caster turns into a tree\n0002 All water nearby boils",
        "0001-5000 forest\n5001-9999 hill",
        "1111 abacus\n1112 abbey\n1113 forest",
        "1066 A battle on the hill\n1086 The great survey",
        "d4 Terrain\n1 forest\n2 hill\n3 swamp\n4 sea",
    ],
)
def test_a_numbered_list_is_no_hex_map(text):
    assert map_in_text(text) is None


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (dungeon([(0, 0, 10**6, 10**6)]), "battle_map_too_large"),
        (dungeon([(0, 0, 190, 190)] * 1000), "import_bad_map"),
        (dungeon([HALL] * 2001), "import_too_many_dungeon_parts"),
        (dungeon([(0, 0, -1, 2)]), "import_bad_map"),
        (dungeon(notes=[{"text": "A", "pos": {"x": 0, "y": 1}}] * 200), "import_too_many_dungeon_notes"),
        (dungeon(story="a" * 20_001), "import_too_many_letters_in_a_note"),
        (b"001.001 hill\n501.001 hill", "import_bad_grid"),
        (b"0101 hill\n" + b"0101-9999 road\n" * 400, "import_too_many_path_cells"),
        (b"0101 hill\n0102 hill\n" + b"0101-0102 road\n" * 1001, "import_too_many_paths"),
        (
            "\n".join(f"{10 + n // 50}{10 + n % 50} town" for n in range(1001)).encode(),
            "import_too_many_places",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_map_past_a_limit_is_refused(data, code):
    assert refusal(read_map, data) == code


AZGAAR = b"1.99.0|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|2024-1-1|7\r\n" + b"0," * 9000
INFO = {"description": "Azgaar's Fantasy Map Generator output: azgaar.github.io/Fantasy-map-generator"}
CELL = {"properties": {"id": 0, "biome": 3, "neighbors": [1]}}
WXX = "<?xml version='1.0' encoding='utf-16'?>\n<map type=\"WORLD\"\nhexOrientation=\"COLUMNS\"></map>"


@pytest.mark.parametrize(
    ("data", "tool"),
    [
        (AZGAAR, "azgaar"),
        (gzip.compress(AZGAAR), "azgaar"),
        (json.dumps({"info": INFO, "cells": [0] * 2_100_000}).encode(), "azgaar"),
        (json.dumps({"cells": [0] * 9000, "info": INFO}).encode(), "azgaar"),
        (json.dumps({"type": "FeatureCollection", "features": [CELL]}).encode(), "azgaar"),
        (gzip.compress(WXX.encode("utf-16")), "worldographer"),
        (gzip.compress(WXX.encode("utf-16-be")), "worldographer"),
        (WXX.encode("utf-8-sig"), "worldographer"),
        (b'<?xml version="1.0"?>\n<map version="1.10" width="2" tilewidth="32"></map>', "tiled"),
        (json.dumps({"layers": [{"data": [1] * 9000}], "tileheight": 8, "tilewidth": 8}).encode(), "tiled"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_tools_map_is_refused_by_that_tools_name(data, tool):
    assert refusal(read_file, data, "map", None) == refusal(read_map, data) == f"import_from_{tool}"


def test_a_portcullis_is_locked_but_can_be_seen_through():
    plan = read_map(dungeon(doors=[(3, 3, "east", 4)]))
    assert list(plan.traits.values()) == [{"locked": True, "see_through": True}]
