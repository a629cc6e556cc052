"""Passing things between characters and the stash, throwing them away, and the GM's dealing."""

from pydantic import StrictBool

from app.engine.kernel.command import Action
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Count, Json, Key, Positive
from app.engine.model.card import Card, Item, is_obtainable
from app.engine.model.character import Character, belongings, travellers
from app.engine.model.coins import Coins
from app.engine.model.deleted import last_name
from app.engine.model.events.items import CoinsShared, Dealt, Dropped, GearPassedOn, Given, TakenAway
from app.engine.model.events.parts import NamedItem
from app.engine.model.fight import require_off_the_field, require_peace
from app.engine.model.stash import stash_of
from app.engine.rules.characters.acting import PlayersAction
from app.engine.rules.items.holders import (
    Holder,
    HolderAction,
    holder_of,
    item_told,
    named,
    part_with,
    pay,
    receive,
    take_from,
)
from app.engine.rules.items.money import fewest_coins, minus, worth
from app.engine.rules.visibility.characters import is_public, public_character
from app.engine.rules.visibility.telling import mention, tell


def _taker(game: Transaction, giver: Holder, key: str | None) -> Holder:
    taker = holder_of(game, key)
    if taker.key == giver.key:
        raise Refusal("same_holder", field="to")
    return taker


def _require_coins(coins: Coins) -> None:
    if not coins:
        raise Invalid("no_coins_named", field="coins")


class GiveItem(HolderAction):
    """Pass things from the pack of `actor` to that of `to`. Where either is left out, it is the stash."""

    type = "give_item"

    to: Key | None = None
    card: Key
    quality: Count | None = None
    count: Positive = 1

    def act(self, game: Transaction, holder: Holder) -> None:
        taker = _taker(game, holder, self.to)
        items = part_with(game, holder, self.card, self.count, self.quality)
        receive(game, taker, items)
        told = [item_told(game, item) for item in items]
        tell(game, Given(giver=named(game, holder), taker=named(game, taker), items=told, coins=None))


class GiveCoins(HolderAction):
    """Pass these very coins from `actor` to `to`. Where either is left out, it is the stash."""

    type = "give_coins"

    to: Key | None = None
    coins: Coins

    def act(self, game: Transaction, holder: Holder) -> None:
        _require_coins(self.coins)
        taker = _taker(game, holder, self.to)
        game.put(holder.but(purse=minus(holder.purse, self.coins)))
        receive(game, taker, coins=self.coins)
        tell(game, Given(giver=named(game, holder), taker=named(game, taker), items=[], coins=self.coins))


class ShareCoins(Action):
    """Share the stash's coins evenly among the player characters who travel. The odd ones stay."""

    type = "share_coins"
    players_may = True

    def run(self, game: Transaction) -> None:
        require_peace(game)
        sharers = [hero for hero in travellers(game) if not hero.companion and is_public(game, hero)]
        if not sharers:
            raise Refusal("nobody_travels")
        counts: Json = {coin: count // len(sharers) for coin, count in stash_of(game).purse.counts().items()}
        if not (share := Coins(**counts)):
            raise Refusal("too_few_to_share")
        for hero in sharers:
            game.put(stash_of(game).but(purse=minus(stash_of(game).purse, share)))
            receive(game, hero, coins=share)
        game.emit(CoinsShared(coins=share, among=[mention(game, hero) for hero in sharers], rule="M2"))


class DropItem(HolderAction):
    """Throw away things from the pack of `actor`, or from the stash."""

    type = "drop_item"

    card: Key
    quality: Count | None = None
    count: Positive = 1

    def act(self, game: Transaction, holder: Holder) -> None:
        items = part_with(game, holder, self.card, self.count, self.quality)
        tell(game, Dropped(character=named(game, holder), items=[item_told(game, item) for item in items]))


class DealItem(Action):
    """Put things into a character's pack or, with no `to`, into the stash. With `take`, take them away."""

    type = "deal_item"
    works_in_pause = True

    to: Key | None = None
    card: Key
    quality: Count | None = None
    count: Positive = 1
    take: StrictBool = False

    def run(self, game: Transaction) -> None:
        holder = holder_of(game, self.to)
        if self.take:
            items = take_from(game, holder, self.card, self.count, self.quality)
        elif not is_obtainable(game, self.card):
            raise Refusal("no_card", field="card", key=last_name(game, Card.entity, self.card))
        else:
            game.get(Card, self.card).require_quality(game, self.quality or 0)
            items = [Item(card=self.card, count=self.count, quality=self.quality or 0)]
            receive(game, holder, items)
        _tell_dealt(game, holder, self.take, [item_told(game, item) for item in items], None)


class DealCoins(Action):
    """Put coins into a purse or, with no `to`, into the stash. With `take`, it pays that sum instead."""

    type = "deal_coins"
    works_in_pause = True

    to: Key | None = None
    coins: Coins
    take: StrictBool = False

    def run(self, game: Transaction) -> None:
        _require_coins(self.coins)
        holder, coins = holder_of(game, self.to), self.coins
        if self.take:
            price = worth(game, coins)
            pay(game, holder, price)
            coins = fewest_coins(game, price)
        else:
            receive(game, holder, coins=coins)
        _tell_dealt(game, holder, self.take, [], coins)


def _tell_dealt(
    game: Transaction, holder: Holder, take: bool, items: list[NamedItem], coins: Coins | None
) -> None:
    """What a foe carries is the GM's secret."""
    event = (TakenAway if take else Dealt)(character=named(game, holder), items=items, coins=coins)
    if event.character and event.character.side != "party":
        game.emit(event, GM_ONLY)
    else:
        tell(game, event)


class PassOnGear(PlayersAction):
    """Put everything that a dead hero held, wore and carried, coins too, in the pack of a living one."""

    type = "pass_on_gear"
    acts_for = "character"

    character: Key
    to: Key

    def run(self, game: Transaction) -> None:
        dead, heir = game.get(Character, self.character), public_character(game, game.seat, self.to)
        if dead.alive:
            raise Refusal("still_alive")
        if not heir.alive or heir.side != "party":
            raise Refusal("not_an_heir", field="to")
        if not (belongings(dead) or dead.purse):
            raise Refusal("nothing_left")
        require_off_the_field(game, dead.key, heir.key)
        receive(game, heir, belongings(dead), dead.purse)
        game.put(dead.but(hands=(), worn={}, pack=(), purse=Coins()))
        tell(game, GearPassedOn(character=mention(game, dead), heir=mention(game, heir)))
