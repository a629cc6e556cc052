"""Vendors, as the GM writes them. What play changes about one is in `market`."""

from app.engine.items.cards import CardType, Percent
from app.engine.values import Count, Key, Positive, Text, Title, Value
from app.engine.world import Entity


class Ware(Value):
    card: Key
    quality: Count = 0
    # In copper. With none it is the card's.
    price: Count | None = None
    # How many there are each day. With none they never run out.
    count: Positive | None = None


class Vendor(Entity):
    entity = "vendor"
    name: Title
    text: Text = ""
    icon: Key = "shop"
    stock: tuple[Ware, ...] = ()
    # T7, M4: copper for a point of food. With none, no food is sold.
    food_price: Count | None = None
    # The share of a card's price that it pays, and for which cards. With none named it buys all kinds.
    pays_percent: Percent = 50
    buys: tuple[CardType, ...] = ()
