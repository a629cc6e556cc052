"""C1, F6–F8, F10–F12: from the roll to hit down to the damage."""

import pytest

from app.engine.kernel.seats import SPECTATOR
from tests.support.stage import RAT, duel, end_turn
from tests.support.table import of_type

GUARD = {"equip": ["sword", "shield"], "blocking": 4, "armour": 1}


def strike(table, *faces):
    return table.do("attack", actor="ada", target="orc", dice=faces)


def damage(table):
    return 30 - table.character("orc")["hp"]


def at_the_shield(**orc):
    table = duel(orc={**GUARD, **orc})
    strike(table, 7, 1)
    table.answer("dodge", dice=[1])
    return table


@pytest.mark.parametrize(
    ("skill", "face", "success"), [(5, 7, True), (5, 6, False), (0, 12, True), (0, 11, False), (10, 2, True)]
)
def test_a_check_succeeds_on_12_less_the_skill_or_more(skill, face, success):
    table = duel(ada={"melee": skill})
    [roll] = of_type(strike(table, face), "attack")
    assert (roll["face"], roll["needs"], roll["success"], roll["rule"]) == (face, 12 - skill, success, "F6")
    assert (table.view()["pending"] is not None) == success


def test_no_face_fails_by_itself():
    table = duel(ada={"melee": 10})
    table.do("set_rule", name="check_base", value=11)
    assert of_type(strike(table, 1), "attack")[0]["success"]


@pytest.mark.parametrize(("steps", "needs"), [(0, 7), (5, 7), (6, 8), (8, 10), (11, 13)])
def test_a_shot_is_1_harder_for_each_step_beyond_accuracy(steps, needs):
    table = duel(distance=steps, ada={"equip": ["bow"], "ranged": 5, "accuracy": 5})
    [offered] = table.view()["actions"]["attacks"][0]["targets"]
    [roll] = of_type(strike(table, 12), "attack")
    assert (roll["needs"], roll["success"], roll["rule"]) == (needs, needs <= 12, "F7")
    assert roll["base"] + sum(term["amount"] for term in roll["terms"]) == needs
    assert (offered["needs"], offered["chance"]) == (needs, (13 - needs) / 12)


def test_melee_at_1_step_is_refused_and_the_button_says_why():
    table = duel(distance=1)
    assert table.refuses("attack", actor="ada", target="orc") == "out_of_reach"
    assert table.view()["actions"]["attacks"][0]["targets"][0]["why_not"]["code"] == "out_of_reach"


@pytest.mark.parametrize(
    ("equip", "ap", "normal", "critical"),
    [
        ([], 3, 2, 4),
        (["fists"], 3, 2, 4),
        (["dagger"], 3, 4, 8),
        (["sword"], 4, 6, 12),
        (["great_axe"], 6, 10, 20),
        (["bow"], 4, 5, 10),
        (["dagger", "sword"], 3, 4, 8),
    ],
)
def test_the_starter_cards_cost_and_hurt_as_printed(equip, ap, normal, critical):
    for face, dealt in ((11, normal), (12, critical)):
        table = duel(ada={"equip": equip, "ranged": 5})
        strike(table, 7, face)
        table.answer("take")
        assert (7 - table.character("ada")["ap"], damage(table)) == (ap, dealt)


@pytest.mark.parametrize(("critical", "dodge", "dealt"), [(11, 8, 6), (11, 9, 0), (12, 11, 12), (12, 12, 0)])
def test_dodge_3_meets_a_hit_and_unbreakable_dodge_0_a_critical(critical, dodge, dealt):
    table = duel(orc={"dodge": 3})
    strike(table, 7, critical)
    assert (table.view()["pending"]["kind"], table.view()["pending"]["options"]) == (
        "dodge",
        ["dodge", "take"],
    )
    [roll] = of_type(table.answer("dodge", dice=[dodge]), "dodge")
    assert roll["skill"] == ("unbreakable_dodge" if critical == 12 else "dodge")
    assert (damage(table), table.character("orc")["ap"], table.view()["pending"]) == (dealt, 7, None)


def test_a_raised_crit_makes_a_critical_likelier():
    assert of_type(strike(duel(ada={"crit": 2}), 7, 10), "critical")[0]["success"]


