"""Stats that the GM adds, changes and retires."""

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.model.kit import Kit
from app.engine.rules.library.stat_faults import LONGEST_CHAIN
from app.systems import SYSTEMS
from tests.support.own_rules import ability, afflict, hp, refusal_of, stat_of, total
from tests.support.stage import save
from tests.support.table import Table, of_type


@pytest.fixture
def table():
    table = Table()
    table.add("ada", intelligence=7, perception=4)
    return table


def retire(table, key, kind="stat"):
    return table.attempt("gm", {"type": "delete_from_library", "things": [{"kind": kind, "key": key}]})


@pytest.mark.parametrize("system", ["d12", "d20"])
def test_a_new_skill_is_in_creation_the_sheet_advancement_checks_cards_and_tables(system):
    table = Table(system)
    assert save(table, "stat", name="Stealth", group="skill")["key"] == "stealth"
    table.do("create_hero", name="Ada", stats={"stealth": 3})
    (hero,) = table.view()["characters"]
    table.do("award_points", points=4)
    table.do("advance", character=hero, name="stealth")
    save(table, "card", "cloak", type="armour", name="Cloak", slot="torso", bonuses={"stealth": 2})
    table.do("deal_item", to=hero, card="cloak")
    table.do("equip", actor=hero, card="cloak")
    row = table.section("sheet", GM, hero)["stats"]["stealth"]
    assert (row["rank"], row["value"], stat_of(table, hero, "stealth")) == (4, 6, 6)
    (check,) = table.do("roll_check", character=hero, skill="stealth", dice=[9])
    assert (check["success"], abs(check["terms"][0]["amount"])) == (True, 6)
    save(
        table,
        "table",
        "gate",
        name="Gate",
        die="1",
        rows=[{"low": 1, "high": 1, "check": {"skill": "stealth"}}],
    )
    table.do("start_encounter", table="gate")
    table.answer("accept")
    assert table.view()["pending"]["skill"] == "stealth"


def test_a_new_attribute_leaves_every_kit_affordable():
    table = Table()
    save(table, "stat", name="Charm", group="attribute")
    for kit in table.world.all(Kit):
        table.do("create_hero", name=kit.key, kit=kit.key, stats=kit.stats)
    assert {it["stats"]["charm"] for it in table.view()["characters"].values()} == {5}
    assert table.refuses("create_hero", name="Greedy", stats={"charm": 6}) == "over_budget"


def test_a_built_in_formula_is_rewritten_by_names_and_stored_with_keys(table):
    assert stat_of(table, "ada", "will") == 3
    save(table, "stat", "will", formula="@ИНТЕЛЛЕКТ * 3 / @правило.will_divisor + @Unbreakable_Dodge")
    assert (
        table.world.lookup("stat", "will").formula
        == "@intelligence * 3 / @rule.will_divisor + @unbreakable_dodge"
    )
    assert stat_of(table, "ada", "will") == 7
    table.do("set_rule", name="will_divisor", value=1)
    assert stat_of(table, "ada", "will") == 21


def test_a_renamed_stat_keeps_its_formulas_and_answers_to_its_new_name(table):
    save(table, "stat", "intelligence", name="Sharp wits")
    assert (stat_of(table, "ada", "will"), total(table, "@sharp_wits", character="ada")) == (3, 7)
    assert table.refuses("roll", expression="@интеллект", character="ada") == "no_word"


def test_a_stat_is_rounded_down_and_kept_within_its_limits_before_it_is_used(table):
    save(table, "stat", name="Half", group="derived", formula="@intelligence / 2")
    save(table, "stat", name="Edge", group="derived", formula="(@perception - 7) / 2")
    save(table, "stat", name="Capped", group="derived", formula="@half * 4", highest=10)
    assert [total(table, it, character="ada") for it in ("@half * 2", "@edge", "@capped")] == [6, -2, 10]


def test_a_slip_in_the_formula_of_health_costs_none_once_it_is_put_right(table):
    save(table, "stat", "max_hp", formula="2")
    assert hp(table, "ada") == 2
    table.do("revert", seq=table.world.seq)
    assert hp(table, "ada") == 30


