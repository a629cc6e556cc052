"""A turn played with one click."""

from tests.support.stage import cell_of, duel, melee, turn
from tests.support.table import of_type


def kinds(events):
    return [event["type"] for event in events if event["type"] in ("moved", "attack", "turn_ended")]


def test_a_fighter_closes_in_strikes_and_ends_its_turn():
    table = duel(distance=3)
    assert kinds(table.do("play_turn", actor="ada", dice=[1])) == ["moved", "attack", "turn_ended"]
    assert (table.character("ada")["ap"], turn(table)) == (0, (1, "orc"))


def test_too_far_to_strike_it_spends_everything_on_the_way():
    table = duel(distance=20)
    assert kinds(table.do("play_turn", actor="ada")) == ["moved", "turn_ended"]
    assert cell_of(table, "orc")[0] - cell_of(table, "ada")[0] - 1 == 13


def test_an_archer_in_range_shoots_from_where_it_stands():
    table = duel(distance=4, ada={"equip": ["bow"], "ranged": 5})
    assert kinds(table.do("play_turn", actor="ada", dice=[1])) == ["attack", "turn_ended"]


def test_an_archer_keeps_the_points_for_its_shot_when_a_step_costs_more():
    table = duel(distance=8, ada={"equip": ["bow"], "ranged": 5})
    table.do("set_rule", name="step_ap", value=2)
    events = table.do("play_turn", actor="ada", dice=[1])
    assert kinds(events) == ["moved", "attack", "turn_ended"]
    assert of_type(events, "moved")[0]["steps"] == 1


def test_the_turn_waits_for_each_defence_goes_on_after_it_and_is_undone_whole():
    table = duel(ada={"equip": ["dagger"]})
    before = table.state()
    assert kinds(table.do("play_turn", actor="ada", dice=[7, 1])) == ["attack"]
    assert kinds(table.answer("take", dice=[7, 1])) == ["attack"]
    assert kinds(table.answer("take")) == ["turn_ended"]
    assert (table.character("orc")["hp"], turn(table)) == (22, (1, "orc"))
    table.do("undo")
    assert table.state() == before


def test_it_strikes_the_weakest_in_reach():
    table = melee(orc=9, ada=5, bo=4)
    table.do("set_stat", character="bo", name="hp", value=3)
    assert of_type(table.do("play_turn", actor="orc", dice=[1]), "attack")[0]["target"]["key"] == "bo"


def test_it_does_not_hunt_an_enemy_it_cannot_see():
    table = duel(distance=2)
    table.do("set_hidden", character="orc", hidden=True)
    assert kinds(table.do("play_turn", actor="ada")) == ["turn_ended"]


def test_two_sides_left_to_themselves_fight_to_the_end():
    table = duel(distance=6)
    for key in ("ada", "orc"):
        table.do("set_standing", character=key, kind="dodge", option="dodge")
    for _ in range(100):
        if table.view()["fight"]:
            table.do("play_turn", actor=turn(table)[1])
    assert sorted(table.character(key)["alive"] for key in ("ada", "orc")) == [False, True]
