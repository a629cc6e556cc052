"""T2–T6: eating, going hungry, and choosing who eats."""

import pytest

from tests.support.stage import CALM, ORDINARY, east, party_of, walk
from tests.support.table import of_type


def health(table):
    return [character["hp"] for character in table.view()["characters"].values()]


def health_cell_by_cell(table, cells):
    trace = []
    for _ in range(cells):
        walk(table, 1, unfed=["ada"])
        trace.append(table.character("ada")["hp"])
    return trace


@pytest.fixture
def short():
    """Four travellers have come to a cell with food for two."""
    table = party_of(4, food=50)
    walk(table, 5)
    return table


def test_four_travellers_with_50_food_have_10_left_after_two_cells():
    table = party_of(4, food=50)
    walk(table, 2)
    assert table.view()["party"]["food"] == 10
    assert table.view()["pending"] is None
    assert health(table) == [30] * 4


def test_on_the_third_cell_the_party_chooses_two_who_eat(short):
    view = short.view()
    assert (view["party"]["cell"], view["party"]["food"]) == ([3, 0], 10)
    assert (view["pending"]["kind"], view["pending"]["options"]) == ("rations", ["feed"])
    assert view["pending"]["rations"] == 2
    short.answer("feed", fed=["bo", "di"])
    assert short.view()["party"]["food"] == 0
    assert health(short) == [25, 30, 25, 30]


def test_after_the_choice_the_rest_of_the_route_waits_for_the_gm(short):
    short.answer("feed", fed=["ada", "bo"])
    party = short.view()["party"]
    assert (party["cell"], party["route"], party["cells_since_roll"]) == ([3, 0], [[4, 0], [5, 0]], 3)


def test_more_cannot_be_fed_than_the_stock_allows(short):
    assert (
        short.refuses(
            "answer", decision=short.view()["pending"]["id"], option="feed", fed=["ada", "bo", "cy"]
        )
        == "too_few_rations"
    )
    assert (
        short.refuses("answer", decision=short.view()["pending"]["id"], option="feed", fed=["nobody"])
        == "not_a_traveller"
    )


def test_a_name_given_twice_eats_once(short):
    short.answer("feed", fed=["ada", "ada"])
    assert short.view()["party"]["food"] == 5


def test_with_no_names_the_weakest_eat(short):
    short.do("set_stat", character="cy", name="hp", value=10)
    short.do("set_stat", character="di", name="hp", value=20)
    short.answer("feed")
    assert health(short) == [25, 25, 10, 20]


def test_a_kept_choice_is_used_again_until_it_is_dropped(short):
    short.answer("feed", fed=["cy", "di"], keep=True)
    short.do("set_food", food=10)
    walk(short, 1)
    assert short.view()["pending"] is None
    assert health(short) == [20, 20, 30, 30]
    short.do("drop_policy")
    short.do("set_food", food=10)
    walk(short, 1)
    assert short.view()["pending"]["kind"] == "rations"


def test_the_roll_on_a_cell_comes_after_its_rations():
    table = party_of(2, food=35)
    assert not of_type(walk(table, 4), "encounter_roll")
    events = table.answer("feed", fed=["ada"], dice=[ORDINARY])
    assert [event["type"] for event in events if event["type"] in ("hunger", "encounter_roll")] == [
        "hunger",
        "encounter_roll",
    ]
    assert table.view()["pending"]["kind"] == "avoid"


def test_there_are_no_part_rations_and_nobody_is_asked_when_none_can_eat():
    table = party_of(2, food=4)
    walk(table, 1)
    assert (table.view()["party"]["food"], table.view()["pending"]) == (4, None)
    assert health(table) == [25, 25]


def test_the_unfed_with_30_health_lose_5_a_cell_and_die_on_the_sixth():
    table = party_of(2)
    assert health_cell_by_cell(table, 6) == [25, 20, 15, 10, 5, 0]
    assert not table.character("ada")["alive"]
    assert table.view()["party"]["food"] == 1000 - 6 * 5


