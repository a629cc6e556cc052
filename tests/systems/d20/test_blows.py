import pytest

from app.engine.model.character import Character
from app.systems.d20.attack import share_through
from app.systems.d20.experience import strokes
from app.systems.d20.rules import D20Rules
from tests.support.d20_duel import attack, damage, duel, left, totals, turn
from tests.support.table import Table, of_type

BLOCKER = {"ac": 18, "strength": 3, "weightlifting": 2}


def strokes_of(table, key, skill):
    return strokes(table.world.get(Character, key), skill)


@pytest.mark.parametrize(("face", "total", "dealt"), [(12, 20, 15), (20, 48, 25), (1, -11, 0)])
def test_a_sword_deals_by_the_quality_of_the_hit(face, total, dealt):
    table = duel()
    events = attack(table, face)
    assert (totals(events), damage(events)) == ([total], dealt)
    assert table.character("orc")["hp"] == 1000 - dealt
    assert strokes_of(table, "ada", "blades") == (face == 1)


def test_a_one_can_hit_and_still_earns_a_stroke():
    table = duel(blades=27, foe={"ac": 11}, foe_equip=(), stance="block")
    assert of_type(attack(table, 1), "attack")[0]["success"]
    assert strokes_of(table, "ada", "blades") == 1


def test_a_twenty_can_miss():
    assert damage(attack(duel(foe={"ac": 51}), 20)) == 0
    assert damage(attack(duel(foe={"ac": 50}), 20)) == 25


def test_two_hands_add_half_to_the_whole_rounded_down():
    events = attack(duel(["greatsword"]), 9)
    assert (totals(events), damage(events)) == ([17], 25)


@pytest.mark.parametrize(("way", "dealt"), [("punch", 9), ("kick", 13), ("main", 9)])
def test_unarmed_blows_at_quality_four(way, dealt):
    assert damage(attack(duel([]), 12, way=way)) == dealt


@pytest.mark.parametrize(
    ("stance", "face", "dealt"), [("dodge", 8, 13), ("dodge", 7, 0), ("deflect", 5, 11), ("deflect", 4, 0)]
)
def test_dodging_and_deflecting_lower_armour_class(stance, face, dealt):
    events = attack(duel(foe={"ac": 18}, stance=stance), face)
    assert damage(events) == dealt
    assert not of_type(events, "push")


def test_a_fist_has_no_size_to_dodge():
    assert damage(attack(duel([], foe={"ac": 18}), 9)) == 0


def test_a_hit_on_a_blocker_needs_no_opposed_check():
    events = attack(duel(foe=BLOCKER, stance="block"), 10)
    assert damage(events) == 13
    assert not of_type(events, "push")


@pytest.mark.parametrize(("face", "dealt"), [(5, 0), (6, 6), (14, 6), (15, 13)])
def test_a_miss_may_push_through_a_block(face, dealt):
    assert damage(attack(duel(foe=BLOCKER, stance="block"), 7, face, 5)) == dealt


def test_the_lower_of_two_negative_totals_pushes_nothing_through():
    rules = Table("d20").world.get(D20Rules)
    assert share_through(rules, -15, -10) == 0
    assert share_through(rules, -9, -10) == 1


def test_ones_in_a_push_earn_both_sides_a_stroke():
    table = duel(foe=BLOCKER, stance="block")
    assert damage(attack(table, 7, 1, 1)) == 0
    assert [strokes_of(table, key, "weightlifting") for key in ("ada", "orc")] == [1, 1]


def test_a_total_that_is_not_above_zero_cannot_push():
    assert not of_type(attack(duel(blades=16, foe=BLOCKER, stance="block"), 1), "push")
    assert of_type(attack(duel(blades=17, foe=BLOCKER, stance="block"), 1), "push")


