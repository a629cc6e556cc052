import pytest

from app.engine.model.character import Character
from app.engine.views.sheet import stat_rows
from app.systems.d20.checks import quality
from app.systems.d20.experience import strokes
from app.systems.d20.rules import D20Rules
from tests.support.table import Table, of_type


@pytest.fixture
def table():
    table = Table("d20")
    table.add("ada", blades=4, traveller=4)
    return table


def ada(table):
    return table.world.get(Character, "ada")


@pytest.mark.parametrize(("face", "success"), [(11, True), (10, False)])
def test_an_ordinary_check_must_meet_fifteen(table, face, success):
    told = of_type(table.do("roll_check", character="ada", skill="traveller", dice=[face]), "check")[0]
    assert (told["total"], told["needs"], told["success"]) == (face + 4, 15, success)


def test_the_starting_table_of_quality_is_a_fifth_of_any_total(table):
    rules = table.world.get(D20Rules)
    assert all(quality(rules, total) == max(0, total // 5) for total in range(-30, 130))


def test_the_gm_may_rewrite_the_table_of_quality_but_not_jumble_it(table):
    table.do("set_rule", name="quality_table", value=[10, 12, 30])
    rules = table.world.get(D20Rules)
    assert [quality(rules, total) for total in (9, 10, 12, 29, 30, 35)] == [0, 1, 2, 2, 3, 4]
    assert table.refuses("set_rule", name="quality_table", value=[10, 5]) == "bad_rule_value"


def test_a_rank_is_paid_with_strokes_first(table):
    for _ in range(2):
        table.do("roll_check", character="ada", skill="blades", dice=[1])
    table.do("award_points", points=4)
    offered = stat_rows(table.world, ada(table))["blades"]["purchase"]
    (told,) = table.do("advance", character="ada", name="blades")
    assert (ada(table).stats["blades"], strokes(ada(table), "blades"), ada(table).points) == (5, 0, 1)
    assert [(price["cost"], price["from_counter"]) for price in (offered, told)] == [(3, 2)] * 2


def test_strokes_pay_only_for_their_own_skill(table):
    table.do("roll_check", character="ada", skill="axes", dice=[1])
    assert table.refuses("advance", character="ada", name="archery") == "too_few_points"
    table.do("advance", character="ada", name="axes")
    assert ada(table).stats["axes"] == 1


def test_a_talent_costs_ten(table):
    table.do("award_points", points=9)
    assert table.refuses("advance", character="ada", name="ambidexterity") == "too_few_points"
    table.do("award_points", points=1)
    table.do("advance", character="ada", name="ambidexterity")
    assert (ada(table).talents, ada(table).points) == (("ambidexterity",), 0)


@pytest.mark.parametrize(
    ("build", "code"),
    [
        ({"stats": {"strength": 5, "dexterity": 5}}, "over_budget"),
        ({"stats": {"strength": 6}}, "too_much_in_one"),
        ({"stats": {"blades": 6}}, "too_much_in_one"),
        ({"stats": {"blades": 5, "axes": 5, "dodge": 5, "shields": 5, "cooking": 1}}, "over_budget"),
        ({"talents": ["ambidexterity", "two_weapon_style"]}, "over_budget"),
    ],
)
def test_a_new_hero_keeps_within_the_budgets(table, build, code):
    assert table.refuses("create_hero", name="Bob", **build) == code


def test_a_hero_has_fifty_health_and_dodges_by_default(table):
    assert [table.character("ada")[name] for name in ("hp", "max_hp", "stance")] == [50, 50, "dodge"]
