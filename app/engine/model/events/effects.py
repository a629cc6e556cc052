"""F9: events of effects and conditions."""

from app.engine.dice.notation import RolledFields
from app.engine.kernel.text import AnyText
from app.engine.model.events.characters import Wounded
from app.engine.model.events.parts import CausedEvent, CharacterEvent


class EffectDamage(Wounded):
    type = "effect_damage"

    source: AnyText | None
    roll: RolledFields


class EffectText(CausedEvent):
    type = "effect_text"

    text: AnyText


class ConditionBegan(CausedEvent):
    type = "condition_began"

    stat: str | None
    amount: int
    damage: str | None
    rounds: int | None


class ConditionEnded(CharacterEvent):
    type = "condition_ended"

    source: AnyText | None


class HandedBack(CharacterEvent):
    type = "handed_back"


class Overdose(CharacterEvent):
    type = "overdose"

    drunk: int
    rule: str


EVENTS = (EffectDamage, EffectText, ConditionBegan, ConditionEnded, HandedBack, Overdose)
