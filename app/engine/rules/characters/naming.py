"""Whether the stats, talents and cards that a thing names are the campaign's, and of the right sort."""

from collections.abc import Callable, Iterator

from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.values import Value
from app.engine.kernel.world import State
from app.engine.model.campaign import RuleSet
from app.engine.model.card import Card
from app.engine.model.encounter_table import Table
from app.engine.model.monster import Monster
from app.engine.model.shapes import plain_values
from app.engine.model.stat import Stat, stat_title, stats_of
from app.engine.model.system import system_of
from app.engine.model.talent import Talent
from app.engine.rules.characters.pools import require_pool
from app.engine.rules.characters.vocabulary import V, formulas_in, keyed, with_keys

# The fields that hold keys of cards that are things, which is any but an ability.
NAMES_GOODS = ("card", "equip", "pack")


def cards_named(state: State) -> dict[str, str | None]:
    """Each field that holds keys of cards, with the type that it wants."""
    return {**dict.fromkeys(NAMES_GOODS), "abilities": "ability", **system_of(state).hints.names_cards}


def refused(field: str, require: Callable[..., object], *arguments: object) -> Iterator[Invalid]:
    """Run a `require_` function, and yield its refusal, if any, as one about this field."""
    try:
        require(*arguments)
    except Refusal as refusal:
        yield Invalid(refusal.code, field=field, **refusal.values)


def bad_names(state: State, thing: Value, prefix: str = "") -> Iterator[Invalid]:
    """A refusal for each name in a thing that means nothing, with the path of its field.

    A bonus may name a retired stat, and then does nothing. A table may name what is missing: that is only
    warned of.
    """
    wanted, is_table = cards_named(state), isinstance(thing, Table)
    for at, formula, allowed in formulas_in(thing):
        yield from refused(prefix + at, with_keys, state, formula, allowed)
    for path, name, value in plain_values(thing, prefix):
        if name in ("stat", "bonuses", "modifiers"):
            for key in (key for key in ([value] if name == "stat" else value) if not state.find(Stat, key)):
                yield Invalid("no_stat", field=path if name == "stat" else f"{path}.{key}", name=key)
        elif name == "pool":
            yield from refused(path, require_pool, state, value, path)
        elif name == "talents" and not state.find(Talent, value):
            yield Invalid("no_talent", field=path, name=value)
        elif is_table or isinstance(thing, RuleSet):
            continue
        elif name in ("skill", "check", "against"):
            yield from refused(path, _require_checked, state, value)
        elif name == "monster":
            yield from refused(path, state.get, Monster, value)
        elif name in wanted:
            yield from refused(path, _require_card, state, value, wanted[name])


def resolved(state: State, thing: V, prefix: str = "") -> V:
    """The thing with keys for the names in its formulas. Refuses the first name that means nothing."""
    thing = keyed(state, thing, prefix)
    if fault := next(bad_names(state, thing, prefix), None):
        raise fault
    return thing


def _require_checked(state: State, key: str) -> None:
    stat = stats_of(state).get(key)
    if stat is None or stat.group == "pool" or not stat.rollable:
        raise Invalid("not_rollable", name=stat_title(state, key))


def _require_card(state: State, key: str, type: str | None) -> None:
    card = state.get(Card, key)
    if type is None and card.type == "ability":
        raise Invalid("ability_is_no_thing", name=card.name)
    if type not in (None, card.type):
        raise Invalid("wrong_card_type", name=card.name, type=type)
