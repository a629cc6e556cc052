"""Vendors as a seat sees them. Of one that is not open, players get nothing, not even its name."""

from app.engine.characters.character import travellers
from app.engine.items.cards import Card, Item
from app.engine.items.holders import Holder, stash_of
from app.engine.items.money import fewest_coins, rates
from app.engine.items.views import item_view, my_travellers, purse_view
from app.engine.trade.market import asking_price, left_today, met_vendors, offer, open_vendors, wares
from app.engine.trade.vendors import Vendor
from app.engine.travel.party import TravelRules
from app.engine.values import Json
from app.engine.views import Look, section
from app.engine.world import State

# The marches, in cells, that a shop offers food for at one press.
PROVISIONS = (1, 5, 10)


def _vendor(state: State, vendor: Vendor) -> Json:
    stock = [
        {
            **item_view(state, Item(card=ware.card, quality=ware.quality)),
            "price": asking_price(state, ware),
            "left": left_today(state, vendor, ware),
        }
        for ware in wares(state, vendor)
    ]
    return {**vendor.model_dump(), "stock": stock, "passing": vendor.key in met_vendors(state)}


@section(in_view=True)
def vendors(look: Look) -> list[Json]:
    """Those that the party can deal with now."""
    return [_vendor(look.world, vendor) for vendor in open_vendors(look.world)]


@section()
def coin_rates(look: Look) -> Json:
    return {str(coin): rate for coin, rate in rates(look.world).items()}


@section()
def shop(look: Look) -> Json:
    """The counter as the subject comes to it: `vendor`, or `vendor.hero`, or `vendor.` for the stash."""
    world, mine = look.world, {hero.key: hero for hero in my_travellers(look)}
    vendor_key, chosen, hero_key = look.subject.partition(".")
    here = {vendor.key: vendor for vendor in open_vendors(world)}
    vendor = here.get(vendor_key) or next(iter(here.values()), None)
    if vendor is None:
        return {}
    hero = mine.get(hero_key) if chosen else next(iter(mine.values()), None)
    customer: Holder = hero or stash_of(world)
    offers = [(item, offer(vendor, world.get(Card, item.card))) for item in customer.pack]
    ration = len([it for it in travellers(world) if it.key in look["characters"]])
    ration *= world.get(TravelRules).food_per_cell
    return {
        "vendor": _vendor(world, vendor),
        "actor": hero.key if hero else None,
        "customers": [
            {**look["characters"][key], "purse": purse_view(world, mine[key].purse)} for key in mine
        ],
        "purse": purse_view(world, customer.purse),
        "can_merge": fewest_coins(world, purse_view(world, customer.purse)["worth"]) != customer.purse,
        "offers": [{**item_view(world, item), "offer": copper} for item, copper in offers if copper],
        "provisions": [{"cells": cells, "food": cells * ration} for cells in PROVISIONS if ration],
    }


@section(gm_only=True)
def all_vendors(look: Look) -> list[Json]:
    return [vendor.model_dump(include={"key", "name"}) for vendor in look.world.all(Vendor)]
