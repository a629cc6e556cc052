"""Which vendors the party can deal with now, and what they have left and will pay."""

from pydantic import Field

from app.engine.fights.fight import Fight
from app.engine.game import Game
from app.engine.items.cards import Card, is_obtainable
from app.engine.maps.world_map import site_at
from app.engine.refusal import Refusal
from app.engine.trade.vendors import Vendor, Ware
from app.engine.travel.party import Party
from app.engine.values import Count, Key, Positive
from app.engine.world import Entity, State


class Market(Entity):
    """The vendors that were met on the road. They stay until the party moves on."""

    entity = "market"
    vendors: tuple[Key, ...] = ()


class Sales(Entity):
    """What a vendor has sold on one day, by card and quality. It has the vendor's key."""

    entity = "sales"
    day: Positive
    sold: dict[str, Count] = Field(default_factory=dict)


def met_vendors(state: State) -> tuple[str, ...]:
    return (state.find(Market) or Market()).vendors


def open_vendors(state: State) -> list[Vendor]:
    if state.find(Fight):
        return []
    party = state.get(Party)
    place = site_at(state, party.map, party.cell)
    keys = dict.fromkeys([*met_vendors(state), *([place.vendor] if place and place.vendor else [])])
    return [vendor for key in keys if (vendor := state.find(Vendor, key))]


def open_vendor(state: State, key: str) -> Vendor:
    """One that is elsewhere is refused exactly as a missing one is."""
    vendor = next((vendor for vendor in open_vendors(state) if vendor.key == key), None)
    if vendor is None:
        raise Refusal("vendor_not_here", field="vendor")
    return vendor


def meet_vendor(game: Game, vendor: Vendor) -> None:
    game.put(Market(vendors=tuple(dict.fromkeys((*met_vendors(game), vendor.key)))))
    game.emit("vendor_met", vendor=vendor.name, text=vendor.text, rule="T18")


def wares(state: State, vendor: Vendor) -> list[Ware]:
    return [ware for ware in vendor.stock if is_obtainable(state, ware.card)]


def asking_price(state: State, ware: Ware) -> int:
    return state.get(Card, ware.card).price if ware.price is None else ware.price


def offer(vendor: Vendor, card: Card) -> int:
    """What it pays for one. At 0 it does not buy."""
    wanted = not vendor.buys or card.type in vendor.buys
    return card.price * vendor.pays_percent // 100 if wanted else 0


def _todays_sales(state: State, vendor: Vendor) -> Sales:
    sales, day = state.find(Sales, vendor.key), state.get(Party).day
    return sales if sales and sales.day == day else Sales(key=vendor.key, day=day)


def _shelf(ware: Ware) -> str:
    return f"{ware.card}/{ware.quality}"


def left_today(state: State, vendor: Vendor, ware: Ware) -> int | None:
    sold = _todays_sales(state, vendor).sold.get(_shelf(ware), 0)
    return None if ware.count is None else max(0, ware.count - sold)


def take_off_shelf(game: Game, vendor: Vendor, ware: Ware, count: int) -> None:
    left = left_today(game, vendor, ware)
    if left is None:
        return
    if count > left:
        raise Refusal("sold_out", field="count", left=left)
    sales = _todays_sales(game, vendor)
    game.put(sales.but(sold={**sales.sold, _shelf(ware): sales.sold.get(_shelf(ware), 0) + count}))
