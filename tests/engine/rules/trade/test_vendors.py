import pytest

from tests.support.shopping import Shoppers
from tests.support.table import ONE_OF_EACH


@pytest.fixture(params=ONE_OF_EACH)
def town(request):
    town = Shoppers(request.param)
    stock = [{"card": "tonic", "count": 2}, {"card": "sword", "quality": 1, "price": 150}]
    town.write("vendor", "marta", name="Marta", stock=stock, food_price=2, buys=["gem", "material"])
    town.write("place", "ford", name="Ford", map="world", cell=[0, 0], vendor="marta")
    town.fund("ada", silver=2)
    return town


def test_buying_food_fills_the_common_stock_and_makes_change(town):
    bought = town.do("buy_food", by=town.seat("Ann", "ada"), actor="ada", vendor="marta", food=15)[0]
    assert (town.food(), town.purse("ada")) == (15, (0, 1, 70))
    assert (bought["handed"]["silver"], bought["change"]["copper"]) == (1, 70)


def test_a_ware_has_its_own_price_and_quality(town):
    town.do("buy", actor="ada", vendor="marta", card="sword")
    assert (town.pack("ada"), town.purse("ada")) == ({"sword+": 1}, (0, 0, 50))
    assert town.refuses("buy", actor="ada", vendor="marta", card="sword") == "too_little_money"
    assert town.refuses("buy", actor="ada", vendor="marta", card="ore") == "not_for_sale"


def test_a_limited_ware_is_back_the_next_day(town):
    town.do("buy", actor="ada", vendor="marta", card="tonic", count=2)
    assert town.refuses("buy", actor="ada", vendor="marta", card="tonic") == "sold_out"
    town.do("new_day")
    assert town.view()["vendors"][0]["stock"][0]["left"] == 2


def test_a_vendor_pays_its_share_for_the_kinds_it_buys(town):
    town.deal(None, pebble=2, tonic=1, ore=1)
    town.do("sell", vendor="marta", card="pebble", count=2)
    assert town.purse(None) == (0, 2, 50)
    assert town.refuses("sell", vendor="marta", card="tonic") == "not_wanted"
    assert town.refuses("sell", vendor="marta", card="ore") == "not_wanted"


def test_coins_are_merged_and_broken_when_asked(town):
    town.do("change_coins", actor="ada", vendor="marta", split="silver")
    assert town.purse("ada") == (0, 1, 100)
    assert town.refuses("change_coins", actor="ada", vendor="marta", split="gold") == "too_few_coins"
    town.do("change_coins", actor="ada", vendor="marta")
    assert town.purse("ada") == (0, 2, 0)
    assert town.refuses("change_coins", actor="ada", vendor="marta") == "already_fewest"


def test_a_vendor_elsewhere_is_as_unknown_to_players_as_one_that_does_not_exist(town):
    ann = town.seat("Ann", "ada")
    town.do("place_party", cell=[9, 9])
    assert "Marta" not in str([town.view(ann), town.section("shop", ann, "marta"), town.log(ann)])
    for key in ("marta", "nobody"):
        assert town.refuses("buy_food", by=ann, actor="ada", vendor=key, food=1) == "vendor_not_here"


def test_a_vendor_on_the_road_stays_until_the_party_moves_on(town):
    town.do("place_party", cell=[9, 9])
    town.do("open_vendor", vendor="marta")
    town.do("buy_food", actor="ada", vendor="marta", food=10)
    town.do("travel", path=[[9, 10]])
    assert town.view()["vendors"] == []
    town.do("undo")
    town.do("close_vendor", vendor="marta")
    assert town.view()["vendors"] == []


def test_a_player_spends_no_purse_but_their_own_and_the_stash(town):
    ben = town.seat("Ben", "bo")
    assert town.refuses("buy_food", by=ben, actor="ada", vendor="marta", food=1) == "not_your_character"
    town.fund(None, copper=2)
    town.do("buy_food", by=ben, vendor="marta", food=1)
    assert (town.food(), town.purse(None)) == (1, (0, 0, 0))