@pytest.mark.parametrize(("face", "dealt"), [(8, 1), (7, 5)])
def test_a_block_costs_its_points_whether_or_not_it_works(face, dealt):
    table = at_the_shield()
    assert (table.view()["pending"]["kind"], table.view()["pending"]["options"]) == (
        "shield",
        ["block", "take"],
    )
    [wound] = of_type(table.answer("block", dice=[face]), "damage")
    assert (damage(table), table.character("orc")["ap"]) == (dealt, 5)
    assert sum(term["amount"] for term in wound["terms"]) == dealt
    end_turn(table)
    assert table.character("orc")["ap"] == 5


def test_declining_to_block_is_free():
    table = at_the_shield()
    table.answer("take")
    assert (damage(table), table.character("orc")["ap"]) == (5, 7)


def test_armour_takes_damage_down_to_0_and_never_heals():
    table = at_the_shield(armour=50)
    table.do("set_stat", character="orc", name="hp", value=20)
    table.answer("take")
    assert table.character("orc")["hp"] == 20


@pytest.mark.parametrize(("switch", "asked", "next_turn"), [("round", None, 7), ("next_turn", "shield", 5)])
def test_with_1_ap_left_a_block_is_offered_only_as_a_debt(switch, asked, next_turn):
    table = duel(orc={**GUARD, "initiative": 20})
    table.do("set_rule", name="shield_ap", value=switch)
    table.do("set_ap", character="orc", ap=1)
    end_turn(table)
    strike(table, 7, 1)
    table.answer("take")
    assert (table.view()["pending"] or {}).get("kind") == asked
    if asked:
        table.answer("block", dice=[8])
    assert table.character("orc")["ap"] == 1
    end_turn(table)
    assert table.character("orc")["ap"] == next_turn
    end_turn(table)
    end_turn(table)
    assert table.character("orc")["ap"] == 7


def test_while_the_defender_decides_play_waits_but_talk_goes_on():
    table = duel()
    strike(table, 7, 1)
    assert table.refuses("end_turn", actor="ada") == "paused"
    assert table.refuses("answer", decision=table.view()["pending"]["id"], option="block") == "no_option"
    assert of_type(table.do("say", text="Well?"), "said")


def test_the_defender_is_asked_on_their_own_screen_and_others_see_who_is_waited_for():
    table = duel()
    anna, boris = table.seat("Anna", "ada"), table.seat("Boris")
    end_turn(table)
    table.do("attack", actor="orc", target="ada", dice=[7, 1])
    decision = table.view(anna)["pending"]["id"]
    for seat in (boris, SPECTATOR):
        assert (table.view(seat)["pending"], table.view(seat)["waiting"][0]["character"]) == (None, "ada")
    assert table.refuses("answer", by=boris, decision=decision, option="take") == "not_your_decision"
    table.answer("take")
    assert table.character("ada")["hp"] == 24


def test_standing_answers_carry_a_blow_through_in_the_order_of_the_rules():
    table = duel(orc=GUARD)
    table.do("set_standing", character="orc", kind="dodge", option="dodge")
    table.do("set_standing", character="orc", kind="shield", option="block")
    events = strike(table, 7, 1, 1, 8)
    assert [event["type"] for event in events] == ["attack", "critical", "dodge", "block", "damage"]
    assert (damage(table), table.view()["pending"]) == (1, None)
    table.do("undo")
    table.do("set_standing", character="orc", kind="dodge")
    strike(table, 7, 1)
    assert table.view()["pending"]["kind"] == "dodge"


def test_a_bestiary_monster_defends_by_itself_and_dies_at_0():
    table = duel(distance=5, ada={"equip": ["bow"], "ranged": 10})
    table.put(RAT)
    rat = of_type(table.do("add_fighter", monster=RAT.key), "fighter_added")[0]["character"]["key"]
    events = table.do("attack", actor="ada", target=rat, dice=[12, 1, 1])
    assert [event["type"] for event in events] == ["attack", "critical", "dodge", "damage", "died"]
    assert (table.character(rat)["hp"], table.view()["pending"]) == (0, None)
    assert table.refuses("attack", actor="ada", target=rat) == "target_not_fighting"


@pytest.mark.parametrize("gone", ["ada", "orc"])
def test_a_question_lapses_when_either_end_of_the_blow_leaves(gone):
    table = duel()
    for key, side in (("bo", "party"), ("zog", "foes")):
        table.add(key, side=side)
        table.do("add_fighter", character=key)
    strike(table, 7, 1)
    table.do("remove_fighter", character=gone)
    assert (table.view()["pending"], damage(table)) == (None, 0)
