"""F1–F3: who acts when, as fighters come, fall and leave, and how a fight ends."""

import pytest

from tests.support.stage import RAT, cell_of, duel, end_turn, melee, party_of, turn
from tests.support.table import Table, of_type


def turns(table, count):
    taken = []
    for _ in range(count):
        taken.append(turn(table))
        end_turn(table)
    return taken


def test_a_hero_with_10_goes_between_enemies_with_12_and_10_every_round():
    table = melee(slow=10, ada=10, fast=12)
    assert turns(table, 6) == [(round, key) for round in (1, 2) for key in ("fast", "ada", "slow")]


def test_ties_within_a_side_go_by_the_order_of_joining():
    assert melee(zog=5, bo=5, ada=5, orc=5).view()["fight"]["order"] == ["bo", "ada", "zog", "orc"]


def test_initiative_is_fixed_at_the_start():
    table = duel()
    table.do("set_stat", character="orc", name="initiative", value=99)
    assert turns(table, 3) == [(1, "ada"), (1, "orc"), (2, "ada")]


@pytest.mark.parametrize("distance", [0, 1, 11, 60])
def test_a_stated_distance_is_the_cells_between_the_two_with_room_to_retreat(distance):
    table = duel(distance=distance)
    (x, y), orc = cell_of(table, "ada"), cell_of(table, "orc")
    assert orc == [x + distance + 1, y]
    table.do("move", actor="ada", away="orc", steps=7)
    assert cell_of(table, "ada") == [x - 7, y]


def test_points_refill_with_the_round_and_do_not_carry_over():
    table = duel(distance=5)
    table.do("move", actor="ada", toward="orc", steps=2)
    end_turn(table)
    assert table.character("ada")["ap"] == 5
    end_turn(table)
    assert (table.character("ada")["ap"], table.character("orc")["ap"]) == (7, 7)


def test_a_turn_ends_only_when_it_is_ended():
    table = duel(distance=9)
    table.do("move", actor="ada", toward="orc", steps=7)
    assert (table.character("ada")["ap"], turn(table)) == (0, (1, "ada"))


@pytest.mark.parametrize(
    ("command", "fields"), [("set_stat", {"name": "hp", "value": 0}), ("remove_fighter", {})]
)
@pytest.mark.parametrize(("place", "then"), [(0, (1, "orc")), (1, (1, "bo")), (3, (2, "ada"))])
def test_when_the_acting_fighter_is_gone_the_next_acts_and_the_round_rises_only_on_a_wrap(
    command, fields, place, then
):
    table = melee(ada=9, orc=8, bo=7, zog=6)
    turns(table, place)
    gone = turn(table)[1]
    table.do(command, character=gone, **fields)
    assert turn(table) == then
    assert gone not in table.view()["fight"]["order"]


def test_the_fallen_are_skipped_and_act_again_if_the_gm_brings_them_back():
    table = melee(ada=9, orc=8, zog=7)
    table.do("set_stat", character="orc", name="hp", value=0)
    assert turns(table, 2) == [(1, "ada"), (1, "zog")]
    table.do("set_stat", character="orc", name="hp", value=1)
    assert turns(table, 2) == [(2, "ada"), (2, "orc")]


def test_faster_tied_and_slower_newcomers_leave_the_actor_its_turn_and_points():
    table = duel(distance=5)
    table.do("move", actor="ada", toward="orc", steps=2)
    for key, initiative in (("fast", 20), ("tied", 12), ("slow", 1)):
        table.add(key, side="foes", initiative=initiative)
        table.do("add_fighter", character=key)
        assert (turn(table), table.character("ada")["ap"]) == ((1, "ada"), 5)
    assert turns(table, 5) == [(1, "ada"), (1, "tied"), (1, "orc"), (1, "slow"), (2, "fast")]


def test_a_fight_needs_two_sides():
    nobody = Table()
    nobody.add("orc", side="foes")
    assert nobody.refuses("start_fight", foes=["orc"], distance=1) == "fight_needs_sides"
    assert party_of(2).refuses("start_fight", foes=[], distance=1) == "fight_needs_sides"
    assert party_of(2).refuses("start_fight", foes=["bo"], distance=1) == "not_a_foe"
    assert duel().refuses("start_fight", foes=["orc"], distance=1) == "in_a_fight"


@pytest.mark.parametrize(("falls", "outcome"), [("orc", "victory"), ("ada", "defeat")])
def test_a_fight_ends_when_a_side_has_fallen(falls, outcome):
    table = duel()
    [ended] = of_type(table.do("set_stat", character=falls, name="hp", value=0), "fight_ended")
    assert (ended["outcome"], table.view()["fight"]) == (outcome, None)
    assert not table.character(falls)["alive"]


def test_removing_the_last_foe_in_its_turn_starts_no_new_round():
    table = duel()
    end_turn(table)
    events = table.do("remove_fighter", character="orc")
    assert of_type(events, "fight_ended")[0]["rounds"] == 1


@pytest.mark.parametrize("outcome", ["flight", "talk"])
def test_the_gm_ends_a_fight_in_mid_blow_and_the_party_marches_on(outcome):
    table = duel()
    table.put(RAT)
    table.do("add_fighter", monster=RAT.key)
    table.do("attack", actor="ada", target="orc", dice=[7, 1])
    table.do("end_fight", outcome=outcome)
    view = table.view()
    assert (view["fight"], view["pending"], list(view["characters"])) == (None, None, ["ada", "orc"])
    table.do("travel", path=[[1, 0]])
    assert table.view()["party"]["cell"] == [1, 0]
