import pytest

from app.engine.model.character import Character
from app.engine.model.kit import Kit
from tests.support.table import ONE_OF_EACH, Table

FULL_SKILLS = {"melee": 5, "ranged": 5, "dodge": 5, "cooking": 5}


def create(table, **fields):
    return table.do("create_hero", name="Ada", **fields)[0]["character"]["key"]


def test_a_player_makes_a_hero_and_keeps_the_unspent_skill_points():
    table = Table()
    player = table.seat("Kim")
    create(table, by=player, stats={"endurance": 8, "agility": 6, "luck": 1, "melee": 5})
    sheet = table.section("sheet", player)
    derived = [sheet["stats"][name]["value"] for name in ("max_hp", "max_ap", "initiative", "accuracy")]
    assert (derived, sheet["points"], sheet["character"]["mine"]) == ([36, 8, 11, 5], 15, True)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"stats": {"luck": 6}}, "over_budget"),
        ({"stats": {**FULL_SKILLS, "alchemy": 1}}, "over_budget"),
        ({"stats": {"melee": 6}}, "too_much_in_one"),
        ({"stats": {"luck": 0}}, "stat_out_of_range"),
        ({"stats": {**FULL_SKILLS, "alchemy": 1, "smithing": -1}}, "stat_out_of_range"),
        ({"stats": {"max_hp": 99}}, "not_chosen_at_creation"),
        ({"talents": ["flight"]}, "no_talent"),
        ({"kit": "dragon"}, "no_kit"),
    ],
)
def test_a_hero_outside_the_budgets_is_refused(fields, code):
    assert Table().refuses("create_hero", name="Ada", **fields) == code


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_every_shipped_kit_makes_a_legal_hero_with_its_gear(system):
    table = Table(system)
    kits = table.world.all(Kit)
    assert kits
    for kit in kits:
        hero = table.world.get(Character, create(table, kit=kit.key, stats=kit.stats))
        carried = {item.card for item in (*hero.hands, *hero.worn.values(), *hero.pack)}
        assert (carried, hero.abilities, hero.purse) == ({*kit.equip, *kit.pack}, kit.abilities, kit.purse)


def test_a_player_makes_another_hero_only_after_the_first_has_died():
    table = Table()
    player = table.seat("Kim")
    first = create(table, by=player)
    assert table.refuses("create_hero", by=player, name="Bo") == "has_a_hero"
    table.do("set_stat", character=first, name="hp", value=0)
    second = create(table, by=player)
    assert table.section("sheet", player)["character"]["key"] == second


def test_undoing_the_gms_move_leaves_a_new_hero_alone():
    table = Table()
    table.do("set_food", food=9)
    hero = create(table, by=table.seat("Kim"))
    table.do("undo")
    assert (table.view()["party"]["food"], table.character(hero)["alive"]) == (0, True)


def test_the_gm_awards_points_and_the_player_spends_them_on_skills():
    table = Table()
    table.add("ada", melee=9)
    player = table.seat("Kim", "ada")
    assert table.refuses("award_points", by=player, points=2) == "gm_only"
    table.do("award_points", points=2)
    table.do("apply_effect", effect={"kind": "modifier", "stat": "melee", "amount": 3})
    assert table.do("advance", by=player, character="ada", name="melee")[0]["value"] == 10
    assert table.refuses("advance", by=player, character="ada", name="melee") == "at_its_best"
    assert table.refuses("advance", by=player, character="ada", name="luck") == "not_for_points"
    table.do("advance", by=player, character="ada", name="dodge")
    assert table.refuses("advance", by=player, character="ada", name="dodge") == "too_few_points"


def test_only_real_talents_and_abilities_are_given():
    table = Table()
    assert table.refuses("add_character", name="Ada", talents=["flight"]) == "no_talent"
    assert table.refuses("add_character", name="Ada", abilities=["sword"]) == "not_an_ability"
