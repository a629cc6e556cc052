"""Starting kits for new heroes."""

from typing import Self

from pydantic import Field

from app.engine.kernel.text import Text, Title
from app.engine.kernel.values import Key, Number
from app.engine.kernel.world import Entity, State
from app.engine.model.card import Card
from app.engine.model.coins import Coins
from app.engine.model.talent import talents_of


class Kit(Entity):
    """A way to begin: starting gear and abilities, with numbers that suit them."""

    entity = "kit"
    is_edited = True
    name: Title
    text: Text = ""
    icon: Key = "visored-helm"
    stats: dict[Key, Number] = Field(default_factory=dict)
    talents: tuple[Key, ...] = ()
    equip: tuple[Key, ...] = ()
    pack: tuple[Key, ...] = ()
    abilities: tuple[Key, ...] = ()
    purse: Coins = Coins()

    def as_it_is_now(self, state: State) -> Self:
        """Without the cards and talents that have been retired."""
        lists = {name: getattr(self, name) for name in ("equip", "pack", "abilities")}
        return self.but(
            talents=tuple(key for key in self.talents if key in talents_of(state)),
            **{
                name: tuple(key for key in keys if not state.get(Card, key).retired)
                for name, keys in lists.items()
            },
        )
