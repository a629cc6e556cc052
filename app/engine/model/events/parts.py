"""What several features' events are made of."""

from typing import ClassVar, NotRequired

from typing_extensions import TypedDict

from app.engine.dice.notation import RolledFields
from app.engine.dice.rolling import Reading
from app.engine.kernel.dice_source import DieFields
from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText, Text
from app.engine.kernel.values import Json, Value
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
    # A check has halved what was rolled.
    halved: NotRequired[bool]


def without_secret_numbers(told: Json) -> Json:
    """A roll as players get it. Its dice and its total together would give away a secret number in it."""
    if not told.get("secret"):
        return told
    kept = {name: value for name, value in told.items() if name != "secret"}
    return {**kept, "expression": "", "rolls": [], "reading": []}


class CharacterEvent(Event):
    dice_fields: ClassVar[tuple[str, ...]] = ("roll",)

    character: Mention

    def public(self) -> Json:
        fields = super().public()
        return {**fields, "roll": without_secret_numbers(fields["roll"])} if fields.get("roll") else fields

    def subject(self) -> Text | None:
        return self.character.name


class OwnRoll(CharacterEvent):
    """A roll that the character itself makes, in whoever's turn."""

    def is_thrown_by_gm(self) -> bool:
        return self.character.side != "party"


class NumbersEvent(CharacterEvent):
    """It has `numbers` that everyone may know of a hero, and only the GM of a foe."""

    numbers: ClassVar[tuple[str, ...]]

    def secrets(self) -> tuple[str, ...]:
        return () if self.character.side == "party" else self.numbers


class CausedEvent(CharacterEvent):
    rule: str
    source: AnyText | None = None
    roll: RolledFields | None = None
    halved: bool = False


class RollEvent(Event):
    dice_fields = ("expression", "total", "rolls", "reading")

    expression: str
    total: int
    rolls: list[DieFields]
    reading: list[Reading]
    secret: list[str] | None = None

    def public(self) -> Json:
        return without_secret_numbers(super().public())
