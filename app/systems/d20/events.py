"""The events that only d20 has."""

from typing_extensions import TypedDict

from app.engine.kernel.dice_source import DieFields
from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText
from app.engine.kernel.values import Json
from app.engine.model.events.characters import Wounded
from app.engine.model.events.parts import CausedEvent, CharacterEvent, Mention, NumbersEvent, OwnRoll, Term


class ThrownFields(DieFields):
    skill: str
    terms: list[Term]
    total: int


class CheckEvent(OwnRoll):
    dice_fields = ("face", "entered", "terms", "total", "quality")

    sides: int
    face: int
    entered: bool
    skill: str
    terms: list[Term]
    total: int
    needs: int
    success: bool
    quality: int
    rule: str


class Checked(CheckEvent, NumbersEvent):
    type = "check"
    numbers = ("terms", "total", "quality")


class Attacked(CheckEvent):
    type = "attack"

    target: Mention
    weapon: AnyText
    hand: str
    stance: str | None
    aim: str | None
    defence: list[Term]


class Pushed(CharacterEvent):
    type = "push"
    dice_fields = ("pushed", "held")

    target: Mention
    pushed: ThrownFields
    held: ThrownFields
    percent: int
    rule: str

    def is_thrown_by_gm(self) -> bool:
        """One of its two dice is a foe's."""
        return True


class DamageSum(TypedDict):
    quality: int
    edge: list[Term]
    multiplier: int
    force: list[Term]
    percent_more: int
    percent_through: int


class Damaged(Wounded):
    type = "damage"
    dice_fields = ("formula",)

    formula: DamageSum


class InitiativeRoll(ThrownFields):
    character: Mention


class InitiativeRolled(Event):
    type = "initiative"
    dice_fields = ("rolls",)

    rolls: list[InitiativeRoll]
    # One who rolled unseen.
    character: Mention | None = None
    rule: str

    def is_thrown_by_gm(self) -> bool:
        return True

    def without_dice(self, told: Json) -> Json:
        heroes = [roll for roll in told["rolls"] if roll["character"]["side"] == "party"]
        return {**super().without_dice(told), "rolls": heroes}


class RoundGivenUp(CharacterEvent):
    type = "round_given_up"


class ActionsLost(CausedEvent):
    type = "actions_lost"

    amount: int


class ActionsRegained(CausedEvent):
    type = "actions_regained"

    amount: int


class StanceSet(CharacterEvent):
    type = "stance_set"

    stance: str
    rule: str


class AimSet(CharacterEvent):
    type = "aim_set"

    aim: str
    rule: str


class StrokeEarned(CharacterEvent):
    type = "stroke_earned"

    skill: str
    strokes: int
    rule: str


class QualitySet(CharacterEvent):
    type = "quality_set"

    item: AnyText
    quality: int
    rule: str


EVENTS = (
    Checked,
    Attacked,
    Pushed,
    Damaged,
    InitiativeRolled,
    RoundGivenUp,
    ActionsLost,
    ActionsRegained,
    StanceSet,
    AimSet,
    StrokeEarned,
    QualitySet,
)
