import pytest
from pydantic import ValidationError

from app.engine.model.card import Item
from app.engine.model.character import Character
from app.engine.model.effect import Effect
from app.engine.rules.characters.stats import stat
from tests.support.d12_arena import add_card, next_round, spell_duel
from tests.support.own_rules import afflict
from tests.support.table import of_type


def melee(table):
    return stat(table.world, table.world.get(Character, "ada"), "melee")


def test_damage_ignores_armour_and_healing_stops_at_the_maximum():
    table = spell_duel(None)
    table.do("set_stat", character="ada", name="armour", value=3)
    afflict(table, "ada", kind="damage", amount="2d6", dice=[3, 4])
    assert table.character("ada")["hp"] == 23
    afflict(table, "ada", kind="healing", amount=50)
    assert table.character("ada")["hp"] == 30


def test_at_no_health_a_character_dies_outside_a_fight_too():
    table = spell_duel(None)
    assert of_type(afflict(table, "ada", kind="damage", amount=30), "died")
    effect = {"kind": "healing", "amount": 5}
    assert table.refuses("apply_effect", characters=["ada"], effect=effect) == "actor_dead"


def test_a_modifier_lasts_this_round_and_its_own_and_does_not_stack():
    table = spell_duel()
    for _ in range(2):
        afflict(table, "ada", kind="modifier", stat="melee", amount=2, rounds=2, name="Rage", icon="fist")
    assert table.character("ada")["conditions"] == [{"name": "Rage", "icon": "fist", "rounds": 2}]
    values = []
    for _ in range(4):
        values.append(melee(table))
        next_round(table)
    assert values == [7, 7, 7, 5]


def test_damage_each_round_strikes_as_so_many_rounds_begin():
    table = spell_duel()
    afflict(table, "orc", kind="damage_each_round", amount=3, rounds=2)
    health = []
    for _ in range(4):
        health.append(table.character("orc")["hp"])
        next_round(table)
    assert health == [30, 27, 24, 24]


def test_a_fight_ends_when_poison_kills_everyone():
    table = spell_duel()
    for key in ("ada", "orc"):
        afflict(table, key, kind="damage_each_round", amount=30, rounds=1)
    table.do("end_turn", actor="ada")
    assert of_type(table.do("end_turn", actor="orc"), "fight_ended")[0]["outcome"] == "all_fell"


def test_outside_a_fight_damage_each_round_runs_its_course_at_once():
    table = spell_duel(None)
    afflict(table, "ada", kind="damage_each_round", amount=3, rounds=2)
    assert (table.character("ada")["hp"], table.character("ada")["conditions"]) == (24, [])


def test_rounds_wait_for_a_fight_and_end_with_it_while_the_rest_ends_with_the_day():
    table = spell_duel(None)
    afflict(table, "ada", kind="modifier", stat="melee", amount=2, rounds=5, name="Rage")
    afflict(table, "ada", kind="modifier", stat="melee", amount=1, name="Blessing")
    table.do("start_fight", foes=["orc"])
    assert melee(table) == 8
    events = table.do("end_fight", outcome="talk")
    assert [event["type"] for event in events] == ["condition_ended", "fight_ended"]
    assert melee(table) == 6
    table.do("new_day")
    assert melee(table) == 5


def test_health_falls_with_the_maximum_when_the_gm_ends_a_condition():
    table = spell_duel(None)
    afflict(table, "ada", kind="modifier", stat="endurance", amount=3, name="Vigour")
    afflict(table, "ada", kind="healing", amount=10)
    assert table.character("ada")["hp"] == 36
    table.do("end_condition", character="ada", name="Vigour")
    assert table.character("ada")["hp"] == 30


def test_ending_a_nameless_condition_leaves_the_others():
    table = spell_duel(None)
    afflict(table, "ada", kind="modifier", stat="melee", amount=2)
    afflict(table, "ada", kind="modifier", stat="melee", amount=1, name="Blessing")
    table.do("end_condition", character="ada", name="")
    assert melee(table) == 6


def test_lost_points_come_out_of_the_next_turn_whether_or_not_it_is_in_this_round():
    table = spell_duel()
    afflict(table, "orc", kind="ap_loss", amount=2)
    table.do("end_turn", actor="ada")
    afflict(table, "ada", kind="ap_loss", amount=3)
    assert table.character("orc")["ap"] == 5
    next_round(table)
    assert [table.character(key)["ap"] for key in ("ada", "orc")] == [4, 7]


@pytest.mark.parametrize("kind", ["modifier", "damage_each_round", "text"])
def test_an_effect_that_lacks_what_its_kind_needs_is_not_accepted(kind):
    with pytest.raises(ValidationError):
        Effect(kind=kind, amount="1")


def test_smithing_adds_to_a_weapons_damage_and_to_worn_armour():
    table = spell_duel()
    add_card(table, "coat", "armour", slot="torso", bonuses={"armour": 1})
    ada, orc = (table.world.get(Character, key) for key in ("ada", "orc"))
    armed = ada.but(hands=(Item(card="sword", quality=1),))
    clad = orc.but(worn={"torso": Item(card="coat", quality=1)})
    table.put(armed, clad)
    table.do("attack", actor="ada", target="orc", dice=[7, 1])
    (blow,) = of_type(table.answer("take"), "damage")
    assert {term["name"]: term["amount"] for term in blow["terms"]} == {
        "weapon": 6,
        "forged": 1,
        "armour": -2,
    }
    assert blow["damage"] == 5


def drink(table, **fields):
    return table.do("use_item", actor="bo", card="tonic", **fields)


@pytest.fixture
def three_drunk():
    table = spell_duel(None)
    add_card(table, "tonic", "potion", effects=[{"kind": "healing", "amount": 1}])
    table.add("bo", pack=["tonic"] * 4)
    for _ in range(3):
        drink(table)
    return table


def test_the_fourth_potion_of_a_day_kills_after_a_warning(three_drunk):
    assert three_drunk.character("bo")["alive"]
    assert three_drunk.refuses("use_item", actor="bo", card="tonic") == "deadly_potion"
    drink(three_drunk, confirmed=True)
    assert not three_drunk.character("bo")["alive"]


def test_a_new_day_forgets_the_potions(three_drunk):
    three_drunk.do("new_day")
    drink(three_drunk)
    assert three_drunk.character("bo")["alive"]
