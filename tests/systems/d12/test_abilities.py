import pytest

from tests.support.d12_arena import add_card, cast, spell_duel
from tests.support.own_rules import afflict
from tests.support.table import Table, of_type

HURT = {"kind": "damage", "amount": 5}
MEND = {"target": "ally", "effects": [{"kind": "healing", "amount": 5}]}
TOLL = {"kind": "madness", "amount": 1, "on": "user"}


def test_an_ability_costs_its_points_and_applies_its_effects():
    table = spell_duel(ap=3, effects=[HURT])
    cast(table)
    assert (table.character("ada")["ap"], table.character("orc")["hp"]) == (4, 25)


@pytest.mark.parametrize(
    ("distance", "card", "target", "code"),
    [
        (3, {"range": 2}, "orc", "out_of_range"),
        (3, {"range": 2, "target": "foes"}, None, "nobody_in_range"),
        (0, {"ap": 8}, "orc", "too_few_ap"),
        (0, {}, "ada", "needs_a_foe"),
        (0, {}, None, "ability_needs_target"),
        (0, {"target": "ally"}, "orc", "needs_an_ally"),
        (None, {}, "orc", "only_in_a_fight"),
    ],
)
def test_an_ability_that_cannot_be_used_is_refused_at_no_cost(distance, card, target, code):
    assert (
        spell_duel(distance, **card).refuses("use_ability", actor="ada", ability="spell", target=target)
        == code
    )


def test_an_ability_waits_for_its_users_turn_and_must_be_known():
    table = spell_duel()
    assert table.refuses("use_ability", actor="orc", ability="spell", target="ada") == "ability_unknown"
    table.do("end_turn", actor="ada")
    assert table.refuses("use_ability", actor="ada", ability="spell", target="orc") == "not_your_turn"


@pytest.mark.parametrize(("face", "hp"), [(7, 25), (6, 30)])
def test_a_check_decides_the_effects_but_the_toll_is_paid_either_way(face, hp):
    table = spell_duel(check="intelligence", effects=[HURT, TOLL])
    events = cast(table, dice=[face])
    assert table.character("orc")["hp"] == hp
    assert [(it["character"]["key"], it["value"]) for it in of_type(events, "madness")] == [("ada", 1)]


def test_a_magic_attack_is_harder_beyond_accuracy_and_can_be_dodged():
    table = spell_duel(8, check="ranged", range=10, damage=6, effects=[HURT])
    assert of_type(cast(table, dice=[10, 1]), "attack")[0]["needs"] == 10
    table.answer("dodge", dice=[12])
    assert table.character("orc")["hp"] == 30
    cast(table, dice=[10, 1])
    table.answer("take")
    assert table.character("orc")["hp"] == 19


def test_an_attack_on_several_asks_each_defender_in_turn():
    table = spell_duel(foes=("orc", "imp"), target="foes", check="melee", damage=4)
    cast(table, None, dice=[12, 1])
    table.answer("take", dice=[12, 1])
    table.answer("take")
    assert [table.character(key)["hp"] for key in ("orc", "imp")] == [26, 26]


def test_outside_a_fight_an_ability_is_free_but_keeps_its_daily_limit():
    table = spell_duel(None, ap=9, uses=1, **MEND)
    afflict(table, "ada", kind="damage", amount=12)
    cast(table, "ada")
    assert table.character("ada")["hp"] == 23
    assert table.refuses("use_ability", actor="ada", ability="spell", target="ada") == "no_uses_left"
    table.do("new_day")
    cast(table, "ada")
    assert table.character("ada")["hp"] == 28


def test_the_actions_offer_an_ability_with_its_chance_and_the_reason_against():
    (spell,) = spell_duel(3, ap=2, range=2, check="intelligence").view()["actions"]["abilities"]
    (aim,) = spell["aims"]
    assert (spell["ap"], aim["check"]["chance"], aim["why_not"]["code"]) == (2, 0.5, "out_of_range")


def test_a_hidden_foe_is_neither_offered_nor_caught_by_an_ability():
    table = spell_duel(foes=("orc", "imp"), target="foes", range=9, effects=[HURT])
    player = table.seat("Kim", "ada")
    table.do("set_hidden", character="imp", hidden=True)
    assert "imp" not in str([table.view(player), cast(table, None, by=player)])
    assert [table.character(key)["hp"] for key in ("orc", "imp")] == [25, 30]


def test_a_played_turn_walks_into_range_and_casts():
    table = spell_duel(5, ap=5, range=3, effects=[HURT])
    assert of_type(table.do("play_turn", actor="ada"), "moved")[0]["steps"] == 2
    assert table.character("orc")["hp"] == 25


@pytest.mark.parametrize(("damage", "casts"), [(5, 0), (20, 1)])
def test_a_played_turn_heals_only_the_badly_hurt(damage, casts):
    table = spell_duel(20, ap=4, **MEND)
    afflict(table, "ada", kind="damage", amount=damage)
    assert len(of_type(table.do("play_turn", actor="ada"), "ability_used")) == casts


def test_a_played_turn_stops_casting_short_of_madness():
    table = spell_duel(20, ap=1, range=30, effects=[HURT, TOLL])
    afflict(table, "ada", kind="madness", amount=7)
    assert len(of_type(table.do("play_turn", actor="ada"), "ability_used")) == 2


@pytest.mark.parametrize(("critical", "dodge", "conditions"), [(12, 11, 1), (12, 12, 0), (11, 1, 0)])
def test_a_critical_effect_follows_only_a_critical_that_is_not_dodged(critical, dodge, conditions):
    table = Table()
    bleeding = {"kind": "damage_each_round", "amount": 2, "rounds": 2}
    add_card(table, "saw", "weapon", hands=1, damage=3, critical_effects=[bleeding])
    table.add("ada", equip=["saw"])
    table.add("orc", side="foes")
    table.do("start_fight", foes=["orc"], distance=0)
    table.do("attack", actor="ada", target="orc", dice=[12, critical])
    table.answer("dodge", dice=[dodge])
    assert len(table.character("orc")["conditions"]) == conditions


@pytest.mark.parametrize(("check", "faces"), [(None, []), ("will", [12])])
def test_an_ability_that_is_no_attack_deals_its_damage_through_armour(check, faces):
    table = spell_duel(damage="1d8+2", check=check)
    table.do("set_stat", character="orc", name="armour", value=1)
    (hit,) = of_type(cast(table, dice=[*faces, 5]), "damage")
    assert (hit["damage"], table.character("orc")["hp"], table.view()["pending"]) == (6, 24, None)


def test_an_area_attack_tells_its_cost_once():
    table = spell_duel(foes=("orc", "imp"), target="foes", check="melee", range=3, ap=3, damage="1")
    events = cast(table, target=None, dice=[1, 1])
    assert len(of_type(events, "attack")) == 2
    assert sum(event.get("ap", 0) for event in events) == 3 == 7 - table.character("ada")["ap"]


def test_points_fall_with_their_maximum():
    table = spell_duel(effects=[{"kind": "modifier", "stat": "max_ap", "amount": "-3", "rounds": 2}])
    cast(table)
    assert (table.character("orc")["ap"], table.character("orc")["max_ap"]) == (4, 4)
