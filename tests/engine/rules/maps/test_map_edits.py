from random import Random

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.model.fog import is_explored
from app.engine.model.world_map import Place, WorldMap, layer_of, spot
from app.engine.views.atlas import Atlas
from tests.support.table import Table, of_type

PICTURE = {"picture": "a" * 32, "width": 2400, "height": 1600, "scale": [100, 100]}


@pytest.fixture
def table():
    table = Table()
    table.add("ada")
    table.do("set_food", food=10_000)
    table.do("set_rule", name="upper_interval", value=1000)
    return table


def new_map(table, width=40, height=20, **fields):
    return table.do("create_map", name="Isles", width=width, height=height, **fields)[0]["map"]


def paint(table, layer, cell, letters, map="world"):
    table.do("paint_map", map=map, **{layer: [{"cell": cell, "letters": letters}]})


def atlas(table, seat=SPECTATOR):
    return table.section("atlas", seat)


def lines(table):
    return sorted(min(line.cells, line.cells[::-1]) for line in table.world.get(WorldMap, "world").lines)


def road(*xs):
    return [{"kind": "road", "cells": [[x, 0] for x in xs]}]


def test_a_new_map_has_the_two_regions_and_the_party_can_go_there(table):
    key = new_map(table, height=5, grid="hex_rows")
    regions = [spot(table.world, table.world.get(WorldMap, key), (39, y)).region for y in range(5)]
    assert [region.interval for region in regions] == ["upper"] * 2 + ["lower"] * 3
    assert regions[4].tables["deadly"] == "lower_deadly"
    assert "Isles" not in str([atlas(table), table.view(SPECTATOR), table.log(SPECTATOR)])
    assert table.section("atlas", SPECTATOR, key) == atlas(table)
    table.do("place_party", map=key, cell=[39, 4])
    assert atlas(table)["map"]["grid"] == "hex_rows"


def test_a_stroke_crosses_chunks_and_spares_the_cells_it_skips(table):
    paint(table, "terrain", [14, 3], "ff_~")
    assert (
        layer_of(table.world, table.world.get(WorldMap, "world"), "terrain")[3] == "." * 14 + "ff.~" + "." * 6
    )


@pytest.mark.parametrize(
    ("layer", "cell", "letters", "code"),
    [
        ("terrain", [23, 0], "ff", "off_the_map"),
        ("fog", [-1, 0], "11", "off_the_map"),
        ("terrain", [0, 0], "?", "bad_map_letter"),
        ("regions", [0, 0], "z", "bad_map_letter"),
    ],
)
def test_a_bad_stroke_is_refused(table, layer, cell, letters, code):
    assert table.refuses("paint_map", map="world", **{layer: [{"cell": cell, "letters": letters}]}) == code


def test_undoing_a_march_leaves_the_fog_as_the_gm_painted_it(table):
    table.do("travel", path=[[1, 0], [2, 0], [3, 0]])
    paint(table, "fog", [0, 1], "0___1_1")
    paint(table, "terrain", [2, 0], "f")
    table.do("undo")
    assert [is_explored(table.world, "world", (x, 1)) for x in range(7)] == [0, 1, 1, 0, 1, 0, 1]
    assert atlas(table, GM)["chunk:0,0"]["terrain"][0][2] == "f"


def test_a_covered_cell_stays_so_until_the_party_sees_it_again(table):
    for _ in range(12):
        paint(table, "fog", [1, 1], "0")
        assert not is_explored(table.world, "world", (1, 1))
        table.do("place_party", cell=[0, 0])
        assert is_explored(table.world, "world", (1, 1))
    table.do("undo")
    assert not is_explored(table.world, "world", (1, 1))


def test_undo_brings_the_party_back_to_a_deleted_map(table):
    key = new_map(table)
    assert table.refuses("delete_map", map="world") == "party_is_on_it"
    table.do("place_party", map=key, cell=[30, 2])
    table.do("delete_map", map="world")
    assert [found["key"] for found in table.view()["maps"]] == [key]
    table.do("undo")
    table.do("travel", path=[[1, 0]])
    assert [found["key"] for found in table.view()["maps"]] == [key, "world"]


def test_a_map_that_was_never_visited_is_deleted_whole(table):
    before = table.state()
    key = new_map(table, places=[{"cell": [1, 1], "name": "Mill"}])
    paint(table, "fog", [0, 0], "11", key)
    table.do("delete_map", map=key)
    assert table.state() == before


def test_a_map_cannot_shrink_past_where_undo_could_put_the_party(table):
    table.do("place_party", cell=[20, 3])
    table.do("place_party", cell=[0, 0])
    assert table.refuses("edit_map", map="world", width=20) == "map_too_small"
    table.do("draw_lines", map="world", lines=road(20, 21, 22, 23))
    table.do("edit_map", map="world", width=23, height=40)
    table.do("undo")
    assert table.view()["party"]["cell"] == [20, 3]
    assert lines(table) == [((20, 0), (21, 0), (22, 0))]
    assert layer_of(table.world, table.world.get(WorldMap, "world"), "regions")[39] == "l" * 23


