"""Events of house rules."""

from app.engine.kernel.events import Event

RuleValue = bool | int | str | tuple[int, ...]


class RuleChanged(Event):
    type = "rule_set"

    name: str
    before: RuleValue
    value: RuleValue


EVENTS = (RuleChanged,)
