"""Which fields matter for a card of each type or an effect of each kind, and what a new one starts as."""

from pydantic import BaseModel

from app.engine.kernel.values import Json
from app.engine.kernel.world import State
from app.engine.model.card import TYPE_ICONS, Card
from app.engine.model.effect import Effect
from app.engine.model.encounter_table import Outcome
from app.engine.model.system import system_of
from app.engine.rules.library.shapes import defaults

HELD = ("weapon", "shield")
LASTING = ("modifier", "damage_each_round")
CARD_FIELDS = {
    "hands": (*HELD, "goods"),
    "slot": ("armour",),
    "bonuses": (*HELD, "armour"),
    "bundle": ("ammunition", "component", "ingredient", "material", "goods"),
}
EFFECT_FIELDS = {
    "stat": ("modifier",),
    "text": ("text",),
    "rounds": LASTING,
    "name": LASTING,
    "icon": LASTING,
}
# A field of an outcome that means nothing without another.
GOES_WITH = {"strikes": "effects", "distance": "foes"}

CARD_STARTS: dict[str, Json] = {"weapon": {"hands": 1}, "shield": {"hands": 1}, "armour": {"slot": "torso"}}
EFFECT_STARTS: dict[str, Json] = {"modifier": {"stat": "luck"}, "damage_each_round": {"rounds": 2}}


def matters(state: State, model: type[BaseModel], values: Json, name: str) -> bool:
    if issubclass(model, Card):
        own = system_of(state).hints
        types = {**CARD_FIELDS, **own.matters_for}.get(name)
        if name == "price":
            return values.get("type") != "ability"
        if name == "bonuses" and not (values.get("hands") or values.get("slot")):
            return False
        return (types is None or values.get("type") in types) and not own.is_idle(values, name)
    if model is Effect:
        if name == "amount":
            return values.get("kind") != "text"
        return name not in EFFECT_FIELDS or values.get("kind") in EFFECT_FIELDS[name]
    if model is Outcome and name == "strikes":
        # The effects of a check's outcome fall on whoever rolled it.
        return False
    if issubclass(model, Outcome) and name in GOES_WITH:
        return bool(values.get(GOES_WITH[name]))
    return True


def reshaped(state: State, model: type[BaseModel], values: Json) -> Json:
    """After a change of type or kind: without what no longer matters, and with what now must be there."""
    usual = defaults(model)
    kept = {name: value for name, value in values.items() if matters(state, model, values, name)}
    type = str(values.get("type"))
    starts = {
        **EFFECT_STARTS.get(str(values.get("kind")), {}),
        **({"icon": TYPE_ICONS[type]} if type in TYPE_ICONS else {}),
        **CARD_STARTS.get(type, {}),
        **system_of(state).hints.starts.get(type, {}),
    }
    unset = (name for name in starts if name in usual and kept.get(name, usual[name]) == usual[name])
    return {**usual, **kept, **{name: starts[name] for name in unset}}