def test_replacing_the_picture_keeps_fog_and_places(table):
    table.do("save_place", map="world", cell=[1, 1], name="Mill")
    table.do("edit_map", map="world", backdrop=PICTURE)
    before = atlas(table)
    table.do("edit_map", map="world", backdrop={**PICTURE, "picture": "b" * 32})
    table.do("edit_map", map="world", name="Renamed")
    assert atlas(table)["map"]["backdrop"]["picture"] == "b" * 32
    assert {**atlas(table), "map": None} == {**before, "map": None}


def test_a_rumour_is_the_same_whatever_lies_under_it():
    def shown(**place):
        table = Table()
        table.do("save_place", map="world", cell=[20, 9], rumour="Smoke", **place)
        return atlas(table)["places:1,0"]

    lair = shown(name="Lair", text="Bones", secret="A dragon", vendor="inn", encounter="upper_deadly")
    assert (
        lair
        == shown(name="Nothing", style="rumour")
        == [{"cell": (20, 9), "style": "rumour", "text": "Smoke"}]
    )


def test_a_new_place_stops_a_march_and_an_edit_keeps_its_other_fields(table):
    table.do("save_place", map="world", cell=[2, 0], name="Mill", secret="Rats", encounter="upper_ordinary")
    [mill] = table.world.all(Place)
    assert table.refuses("save_place", map="world", cell=[2, 0], name="Inn") == "cell_has_a_site"
    assert table.refuses("save_place", map="world", place=mill.key, vendor="nobody") == "not_in_the_library"
    table.do("save_place", map="world", place=mill.key, cell=[3, 0])
    events = table.do("travel", path=[[x, 0] for x in range(1, 6)])
    assert (of_type(events, "arrived")[0]["place"], table.view()["party"]["cell"]) == ("Mill", [3, 0])
    assert table.world.get(Place, mill.key).secret == "Rats"


def test_a_painted_region_sets_the_interval_until_it_is_deleted(table):
    table.do("save_region", map="world", name="Bog", interval=2, tables={"ordinary": "lower_deadly"})
    paint(table, "regions", [0, 0], "a")
    assert (table.view()["party"]["region"], table.view()["party"]["interval"]) == ("Bog", 2)
    for mark in "au":
        table.do("delete_region", map="world", region=mark)
    assert table.view()["party"]["region"] == "South"
    assert table.refuses("delete_region", map="world", region="l") == "last_region"


def test_roads_join_end_to_end_and_part_where_they_are_erased(table):
    for xs in ((0, 1), (4, 3), (1, 2, 3), (2, 1)):
        table.do("draw_lines", map="world", lines=road(*xs))
    assert lines(table) == [tuple((x, 0) for x in range(5))]
    table.do("erase_lines", map="world", lines=road(2, 1))
    assert lines(table) == [((0, 0), (1, 0)), ((2, 0), (3, 0), (4, 0))]
    assert table.refuses("draw_lines", map="world", lines=road(5, 7)) == "broken_line"


def test_players_get_no_cell_of_a_road_under_the_fog(table):
    table.do("draw_lines", map="world", lines=road(*range(13, 20)))
    paint(table, "fog", [15, 0], "11")
    assert atlas(table)["lines:0,0"] == [{"kind": "road", "cells": [None, (15, 0), (16, 0)]}]
    assert atlas(table)["lines:1,0"] == [{"kind": "road", "cells": [(15, 0), (16, 0), None]}]


@pytest.mark.parametrize("is_gm", [True, False])
def test_an_atlas_that_followed_every_change_equals_a_fresh_one(is_gm):
    table, random, kept = Table(start="demo"), Random(1), Atlas("world", is_gm)
    for _ in range(200):
        x, y = random.randrange(12, 20), random.randrange(8, 16)
        line = [{"kind": "river", "cells": [[x + step, y] for step in range(3)]}]
        commands = [
            {
                "type": "paint_map",
                "map": "world",
                "fog": [{"cell": [x, y], "letters": random.choice(["000", "1"])}],
            },
            {"type": random.choice(["draw_lines", "erase_lines"]), "map": "world", "lines": line},
            {
                "type": "save_place",
                "map": "world",
                "place": f"p{x % 3}",
                "cell": [x, y],
                "name": "A",
                "rumour": "?",
            },
            {"type": "delete_place", "place": f"p{x % 3}"},
            {"type": "edit_map", "map": "world", "width": random.choice([24, 40])},
            {"type": "place_party", "cell": [x, y]},
            {"type": "undo"},
        ]
        table.attempt("gm", random.choice(commands))
        fresh = Atlas("world", is_gm)
        for each in (kept, fresh):
            each.follow(table.world)
        assert (kept.parts, kept.marks) == (fresh.parts, fresh.marks)
    assert len({entry.command["type"] for entry in table.journal}) == 8


def test_a_step_on_the_largest_map_redraws_one_chunk(table):
    table.do("place_party", map=new_map(table, 500, 500), cell=[40, 40])
    before = atlas(table, GM)
    table.do("travel", path=[[41, 40]])
    redrawn = [name for name, part in atlas(table, GM).items() if ":" in name and part is not before[name]]
    assert redrawn == ["chunk:2,2"]
