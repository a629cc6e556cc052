"""Vendors as a seat sees them. Of one that is not open, players get nothing, not even its name."""

from typing_extensions import TypedDict

from app.engine.kernel.text import Text
from app.engine.kernel.world import State
from app.engine.model.card import Card, CardType, Item
from app.engine.model.character import travellers
from app.engine.model.coins import Coin
from app.engine.model.party import TravelRules
from app.engine.model.stash import stash_of
from app.engine.model.vendor import Vendor, met_vendors
from app.engine.rules.items.holders import Holder
from app.engine.rules.items.money import fewest_coins, rates
from app.engine.rules.trade.market import (
    asking_price,
    haggled,
    left_today,
    offer,
    open_vendors,
    paying_percent,
    price_percent,
    wares,
)
from app.engine.views.characters import CharacterView, characters
from app.engine.views.items import ItemView, PurseView, item_view, my_travellers, purse_view
from app.engine.views.labels import Label, Pictured, label, pictured
from app.engine.views.seat_view import SeatView, gm_section, section

# The marches, in cells, that a shop offers food for at one press.
PROVISIONS = (1, 5, 10)


class WareView(ItemView):
    left: int | None


class VendorView(Pictured):
    text: Text
    stock: list[WareView]
    food_price: int | None
    # Of its usual prices, after haggling. Those of the stock have it counted, and that of food has not.
    price_percent: int
    pays_percent: int
    buys: tuple[CardType, ...]
    passing: bool


class Customer(CharacterView):
    purse: PurseView


class Bid(ItemView):
    offer: int


class Provision(TypedDict):
    cells: int
    food: int
    price: int


class Shop(TypedDict):
    vendor: VendorView
    actor: str | None
    customers: list[Customer]
    purse: PurseView
    can_merge: bool
    offers: list[Bid]
    provisions: list[Provision]
    # Some terrain takes more or less than the ration that the provisions count.
    rations_vary: bool


def _vendor(state: State, vendor: Vendor) -> VendorView:
    stock: list[WareView] = [
        {
            **item_view(state, Item(card=ware.card, quality=ware.quality)),
            "price": asking_price(state, vendor, ware),
            "left": left_today(state, vendor, ware),
        }
        for ware in wares(state, vendor)
    ]
    return {
        **pictured(vendor),
        "text": vendor.text,
        "food_price": vendor.food_price,
        "price_percent": price_percent(state, vendor),
        "pays_percent": paying_percent(state, vendor),
        "buys": vendor.buys,
        "stock": stock,
        "passing": vendor.key in met_vendors(state),
    }


@section
def vendors(view: SeatView) -> list[VendorView]:
    """The vendors that the party can deal with now."""
    return [_vendor(view.world, vendor) for vendor in open_vendors(view.world)]


@section
def coin_rates(view: SeatView) -> dict[Coin, int]:
    return rates(view.world)


@section
def shop(view: SeatView) -> Shop | None:
    """The counter as the subject comes to it: `vendor`, or `vendor.hero`, or `vendor.` for the stash."""
    world, mine = view.world, {hero.key: hero for hero in my_travellers(view)}
    vendor_key, chosen, hero_key = view.subject.partition(".")
    here = {vendor.key: vendor for vendor in open_vendors(world)}
    vendor = here.get(vendor_key) or next(iter(here.values()), None)
    if vendor is None:
        return None
    hero = mine.get(hero_key) if chosen else next(iter(mine.values()), None)
    customer: Holder = hero or stash_of(world)
    offers = [(item, offer(world, vendor, world.get(Card, item.card))) for item in customer.pack]
    ration = len([it for it in travellers(world) if it.key in characters(view)])
    ration *= world.get(TravelRules).food_per_cell
    return {
        "vendor": _vendor(world, vendor),
        "actor": hero.key if hero else None,
        "customers": [{**characters(view)[key], "purse": purse_view(world, mine[key].purse)} for key in mine],
        "purse": purse_view(world, customer.purse),
        "can_merge": fewest_coins(world, purse_view(world, customer.purse)["worth"]) != customer.purse,
        "offers": [{**item_view(world, item), "offer": copper} for item, copper in offers if copper],
        "provisions": [
            {
                "cells": cells,
                "food": cells * ration,
                "price": haggled(world, vendor, cells * ration * (vendor.food_price or 0)),
            }
            for cells in PROVISIONS
            if ration
        ],
        "rations_vary": any(it != 100 for it in world.get(TravelRules).terrain_food.values()),
    }


@gm_section
def all_vendors(view: SeatView) -> list[Label]:
    return [label(vendor) for vendor in view.world.all(Vendor)]
