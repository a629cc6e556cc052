"""The kinds of thing in the library, and how a GM's changes are laid over one."""

from collections.abc import Mapping
from typing import Literal, get_args

from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.text import Text, Translated, is_numbered
from app.engine.kernel.values import Json
from app.engine.kernel.world import Entity, State

Kind = Literal[
    "card", "recipe", "monster", "vendor", "table", "kit", "talent", "stat", "trigger", "ruling", "rule"
]
KINDS: tuple[Kind, ...] = get_args(Kind)
# These are edited on the Rules page, and undone there.
OF_THE_RULES: tuple[Kind, ...] = ("stat", "trigger", "ruling", "rule")
# Every sheet, or every blow, goes through all of these.
MOST_OF_A_KIND = {"stat": 100, "trigger": 100, "ruling": 50, "talent": 200, "rule": 200}


def kinds(state: State) -> list[Kind]:
    """The kinds that this system has. Not every one has recipes."""
    return [kind for kind in KINDS if kind in state.system.registry.entities]


def model_of(state: State, kind: str) -> type[Entity]:
    if kind not in kinds(state):
        raise Invalid("not_in_library", field="kind")
    return state.system.registry.entities[kind]


def stored(state: State, kind: str, key: str) -> Entity:
    thing = state.find(model_of(state, kind), key)
    if thing is None:
        raise Refusal("not_in_library", field="key")
    return thing


def title_of(state: State, thing: Entity) -> Text:
    """A recipe has no name of its own, and goes by its potion's."""
    named = state.lookup("card", getattr(thing, "potion", "")) or thing
    name: Text = getattr(named, "name", thing.key)
    return name


def overlaid(old: Json, changes: Json) -> Json:
    """A text that comes in some languages keeps the others that it had."""
    translated = (
        name
        for name, new in changes.items()
        if isinstance(new, dict) and new and isinstance(old.get(name), Translated)
    )
    fields = {**old, **changes, **{name: {**old[name], **changes[name]} for name in translated}}
    return without_copied_name(old.get("name"), fields)


def without_copied_name(was: object, fields: Json) -> Json:
    """When a copy is renamed in one language, drop its numbered name in the others.

    Otherwise "Sword (2)" renamed to "Axe" would still be "Меч (2)" in Russian.
    """
    name = fields.get("name")
    if not (
        isinstance(was, Translated) and isinstance(name, Mapping) and all(map(is_numbered, was.values()))
    ):
        return fields
    typed = {language: written for language, written in name.items() if written != was.get(language)}
    return {**fields, "name": typed} if typed.keys() & was.keys() else fields
