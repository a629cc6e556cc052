"""T19: food and rolls by terrain and road, and the cheapest way."""

from itertools import product
from random import Random

import pytest

from app.engine.model.party import TravelRules, party_map
from app.engine.model.world_map import exits
from app.engine.rules.travel.commands import Travel
from app.engine.rules.travel.previews import foretell
from app.engine.rules.travel.routes import cheaper_route, rations_by_cell, route_through
from app.importers.packs import read_pack, write_pack
from tests.support.stage import CALM, east, party_of, walk
from tests.support.table import GAMES, Table, of_type


def paint(table, picture):
    rows = [{"cell": [0, y], "letters": row} for y, row in enumerate(picture.split())]
    table.do("paint_map", map="world", terrain=rows)
    return table


def lay_road(table, *cells):
    table.do("draw_lines", map="world", lines=[{"kind": "road", "cells": cells}])


def eaten(table, cells):
    return sum(event["food"] for event in of_type(walk(table, cells), "marched"))


def test_by_the_book_terrain_and_roads_change_nothing():
    table = paint(party_of(2), ".fsn")
    lay_road(table, [0, 0], [1, 0])
    assert eaten(table, 3) == 30


def test_each_ration_is_rounded_up_and_other_terrain_stays_as_it_was():
    table = paint(party_of(2), ".fs~")
    table.do("set_rule", name="terrain_food", value={"f": 150, "~": 0})
    assert [eaten(table, 1) for _ in range(3)] == [16, 10, 0]


@pytest.mark.parametrize(("percents", "food"), [({"s": 300}, 30), ({"s": 300, "road": 50}, 18)])
def test_a_road_counts_as_its_land_unless_roads_have_a_share(percents, food):
    table = paint(party_of(1), ".ss")
    lay_road(table, [0, 0], [1, 0])
    table.do("draw_lines", map="world", lines=[{"kind": "river", "cells": [[2, 0], [2, 1]]}])
    table.do("set_rule", name="terrain_food", value=percents)
    assert eaten(table, 2) == food


def test_a_short_stock_is_shared_out_at_the_price_of_the_cell():
    table = paint(party_of(3, food=25), ".s")
    table.do("set_rule", name="terrain_food", value={"s": 200})
    walk(table, 1)
    assert table.view()["pending"]["rations"] == 2
    decision = table.view()["pending"]["id"]
    assert (
        table.refuses("answer", decision=decision, option="feed", fed=["ada", "bo", "cy"])
        == "too_few_rations"
    )
    table.answer("feed", fed=["ada", "bo"])
    assert table.view()["party"]["food"] == 5


def test_a_rest_takes_the_usual_ration_in_any_terrain():
    table = paint(party_of(3, food=10), "s")
    table.do("set_rule", name="terrain_food", value={"s": 300})
    table.do("rest")
    assert table.view()["pending"]["rations"] == 2
    assert of_type(table.answer("feed"), "rested")[0]["food"] == 10


@pytest.mark.parametrize(
    ("percents", "rolled_on"), [({}, [4, 8]), ({"f": 30}, [2, 4, 8]), ({"road": 150, "f": 30}, [6])]
)
def test_the_interval_is_that_of_the_cell_just_entered(percents, rolled_on):
    table = paint(party_of(1), ".ffff")
    lay_road(table, *([x, 0] for x in range(9)))
    table.do("set_rule", name="terrain_interval", value=percents)
    assert [cell for cell in range(1, 9) if of_type(walk(table, 1), "encounter_roll")] == rolled_on


@pytest.mark.parametrize(
    ("name", "value", "code"),
    [
        ("terrain_food", {"x": 100}, "no_such_terrain"),
        ("terrain_food", {"f": -1}, "bad_terrain_percent"),
        ("terrain_food", {"f": 1001}, "bad_terrain_percent"),
        ("terrain_interval", {"f": 0}, "bad_terrain_percent"),
        ("terrain_food", 150, "bad_rule_value"),
        ("food_per_cell", {"f": 150}, "bad_rule_value"),
    ],
)
def test_a_bad_share_is_refused(name, value, code):
    assert party_of(1).refuses("set_rule", name=name, value=value) == code


@pytest.mark.parametrize("game", GAMES)
def test_a_rule_pack_carries_the_shares_and_their_absence(game):
    source, other = Table(game), Table(game)
    source.do("set_rule", name="terrain_food", value={".": 90, "~": 400, "road": 50})
    other.do("set_rule", name="terrain_interval", value={"f": 50})
    other.do("import_rules", rules=read_pack(write_pack(source.world)).rules)
    assert other.world.get(TravelRules) == source.world.get(TravelRules)


def ways_to(table, goal):
    shortest = route_through(table.world, [goal])
    return shortest, cheaper_route(table.world, [goal], shortest)


def test_a_cheaper_way_is_offered_only_when_there_is_one():
    table = paint(party_of(1), ".s. .s. ...")
    assert ways_to(table, (2, 0)) == ([(1, 0), (2, 0)], None)
    table.do("set_rule", name="terrain_food", value={"s": 300})
    assert ways_to(table, (2, 0))[1] is None
    table.do("set_rule", name="terrain_food", value={"s": 400})
    assert ways_to(table, (2, 0))[1] == [(0, 1), (1, 2), (2, 1), (2, 0)]


def wild_land(seed, food=1000):
    random, table = Random(seed), party_of(3, food=food)
    table.do(
        "edit_map", map="world", width=8, height=8, grid=random.choice(["square", "hex_rows", "hex_columns"])
    )
    paint(table, " ".join("".join(random.choices(".fsn", k=8)) for _ in range(8)))
    lay_road(table, *([x, 3] for x in range(8)))
    for name, percents in (("terrain_food", [0, 30, 150, 400]), ("terrain_interval", [25, 50, 200])):
        table.do("set_rule", name=name, value={it: random.choice(percents) for it in ("f", "s", "road")})
    return table


@pytest.mark.parametrize("seed", range(8))
def test_no_way_takes_less_food_than_the_one_offered(seed):
    table = wild_land(seed)
    world_map, ration = party_map(table.world), rations_by_cell(table.world)
    least = {(0, 0): 0}
    for _, cell in product(range(64), product(range(8), repeat=2)):
        ways = [least[near] + ration(cell) for near in exits(table.world, world_map, cell) if near in least]
        if ways and cell != (0, 0):
            least[cell] = min(ways)
    shortest, cheaper = ways_to(table, (7, 6))
    assert sum(map(ration, cheaper or shortest)) == least[7, 6]


@pytest.mark.parametrize("seed", range(8))
def test_the_preview_agrees_with_the_march(seed):
    table = wild_land(seed, food=20 * seed)
    table.do("set_rule", name="hunger_percent", value=5)
    preview, rolled_on = foretell(table.world, Travel(path=east(table, 7))), []
    for cell in range(1, 8):
        events = walk(table, 1)
        events += table.answer("feed", dice=CALM) if table.view()["pending"] else []
        rolled_on += [cell] if of_type(events, "encounter_roll") else []
    assert rolled_on == [number for number, cell in enumerate(preview["cells"], start=1) if cell["roll"]]
    assert table.view()["party"]["food"] == preview["food_left"]
    hurt = {key: it["hp"] for key, it in table.view()["characters"].items() if it["hp"] < it["max_hp"]}
    assert hurt == {key: fate["hp"] for key, fate in preview["hurt"].items()}
