import pytest

from tests.support.shopping import Shoppers


@pytest.fixture
def town():
    town = Shoppers()
    town.do("set_stat", character="ada", name="hp", value=10)
    town.do("set_stat", character="bo", name="hp", value=28)
    return town


def state(town):
    return town.character("ada")["hp"], town.character("bo")["hp"], town.food(), town.view()["party"]["day"]


def test_a_rest_costs_a_ration_each_heals_fifteen_percent_rounded_up_and_starts_a_day(town):
    town.do("set_food", food=12)
    town.do("rest")
    assert state(town) == (15, 30, 2, 2)


def test_the_unfed_go_hungry_in_camp(town):
    town.do("set_food", food=12)
    town.do("rest", unfed=["bo"])
    assert state(town) == (15, 23, 7, 2)


def test_with_too_little_food_the_party_chooses_who_eats_and_one_undo_takes_it_all_back(town):
    ann = town.seat("Ann", "ada")
    town.do("set_food", food=7)
    town.do("rest")
    assert (town.view(ann)["pending"]["kind"], state(town)) == ("rations", (10, 28, 7, 1))
    town.answer("feed", by=ann, fed=["bo"])
    assert state(town) == (5, 30, 2, 2)
    assert town.view()["party"]["cells_since_roll"] == 0
    town.do("undo")
    assert (town.view()["pending"], state(town)) == (None, (10, 28, 7, 1))


def test_a_new_day_by_hand_feeds_and_heals_nobody(town):
    town.do("new_day")
    assert state(town) == (10, 28, 0, 2)


def test_nobody_rests_in_a_fight(town):
    town.fight()
    assert town.refuses("rest") == town.refuses("new_day") == "not_during_a_fight"
