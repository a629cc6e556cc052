import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.kernel.refusal import Refusal
from app.engine.model.coins import Coins
from app.engine.rules.items.money import payment, worth
from tests.support.shopping import Shoppers


@pytest.fixture(scope="module")
def world():
    return Shoppers().world


def coins(gold, silver, copper):
    return Coins(gold=gold, silver=silver, copper=copper)


def test_a_purse_has_a_worth_and_a_weight_and_is_not_merged():
    town = Shoppers()
    town.fund("ada", gold=2, silver=35, copper=60)
    town.fund("ada", copper=60)
    purse = town.view()["belongings"]["ada"]["purse"]
    assert purse == {"gold": 2, "silver": 35, "copper": 120, "worth": 23_620, "grams": 3_975}


def test_the_rates_and_weights_are_the_campaigns():
    town = Shoppers()
    town.fund("ada", gold=1, silver=1)
    for name, value in {"copper_per_silver": 10, "silver_per_gold": 20, "gold_grams": 7}.items():
        town.do("set_rule", name=name, value=value)
    purse = town.view()["belongings"]["ada"]["purse"]
    assert (purse["worth"], purse["grams"]) == (210, 32)


@pytest.mark.parametrize(
    ("purse", "price", "left"),
    [
        ((2, 35, 120), 3000, (2, 5, 120)),
        ((0, 0, 250), 200, (0, 0, 50)),
        ((0, 2, 5), 30, (0, 1, 75)),
        ((1, 1, 50), 160, (0, 99, 90)),
        ((1, 0, 120), 130, (0, 98, 190)),
        ((1, 0, 0), 0, (1, 0, 0)),
    ],
)
def test_paying_is_exact_if_it_can_be_and_otherwise_breaks_one_coin(world, purse, price, left):
    assert payment(world, coins(*purse), price).out_of(coins(*purse)) == coins(*left)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.builds(coins, st.integers(0, 2), st.integers(0, 150), st.integers(0, 300)), st.integers(0, 30_000))
def test_paying_costs_the_price_and_never_merges_coins(world, purse, price):
    if price > worth(world, purse):
        with pytest.raises(Refusal, match="too_little_money"):
            payment(world, purse, price)
        return
    left = payment(world, purse, price).out_of(purse)
    assert worth(world, left) == worth(world, purse) - price
    assert left.gold <= purse.gold
    assert left.silver <= purse.silver or left.gold < purse.gold


def test_coins_are_given_as_they_are():
    town = Shoppers()
    town.fund("ada", silver=1, copper=150)
    town.do("give_coins", actor="ada", to="bo", coins={"copper": 120})
    assert (town.purse("ada"), town.purse("bo")) == ((0, 1, 30), (0, 0, 120))
    assert town.refuses("give_coins", actor="ada", to="bo", coins={"copper": 31}) == "too_few_coins"
    assert town.refuses("give_coins", actor="ada", to="ada", coins={"copper": 1}) == "same_holder"
    assert town.refuses("give_coins", actor="ada", to="bo", coins={}) == "no_coins_named"


def test_the_stash_is_shared_among_the_players_and_keeps_the_odd_coins():
    town = Shoppers()
    town.add("mule", companion=True)
    town.fund(None, gold=1, silver=5, copper=8)
    town.do("share_coins")
    assert [town.purse(key) for key in ("ada", "bo", "mule", None)] == [
        (0, 2, 4), (0, 2, 4), (0, 0, 0), (1, 1, 0),
    ]  # fmt: skip
    assert town.refuses("share_coins") == "too_few_to_share"


def test_a_fine_from_the_gm_is_paid_with_change():
    town = Shoppers()
    town.fund("ada", silver=1)
    town.do("deal_coins", to="ada", coins={"copper": 3}, take=True)
    assert town.purse("ada") == (0, 0, 97)


def test_no_count_grows_past_what_can_be_saved():
    town = Shoppers()
    town.fund("ada", gold=1_000_000_000)
    town.deal("ada", ore=1_000_000_000)
    assert town.refuses("deal_coins", to="ada", coins={"gold": 1}) == "too_much"
    assert town.refuses("deal_item", to="ada", card="ore") == "too_much"
