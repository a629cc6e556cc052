"""Walking a battle map, its doors, and fights on it."""

from itertools import product

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.model.battle_map import BattleMap
from app.engine.model.encounter_table import Table as EncounterTable
from app.engine.model.world_map import Place
from tests.support.dungeon import DOOR, Dungeon
from tests.support.table import ONE_OF_EACH, of_type

every_system = pytest.mark.parametrize("system", ONE_OF_EACH)


def test_a_door_lifts_the_fog_and_undo_brings_it_back():
    table = Dungeon()
    table.walk([3, 1])
    closed = table.shown("field")
    assert closed["terrain"] == ("....????",) * 3
    assert table.view(SPECTATOR)["fight"] is None
    table.door(True)
    assert table.shown("field")["terrain"] == ("....?...", "........", "....?...")
    table.do("undo")
    assert table.shown("field") == closed


def test_a_room_is_remembered_and_whoever_is_in_it_is_not():
    table = Dungeon(start=(3, 1))
    table.foe("orc", [7, 1])
    table.door(True)
    assert "orc" in table.view(SPECTATOR)["exploration"]["cells"]
    table.door(False)
    assert table.shown("field")["terrain"][1] == "........"
    assert "orc" not in str(table.view(SPECTATOR))


def test_a_player_needs_a_hero_beside_the_door_and_the_gm_does_not():
    table = Dungeon()
    asking = {"by": table.player, "open": True}
    assert table.refuses("set_door", actor="ada", door=DOOR, **asking) == "door_out_of_reach"
    assert table.refuses("set_door", actor="ada", door=[1, 1, 1, 2], **asking) == "door_out_of_reach"
    assert table.refuses("set_door", door=DOOR, **asking) == "gm_only"
    assert table.refuses("move", by=table.player, actor="ada", to=[4, 1]) == "no_way_there"
    table.do("set_door", door=DOOR, open=True)
    table.walk([4, 1])
    assert table.cell("ada") == (4, 1)


def test_a_door_shut_behind_the_partys_back_is_found_shut_only_on_coming_to_it():
    corner = [["wall", [2, 0, 2, 2]], ["wall", [4, 1, 4, 3]], ["door", [4, 0, 4, 1]]]
    table = Dungeon(walls=corner, start=(3, 0))
    table.door(True, [4, 0, 4, 1])
    table.walk([2, 2])
    table.walk([0, 2])
    table.walk([0, 0])
    table.do("set_door", door=[4, 0, 4, 1], open=False)
    assert [door["open"] for door in table.shown("field_sight")["doors"]] == [True]
    table.walk([6, 0])
    assert table.cell("ada") == (3, 0)
    assert [door["open"] for door in table.shown("field_sight")["doors"]] == [False]


def test_a_hero_stops_on_sighting_a_monster_which_is_numbered_only_then():
    posts = [{"monster": "wolf", "cell": cell} for cell in ([4, 2], [7, 1])]
    table = Dungeon(start=(3, 1), posts=posts)
    assert [event["character"]["name"] for event in of_type(table.door(True), "sighted")] == ["Wolf"]
    events = table.walk([7, 2])
    assert [event["character"]["name"] for event in of_type(events, "sighted")] == ["Wolf 2"]
    assert table.cell("ada") != (7, 2)


@every_system
def test_a_wall_stops_blows_and_shots_and_a_window_stops_only_feet(system):
    table = Dungeon(system, start=(3, 1))
    table.foe("orc", [4, 1], max_hp=500)
    assert table.refuses("start_fight") == "no_foe_in_sight"
    table.do("start_fight", foes=["orc"])
    table.turn_to("orc")
    assert table.refuses("attack", actor="orc", target="ada") == "wall_between"
    table.turn_to("ada")
    assert table.refuses("attack", by=table.player, actor="ada", target="orc") == "no_character"
    table.edit(erase=[["door", DOOR]], draw=[["window", DOOR]])
    assert table.refuses("move", by=table.player, actor="ada", to=[5, 1]) == "no_way_there"
    assert of_type(table.do("attack", by=table.player, actor="ada", target="orc"), "attack")


@pytest.mark.parametrize(
    ("system", "monster"),
    [*product(ONE_OF_EACH, ["wolf"]), ("d12", "poacher"), ("d20", "poacher"), ("custom/d20_ac", "goblin")],
)
def test_a_monster_that_plays_itself_opens_the_door_and_attacks(system, monster):
    table = Dungeon(system, start=(3, 0), posts=[{"monster": monster, "cell": [4, 0]}])
    (foe,) = table.view()["exploration"]["cells"].keys() - {"ada"}
    table.do("start_fight", foes=[foe])
    for _ in range(4):
        if not of_type(table.log(), "attack"):
            table.turn_to(foe)
            table.do("play_turn", actor=foe)
    heard = [event["type"] for event in table.log(SPECTATOR)]
    assert heard.index("door_opened") < heard.index("attack")


