"""The events that only d12 has."""

from typing_extensions import TypedDict

from app.engine.dice.notation import RolledFields
from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText
from app.engine.kernel.values import Json
from app.engine.model.events.characters import Wounded
from app.engine.model.events.parts import (
    CausedEvent,
    CharacterEvent,
    Mention,
    NamedItem,
    NumbersEvent,
    OwnRoll,
    Term,
    without_secret_numbers,
)


class CheckFields(TypedDict):
    skill: str
    base: int
    terms: list[Term]
    needs: int


class CheckRoll(CheckFields):
    character: Mention
    sides: int
    face: int
    entered: bool
    success: bool


class CheckEvent(OwnRoll):
    dice_fields = ("face", "entered")

    skill: str
    base: int
    terms: list[Term]
    needs: int
    sides: int
    face: int
    entered: bool
    success: bool
    rule: str


class Checked(CheckEvent, NumbersEvent):
    type = "check"
    numbers = ("base", "terms", "needs")


class Attacked(CheckEvent):
    type = "attack"

    target: Mention
    weapon: AnyText
    ap: int


class Critical(CheckEvent):
    type = "critical"

    target: Mention


class Dodged(CheckEvent):
    type = "dodge"


class Blocked(CheckEvent):
    type = "block"

    ap: int


class RolledTerm(RolledFields):
    name: str
    amount: int


class Damaged(Wounded):
    type = "damage"
    dice_fields = ("terms",)

    terms: list[RolledTerm | Term]

    def public(self) -> Json:
        fields = super().public()
        if "terms" in fields:
            fields["terms"] = [without_secret_numbers(term) for term in fields["terms"]]
        return fields


class ApLost(CausedEvent):
    type = "ap_lost"

    amount: int


class ApGained(CausedEvent):
    type = "ap_gained"

    amount: int


class Maddened(NumbersEvent):
    type = "madness"
    numbers = ("before", "value", "limit")

    before: int
    value: int
    limit: int
    amount: int
    source: AnyText | None = None
    roll: RolledFields | None = None
    halved: bool = False
    rule: str


class MadnessHeld(CharacterEvent):
    type = "madness_held"

    value: int
    rule: str


class MadnessBroke(CharacterEvent):
    type = "madness_broke"

    value: int
    rule: str


class TakenOver(CharacterEvent):
    type = "taken_over"

    rule: str


class MixWasted(CharacterEvent):
    type = "mix_wasted"
    reveals = True

    components: list[NamedItem]
    rule: str


class Brewed(CharacterEvent):
    type = "brewed"
    reveals = True

    components: list[NamedItem]
    items: list[NamedItem]
    discovered: bool
    rule: str


class RecipeLearned(Event):
    type = "recipe_learned"
    reveals = True

    potion: AnyText
    rule: str


class Forged(CharacterEvent):
    type = "forged"

    owner: Mention
    card: AnyText
    improves: str
    material: AnyText
    bonus: int
    success: bool
    rule: str


EVENTS = (
    Checked,
    Attacked,
    Critical,
    Dodged,
    Blocked,
    Damaged,
    ApLost,
    ApGained,
    Maddened,
    MadnessHeld,
    MadnessBroke,
    TakenOver,
    MixWasted,
    Brewed,
    RecipeLearned,
    Forged,
)
