"""Monsters: patterns that foes are made from."""

from typing import Annotated

from pydantic import Field, StrictBool

from app.engine.dice.notation import Formula
from app.engine.geometry.cells import Cell
from app.engine.kernel.merging import Merge
from app.engine.kernel.text import Text, Title
from app.engine.kernel.values import Key, Number, Value
from app.engine.kernel.world import Entity
from app.engine.model.card import Find
from app.engine.model.effect import Triggers

# The side of the square that it stands on, in cells.
Size = Annotated[int, Field(strict=True, ge=1, le=3)]


class Monster(Entity):
    entity = "monster"
    is_edited = True
    name: Title
    text: Text = ""
    icon: Key = "orc-head"
    # The key of an uploaded picture, shown in place of the icon.
    portrait: Key | None = None
    size: Size = 1
    stats: dict[Key, Number] = Field(default_factory=dict)
    equip: tuple[Key, ...] = ()
    pack: tuple[Key, ...] = ()
    talents: tuple[Key, ...] = ()
    abilities: tuple[Key, ...] = ()
    triggers: Triggers = ()
    # What it leaves when it falls: so much copper, and things.
    money: Formula | None = None
    loot: Annotated[tuple[Find, ...], Merge.LIST] = ()


class Post(Value):
    """A monster that waits on a battle map for the party to come."""

    monster: Key
    cell: Cell
    hidden: StrictBool = False