def test_armour_class_follows_its_formula_term_by_term():
    table = Table("d20")
    save(table, "stat", name="Grace", group="attribute")
    save(table, "stat", "ac", formula="8 + @grace + @defence_skill + @dexterity / 2")
    for key, side in (("ada", "party"), ("orc", "foes")):
        table.add(key, side=side, grace=4, dodge=2, dexterity=3)
    table.do("start_fight", foes=["orc"], distance=0, dice=[19, 2])
    own = table.character("ada")["guards"][0]
    assert [(it["name"], it["amount"]) for it in own["terms"]] == [
        ("base", 8),
        ("grace", 4),
        ("dodge", 2),
        ("bonus", 1),
    ]
    table.do("attack", actor="ada", target="orc", dice=[2])
    (blow,) = of_type(table.log(SPECTATOR), "attack")
    assert (blow["needs"], "grace" in str(blow)) == (15, False)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"name": "ВОЛЯ"}, "name_clashes"),
        ({"name": "unbreakable-dodge"}, "name_clashes"),
        ({"name": "max hp"}, "name_clashes"),
        ({"name": "HP"}, "name_is_reserved"),
        ({"name": "Цель"}, "name_is_reserved"),
        ({"name": "Madness"}, "name_is_reserved"),
        ({"name": "???"}, "name_needs_letters"),
        ({"name": "X", "lowest": 5, "highest": 2}, "lowest_above_highest"),
        ({"name": "X", "default": 50}, "stat_out_of_range"),
        ({"name": "X", "formula": "1"}, "stat_takes_no_formula"),
        ({"name": "X", "group": "derived", "formula": "1d6"}, "stat_holds_no_dice"),
        ({"name": "X", "group": "derived", "formula": "@target.will"}, "word_not_here"),
        ({"name": "X", "group": "derived", "formula": "@inteligence"}, "no_word_but"),
        ({"name": "X", "group": "derived", "formula": "@rule.shield_ap"}, "no_word"),
        ({"name": "X", "group": "pool", "formula": "@max_x + 1"}, "stat_circle"),
    ],
)
def test_a_stat_that_could_not_work_is_refused(table, fields, code):
    assert refusal_of(table, "stat", **fields)[0] == code


def test_a_circle_is_named(table):
    save(table, "stat", name="Nerve", group="derived", formula="@will + 1")
    code, values = refusal_of(table, "stat", "will", formula="@accuracy + @nerve")
    assert (code, dict(values["circle"])) == (
        "stat_circle",
        {"en": "Will → Nerve → Will", "ru": "Воля → Nerve → Воля"},
    )
    assert refusal_of(table, "stat", "max_hp", formula="@hp + 1")[0] == "stat_circle"


def test_no_edit_can_make_another_stat_too_deep_to_work_out(table):
    save(table, "stat", "s0", name="S0", group="derived", formula="1")
    for n in range(1, LONGEST_CHAIN):
        save(table, "stat", f"s{n}", name=f"S{n}", group="derived", formula=f"@s{n - 1} + @s{n - 1}")
    assert stat_of(table, "ada", f"s{LONGEST_CHAIN - 1}") == 2 ** (LONGEST_CHAIN - 1)
    assert refusal_of(table, "stat", "s0", formula="@luck")[0] == "stat_chain_too_long"


def test_a_retired_stat_leaves_the_sheet_and_comes_back_with_its_values(table):
    save(table, "stat", name="Stealth")
    table.do("set_stat", character="ada", name="stealth", value=4)
    save(table, "monster", "cat", name="Cat", stats={"stealth": 9})
    retire(table, "stealth")
    assert "stealth" not in table.character("ada")["stats"]
    assert table.refuses("roll_check", character="ada", skill="stealth") == "not_rollable"
    assert refusal_of(table, "stat", name="Stealth")[0] == "name_is_retired"
    table.do("start_fight", monsters={"cat": 1})
    save(table, "stat", "stealth", retired=False)
    assert stat_of(table, "ada", "stealth") == 4


@pytest.mark.parametrize("system", SYSTEMS)
def test_what_the_systems_code_relies_on_cannot_be_retired(system):
    table = Table(system)
    assert {retire(table, key)[0] for key in table.world.system.hints.relies_on} == {"stat_stays"}


def test_what_a_formula_or_a_card_relies_on_cannot_be_retired_until_that_is_changed(table):
    save(table, "stat", "grit", name="Grit", group="attribute")
    save(table, "stat", "max_hp", formula="20 + @grit")
    assert retire(table, "grit")[1]["name"]["en"] == "Maximum health"
    save(table, "stat", name="Mana", group="pool", default=5)
    ability(table, pool="mana")
    assert (
        retire(table, "mana")[0] == refusal_of(table, "stat", "mana", group="skill")[0] == "stat_is_relied_on"
    )
    save(table, "card", "spell", pool=None)
    assert retire(table, "mana")[0]["type"] == "library_deleted"


def test_the_making_of_a_stat_is_not_taken_back_from_under_a_formula(table):
    save(table, "stat", name="Stealth")
    made = table.world.seq
    save(table, "card", "sword", damage="1d6 + @stealth")
    assert table.refuses("revert", seq=made) == "needed_by"


def test_stats_stand_in_the_order_that_the_gm_gives(table):
    save(table, "stat", name="Stealth")
    save(table, "stat", "melee", place=99)
    skills = [key for key, row in table.section("sheet")["stats"].items() if row["group"] == "skill"]
    assert (skills[0], skills[-2:]) == ("ranged", ["stealth", "melee"])


