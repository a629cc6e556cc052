"""What several features' events are made of."""

from typing import ClassVar, NotRequired

from typing_extensions import TypedDict

from app.engine.dice.notation import RolledFields
from app.engine.dice.rolling import Reading
from app.engine.kernel.dice_source import DieFields
from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText, Text
from app.engine.kernel.values import Value
from app.engine.model.character import Side


class Mention(Value):
    """A character as the log remembers it, whatever becomes of it later."""

    key: str
    name: AnyText
    side: Side


class Speaker(TypedDict):
    seat: str
    name: str | None


class Term(TypedDict):
    """One part of a sum, with the name that the log gives it."""

    name: str
    amount: int


class NamedItem(Value):
    card: str
    count: int
    quality: int
    name: AnyText


class Cause(TypedDict):
    """What explains a change in the log: its rule, and any card and roll behind it."""

    rule: str
    source: NotRequired[AnyText | None]
    roll: NotRequired[RolledFields]


class CharacterEvent(Event):
    character: Mention

    def subject(self) -> Text:
        return self.character.name


class NumbersEvent(CharacterEvent):
    """It has `numbers` that everyone may know of a hero, and only the GM of a foe."""

    numbers: ClassVar[tuple[str, ...]]

    def secrets(self) -> tuple[str, ...]:
        return () if self.character.side == "party" else self.numbers


class CausedEvent(CharacterEvent):
    rule: str
    source: AnyText | None = None
    roll: RolledFields | None = None


class RollEvent(Event):
    expression: str
    total: int
    rolls: list[DieFields]
    reading: list[Reading]
