"""What must hold of a stat beside the others, so that every sheet can be worked out, and quickly."""

from collections.abc import Iterator
from itertools import count

from app.engine.dice.parser import as_reference, names_in, parse
from app.engine.dice.tree import leaves
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.text import LANGUAGES, Text, Translated, in_language, spellings
from app.engine.kernel.world import State
from app.engine.model.stat import Stat
from app.engine.model.system import limits_of, sheets_of, system_of
from app.engine.model.talent import Talent
from app.engine.rules.characters.naming import refused
from app.engine.rules.characters.stats import MOST, pool_held_by
from app.engine.rules.characters.vocabulary import WORDS, most_of, spellings_of

# Stats that are each worked out from the next, and the numbers and references in all that one is made from.
LONGEST_CHAIN = 10
MOST_TERMS = 200


def fresh_stat_key(state: State, name: Text) -> str:
    """Made from its name, since people read keys in stored formulas and in rule packs."""
    base = as_reference(in_language(name, "en"))[:40] or "stat"
    keys = (base if number == 1 else f"{base}_{number}" for number in count(1))
    return next(key for key in keys if state.find(Stat, key) is None)


def stat_faults(state: State, stat: Stat) -> Iterator[Invalid]:
    yield from _name_faults(state, stat)
    if stat.key in system_of(state).hints.relies_on and (stat.retired or stat.group == "pool"):
        yield Invalid("stat_stays", field="retired" if stat.retired else "group", name=stat.name)
    lowest, highest, default = limits_of(state, stat)
    if lowest > highest:
        yield Invalid(
            "lowest_above_highest", field="highest" if stat.lowest is None else "lowest", highest=highest
        )
    elif stat.default not in (None, default):
        yield Invalid("stat_out_of_range", field="default", stat=stat.name, lowest=lowest, highest=highest)
    if not stat.retired:
        yield from refused("formula", _require_workable, state, stat)


def _spelt(stat: Stat) -> set[str]:
    own = spellings_of(stat.key, stat.name)
    return own | spellings_of(MOST + stat.key, most_of(stat.name)) if stat.group == "pool" else own


def _name_faults(state: State, stat: Stat) -> Iterator[Invalid]:
    own = _spelt(stat)
    reserved = {**WORDS, **{key: word.name for key, word in sheets_of(state).words.items()}}
    if not all(map(as_reference, spellings(stat.name))):
        yield Invalid("name_needs_letters", field="name")
    elif word := next((name for key, name in reserved.items() if own & spellings_of(key, name)), None):
        yield Invalid("name_is_reserved", field="name", name=word)
    elif other := next((it for it in state.all(Stat) if it.key != stat.key and own & _spelt(it)), None):
        yield Invalid("name_is_retired" if other.retired else "name_clashes", field="name", name=other.name)
    elif stat.key != as_reference(stat.key) or state.find(Talent, stat.key):
        yield Invalid("bad_stat_key", field="key", key=stat.key)


def _sources(state: State, stat: Stat) -> Iterator[Stat]:
    """Health is kept within its maximum, and so follows from it."""
    for name in names_in(stat.formula) if stat.formula else ():
        if found := state.find(Stat, "max_hp" if name == "hp" else name) or pool_held_by(state, name):
            yield found


def _require_workable(state: State, root: Stat) -> None:
    lengths: dict[str, int] = {}

    def length(stat: Stat, trail: tuple[Stat, ...]) -> int:
        if stat.key in (keys := [it.key for it in trail]):
            circle = [it.name for it in (*trail[keys.index(stat.key) :], stat)]
            raise Invalid(
                "stat_circle",
                circle=Translated(
                    {it: " → ".join(in_language(name, it) for name in circle) for it in LANGUAGES}
                ),
            )
        if stat.key not in lengths:
            lengths[stat.key] = 1 + max(
                (length(it, (*trail, stat)) for it in _sources(state, stat)), default=0
            )
        return lengths[stat.key]

    if length(root, ()) > LONGEST_CHAIN:
        raise Invalid("stat_chain_too_long", name=root.name, most=LONGEST_CHAIN)
    formulas = filter(None, (state.get(Stat, key).formula for key in lengths))
    if sum(1 for formula in formulas for _ in leaves(parse(formula))) > MOST_TERMS:
        raise Invalid("stat_too_involved", name=root.name, most=MOST_TERMS)
