"""A changed rule leaves no number at odds with another, and a slip that is put right costs nothing."""

import pytest

from app.engine.kernel.seats import GM
from app.engine.model.campaign import rule_sets
from app.engine.model.character import Character
from tests.support.own_rules import afflict
from tests.support.table import Table, of_type


def numbers(table):
    return {name: value for rules in rule_sets(table.world) for name, value in rules if type(value) is int}


@pytest.mark.parametrize("system", ["d12", "d20"])
def test_any_number_that_is_set_and_set_back_leaves_everyone_as_they_were(system):
    table = Table(system, "demo")
    first = table.world.all(Character)[0]
    table.do("set_stat", character=first.key, name="hp", value=first.hp - 3)
    before, felt = table.world.all(Character), set()
    for name, usual in numbers(table).items():
        for value in (1, usual * 10):
            table.attempt("gm", {"type": "set_rule", "name": name, "value": value})
            felt |= {name} if table.world.all(Character) != before else set()
            table.do("set_rule", name=name, value=usual)
            assert table.world.all(Character) == before, (name, value)
    assert felt


def test_wounds_taken_under_the_slip_stay():
    table = Table()
    table.add("ada")
    table.do("set_rule", name="hp_base", value=2)
    afflict(table, "ada", kind="damage", amount="4")
    table.do("set_rule", name="food_per_cell", value=4)
    table.do("set_stat", character="ada", name="melee", value=2)
    assert (table.character("ada")["hp"], table.character("ada")["max_hp"]) == (8, 12)
    table.do("set_rule", name="hp_base", value=20)
    assert (table.character("ada")["hp"], table.character("ada")["max_hp"]) == (26, 30)


@pytest.mark.parametrize("face", [1, 12])
@pytest.mark.parametrize("limit", [1, 6, 9])
def test_a_check_leaves_madness_below_any_limit(limit, face):
    table = Table()
    table.add("ada")
    table.do("set_rule", name="madness_limit", value=limit)
    events = afflict(table, "ada", dice=[face], kind="madness", amount="20")
    (after,) = of_type(events, "madness_held" if face == 12 else "madness_broke")
    assert after["value"] == table.section("sheet", GM, "ada")["own"]["madness"] < limit


@pytest.mark.parametrize("system", ["d12", "d20"])
def test_creation_offers_no_rank_above_the_games_limit(system):
    table = Table(system)
    for name in ("skill_max", "attribute_max"):
        table.do("set_rule", name=name, value=2)
    budgets = table.world.system.sheets.budgets(table.world)
    assert max(budget.most_in_one for budget in budgets) == 2
