"""What a system says of making a hero and of improving one."""

from typing import Literal, NamedTuple, Self

from pydantic import Field

from app.engine.items.cards import Card
from app.engine.items.coins import Coins
from app.engine.values import Json, Key, Number, Text, Title
from app.engine.world import Entity, State


class Budget(NamedTuple):
    """The values in a group may add up to `points` at creation. Each talent counts as 1."""

    group: Literal["attribute", "skill", "talent"]
    points: int
    most_in_one: int
    # Whether what is left over can be spent later, as awarded points are.
    kept: bool = False


class Price(NamedTuple):
    """Of a stat's next rank or of a talent: awarded points, and so much `from_counter` of a `counter`."""

    points: int
    counter: str | None = None
    from_counter: int = 0

    def told(self) -> Json:
        return {"cost": self.points, "from_counter": self.from_counter}


class Kit(Entity):
    """A way to begin: starting gear and abilities, with numbers that suit them."""

    entity = "kit"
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
        """Without the cards that have been retired."""
        lists = {name: getattr(self, name) for name in ("equip", "pack", "abilities")}
        return self.but(
            **{
                name: tuple(key for key in keys if not state.get(Card, key).retired)
                for name, keys in lists.items()
            }
        )
