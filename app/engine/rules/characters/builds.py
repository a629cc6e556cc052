"""A character's build: its own values, gear, talents and conditions, without what a blow or a step changes.

What follows from a build and the rules is worked out once, for all characters who are built alike.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import wraps
from operator import attrgetter
from typing import Any, TypeVar, TypeVarTuple

from app.engine.kernel.cache import note_read
from app.engine.kernel.world import State
from app.engine.model.campaign import RuleSet
from app.engine.model.card import Card, Item
from app.engine.model.character import Character
from app.engine.model.effect import CampaignTrigger, Condition
from app.engine.model.monster import Monster
from app.engine.model.stat import Stat
from app.engine.model.talent import Talent

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

RULES = (Stat, Card, Talent, Monster, CampaignTrigger, RuleSet)
MOST_BUILDS, MOST_CHARACTERS = 200, 500

_parts = attrgetter("monster", "talents", "abilities", "stats", "choices", "hands", "worn", "conditions")


class Build:
    def __init__(self) -> None:
        self.stats: dict[str, int] = {}
        self.results: dict[Hashable, Any] = {}
        # How often a number from outside the build, such as health, has been read. Work that adds to
        # this count holds only for the moment, and is not kept.
        self.outside_reads = 0


def bonuses_of(condition: Condition) -> Mapping[str, int]:
    return {condition.stat: condition.amount} if condition.stat else condition.modifiers


def _items(items: Iterable[Item]) -> Hashable:
    return tuple([(item.card, item.quality) for item in items])


def _likeness(character: Character) -> Hashable:
    """What two characters must have in common to share a build."""
    monster, talents, abilities, stats, choices, hands, worn, conditions = _parts(character)
    numbers = [tuple(it.items()) for it in (stats, choices, *map(bonuses_of, conditions))]
    return monster, talents, abilities, _items(hands), _items(worn.values()), *numbers


class _Builds:
    """The builds seen so far. It is thrown away whenever a rule changes."""

    def __init__(self, state: State) -> None:
        for entity in state.system.registry.entities_among(RULES):
            note_read(entity)
        self.latest: dict[str, tuple[Character, object, Build]] = {}
        self._alike: dict[Hashable, Build] = {}

    def meet(self, character: Character) -> Build:
        parts, last = _parts(character), self.latest.get(character.key)
        if len(self._alike) > MOST_BUILDS or len(self.latest) > MOST_CHARACTERS:
            self._alike, self.latest = {}, {}
        build = (
            last[2] if last and last[1] == parts else self._alike.setdefault(_likeness(character), Build())
        )
        self.latest[character.key] = character, parts, build
        return build


def build_of(state: State, character: Character) -> Build:
    builds = state.kept(_Builds, RULES, _Builds)
    last = builds.latest.get(character.key)
    return last[2] if last and last[0] is character else builds.meet(character)


def by_build(
    work: Callable[[State, Character, *Arguments], T],
) -> Callable[[State, Character, *Arguments], T]:
    """For work that reads only the rules, and the character's build and stats. Nobody changes its result."""

    @wraps(work)
    def kept(state: State, character: Character, *arguments: *Arguments) -> T:
        build = build_of(state, character)
        try:
            result: T = build.results[work, arguments]
        except KeyError:
            reads, result = build.outside_reads, work(state, character, *arguments)
            if build.outside_reads == reads:
                build.results[work, arguments] = result
        return result

    return kept
