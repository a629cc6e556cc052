"""T7, M2: dealing with a vendor, from a hero's purse or from the stash."""

from typing import Annotated, Literal

from pydantic import Field

from app.engine.kernel.command import Action
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import LARGEST, Count, Key, Positive
from app.engine.model.card import Card, Item
from app.engine.model.character import Character
from app.engine.model.coins import Coins
from app.engine.model.events.trade import Bought, CoinsChanged, FoodBought, Paid, PricesSet, Sold, VendorLeft
from app.engine.model.fight import require_peace
from app.engine.model.party import Party, add_food
from app.engine.model.vendor import Vendor, market_of, met_vendors
from app.engine.rules.items.holders import (
    Holder,
    HolderAction,
    holder_of,
    item_told,
    named,
    part_with,
    pay,
    receive,
    require_present,
)
from app.engine.rules.items.money import fewest_coins, minus, plus, rates, worth
from app.engine.rules.trade.market import (
    asking_price,
    haggled,
    meet_vendor,
    offer,
    open_vendor,
    paying_percent,
    take_off_shelf,
    wares,
)
from app.engine.rules.visibility.telling import tell


def _pay(game: Transaction, payer: Holder, price: int) -> Paid:
    paid = pay(game, payer, price)
    return Paid(price=fewest_coins(game, price), handed=paid.handed, change=paid.change)


class Deal(HolderAction):
    vendor: Key

    def act(self, game: Transaction, holder: Holder) -> None:
        if isinstance(holder, Character):
            require_present(holder)
        self.deal(game, holder, open_vendor(game, self.vendor))

    def deal(self, game: Transaction, customer: Holder, vendor: Vendor) -> None:
        raise NotImplementedError


class Buy(Deal):
    """Buy from a vendor that is open. With no `actor`, the stash pays and receives."""

    type = "buy"

    card: Key
    quality: Count | None = None
    count: Positive = 1

    def deal(self, game: Transaction, customer: Holder, vendor: Vendor) -> None:
        like = (ware for ware in wares(game, vendor) if ware.card == self.card)
        ware = next((ware for ware in like if self.quality in (None, ware.quality)), None)
        if ware is None:
            raise Refusal("not_for_sale", field="card")
        take_off_shelf(game, vendor, ware, self.count)
        paid = _pay(game, customer, asking_price(game, vendor, ware) * self.count)
        item = Item(card=ware.card, count=self.count, quality=ware.quality)
        receive(game, holder_of(game, self.actor), [item])
        items = [item_told(game, item)]
        tell(
            game, Bought(character=named(game, customer), vendor=vendor.name, items=items, **paid, rule="M2")
        )


class BuyFood(Deal):
    """Buy points of food for the party. With no `actor`, the stash pays."""

    type = "buy_food"

    food: Positive

    def deal(self, game: Transaction, customer: Holder, vendor: Vendor) -> None:
        if vendor.food_price is None:
            raise Refusal("not_for_sale", field="food")
        if add_food(game, self.food) < self.food:
            raise Refusal("too_much", field="food", most=LARGEST)
        paid = _pay(game, customer, haggled(game, vendor, vendor.food_price * self.food))
        tell(
            game,
            FoodBought(
                character=named(game, customer),
                vendor=vendor.name,
                food=self.food,
                left=game.get(Party).food,
                **paid,
                rule="T7",
            ),
        )


class Sell(Deal):
    """Sell things from the pack of `actor`, or from the stash."""

    type = "sell"

    card: Key
    quality: Count | None = None
    count: Positive = 1

    def deal(self, game: Transaction, customer: Holder, vendor: Vendor) -> None:
        items = [
            item_told(game, item) for item in part_with(game, customer, self.card, self.count, self.quality)
        ]
        if not (each := offer(game, vendor, game.get(Card, self.card))):
            raise Refusal("not_wanted", field="card")
        coins = fewest_coins(game, each * self.count)
        receive(game, holder_of(game, self.actor), coins=coins)
        tell(
            game,
            Sold(
                character=named(game, customer),
                vendor=vendor.name,
                items=items,
                price=coins,
                percent=paying_percent(game, vendor),
                rule="M4",
            ),
        )


class ChangeCoins(Deal):
    """Have a vendor change a purse into the fewest coins or, with `split`, break one coin into smaller."""

    type = "change_coins"

    split: Literal["gold", "silver"] | None = None

    def deal(self, game: Transaction, customer: Holder, vendor: Vendor) -> None:
        rate = rates(game)
        if self.split == "gold":
            handed, change = Coins(gold=1), Coins(silver=rate["gold"] // rate["silver"])
        elif self.split == "silver":
            handed, change = Coins(silver=1), Coins(copper=rate["silver"])
        else:
            handed, change = customer.purse, fewest_coins(game, worth(game, customer.purse))
        if handed == change:
            raise Refusal("already_fewest")
        game.put(customer.but(purse=plus(minus(customer.purse, handed), change)))
        tell(
            game,
            CoinsChanged(
                character=named(game, customer), vendor=vendor.name, handed=handed, change=change, rule="M1"
            ),
        )


class OpenVendor(Action):
    """Let the party deal with a vendor until it moves on."""

    type = "open_vendor"
    works_in_pause = True

    vendor: Key

    def run(self, game: Transaction) -> None:
        require_peace(game)
        meet_vendor(game, game.get(Vendor, self.vendor))


class SetPrices(Action):
    """After haggling: have an open `vendor` ask so many `percent` of its prices until the party moves on."""

    type = "set_prices"
    works_in_pause = True

    vendor: Key
    percent: Annotated[int, Field(strict=True, ge=1, le=1000)]

    def run(self, game: Transaction) -> None:
        vendor, market = open_vendor(game, self.vendor), market_of(game)
        game.put(market.but(percents={**market.percents, vendor.key: self.percent}))
        game.emit(PricesSet(vendor=vendor.name, percent=self.percent))


class CloseVendor(Action):
    """Send away a vendor that was met on the road."""

    type = "close_vendor"
    works_in_pause = True

    vendor: Key

    def run(self, game: Transaction) -> None:
        if self.vendor not in met_vendors(game):
            raise Refusal("vendor_not_here", field="vendor")
        game.put(market_of(game).but(vendors=tuple(key for key in met_vendors(game) if key != self.vendor)))
        game.emit(VendorLeft(vendor=game.get(Vendor, self.vendor).name))
