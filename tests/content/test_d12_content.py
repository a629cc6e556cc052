"""There is enough in the d12 game for a campaign, and all of it can be come by."""

from collections import Counter
from typing import get_args

import pytest

from app.engine.model.card import Card, Slot
from app.engine.model.encounter_table import Row, Table
from app.engine.model.monster import Monster
from app.engine.model.vendor import Vendor
from app.play.founding import found_world
from app.systems import SYSTEMS
from app.systems.d12.crafts.recipes import Recipe
from app.systems.d12.rules import D12Rules


@pytest.fixture
def world():
    return found_world(SYSTEMS["d12"], "blank")


def for_sale(world, *types):
    return [card for card in world.all(Card) if card.type in types and card.price]


def test_there_is_enough_of_everything(world):
    cards = Counter(card.type for card in world.all(Card))
    assert len(for_sale(world, "weapon", "shield")) >= 15
    assert cards["ability"] >= 10
    assert cards["component"] >= 10
    assert len(world.all(Recipe)) >= 12
    assert len([monster for monster in world.all(Monster) if monster.loot]) >= 20
    assert {card.slot for card in for_sale(world, "armour")} == set(get_args(Slot))


def test_no_two_weapons_have_the_same_critical(world):
    weapons = for_sale(world, "weapon")
    criticals = {
        tuple((it.kind, it.stat, it.amount, it.on) for it in card.critical_effects) or card.critical
        for card in weapons
    }
    assert len(criticals) == len(weapons) >= 15


def test_every_recipe_is_a_different_legal_mix_of_components(world):
    rules, recipes = world.get(D12Rules), world.all(Recipe)
    assert len({tuple(sorted(recipe.components)) for recipe in recipes}) == len(recipes)
    for recipe in recipes:
        assert len(recipe.components) <= len(rules.alchemy_skills) + 1
        assert max(Counter(recipe.components).values()) <= rules.identical_components
        assert {world.get(Card, key).type for key in recipe.components} == {"component"}
        assert world.get(Card, recipe.potion).effects


def test_everything_with_a_price_is_sold_dropped_or_brewed(world):
    found = {ware.card for vendor in world.all(Vendor) for ware in vendor.stock}
    found |= {find.card for monster in world.all(Monster) for find in monster.loot}
    found |= {recipe.potion for recipe in world.all(Recipe)}
    assert {card.key for card in world.all(Card) if card.price} - found == set()


def test_nothing_in_endless_supply_sells_for_more_than_it_costs(world):
    vendors = world.all(Vendor)
    for ware in (ware for vendor in vendors for ware in vendor.stock if ware.count is None):
        card = world.get(Card, ware.card)
        share = max(vendor.pays_percent for vendor in vendors if card.type in (vendor.buys or [card.type]))
        assert card.price * share // 100 <= (card.price if ware.price is None else ware.price), card.key


def test_the_tables_use_everything_that_a_row_can_do():
    # Only a world has battle maps for a row to name.
    world = found_world(SYSTEMS["d12"], "demo")
    used = {name for table in world.all(Table) for row in table.rows for name in row.model_fields_set}
    assert used == set(Row.model_fields)
