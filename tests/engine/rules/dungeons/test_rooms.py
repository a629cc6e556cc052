"""D1, D6: difficult ground, room text and stairs, and the demo's dungeon as a whole."""

from random import Random

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.rules.trials.forecast import Garrison, rehearse
from tests.support.dungeon import DOOR, Dungeon, types
from tests.support.table import GAMES, ONE_OF_EACH, Table, of_type


def test_a_rooms_text_is_read_out_once_even_to_one_who_only_passes_through():
    room = {"cell": [3, 2], "to": [2, 0], "text": "Bones."}
    table = Dungeon(walls=[], place=[{"room": room}, {"pin": {"cell": [0, 0], "text": "Mind the cat"}}])
    assert [it["text"] for it in of_type(table.walk([7, 1]), "story")] == ["Bones."]
    assert "story" not in types(table.walk([0, 1]))
    assert table.marks() == {} and table.marks(GM).keys() == {"room-2-0", "pin-0-0"}


def test_the_room_that_the_party_starts_in_is_read_out():
    table = Dungeon(place=[{"room": {"cell": [0, 0], "to": [3, 2], "text": "Bones."}}])
    assert [it["text"] for it in of_type(table.log(SPECTATOR), "story")] == ["Bones."]


def in_a_fight_on_rubble(system, rubble):
    table = Dungeon(system, [], (14, 3), paint={"r": rubble})
    table.foe("orc", [13, 1], max_hp=500)
    table.do("start_fight", foes=["orc"])
    return table


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_difficult_ground_costs_two_steps_and_the_reach_that_is_shown_agrees(system):
    table = in_a_fight_on_rubble(system, [[x, y] for x in (1, 2) for y in range(3)])
    table.turn_to("ada")
    actions = table.view(table.player)["actions"]
    reach = {(x, y): steps for x, y, steps, *_ in actions["reach"]}
    assert (reach[1, 1], reach[2, 1]) == (2, 4) and max(x for x, _ in reach) == actions["stride"] - 2
    assert table.cannot("move", to=[actions["stride"] - 1, 1]) == "too_far"
    (moved,) = of_type(table.walk([2, 1]), "moved")
    assert (moved["steps"], moved["slowed"]) == (2, 2)


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_a_monster_goes_round_rubble_and_is_slowed_by_what_it_cannot_avoid(system):
    def comes_to(rubble):
        table = in_a_fight_on_rubble(system, rubble)
        table.turn_to("orc")
        return of_type(table.do("move", actor="orc", toward="ada", steps=4), "moved")[0]["path"][-1][0]

    assert comes_to([[x, 1] for x in range(5, 13)]) == 9
    assert comes_to([[x, y] for x in range(5, 13) for y in range(3)]) == 11


def two_levels():
    table = Dungeon(start=(1, 1))
    (made,) = table.do("create_battle_map", name="Below", width=9, height=9)
    up = {"cell": [7, 7], "battle_map": table.key, "hidden": True}
    table.do("edit_battle_map", battle_map=made["battle_map"], place=[{"stairs": up}])
    table.edit(
        place=[{"stairs": {"cell": [2, 1], "battle_map": made["battle_map"]}}, {"stairs": {"cell": [0, 0]}}]
    )
    return table, made["battle_map"]


def test_stairs_lead_to_those_that_lead_back_and_each_level_remembers():
    table, _ = two_levels()
    table.do("set_door", door=DOOR, open=True)
    table.act("take_stairs", thing="stairs-2-1")
    assert (table.shown("field")["width"], table.cell("ada")) == (9, (7, 7))
    table.act("take_stairs", thing="stairs-7-7")
    assert table.cell("ada") == (2, 1) and (5, 1) in table.in_sight()


def test_stairs_with_no_map_lead_out_and_those_to_a_deleted_map_say_so():
    table, below = two_levels()
    table.do("delete_battle_map", battle_map=below)
    assert table.cannot("take_stairs", thing="stairs-2-1") == "stairs_lead_nowhere"
    assert types(table.act("take_stairs", thing="stairs-0-0")) == ["map_left"]


