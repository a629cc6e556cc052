"""Events of house rules."""

from app.engine.kernel.events import Event
from app.engine.model.campaign import Band

RuleValue = bool | int | str | tuple[int, ...] | tuple[Band, ...] | dict[str, int] | None


class RuleChanged(Event):
    type = "rule_set"

    name: str
    before: RuleValue
    value: RuleValue


class RulesImported(Event):
    type = "rules_imported"

    things: int
    rules: int


EVENTS = (RuleChanged, RulesImported)
