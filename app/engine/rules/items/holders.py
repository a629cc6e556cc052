"""Whoever has a pack and a purse: a character, or the party's stash. In commands no key means the stash."""

from collections.abc import Iterable

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.card import Card, Item
from app.engine.model.character import Character, require_up
from app.engine.model.coins import Coins
from app.engine.model.events.parts import Mention, NamedItem
from app.engine.model.fight import require_peace
from app.engine.model.stash import Stash, stash_of
from app.engine.rules.characters.acting import PlayersAction
from app.engine.rules.characters.carrying import count_of, put_away, stowed, taken
from app.engine.rules.characters.health import keep_within_limits
from app.engine.rules.items.money import Payment, payment, plus
from app.engine.rules.visibility.characters import public_character
from app.engine.rules.visibility.telling import mention

Holder = Character | Stash


def holder_of(game: Transaction, key: str | None) -> Holder:
    return stash_of(game) if key is None else public_character(game, game.seat, key)


def named(state: State, holder: Holder) -> Mention | None:
    """A holder as events name it."""
    return mention(state, holder) if isinstance(holder, Character) else None


def item_told(state: State, item: Item) -> NamedItem:
    """An item as the log remembers it."""
    return NamedItem(
        card=item.card, count=item.count, quality=item.quality, name=state.get(Card, item.card).name
    )


def receive(
    game: Transaction, holder: Holder, items: Iterable[Item] = (), coins: Coins | None = None
) -> None:
    pack = holder.pack
    for item in items:
        pack = stowed(pack, item)
    game.put(holder.but(pack=pack, purse=plus(holder.purse, coins or Coins())))


def pay(game: Transaction, holder: Holder, copper: int) -> Payment:
    paid = payment(game, holder.purse, copper)
    game.put(holder.but(purse=paid.out_of(holder.purse)))
    return paid


def part_with(game: Transaction, holder: Holder, card: str, count: int, quality: int | None) -> list[Item]:
    items, pack = taken(holder.pack, card, count, quality)
    game.put(holder.but(pack=pack))
    return items


def take_from(
    game: Transaction, holder: Holder, card: str, count: int, quality: int | None = None
) -> list[Item]:
    """Take things from the pack and, if it has too few, from the hands and the body."""
    while isinstance(holder, Character) and count_of(holder.pack, card, quality) < count:
        if (stripped := put_away(holder, card, quality)) is None:
            break
        holder = stripped
    items = part_with(game, holder, card, count, quality)
    if isinstance(holder, Character):
        keep_within_limits(game, holder.key)
    return items


def within_reach(state: State, crafter: Character) -> tuple[Item, ...]:
    """What a cook, a brewer or a smith can work with."""
    pack = crafter.pack
    for item in stash_of(state).pack:
        pack = stowed(pack, item)
    return pack


def use_up(game: Transaction, crafter: str, card: str) -> None:
    """Remove one of this card from the crafter's pack, or else from the stash."""
    character = game.get(Character, crafter)
    part_with(game, character if count_of(character.pack, card) else stash_of(game), card, 1, None)


def require_present(character: Character) -> None:
    require_up(character)
    if character.absent or character.side != "party":
        raise Refusal("not_a_traveller")


class HolderAction(PlayersAction):
    """Something done outside a fight with a character's things or, with no `actor`, with the stash."""

    actor: Key | None = None

    def run(self, game: Transaction) -> None:
        require_peace(game)
        self.act(game, holder_of(game, self.actor))

    def act(self, game: Transaction, holder: Holder) -> None:
        raise NotImplementedError


class ActorAction(PlayersAction):
    """Something that a character does with its own things."""

    actor: Key

    def run(self, game: Transaction) -> None:
        self.act(game, game.get(Character, self.actor))

    def act(self, game: Transaction, actor: Character) -> None:
        raise NotImplementedError


class Craft(ActorAction):
    """Work that takes time: for a living member of the party, outside a fight."""

    def run(self, game: Transaction) -> None:
        require_peace(game)
        require_present(game.get(Character, self.actor))
        super().run(game)
