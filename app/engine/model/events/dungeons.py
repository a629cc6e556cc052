"""D2 to D5: events of lights, locks, searches and traps."""

from typing import Literal

from app.engine.geometry.cells import Cell
from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText
from app.engine.kernel.values import Value
from app.engine.model.events.parts import CharacterEvent

Way = Literal["hand", "pick", "force"]


class NamedFixture(Value):
    # A door, a trap, a chest, a pile or stairs.
    look: str
    name: AnyText | None
    cell: Cell


class LightChanged(CharacterEvent):
    type = "light_changed"

    name: AnyText
    lit: bool


class FoundLocked(CharacterEvent):
    type = "found_locked"
    reveals = True

    thing: NamedFixture


class Unlocked(CharacterEvent):
    type = "unlocked"

    thing: NamedFixture
    way: Way
    # The name of the key, if one was used.
    item: AnyText | None


class LockHeld(CharacterEvent):
    type = "lock_held"

    thing: NamedFixture
    way: Way


class ChestOpened(CharacterEvent):
    type = "chest_opened"
    reveals = True

    thing: NamedFixture


class Searched(CharacterEvent):
    type = "searched"

    rule: str


class Discovered(Event):
    type = "discovered"
    reveals = True

    thing: NamedFixture


class Overlooked(CharacterEvent):
    """For the GM."""

    type = "overlooked"

    thing: NamedFixture


class TrapSprung(CharacterEvent):
    type = "trap_sprung"
    reveals = True

    thing: NamedFixture


class TrapDisarmed(CharacterEvent):
    type = "trap_disarmed"

    thing: NamedFixture


EVENTS = (
    LightChanged,
    FoundLocked,
    Unlocked,
    LockHeld,
    ChestOpened,
    Searched,
    Discovered,
    Overlooked,
    TrapSprung,
    TrapDisarmed,
)
