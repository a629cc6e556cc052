"""Which vendors the party can deal with now, and what they have left and will pay."""

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.card import Card, is_obtainable
from app.engine.model.events.trade import VendorMet
from app.engine.model.fight import Fight
from app.engine.model.party import Party, site_here
from app.engine.model.vendor import Sales, Vendor, Ware, market_of, met_vendors


def open_vendors(state: State) -> list[Vendor]:
    if state.find(Fight):
        return []
    place = site_here(state)
    keys = dict.fromkeys([*met_vendors(state), *((place.vendor, *place.other_vendors) if place else ())])
    return [vendor for key in keys if key and (vendor := state.find(Vendor, key))]


def open_vendor(state: State, key: str) -> Vendor:
    """One that is elsewhere is refused exactly as a missing one is."""
    vendor = next((vendor for vendor in open_vendors(state) if vendor.key == key), None)
    if vendor is None:
        raise Refusal("vendor_not_here", field="vendor")
    return vendor


def meet_vendor(game: Transaction, vendor: Vendor) -> None:
    game.put(market_of(game).but(vendors=tuple(dict.fromkeys((*met_vendors(game), vendor.key)))))
    game.emit(VendorMet(vendor=vendor.name, text=vendor.text, rule="T18"))


def wares(state: State, vendor: Vendor) -> list[Ware]:
    return [ware for ware in vendor.stock if is_obtainable(state, ware.card)]


def price_percent(state: State, vendor: Vendor) -> int:
    return market_of(state).percents.get(vendor.key, 100)


def paying_percent(state: State, vendor: Vendor) -> int:
    """Never above what it asks, so that haggling does not let a thing be sold back at a profit."""
    return min(vendor.pays_percent, price_percent(state, vendor))


def haggled(state: State, vendor: Vendor, copper: int) -> int:
    """Rounded up, so that no haggling makes a thing free."""
    return -(-copper * price_percent(state, vendor) // 100)


def asking_price(state: State, vendor: Vendor, ware: Ware) -> int:
    return haggled(state, vendor, state.get(Card, ware.card).price if ware.price is None else ware.price)


def offer(state: State, vendor: Vendor, card: Card) -> int:
    """What it pays for one. At 0 it does not buy."""
    wanted = not vendor.buys or card.type in vendor.buys
    return card.price * paying_percent(state, vendor) // 100 if wanted else 0


def _todays_sales(state: State, vendor: Vendor) -> Sales:
    sales, day = state.find(Sales, vendor.key), state.get(Party).day
    return sales if sales and sales.day == day else Sales(key=vendor.key, day=day)


def _shelf(ware: Ware) -> str:
    return f"{ware.card}/{ware.quality}"


def left_today(state: State, vendor: Vendor, ware: Ware) -> int | None:
    sold = _todays_sales(state, vendor).sold.get(_shelf(ware), 0)
    return None if ware.count is None else max(0, ware.count - sold)


def take_off_shelf(game: Transaction, vendor: Vendor, ware: Ware, count: int) -> None:
    left = left_today(game, vendor, ware)
    if left is None:
        return
    if count > left:
        raise Refusal("sold_out", field="count", left=left)
    sales = _todays_sales(game, vendor)
    game.put(sales.but(sold={**sales.sold, _shelf(ware): sales.sold.get(_shelf(ware), 0) + count}))