@pytest.mark.parametrize(
    ("equip", "stance", "ac"),
    [
        (["sword", "shield", "chain_mail"], "dodge", 10 + 1 + 2 + 4 - 2),
        (["sword", "shield", "chain_mail"], "block", 10 + 1 + 7 + 4 + 2),
        (["sword", "shield", "chain_mail"], "deflect", 10 + 1 + 7 + 4 + 2 - 5),
        (["sword"], "block", 10 + 1 + 3),
        ([], "block", 10 + 1 + 5),
    ],
)
def test_armour_class_follows_the_stance_and_what_is_held(equip, stance, ac):
    foe = {"dexterity": 1, "dodge": 2, "blades": 3, "unarmed": 5, "shields": 7}
    told = of_type(attack(duel(foe=foe, foe_equip=equip, stance=stance), 19), "attack")[0]
    assert told["needs"] == ac == sum(term["amount"] for term in told["defence"])


def test_the_override_replaces_armour_and_shield_too():
    table = duel(foe={"ac": 18}, foe_equip=["shield", "plate_armour"], stance="block")
    assert of_type(attack(table, 19), "attack")[0]["needs"] == 18


@pytest.mark.parametrize("way", ["both", "fists"])
@pytest.mark.parametrize(
    ("talents", "expected"),
    [
        ([], [10, 5]),
        (["two_weapon_style"], [15, 10]),
        (["ambidexterity"], [10, 10]),
        (["two_weapon_style", "ambidexterity"], [15, 15]),
    ],
)
def test_two_hands_strike_at_a_penalty_that_talents_lessen(way, talents, expected):
    table = duel(["sword", "dagger"] if way == "both" else [], talents=talents)
    assert totals(attack(table, 12, 12, way=way)) == expected


def test_a_shield_strikes_at_five_less_from_its_own_pool_in_its_own_pass():
    table = duel(["sword", "shield"])
    assert totals(attack(table, 12, way="shield")) == [15]
    assert (left(table), turn(table)) == ([2, 0], "orc")
    table.do("end_turn", actor="orc")
    assert table.refuses("attack", actor="ada", target="orc", **{"with": "shield"}) == "no_actions_left"
    assert totals(attack(table, 12)) == [20]


def test_the_second_blow_does_not_fall_on_the_dead():
    table = duel(["sword", "dagger"], foe={"ac": 0, "max_hp": 1})
    events = attack(table, 12, 12, way="both")
    assert totals(events) == [10]
    assert not of_type(events, "initiative")
    assert table.view()["fight"] is None


def test_a_weapon_with_effects_applies_them_when_it_wounds():
    table = duel(["venom_fangs"])
    attack(table, 12)
    assert [condition["name"] for condition in table.character("orc")["conditions"]] == ["Venom"]


@pytest.mark.parametrize(
    ("equip", "way", "distance", "code"),
    [
        (["sword"], "main", 1, "out_of_reach"),
        (["sword"], "both", 0, "needs_two_weapons"),
        (["sword", "shield"], "both", 0, "needs_two_weapons"),
        (["sword"], "shield", 0, "holds_no_shield"),
        (["bow"], "main", 3, "no_ammunition"),
        (["bow", "bolts"], "main", 3, "no_ammunition"),
    ],
)
def test_an_illegal_attack_is_refused_with_its_reason_and_costs_nothing(equip, way, distance, code):
    table = duel(equip, distance=distance)
    assert table.refuses("attack", actor="ada", target="orc", **{"with": way}) == code


def test_a_blow_too_weak_to_hurt_does_not_heal():
    table = duel()
    table.do("save_to_library", things=[{"kind": "stat", "key": "strength", "fields": {"lowest": -50}}])
    table.do("set_stat", character="ada", name="strength", value=-50)
    table.do("set_stat", character="orc", name="hp", value=500)
    assert table.view()["actions"]["attacks"][0]["damage"] == [0, 0]
    assert (damage(attack(table, 12)), table.character("orc")["hp"]) == (0, 500)
