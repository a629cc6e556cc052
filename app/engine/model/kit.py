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

        def in_use(cards: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(key for key in cards if not state.get(Card, key).retired)

        return self.but(
            talents=tuple(key for key in self.talents if key in talents_of(state)),
            equip=in_use(self.equip),
            pack=in_use(self.pack),
            abilities=in_use(self.abilities),
        )
