"""F9: events of effects and conditions."""

from typing import Literal

from pydantic import Field

from app.engine.dice.notation import RolledFields
from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText
from app.engine.model.effect import Barred, When
from app.engine.model.events.characters import Wounded
from app.engine.model.events.parts import CausedEvent, CharacterEvent, Mention, NamedItem


class EffectDamage(Wounded):
    type = "effect_damage"

    source: AnyText | None
    roll: RolledFields
    halved: bool = False


class EffectText(CausedEvent):
    type = "effect_text"

    text: AnyText


class ConditionBegan(CausedEvent):
    type = "condition_began"

    stat: str | None
    amount: int
    damage: str | None
    rounds: int | None
    modifiers: dict[str, int] = Field(default_factory=dict)
    forbids: tuple[Barred, ...] = ()
    until_ended: bool = False


class Resisted(CausedEvent):
    type = "resisted"


class EffectFood(CausedEvent):
    type = "effect_food"

    change: int
    left: int


class EffectItems(CausedEvent):
    type = "effect_items"

    items: list[NamedItem]
    taken: bool


class Summoned(CausedEvent):
    type = "summoned"
    reveals = True


class EffectFailed(Event):
    type = "effect_failed"

    source: AnyText | None
    kind: str


class Triggered(CharacterEvent):
    """For the GM, of a trigger that is not public."""

    type = "triggered"

    name: AnyText | None
    when: When


class TriggersStopped(Event):
    type = "triggers_stopped"

    name: AnyText | None


class AbilityUsed(CharacterEvent):
    type = "ability_used"

    ability: AnyText
    targets: list[Mention] | None = None
    ap: int
    rule: str


class ConditionEnded(CharacterEvent):
    type = "condition_ended"

    source: AnyText | None
    # What made its rounds pass outside a fight, and how many `steps` count as one.
    after: Literal["steps", "waiting"] | None = None
    steps: int | None = None
    rule: str | None = None


class HandedBack(CharacterEvent):
    type = "handed_back"


class Overdose(CharacterEvent):
    type = "overdose"

    drunk: int
    rule: str


EVENTS = (
    EffectDamage,
    EffectText,
    ConditionBegan,
    ConditionEnded,
    Resisted,
    EffectFood,
    EffectItems,
    Summoned,
    EffectFailed,
    Triggered,
    TriggersStopped,
    AbilityUsed,
    HandedBack,
    Overdose,
)
