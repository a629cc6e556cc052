"""D2: what is seen in the dark."""

from random import Random

import pytest

from app.engine.geometry.sight import disc
from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.rules.visibility.sight import layout_of, open_doors
from tests.support.dungeon import DOOR, Dungeon, types
from tests.support.own_rules import ability, harm
from tests.support.table import ONE_OF_EACH


def tunnel(system="d12", **more):
    return Dungeon(system, [], (20, 1), (0, 0), dark=True, **more)


def columns(table):
    return sorted({x for x, _ in table.in_sight()})


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_a_hero_sees_what_is_beside_them_what_is_lit_and_as_far_as_their_darkvision(system):
    table = tunnel(system, lights=[{"cell": [15, 0], "radius": 2}])
    assert columns(table) == [0, 1, 13, 14, 15, 16, 17]
    table.do("set_stat", character="ada", name="darkvision", value=4)
    assert columns(table) == [0, 1, 2, 3, 4, 13, 14, 15, 16, 17]


def test_a_carried_light_shines_until_it_is_put_out_or_parted_with():
    table = tunnel(pack=["torch"])
    assert table.cannot("set_light", card="lantern") == "gives_no_light"
    assert table.deeds()["light"]["command"]["card"] == "torch"
    table.act("set_light", card="torch")
    assert columns(table) == [0, 1, 2, 3, 4]
    table.act("set_light")
    assert columns(table) == [0, 1]
    table.act("set_light", card="torch")
    table.act("drop_item", card="torch")
    assert columns(table) == [0, 1]


def test_a_shut_door_keeps_light_in_and_an_open_one_lets_it_out():
    table = Dungeon(dark=True, lights=[{"cell": [5, 1], "radius": 3}])
    assert columns(table) == [0, 1] and table.marks() == {}
    table.do("set_door", door=[4, 1, 4, 2], open=True)
    assert {(2, 1), (3, 1), (5, 1)} <= table.in_sight() and table.marks().keys() == {"light-5-1"}


def test_a_walk_remembers_what_its_light_fell_on_and_stops_where_it_falls_on_a_foe():
    table = tunnel(pack=["torch"], posts=[{"monster": "wolf", "cell": [12, 0]}])
    table.act("set_light", card="torch")
    assert len(table.view(SPECTATOR)["characters"]) == 1
    table.walk([4, 0])
    assert "sighted" in types(table.walk([8, 0]))
    assert table.shown("field")["terrain"][0].startswith("." * 13) and columns(table) == [*range(4, 13)]


def test_a_foe_with_a_light_gives_itself_away():
    table = tunnel()
    table.foe("orc", [12, 0], pack=["torch"])
    assert "orc" not in table.view(SPECTATOR)["characters"]
    table.do("set_light", actor="orc", card="torch")
    assert "orc" in table.view(SPECTATOR)["characters"]


def archer_in_the_dark(system, pack=(), **stats):
    table = tunnel(system, pack=pack)
    table.foe("orc", [7, 0], equip=["bow"], **stats)
    table.do("start_fight", foes=["orc"])
    return table


@pytest.mark.parametrize("system", ["d12", "custom/d20_ac"])
def test_a_foe_shoots_only_at_whom_it_can_see_and_is_then_seen_until_it_moves(system):
    blind = archer_in_the_dark(system)
    blind.turn_to("orc")
    assert blind.refuses("attack", actor="orc", target="ada") == "too_dark"
    table = archer_in_the_dark(system, darkvision=10)
    table.turn_to("orc")
    table.do("attack", actor="orc", target="ada")
    while table.view()["pending"]:
        table.answer("take")
    assert (7, 0) in table.in_sight() and "orc" in table.view(SPECTATOR)["characters"]
    table.turn_to("orc")
    table.do("move", actor="orc", to=[8, 0])
    assert columns(table) == [0, 1]


@pytest.mark.parametrize("system", ["d12", "custom/d20_ac"])
def test_a_blind_archer_that_plays_itself_comes_closer(system):
    table = archer_in_the_dark(system)
    table.turn_to("orc")
    table.do("play_turn", actor="orc")
    assert table.cell("orc")[0] < 7


def test_the_gm_is_sent_all_lights_and_the_table_only_their_glow():
    table = Dungeon(start=(3, 0), dark=True, erase=[["wall", [4, 2, 4, 3]]])
    table.edit(lights=[{"cell": [6, 2], "radius": 5}])
    assert table.marks() == {} and table.marks(GM).keys() == {"light-6-2"}
    assert table.shown("field_sight")["light"]["rows"][2][2] != "0"


@pytest.mark.parametrize("seed", range(5))
def test_a_glow_is_the_sight_from_its_cell_within_its_radius(seed):
    random = Random(seed)
    ends = [[random.randrange(16), random.randrange(12)] * 2 for _ in range(25)]
    walls = [["wall", [x, y, u + random.randint(0, 3), v + 1]] for x, y, u, v in ends]
    table = Dungeon(walls=walls, size=(19, 13), dark=True)
    layout, doors = layout_of(table.world), open_doors(table.world)
    for _ in range(30):
        cell, radius = (random.randrange(19), random.randrange(13)), random.randint(1, 9)
        assert layout.glow(cell, radius, doors) == layout.sight(cell, doors) & disc(19, 13, cell, radius)


def test_a_light_on_masonry_shines_from_its_face():
    table = tunnel(paint={"#": [[9, 0], [10, 0]]}, lights=[{"cell": [9, 0], "radius": 3}])
    assert columns(table) == [0, 1, 6, 7, 8, 9]
    table.edit(lights=[{"cell": [10, 0], "radius": 3}])
    assert columns(table) == [0, 1]


@pytest.mark.parametrize("dark", [False, True])
def test_a_portcullis_lets_sight_and_light_through_but_no_step_and_nothing_while_it_is_secret(dark):
    table = Dungeon(start=(3, 1), dark=dark, lights=[{"cell": [2, 1], "radius": 6}])
    assert (6, 1) not in table.in_sight()
    table.edit(doors=[{"door": DOOR, "see_through": True}])
    assert (6, 1) in table.in_sight()
    assert [door["see_through"] for door in table.shown("field_sight")["doors"]] == [True]
    assert table.cannot("move", to=[6, 1]) == "no_way_there"
    table.edit(doors=[{"door": DOOR, "secret": True}])
    assert (6, 1) not in table.in_sight()


@pytest.mark.parametrize("area", ["circle", "cone", "line"])
def test_aiming_an_area_into_the_dark_tells_nothing_of_the_walls_there(area):
    def answers(walls):
        table = Dungeon(walls=walls, size=(9, 1), start=(0, 0), dark=True)
        ability(table, range=9, area=area, extent=9, effects=[harm(1)])
        table.do("teach_ability", character="ada", ability="spell")
        table.foe("orc", (1, 0), max_hp=99)
        table.do("start_fight", foes=["orc"])
        table.turn_to("ada")
        table.fork().act("use_ability", ability="spell", cell=[1, 0])
        return [table.cannot("use_ability", ability="spell", cell=[x, 0]) for x in range(2, 9)]

    assert answers([["wall", [5, 0, 5, 1]]]) == answers([]) == ["no_ground_in_sight"] * 7