def test_the_unfed_with_100_health_lose_15_a_cell_and_die_on_the_seventh():
    table = party_of(1, max_hp=100)
    assert health_cell_by_cell(table, 7) == [85, 70, 55, 40, 25, 10, 0]
    assert not table.character("ada")["alive"]


def test_armour_does_not_help_against_hunger():
    assert health_cell_by_cell(party_of(1, armour=9), 1) == [25]


@pytest.mark.parametrize(("base", "trace"), [("max", [25, 20, 15, 10]), ("current", [25, 21, 17, 14])])
def test_the_hunger_base_switch_chooses_what_the_share_is_taken_from(base, trace):
    table = party_of(1)
    table.do("set_rule", name="hunger_base", value=base)
    assert health_cell_by_cell(table, 4) == trace


def test_the_dead_stop_eating_and_companions_eat():
    table = party_of(2)
    table.add("mule", companion=True)
    table.add("orc", side="foes")
    table.do("set_stat", character="bo", name="hp", value=0)
    walk(table, 1)
    assert table.view()["party"]["food"] == 990


def test_a_player_may_mark_their_own_hero_to_go_without():
    table = party_of(2)
    anna = table.seat("Anna", "ada")
    assert table.refuses("set_fed", by=anna, character="bo", fed=False) == "not_your_character"
    table.do("set_fed", by=anna, character="ada", fed=False)
    walk(table, 1)
    assert health(table) == [25, 30]
    walk(table, 1, unfed=[])
    assert health(table) == [25, 30]


def test_a_party_that_starves_on_an_encounter_cell_ends_there_with_no_roll():
    table = party_of(2, food=0)
    for key in ("ada", "bo"):
        table.do("set_stat", character=key, name="hp", value=20)
    events = walk(table, 8, dice=[ORDINARY])
    view = table.view()
    assert len(of_type(events, "died")) == 2
    assert of_type(events, "party_lost")
    assert not of_type(events, "encounter_roll")
    assert (view["party"]["cell"], view["party"]["route"], view["pending"]) == ([4, 0], [], None)
    assert table.refuses("travel", path=east(table, 1), dice=CALM) == "nobody_travels"


def test_one_who_starves_on_a_cell_brings_no_luck_to_its_roll():
    table = party_of(1, luck=1)
    table.add("bo", luck=10)
    table.do("set_stat", character="bo", name="hp", value=20)
    [roll] = of_type(walk(table, 4, unfed=["bo"]), "encounter_roll")
    assert (roll["luck"], roll["players"], roll["result"]) == (1, 1, "ordinary")


def test_a_question_of_rations_lapses_when_nobody_is_left_alive(short):
    for key in short.view()["characters"]:
        short.do("set_stat", character=key, name="hp", value=0)
    assert short.view()["pending"] is None


def test_a_kept_choice_is_an_order_of_precedence_and_leftovers_go_to_the_weakest():
    table = party_of(4, food=10)
    table.do("set_stat", character="di", name="hp", value=7)
    walk(table, 1)
    table.answer("feed", fed=["bo", "ada"], keep=True)
    table.do("set_food", food=15)
    promised = {hero["key"]: hero["hp_after"] for hero in table.section("camp")["campers"]}
    events = table.do("rest")
    assert [event["character"]["key"] for event in of_type(events, "rested_hungry")] == ["cy"]
    assert {key: table.character(key)["hp"] for key in promised} == promised
    assert table.view()["party"]["food"] == 0 and promised["di"] > 2

    table.do("set_food", food=5)
    assert "bo" not in [event["character"]["key"] for event in of_type(walk(table, 1), "hunger")]


@pytest.mark.parametrize("command", [lambda table: walk(table, 1), lambda table: table.do("rest")])
def test_a_hero_switched_back_to_eating_during_the_question_can_be_fed(command):
    table = party_of(3, food=5)
    table.do("set_stat", character="cy", name="hp", value=1)
    table.do("set_fed", character="cy", fed=False)
    command(table)
    table.do("set_fed", character="cy", fed=True)
    asked = table.view()["pending"]
    assert "cy" in asked["hunger"] and asked["suggested"] == ["cy"]
    table.answer("feed")
    assert table.character("cy")["alive"]
