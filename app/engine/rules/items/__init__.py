"""Cards, and the things made from them that characters hold and carry."""

from app.engine.kernel.registry import Feature
from app.engine.model.card import Card
from app.engine.model.coins import CoinRules
from app.engine.model.events.items import EVENTS
from app.engine.model.stash import Stash
from app.engine.rules.items.cooking import Cook
from app.engine.rules.items.equipping import Equip, SetHands, Unequip
from app.engine.rules.items.giving import (
    DealCoins,
    DealItem,
    DropItem,
    GiveCoins,
    GiveItem,
    PassOnGear,
    ShareCoins,
)
from app.engine.rules.items.using import UseItem

FEATURE = Feature(
    "items",
    screen="characters",
    events=EVENTS,
    entities=(Card, Stash, CoinRules),
    commands=(
        Cook,
        SetHands,
        Equip,
        Unequip,
        GiveItem,
        GiveCoins,
        ShareCoins,
        DropItem,
        DealItem,
        DealCoins,
        PassOnGear,
        UseItem,
    ),
)
