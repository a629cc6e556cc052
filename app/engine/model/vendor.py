"""Vendors as the GM writes them, and what play changes about them."""

from typing import Annotated

from pydantic import Field

from app.engine.kernel.merging import Merge
from app.engine.kernel.text import Text, Title
from app.engine.kernel.values import Count, Key, Positive, Value
from app.engine.kernel.world import Entity, State
from app.engine.model.card import CardType, Percent


class Ware(Value):
    card: Key
    quality: Count = 0
    # In copper. With none it is the card's.
    price: Count | None = None
    # How many there are each day. With none they never run out.
    count: Positive | None = None


class Vendor(Entity):
    entity = "vendor"
    is_edited = True
    name: Title
    text: Text = ""
    icon: Key = "shop"
    stock: Annotated[tuple[Ware, ...], Merge.LIST] = ()
    # T7, M4: copper for a point of food. With none, no food is sold.
    food_price: Count | None = None
    # The share of a card's price that it pays, and for which cards. With none named it buys all kinds.
    pays_percent: Percent = 50
    buys: tuple[CardType, ...] = ()


class Market(Entity):
    """The vendors that were met on the road, and the haggling. Both last until the party moves on."""

    entity = "market"
    is_blank_when_absent = True
    vendors: tuple[Key, ...] = ()
    # By vendor, the share of its usual prices that it asks.
    percents: dict[Key, Positive] = Field(default_factory=dict)


class Sales(Entity):
    """What a vendor has sold on one day, by card and quality. It has the vendor's key."""

    entity = "sales"
    day: Positive
    sold: dict[str, Count] = Field(default_factory=dict)


def market_of(state: State) -> Market:
    return state.find(Market) or Market()


def met_vendors(state: State) -> tuple[str, ...]:
    return market_of(state).vendors
