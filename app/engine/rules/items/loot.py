"""Finds and losses: what the fallen leave, and what a table's row or a quest gives and takes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from app.engine.dice.notation import Rolled, RolledFields
from app.engine.kernel.transaction import Transaction
from app.engine.model.card import Find, Item, is_obtainable
from app.engine.model.character import Character, travellers
from app.engine.model.coins import Coins
from app.engine.model.events.items import Hauled, HaulFields, Looted, TakenAway
from app.engine.model.monster import Monster
from app.engine.model.stash import stash_of
from app.engine.rules.characters.carrying import count_of, stowed
from app.engine.rules.characters.scope import Scope, party_roller
from app.engine.rules.items.holders import Holder, item_told, named, part_with, pay, receive
from app.engine.rules.items.money import fewest_coins, plus, worth
from app.engine.rules.visibility.characters import is_public
from app.engine.rules.visibility.telling import tell

# No roll yields more than this, so that a slip in a formula cannot fill the stash and block the game.
MOST_FOUND = 1_000_000


@dataclass
class Haul:
    """What is being gathered for the stash, with the rolls that explain it."""

    game: Transaction
    roller: Callable[[str], Rolled]
    items: tuple[Item, ...] = ()
    coins: Coins = field(default_factory=Coins)
    rolls: list[RolledFields] = field(default_factory=list)

    def add(self, items: Iterable[Item]) -> None:
        for item in items:
            if is_obtainable(self.game, item.card):
                self.items = stowed(self.items, item)

    def roll(self, formula: str) -> int:
        rolled = self.roller(formula)
        if rolled.rolls and not rolled.secret:
            self.rolls.append(rolled.told())
        return rolled.total

    def roll_money(self, formula: str | None) -> None:
        copper = self.roll(formula) if formula else 0
        if copper > 0:
            found = fewest_coins(self.game, copper)
            self.coins = plus(self.coins, found.but(gold=min(found.gold, MOST_FOUND)))
        elif copper:
            take_money(self.game, -copper)

    def roll_items(self, finds: Iterable[Find]) -> None:
        for find in finds:
            if find.chance < 100 and self.game.dice.roll(100).face > find.chance:
                continue
            count = self.roll(find.count)
            if count > 0:
                self.add([Item(card=find.card, count=min(count, MOST_FOUND), quality=find.quality)])
            elif count:
                take_items(self.game, find.card, -count)

    def stash(self, event: Callable[[HaulFields], Hauled]) -> None:
        if self.items or self.coins:
            receive(self.game, stash_of(self.game), self.items, self.coins)
            items = [item_told(self.game, item) for item in self.items]
            self.game.emit(event(HaulFields(items=items, coins=self.coins, throws=self.rolls)))


def gather_loot(game: Transaction, fighters: Sequence[Character]) -> None:
    """A monster leaves its pack and what the bestiary says. A foe made by hand leaves all that it had."""
    haul = Haul(game, party_roller(game))
    for foe in fighters:
        if foe.side != "foes" or foe.is_up:
            continue
        haul.add(foe.pack)
        haul.coins = plus(haul.coins, foe.purse)
        if foe.monster is None:
            haul.add([*foe.hands, *foe.worn.values()])
            game.put(foe.but(hands=(), worn={}, pack=(), purse=Coins()))
        elif monster := game.find(Monster, foe.monster):
            game.put(foe.but(pack=(), purse=Coins(), looted=True))
            if foe.looted:
                continue
            haul.roller = partial(Scope(game, foe).roll, game)
            haul.roll_money(monster.money)
            haul.roll_items(monster.loot)
    haul.stash(lambda haul: Looted(**haul))


def _losers(game: Transaction) -> list[Holder]:
    """The stash is robbed first, and then the travellers from the richest down."""
    heroes = [hero for hero in travellers(game) if is_public(game, hero)]
    return [stash_of(game), *sorted(heroes, key=lambda hero: -worth(game, hero.purse))]


def take_money(game: Transaction, copper: int) -> None:
    for holder in _losers(game):
        if lost := min(copper, worth(game, holder.purse)):
            pay(game, holder, lost)
            coins = fewest_coins(game, lost)
            tell(game, TakenAway(character=named(game, holder), items=[], coins=coins, rule="T18"))
            copper -= lost


def take_items(game: Transaction, card: str, count: int) -> None:
    for holder in _losers(game):
        if lost := min(count, count_of(holder.pack, card)):
            items = [item_told(game, item) for item in part_with(game, holder, card, lost, None)]
            tell(game, TakenAway(character=named(game, holder), items=items, coins=None, rule="T18"))
            count -= lost
