"""What a system says of making a hero and of improving one."""

from typing import Literal, NamedTuple

from pydantic import Field

from app.engine.items.coins import Coins
from app.engine.values import Key, Number, Text, Title
from app.engine.world import Entity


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