def test_a_pool_is_spent_restored_set_and_refilled(table):
    save(table, "stat", name="Mana", group="pool", formula="@intelligence * 2")
    ann = table.seat("Ann", "ada")
    table.do("spend_pool", by=ann, character="ada", pool="mana", amount=5)
    assert [total(table, it, by=ann) for it in ("@mana", "@max_mana", "@макс_mana")] == [9, 14, 14]
    assert table.refuses("spend_pool", character="ada", pool="mana", amount=10) == "pool_too_low"
    afflict(table, "ada", kind="restore", pool="mana", amount=99)
    assert stat_of(table, "ada", "mana") == 14
    table.do("set_stat", character="ada", name="max_mana", value=20)
    table.do("set_stat", character="ada", name="mana", value=1)
    assert table.refuses("set_stat", character="ada", name="mana", value=21) == "stat_out_of_range"
    table.do("new_day")
    assert stat_of(table, "ada", "mana") == 20


@pytest.mark.parametrize(
    ("fields", "start", "most"),
    [({"default": 4}, 4, 4), ({"highest": 6}, 6, 6), ({"default": 0, "highest": 6}, 0, 6)],
)
def test_a_pool_without_a_formula_starts_at_its_default_and_holds_its_highest(table, fields, start, most):
    save(table, "stat", name="Rage", group="pool", **fields)
    assert [total(table, it, character="ada") for it in ("@rage", "@max_rage")] == [start, most]


def test_a_pool_refills_when_its_stat_says(table):
    for when in ("fight", "day", "never"):
        save(table, "stat", f"per_{when}", name=f"Per {when}", group="pool", default=3, refills=when)
        table.do("spend_pool", character="ada", pool=f"per_{when}")
    table.do("start_fight", monsters={"rat": 1})
    table.do("end_fight", outcome="talk")
    assert total(table, "@per_fight * 100 + @per_day * 10 + @per_never", character="ada") == 322
    table.do("new_day")
    assert total(table, "@per_day * 10 + @per_never", character="ada") == 32


def test_a_players_formula_reads_only_numbers_that_they_may_see(table):
    table.add("bo", luck=9)
    table.add("orc", side="foes", luck=8)
    table.add("ghost", side="foes", hidden=True)
    ann = table.seat("Ann", "ada")
    table.do("start_fight", foes=["orc"])
    assert (total(table, "@luck", by=ann), total(table, "@luck", by=ann, character="bo")) == (5, 9)
    assert table.refuses("roll", by=ann, expression="@luck", character="orc") == "not_your_character"
    assert table.refuses("roll", by=ann, expression="@luck", character="ghost") == "no_character"
    assert ["stats" in table.view(seat)["characters"]["orc"] for seat in (GM, ann, SPECTATOR)] == [
        True,
        False,
        False,
    ]
    table.do("roll", expression="1d6 + @luck", character="orc", dice=[2])
    told = table.log(ann)[-1]
    assert (told["total"], told["expression"], told["rolls"], told["reading"]) == (10, "", [], [])


def test_dividing_by_a_stat_that_is_0_gives_0_and_tells_only_the_gm(table):
    assert total(table, "12 / @melee", character="ada") == 0
    events = table.do(
        "save_to_library", things=[{"kind": "stat", "key": "will", "fields": {"formula": "9 / @melee"}}]
    )
    assert (events[0]["type"], stat_of(table, "ada", "will")) == ("divided_by_zero", 0)
    assert [len(of_type(table.log(seat), "divided_by_zero")) for seat in (GM, SPECTATOR)] == [2, 0]
    assert table.section("sheet")["stats"]["will"]["undefined"]


def test_a_talent_is_written_bought_taught_and_retired(table):
    save(table, "talent", "tough", name="Tough", cost=2, bonuses={"max_hp": 5})
    table.do("award_points", points=3)
    table.do("advance", character="ada", name="tough")
    assert (stat_of(table, "ada", "max_hp"), table.section("sheet")["points"]) == (35, 1)
    retire(table, "tough", "talent")
    table.add("bo")
    assert (
        stat_of(table, "ada", "max_hp"),
        table.refuses("teach_talent", character="bo", talent="tough"),
    ) == (35, "no_talent")
    table.do("teach_talent", character="ada", talent="tough", known=False)
    assert stat_of(table, "ada", "max_hp") == 30


def test_with_no_budget_for_talents_a_hero_gets_only_the_kits(table):
    save(table, "talent", "tough", name="Tough")
    save(table, "kit", "brute", name="Brute", talents=["tough"], equip=["sword"])
    assert table.refuses("create_hero", name="Cy", talents=["tough"]) == "talents_come_with_kits"
    hero = table.do("create_hero", name="Cy", kit="brute")[0]["character"]["key"]
    assert table.world.lookup("character", hero).talents == ("tough",)


def test_a_row_reads_the_best_of_the_party_and_counts_its_heroes(table):
    table.add("bo", traveller=6)
    row = {
        "low": 1,
        "high": 1,
        "food": "@traveller * 10",
        "foes": [{"monster": "rat", "count": "@heroes + 1"}],
    }
    save(table, "table", "barn", name="Barn", die="1", rows=[row])
    table.do("start_encounter", table="barn")
    table.answer("accept")
    assert (table.view()["party"]["food"], len(table.view()["fight"]["order"])) == (60, 5)
