"""Events of sheets, health and checks."""

from app.engine.dice.notation import RolledFields
from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText
from app.engine.model.character import Side
from app.engine.model.events.parts import CausedEvent, CharacterEvent, Mention, NumbersEvent


class CharacterAdded(CharacterEvent):
    type = "character_added"


class CharacterRemoved(CharacterEvent):
    type = "character_removed"


class Revealed(CharacterEvent):
    type = "revealed"
    reveals = True


class Met(CharacterEvent):
    type = "met"
    reveals = True


class SideChanged(CharacterEvent):
    """`character` has its new side."""

    type = "side_changed"

    before: Side


class Kept(CharacterEvent):
    type = "kept"


class Vanished(CharacterEvent):
    type = "vanished"


class Died(CharacterEvent):
    type = "died"


class Revived(CharacterEvent):
    type = "revived"


class Downed(CharacterEvent):
    type = "downed"


class CameTo(CharacterEvent):
    type = "came_to"


class StatSet(NumbersEvent):
    type = "stat_set"
    numbers = ("before", "value")

    stat: str
    before: int
    value: int


class HealthEvent(NumbersEvent):
    numbers = ("before", "hp")

    before: int
    hp: int
    rule: str


class Wounded(HealthEvent):
    """Each source of damage has a subclass, which explains the sum."""

    damage: int


class Healed(HealthEvent):
    type = "healed"

    amount: int
    source: AnyText | None = None
    roll: RolledFields | None = None
    halved: bool = False


class PoolChanged(CausedEvent):
    type = "pool_changed"

    stat: str
    before: int
    value: int
    most: int


class DividedByZero(Event):
    type = "divided_by_zero"

    formula: str
    character: Mention | None = None


class TalentLost(CharacterEvent):
    type = "talent_lost"

    talent: str


class CheckAsked(CharacterEvent):
    type = "check_asked"

    skill: str
    source: str | None


class PointsAwarded(CharacterEvent):
    type = "points_awarded"

    points: int
    total: int


class TalentGained(CharacterEvent):
    type = "talent_gained"

    talent: str
    cost: int


class Advanced(NumbersEvent):
    type = "advanced"
    numbers = ("value",)

    stat: str
    value: int
    cost: int
    from_counter: int = 0


class AbilityLearnt(CharacterEvent):
    type = "ability_learnt"

    ability: AnyText


class AbilityLost(CharacterEvent):
    type = "ability_lost"

    ability: AnyText


EVENTS = (
    CharacterAdded,
    CharacterRemoved,
    Revealed,
    Met,
    SideChanged,
    Kept,
    Vanished,
    Died,
    Revived,
    Downed,
    CameTo,
    StatSet,
    Healed,
    PoolChanged,
    DividedByZero,
    TalentLost,
    CheckAsked,
    PointsAwarded,
    TalentGained,
    Advanced,
    AbilityLearnt,
    AbilityLost,
)
