"""Which fields matter for each type of card, kind of effect and group of stat."""

from pydantic import BaseModel

from app.engine.kernel.values import Json
from app.engine.kernel.world import State
from app.engine.model.card import TYPE_ICONS, Card
from app.engine.model.dungeon import Lock
from app.engine.model.effect import NEEDS, WITHOUT_AMOUNT, Effect
from app.engine.model.encounter_table import Outcome
from app.engine.model.fixtures import Findable
from app.engine.model.ruling import Ruling
from app.engine.model.shapes import defaults, shapes
from app.engine.model.stat import Stat, in_group, stats_of
from app.engine.model.system import system_of

HELD = ("weapon", "shield")
LASTING = ("modifier", "damage_each_round", "condition")
CARD_FIELDS = {
    "hands": (*HELD, "goods"),
    "light": (*HELD, "armour", "gem", "goods"),
    "slot": ("armour",),
    "bonuses": (*HELD, "armour"),
    "bundle": ("ammunition", "component", "ingredient", "material", "goods"),
    "effects": ("ability", "potion", "goods", "weapon"),
    "triggers": (*HELD, "armour", "ability", "goods"),
    **dict.fromkeys(
        ("target", "range", "area", "extent", "check", "uses", "pool", "cost", "recharge"), ("ability",)
    ),
}
EFFECT_FIELDS = {
    "stat": ("modifier",),
    "pool": ("spend", "restore"),
    "card": ("give", "take"),
    "monster": ("summon",),
    "text": ("text",),
    "rounds": LASTING,
    "name": (*LASTING, "end_condition"),
    "icon": LASTING,
    **dict.fromkeys(("modifiers", "forbids", "triggers"), ("condition",)),
}
STAT_FIELDS = {
    "formula": ("derived", "pool"),
    "refills": ("pool",),
    "rollable": ("attribute", "skill", "derived"),
    "icon": ("skill",),
}
# A field that means nothing without another.
GOES_WITH = {"strikes": "effects", "distance": "foes", "extent": "area", "cost": "pool"}
CARD_STARTS: dict[str, Json] = {"weapon": {"hands": 1}, "shield": {"hands": 1}, "armour": {"slot": "torso"}}


def _matters_on_a_card(state: State, card: Json, name: str) -> bool:
    own, is_ability = system_of(state).hints, card.get("type") == "ability"
    types = {**CARD_FIELDS, **own.matters_for}.get(name)
    is_idle = {
        "price": is_ability,
        "bonuses": not (card.get("hands") or card.get("slot")),
        "triggers": not (card.get("hands") or card.get("slot") or is_ability),
        "range": is_ability and (card.get("target") == "self" or card.get("area") in ("cone", "line")),
        "pool": not in_group(state, "pool"),
    }
    return (types is None or card.get("type") in types) and not (is_idle.get(name) or own.is_idle(card, name))


def _matters_in_a_dungeon(thing: Json, name: str) -> bool:
    is_trigger, is_locked = thing.get("look") == "trigger", thing.get("locked")
    is_idle = {
        **dict.fromkeys(("card", "key_only"), not is_locked),
        **dict.fromkeys(("pick_harder", "force_harder"), not is_locked or thing.get("key_only")),
        **dict.fromkeys(("hidden", "disarm_harder"), is_trigger),
        "find_harder": is_trigger or not (thing.get("hidden") or thing.get("secret")),
    }
    return not is_idle.get(name)


def matters(state: State, model: type[BaseModel], values: Json, name: str) -> bool:
    if model is Outcome and name == "strikes":
        # The effects of a check's outcome fall on whoever rolled it.
        return False
    if name == "quality" and name in system_of(state).hints.lacks:
        return False
    if name in GOES_WITH and GOES_WITH[name] in shapes(model) and not values.get(GOES_WITH[name]):
        return False
    if issubclass(model, Card):
        return _matters_on_a_card(state, values, name)
    if issubclass(model, Lock | Findable):
        return _matters_in_a_dungeon(values, name)
    if model is Effect:
        if name == "amount":
            return values.get("kind") not in WITHOUT_AMOUNT
        return name not in EFFECT_FIELDS or values.get("kind") in EFFECT_FIELDS[name]
    if model is Ruling:
        is_idle = {"range": values.get("target") == "self", "pool": not in_group(state, "pool")}
        needs_check = name in ("against", "harder", "secret", "failure_effects")
        return not (is_idle.get(name) or (needs_check and not values.get("check")))
    if model is Stat:
        if name == "default" and values.get("formula"):
            return False
        return name not in STAT_FIELDS or values.get("group") in STAT_FIELDS[name]
    return True


def _effect_starts(state: State, kind: str) -> Json:
    first = {
        "stat": next(iter(stats_of(state))),
        "pool": next(iter(in_group(state, "pool")), None),
        "rounds": 2,
    }
    needed = NEEDS.get(kind, "")
    return {
        **({} if kind in WITHOUT_AMOUNT else {"amount": "1"}),
        **({needed: first[needed]} if needed in first else {}),
    }


def new_weapon(state: State) -> Json:
    return {"type": "weapon", **CARD_STARTS["weapon"], **system_of(state).hints.starts.get("weapon", {})}


def first_weapon(state: State, monster: Json) -> Json | None:
    """The card to offer the draft of a monster that holds no weapon."""
    held = monster.get("equip")
    cards = [state.find(Card, str(key)) for key in held] if isinstance(held, list) else []
    return None if any(card and card.type == "weapon" for card in cards) else new_weapon(state)


def reshaped(state: State, model: type[BaseModel], values: Json) -> Json:
    """After a change of type or kind: without what no longer matters, and with what now must be there."""
    usual = defaults(model)
    kept = {name: value for name, value in values.items() if matters(state, model, values, name)}
    type = str(values.get("type"))
    starts = {
        **(_effect_starts(state, str(values.get("kind"))) if model is Effect else {}),
        **({"icon": TYPE_ICONS[type]} if type in TYPE_ICONS else {}),
        **CARD_STARTS.get(type, {}),
        **system_of(state).hints.starts.get(type, {}),
    }
    unset = (name for name in starts if name in usual and kept.get(name, usual[name]) == usual[name])
    return {**usual, **kept, **{name: starts[name] for name in unset}}
