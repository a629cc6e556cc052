"""The campaign's own settings, and its own copy of every number in the rules."""

from typing import Annotated

from pydantic import StringConstraints

from app.engine.kernel.text import Text, Title
from app.engine.kernel.world import Entity, State


class Campaign(Entity):
    entity = "campaign"
    is_edited = True
    name: Title
    story: Text = ""
    players_enter_dice: bool = False
    closed_to_new_seats: bool = False


class RuleSet(Entity):
    """Numbers and switches. Field names are unique across a campaign's sets: `set_rule` goes by them."""


def rule_sets(state: State) -> list[RuleSet]:
    return [state.get(kind) for kind in state.system.registry.entities.values() if issubclass(kind, RuleSet)]


Message = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)]


class Holding(Entity):
    entity = "holding"
    is_edited = True
    is_blank_when_absent = True
    on: bool = False
    message: Message = ""
