"""Whoever has a pack and a purse: a character, or the party's stash. In commands no key means the stash."""

from collections.abc import Iterable

from app.engine.characters.character import Character, public_character
from app.engine.command import Action
from app.engine.fights.fight import Fight
from app.engine.game import Game
from app.engine.items.cards import Card, Item
from app.engine.items.coins import Coins
from app.engine.items.gear import count_of, stowed, taken
from app.engine.items.money import plus
from app.engine.refusal import Refusal
from app.engine.values import Json, Key
from app.engine.world import Entity, State


class Stash(Entity):
    """What belongs to the whole party. Loot and finds go here."""

    entity = "stash"
    pack: tuple[Item, ...] = ()
    purse: Coins = Coins()


Holder = Character | Stash


def stash_of(state: State) -> Stash:
    return state.find(Stash) or Stash()


def holder_of(game: Game, key: str | None) -> Holder:
    return stash_of(game) if key is None else public_character(game, game.seat, key)


def named(holder: Holder) -> Character | None:
    """A holder as events name it."""
    return holder if isinstance(holder, Character) else None


def item_told(state: State, item: Item) -> Json:
    """An item as the log remembers it."""
    return {**item.model_dump(), "name": state.get(Card, item.card).name}


def receive(game: Game, holder: Holder, items: Iterable[Item] = (), coins: Coins | None = None) -> None:
    pack = holder.pack
    for item in items:
        pack = stowed(pack, item)
    game.put(holder.but(pack=pack, purse=plus(holder.purse, coins or Coins())))


def part_with(game: Game, holder: Holder, card: str, count: int, quality: int | None) -> list[Item]:
    items, pack = taken(holder.pack, card, count, quality)
    game.put(holder.but(pack=pack))
    return items


def within_reach(state: State, crafter: Character) -> tuple[Item, ...]:
    """What a cook, a brewer or a smith can work with."""
    pack = crafter.pack
    for item in stash_of(state).pack:
        pack = stowed(pack, item)
    return pack


def use_up(game: Game, crafter: str, card: str) -> None:
    """One of the crafter's own, or else one from the stash."""
    character = game.get(Character, crafter)
    part_with(game, character if count_of(character.pack, card) else stash_of(game), card, 1, None)


def require_peace(state: State) -> None:
    if state.find(Fight):
        raise Refusal("not_during_a_fight")


def require_present(character: Character) -> None:
    if not character.alive:
        raise Refusal("actor_dead")
    if character.absent or character.side != "party":
        raise Refusal("not_a_traveller")


class HolderAction(Action):
    """Something done outside a fight with a character's things or, with no `actor`, with the stash."""

    players_may = True
    acts_for = "actor"

    actor: Key | None = None

    def run(self, game: Game) -> None:
        require_peace(game)
        self.act(game, holder_of(game, self.actor))

    def act(self, game: Game, holder: Holder) -> None:
        raise NotImplementedError


class ActorAction(Action):
    """Something that a character does with its own things."""

    players_may = True
    acts_for = "actor"

    actor: Key

    def run(self, game: Game) -> None:
        self.act(game, game.get(Character, self.actor))

    def act(self, game: Game, actor: Character) -> None:
        raise NotImplementedError


class Craft(ActorAction):
    """Work that takes time: for a living member of the party, outside a fight."""

    def run(self, game: Game) -> None:
        require_peace(game)
        require_present(game.get(Character, self.actor))
        super().run(game)
