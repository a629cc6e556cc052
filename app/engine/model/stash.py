"""The party's common pack and purse."""

from app.engine.kernel.world import Entity, State
from app.engine.model.card import Item
from app.engine.model.coins import Coins


class Stash(Entity):
    """What belongs to the whole party. Loot and finds go here."""

    entity = "stash"
    pack: tuple[Item, ...] = ()
    purse: Coins = Coins()


def stash_of(state: State) -> Stash:
    return state.find(Stash) or Stash()
