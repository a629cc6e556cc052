"""The party's common pack and purse."""

from typing import Annotated

from app.engine.kernel.merging import Merge
from app.engine.kernel.world import Entity, State
from app.engine.model.card import Item
from app.engine.model.coins import Coins


class Stash(Entity):
    """What belongs to the whole party. Loot and finds go here."""

    entity = "stash"
    is_blank_when_absent = True
    pack: Annotated[tuple[Item, ...], Merge.LIST] = ()
    purse: Coins = Coins()


def stash_of(state: State) -> Stash:
    return state.find(Stash) or Stash()
