"""Events of vendors. With no character, the stash deals."""

from typing_extensions import TypedDict

from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText
from app.engine.model.coins import Coins
from app.engine.model.events.parts import Mention, NamedItem


class VendorMet(Event):
    type = "vendor_met"
    reveals = True

    vendor: AnyText
    text: AnyText
    rule: str


class VendorLeft(Event):
    type = "vendor_left"

    vendor: AnyText


class PricesSet(Event):
    type = "prices_set"

    vendor: AnyText
    percent: int


class Trading(Event):
    character: Mention | None
    vendor: AnyText
    rule: str


class Paid(TypedDict):
    price: Coins
    handed: Coins
    change: Coins


class Purchase(Trading):
    price: Coins
    handed: Coins
    change: Coins


class Bought(Purchase):
    type = "bought"

    items: list[NamedItem]


class FoodBought(Purchase):
    type = "food_bought"

    food: int
    left: int


class Sold(Trading):
    type = "sold"

    items: list[NamedItem]
    price: Coins
    percent: int


class CoinsChanged(Trading):
    type = "coins_changed"

    handed: Coins
    change: Coins


EVENTS = (VendorMet, VendorLeft, PricesSet, Bought, FoodBought, Sold, CoinsChanged)
