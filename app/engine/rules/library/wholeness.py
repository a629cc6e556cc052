"""What must hold of the library, and of whatever names a thing in it, after a revert."""

from collections.abc import Iterator

from app.engine.kernel.registry import Check, Fault
from app.engine.kernel.world import State
from app.engine.model.battle_map import Walls
from app.engine.model.campaign import rule_sets
from app.engine.model.deleted import Deleted
from app.engine.model.quest import Quest
from app.engine.model.stat import Stat
from app.engine.model.world_map import WorldMap
from app.engine.rules.characters.naming import bad_names
from app.engine.rules.library.faults import faults
from app.engine.rules.library.things import kinds, title_of
from app.engine.rules.library.uses import USERS, links


def _faults(state: State) -> Iterator[Fault]:
    """A link to a thing that the GM chose to delete is only warned of."""
    for link in links(state):
        if not (state.lookup(link.kind, link.key) or state.find(Deleted, f"{link.kind}/{link.key}")):
            yield Fault("needed_by", f"{link.kind}/{link.key}", link.name)
    for kind in (*kinds(state), Quest.entity):
        for thing in state.by_key(kind).values():
            if faults(state, thing):
                yield Fault("needed_by", f"{kind}/{thing.key}", title_of(state, thing))


LIBRARY_IS_WHOLE = Check((*USERS, Walls.entity, WorldMap.entity, Stat.entity), _faults)


def _rule_faults(state: State) -> Iterator[Fault]:
    for rules in rule_sets(state):
        yield from (Fault("needed_by_a_rule", fault.field or "", "") for fault in bad_names(state, rules))


RULES_ARE_WHOLE = Check((Stat.entity, "system_rules"), _rule_faults)