def test_nobody_takes_the_stairs_in_a_fight():
    table, _ = two_levels()
    table.foe("orc", [3, 2])
    table.do("start_fight", foes=["orc"])
    table.turn_to("ada")
    assert table.cannot("take_stairs", thing="stairs-2-1") == "not_during_a_fight"


def test_an_edit_is_taken_back_after_play_and_a_deleted_map_comes_back_furnished():
    table, below = two_levels()
    table.edit(place=[{"chest": {"cell": [3, 0]}}])
    placed = table.world.seq
    table.walk([3, 2])
    table.do("revert", seq=placed)
    assert "chest-3-0" not in table.marks(GM) and table.cell("ada") == (3, 2)
    before = table.section("prepared_map", subject=below)
    table.do("delete_battle_map", battle_map=below)
    table.do("undo")
    assert table.section("prepared_map", subject=below) == before and before["fixtures"]


def test_a_map_is_not_cut_down_over_a_fixture():
    table, below = two_levels()
    assert table.refuses("resize_battle_map", battle_map=below, width=7, height=9) == "would_cut_off"


def test_a_forecast_fights_those_behind_a_locked_door_too():
    posts = [{"monster": "rat", "cell": [2, 0]}, {"monster": "troll", "cell": [6, 1]}]
    table = Dungeon(equip=["sword"], posts=posts, doors=[{"door": DOOR, "locked": True}], dark=True)
    table.do("leave_battle_map")
    tally = rehearse(table.world, Garrison(battle_map=table.key), Random(0))
    table.edit(posts=posts[:1])
    alone = rehearse(table.world, Garrison(battle_map=table.key), Random(0))
    assert not tally.unfinished and tally.health_lost > alone.health_lost + 20


@pytest.mark.parametrize("game", GAMES)
def test_the_demos_boss_breathes_and_has_a_second_phase(game):
    table = Table(game, "demo")
    table.do("open_battle_map", battle_map="eel_pit")
    for hero in ("brenna", "tamsin", "osric", "pip"):
        table.do("set_stat", character=hero, name="max_hp", value=500)
        table.do("set_stat", character=hero, name="hp", value=500)
    table.do("set_light", actor="brenna", card="torch")
    table.do("move", actor="brenna", to=[6, 5])
    table.do("move", actor="brenna", to=[9, 5])
    table.do("start_fight")
    while (view := table.view())["fight"]:
        assert view["fight"]["round"] < 40
        if view["pending"]:
            table.answer(view["pending"]["options"][0])
        else:
            table.do("play_turn", actor=view["fight"]["turn"])
    told = str(table.log(SPECTATOR))
    assert "Breath of the deep" in told and "Slick and quick" in told


@pytest.mark.parametrize("system", ["d12", "custom/d20_ac"])
def test_a_monster_that_needs_one_cell_more_wades_into_it(system):
    table = Dungeon(system, [], (8, 1), (0, 0), paint={"s": [[x, 0] for x in range(8)]})
    table.foe("orc", [7, 0], max_hp=500)
    blast = {"type": "ability", "name": "Blast", "range": 5, "effects": [{"kind": "damage", "amount": 90}]}
    table.do("save_to_library", things=[{"kind": "card", "key": "blast", "fields": blast}])
    table.do("teach_ability", character="orc", ability="blast")
    table.do("start_fight", foes=["orc"])
    table.turn_to("orc")
    assert "ability_used" in types(table.do("play_turn", actor="orc"))


def test_undoing_the_stairs_keeps_a_hero_who_stood_on_the_same_cell_of_both_levels():
    table, below = two_levels()
    up = {"cell": [1, 1], "battle_map": table.key}
    table.do("edit_battle_map", battle_map=below, remove=[["stairs", [7, 7]]], place=[{"stairs": up}])
    before = table.state()
    table.act("take_stairs", thing="stairs-2-1")
    assert table.cell("ada") == (1, 1)
    table.do("undo")
    assert table.state() == before
