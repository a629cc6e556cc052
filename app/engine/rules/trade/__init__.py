"""Vendors: buying, selling and changing coins."""

from app.engine.kernel.registry import Feature
from app.engine.model.events.trade import EVENTS
from app.engine.model.vendor import Market, Sales, Vendor
from app.engine.rules.trade.commands import (
    Buy,
    BuyFood,
    ChangeCoins,
    CloseVendor,
    OpenVendor,
    Sell,
    SetPrices,
)

FEATURE = Feature(
    "trade",
    events=EVENTS,
    entities=(Vendor, Market, Sales),
    commands=(Buy, BuyFood, Sell, ChangeCoins, OpenVendor, SetPrices, CloseVendor),
)
