"""The campaign's own settings, and its own copy of every number in the rules."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, ClassVar, Literal

from pydantic import StrictBool, StringConstraints

from app.engine.kernel.registry import Registry
from app.engine.kernel.text import Text, Title
from app.engine.kernel.values import Count, Number, Value
from app.engine.kernel.world import Entity, State


class Campaign(Entity):
    entity = "campaign"
    is_edited = True
    name: Title
    story: Text = ""
    players_enter_dice: bool = False
    closed_to_new_seats: bool = False
    players_draw: bool = False
    # Free defences answer themselves, and heroes with no player play along with the foes.
    quick_fights: bool = False
    # Players are told what the GM's dice did, and not what they showed.
    gm_screen: bool = False


class RuleSet(Entity):
    """Numbers and switches. Field names are unique across a campaign's sets: `set_rule` goes by them."""

    # Its fields that are formulas, each with the words that it may use beside a character's own numbers.
    formula_words: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    # Its fields that hold the key of a stat to make checks with.
    names_stats: ClassVar[tuple[str, ...]] = ()


class HealthRules(RuleSet):
    entity = "health_rules"

    at_zero: Literal["dead", "down"] = "dead"


class Band(Value):
    """A named result of a check, for totals from `lowest` up to the next band."""

    name: Title
    lowest: Number
    success: StrictBool = True


class RuleText(Entity):
    """A rule in the GM's own words, which the table reads and the server does not enforce."""

    entity = "rule"
    is_edited = True

    name: Title
    text: Text = ""
    place: Count = 0


@cache
def _holders(registry: Registry) -> dict[str, type[RuleSet]]:
    kinds = (kind for kind in registry.entities.values() if issubclass(kind, RuleSet))
    return {name: kind for kind in kinds for name in kind.model_fields if name != "key"}


def rule_set_of(state: State, name: str) -> RuleSet | None:
    kind = _holders(state.system.registry).get(name)
    return state.get(kind) if kind else None


def rule_number(state: State, name: str) -> int | None:
    value = getattr(rule_set_of(state, name), name, None)
    return value if isinstance(value, int) else None


def rule_sets(state: State) -> list[RuleSet]:
    return [state.get(kind) for kind in state.system.registry.entities.values() if issubclass(kind, RuleSet)]


Message = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)]


class Holding(Entity):
    entity = "holding"
    is_edited = True
    is_blank_when_absent = True
    on: bool = False
    message: Message = ""
