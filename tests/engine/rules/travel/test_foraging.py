"""T22: foraging."""

import pytest

from tests.support.stage import party_of, save
from tests.support.table import GAMES, Table


def food(table):
    return table.view()["party"]["food"]


@pytest.mark.parametrize(("face", "found"), [(6, 15), (5, 0)])
def test_any_player_sends_the_best_traveller_once_a_day(face, found):
    table = party_of(1, food=0)
    table.add("bo", traveller=6)
    table.do("forage", by=table.seat("Anna", "ada"))
    assert table.view()["pending"]["character"] == "bo"
    table.answer("roll", dice=[face])
    assert food(table) == found
    assert table.refuses("forage") == "foraged_today"
    table.do("new_day")
    table.do("forage")
    assert table.view()["pending"]["kind"] == "check"


def test_undo_takes_back_the_food_and_gives_back_the_try():
    table = party_of(1, food=0)
    before = table.state()
    table.do("forage")
    table.answer("roll", dice=[12])
    assert food(table) == 15
    table.do("undo")
    assert table.state() == before


def test_a_regions_table_takes_the_place_of_the_usual_check():
    table = party_of(1, food=0)
    table.do("set_rule", name="forage_food", value=0)
    assert table.refuses("forage") == "nothing_to_forage"
    save(table, "table", "nuts", name="Nuts", die="1", rows=[{"low": 1, "high": 1, "food": "7"}])
    table.do("set_region_table", map="world", region="u", encounter="forage", table="nuts")
    table.do("forage")
    table.answer("accept")
    assert food(table) == 7


def test_a_game_with_no_traveller_skill_needs_no_check():
    table = party_of(1, food=0, system="custom")
    table.do("forage")
    assert food(table) == 15


@pytest.mark.parametrize("game", GAMES)
def test_the_demos_lowlands_have_mussels(game):
    table = Table(game, "demo")
    table.do("forage", dice=[6])
    table.answer("accept", dice=[3, 4])
    assert food(table) == 137