@every_system
def test_the_party_is_told_only_the_part_of_a_foes_way_that_it_watched(system):
    table = Dungeon(system, walls=[["wall", [0, 1, 3, 1]]], start=(0, 0))
    table.foe("orc", [0, 1])
    table.do("move", actor="orc", to=[1, 0])
    (public,), (whole,) = (of_type(table.log(seat), "moved") for seat in (SPECTATOR, GM))
    assert (whole["steps"], whole["path"][0]) == (6, [0, 1])
    assert (public["steps"], public["path"]) == (2, [[3, 0], [2, 0], [1, 0]])


@every_system
def test_a_fight_draws_in_whoever_is_seen_and_ends_in_exploring(system):
    table = Dungeon(system, start=(3, 1))
    table.foe("orc", [0, 0])
    table.foe("imp", [7, 1])
    table.do("start_fight")
    assert set(table.view()["fight"]["order"]) == {"ada", "orc"}
    table.turn_to("ada")
    table.door(True)
    assert set(table.view(SPECTATOR)["fight"]["order"]) == {"ada", "orc", "imp"}
    table.do("end_fight", outcome="talk")
    assert table.view()["fight"] is None
    assert table.cell("imp") == (7, 1)


def test_walking_into_a_hidden_foe_reveals_it():
    table = Dungeon(walls=[], size=(6, 1), start=(0, 0))
    table.foe("orc", [3, 0], hidden=True)
    assert of_type(table.walk([5, 0]), "revealed")
    assert table.cell("ada") == (2, 0)


def test_a_map_is_found_as_it_was_left_unless_it_is_opened_anew():
    table = Dungeon(start=(3, 1), posts=[{"monster": "wolf", "cell": [x, 0]} for x in (6, 7)])
    table.door(True)
    table.do("remove_fighter", character=min(table.view()["characters"].keys() - {"ada"}))
    table.do("leave_battle_map")
    assert list(table.view()["characters"]) == ["ada"]
    for anew, wolves in ((False, 1), (True, 2)):
        table.do("open_battle_map", battle_map=table.key, anew=anew)
        assert len(table.view()["exploration"]["cells"]) == 1 + wolves
        assert table.shown("field_sight")["doors"][0]["open"] is not anew


def test_travelling_on_leaves_the_map():
    table = Dungeon()
    table.do("place_party", cell=[1, 0])
    assert table.view()["exploration"] is None


@pytest.mark.parametrize("named_by", ["row", "place"])
def test_an_encounter_is_fought_on_the_map_of_its_row_or_of_the_place(named_by):
    table = Dungeon()
    table.edit(starts={"party": [0, 1], "foes": [7, 1]})
    table.do("leave_battle_map")
    row = {"low": 1, "high": 1, "foes": [{"monster": "wolf"}]}
    if named_by == "place":
        table.put(Place(key="ruin", map="world", cell=(0, 0), name="Ruin", battle_map=table.key))
    else:
        row["battle_map"] = table.key
    table.put(EncounterTable(key="den", name="Den", die="1", rows=[row]))
    table.do("start_encounter", table="den")
    table.answer("accept")
    assert sorted(table.view()["fight"]["cells"].values()) == [[0, 1], [7, 1]]


def test_preparing_a_map_is_private_and_its_edits_outlast_undo():
    table = Dungeon()
    table.do("leave_battle_map")
    heard = table.log(SPECTATOR)
    table.edit(paint={"#": [[1, 1]]}, name="Secret")
    table.do("delete_battle_map", battle_map=table.key)
    table.do("undo")
    assert table.log(SPECTATOR) == heard
    assert table.shown("battle_maps") is None
    table.do("undo")
    assert table.world.get(BattleMap, table.key).terrain[1] == ".#......"


@pytest.mark.parametrize(
    ("type", "fields", "code"),
    [
        ("edit_battle_map", {"draw": [["wall", [0, 0, 9, 0]]]}, "off_the_battle_map"),
        ("edit_battle_map", {"paint": {"T": [[-1, 0]]}}, "off_the_battle_map"),
        ("edit_battle_map", {"posts": [{"monster": "nobody", "cell": [0, 0]}]}, "no_monster"),
        ("resize_battle_map", {"width": 9, "height": 9}, "battle_map_in_play"),
        ("delete_battle_map", {}, "battle_map_in_play"),
    ],
)
def test_a_bad_edit_is_refused(type, fields, code):
    table = Dungeon()
    assert table.refuses(type, battle_map=table.key, **fields) == code
