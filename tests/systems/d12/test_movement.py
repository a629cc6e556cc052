"""F2, F4, F5: steps, and what they and the inventory cost."""

import pytest

from tests.support.stage import cell_of, duel, melee
from tests.support.table import of_type


@pytest.fixture
def table():
    """Ada acts on [12, 8], with Bo just east of her and the two foes well away."""
    table = melee(distance=8, ada=9, bo=8, orc=7, zog=6)
    table.do("place_fighter", character="bo", cell=[13, 8])
    assert cell_of(table, "ada") == [12, 8]
    return table


def test_with_7_ap_and_a_sword_an_enemy_3_steps_away_can_be_reached_and_struck():
    table = duel(distance=3)
    table.do("move", actor="ada", toward="orc", steps=3)
    assert of_type(table.do("attack", actor="ada", target="orc", dice=[1]), "attack")
    assert table.character("ada")["ap"] == 0


def test_at_4_steps_the_move_leaves_too_little_for_the_attack():
    table = duel(distance=4)
    table.do("move", actor="ada", toward="orc", steps=4)
    assert table.refuses("attack", actor="ada", target="orc") == "too_few_ap"
    assert table.character("ada")["ap"] == 3


def test_a_diagonal_is_one_step(table):
    table.do("move", actor="ada", to=[9, 5])
    assert table.character("ada")["ap"] == 4


def test_moving_toward_stops_beside_the_enemy_and_pays_only_for_the_steps_taken():
    table = duel(distance=2)
    table.do("move", actor="ada", toward="orc", steps=5)
    assert table.character("ada")["ap"] == 5
    assert table.refuses("move", actor="ada", toward="orc", steps=1) == "no_room"


def test_a_move_beyond_the_points_is_refused_whole():
    assert duel(distance=9).refuses("move", actor="ada", toward="orc", steps=8) == "too_far"


@pytest.mark.parametrize(
    ("cell", "code"), [([13, 8], "cell_taken"), ([12, 8], "already_there"), ([-1, 8], "no_way_there")]
)
def test_a_fighter_stops_on_nobody_and_stays_on_the_field(table, cell, code):
    assert table.refuses("move", actor="ada", to=cell) == code


@pytest.mark.parametrize(("between", "cost"), [("bo", 2), ("orc", 4)])
def test_a_fighter_passes_through_an_ally_but_goes_round_an_enemy(table, between, cost):
    table.add("gob", side="foes")
    table.do("add_fighter", character="gob", cell=[11, 7])
    table.do("place_fighter", character="zog", cell=[11, 9])
    table.do("place_fighter", character=between, cell=[11, 8])
    table.do("move", actor="ada", to=[10, 8])
    assert table.character("ada")["ap"] == 7 - cost


def test_the_cells_offered_cost_what_the_move_then_costs(table):
    table.do("place_fighter", character="orc", cell=[11, 8])
    table.do("set_ap", character="ada", ap=2)
    reach = table.view()["actions"]["reach"]
    assert len(reach) == 5 * 5 - 3
    for x, y, steps in reach:
        table.do("move", actor="ada", to=[x, y])
        assert table.character("ada")["ap"] == 2 - steps
        table.do("undo")


def test_the_dead_take_no_room_and_do_not_rise_under_the_living(table):
    table.do("set_stat", character="bo", name="hp", value=0)
    table.do("move", actor="ada", to=[13, 8])
    assert table.refuses("set_stat", character="bo", name="hp", value=5) == "cell_taken"


def test_changing_what_is_in_the_hands_costs_4_ap():
    table = duel(distance=5, ada={"pack": ["bow"]})
    table.do("set_hands", actor="ada", cards=["bow"])
    assert table.character("ada")["ap"] == 3
    assert [attack["key"] for attack in table.view()["actions"]["attacks"]] == ["bow"]


def test_with_3_ap_the_inventory_is_refused_and_the_button_says_why():
    table = duel(distance=5, ada={"pack": ["bow"]})
    table.do("move", actor="ada", toward="orc", steps=4)
    assert table.refuses("set_hands", actor="ada", cards=["bow"]) == "too_few_ap"
    assert table.view()["actions"]["inventory"]["why_not"]["code"] == "too_few_ap"


@pytest.mark.parametrize(
    ("cards", "code"),
    [(["bow"], "not_carried"), (["great_axe", "sword"], "hands_full"), (["sword"], "already_in_hand")],
)
def test_only_what_is_carried_and_fits_can_be_taken_in_hand(cards, code):
    assert duel(ada={"pack": ["great_axe"]}).refuses("set_hands", actor="ada", cards=cards) == code
