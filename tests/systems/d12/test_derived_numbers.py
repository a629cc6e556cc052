"""C2, C4–C7: defaults, what follows from them, and the GM's overrides."""

import pytest

from app.engine.model.character import Character
from app.engine.rules.characters.stats import stat
from tests.support.stage import party_of
from tests.support.table import Table, of_type

DERIVED = ("max_hp", "max_ap", "initiative", "accuracy")


def numbers(table, *names):
    return [stat(table.world, table.world.get(Character, "ada"), name) for name in names]


def test_attributes_start_at_5_and_skills_at_0():
    table = party_of(1)
    assert numbers(table, "perception", "intelligence", "luck", "endurance", "agility") == [5] * 5
    assert numbers(table, "melee", "ranged", "dodge", "unbreakable_dodge", "blocking", "traveller") == [0] * 6
    assert numbers(table, *DERIVED) == [30, 7, 10, 5]


def test_health_points_initiative_and_accuracy_follow_the_attributes():
    table = party_of(1, endurance=8, agility=9, perception=3)
    assert numbers(table, *DERIVED) == [36, 9, 12, 3]
    assert table.character("ada")["hp"] == 36


@pytest.mark.parametrize(("intelligence", "will"), [(6, 3), (7, 4)])
def test_will_is_a_third_of_perception_and_intelligence_rounded_down(intelligence, will):
    assert numbers(party_of(1, intelligence=intelligence), "will") == [will]


@pytest.mark.parametrize("name", DERIVED)
def test_the_gm_overrides_a_derived_number_and_can_hand_it_back_to_the_rules(name):
    table = party_of(1)
    [usual] = numbers(table, name)
    [told] = of_type(table.do("set_stat", character="ada", name=name, value=41), "stat_set")
    assert (told["before"], told["value"], numbers(table, name)) == (usual, 41, [41])
    table.do("set_stat", character="ada", name=name, value=None)
    assert numbers(table, name) == [usual]


@pytest.mark.parametrize("stats", [{"luck": 0}, {"luck": 11}, {"melee": -1}, {"melee": 11}, {"max_hp": 0}])
def test_a_number_outside_its_range_is_refused(stats):
    assert Table().refuses("add_character", key="ada", name="Ada", stats=stats) == "stat_out_of_range"


def test_an_unknown_stat_and_a_key_in_use_are_refused():
    table = party_of(1)
    assert table.refuses("add_character", key="bo", name="Bo", stats={"charm": 1}) == "no_stat"
    assert table.refuses("add_character", key="ada", name="Ada") == "key_taken"


def test_at_0_health_a_character_dies_outside_a_fight_too():
    table = party_of(1)
    assert of_type(table.do("set_stat", character="ada", name="hp", value=0), "died")
    assert not table.character("ada")["alive"]
    assert of_type(table.do("set_stat", character="ada", name="hp", value=1), "revived")


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("set_stat", {"character": "ada", "name": "max_hp", "value": 20}),
        ("set_rule", {"name": "hp_base", "value": 10}),
    ],
)
def test_health_falls_with_its_maximum(command, fields):
    table = party_of(1)
    table.do(command, **fields)
    assert (table.character("ada")["hp"], table.character("ada")["max_hp"]) == (20, 20)
