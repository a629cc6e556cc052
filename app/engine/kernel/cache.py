"""The one cache. A world owns it, and a result lasts until something that was read for it changes."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from functools import cache
from operator import itemgetter
from threading import Lock
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
A = TypeVar("A")

# A kind of entity and a key. With None for the key, the whole kind.
Read = tuple[str, str | None]
# In place of a kind, for a fact about whoever is asking.
ASKER = "@"
# The one such fact that a browser may vary without end.
SUBJECT = "subject"
MOST_SUBJECTS = 200
MOST_SLOTS = 1000
# Enough for the GM, the spectators and a few players to see a thing differently.
MOST_IN_A_SLOT = 8
NOBODY: Mapping[str, Hashable] = MappingProxyType({})

_reads: ContextVar[set[Read] | None] = ContextVar("reads", default=None)


def note_read(kind: str, key: str | None = None) -> None:
    if (noted := _reads.get()) is not None:
        noted.add((kind, key))


def reading(build: Callable[[A], T], argument: A) -> tuple[T, set[Read]]:
    """A result, with all that was read for it."""
    reads: set[Read] = set()
    token = _reads.set(reads)
    try:
        return build(argument), reads
    finally:
        _reads.reset(token)


def reads_of(changed: Iterable[Sequence[Any]]) -> set[Read]:
    """The reads that a change to these entities makes stale. Each change starts with a kind and a key."""
    return {read for kind, key, *_ in changed for read in ((kind, key), (kind, None))}


# Picks some of the facts about an asker.
_Facts = Callable[[Mapping[str, Hashable]], Hashable]


@cache
def _picking(facts: tuple[str, ...]) -> _Facts:
    return itemgetter(*facts) if facts else lambda asker: None


class _Kept(NamedTuple):
    value: Any
    reads: set[Read]


class Cache:
    def __init__(self) -> None:
        self._kept: dict[Any, _Kept] = {}
        # For each name, the sets of facts about the asker that its results have depended on.
        self._facts: dict[Hashable, tuple[_Facts, ...]] = {}
        self._by_subject: dict[Hashable, None] = {}
        self._slots: dict[Hashable, list[tuple[object, Any]]] = {}
        self._generation = 0
        # For writing. A search of the log or for a route reads a world that does not wait for it.
        self._lock = Lock()

    def get(self, name: Hashable, build: Callable[[], T], asker: Mapping[str, Hashable] = NOBODY) -> T:
        """Askers share a result if they agree on each fact that `build` read of the first of them.

        `name` must say all else that the result depends on, so an entity is looked up and not passed in.
        """
        value: T
        outer = _reads.get()
        for facts in self._facts.get(name, ()):
            if kept := self._kept.get((name, facts, facts(asker))):
                value, reads = kept
                if outer is not None:
                    outer |= reads
                return value
        reads = set()
        generation, token = self._generation, _reads.set(reads)
        try:
            value = build()
        finally:
            _reads.reset(token)
            # Even after a refusal, which the caller may catch.
            if outer is not None:
                outer |= reads
        with self._lock:
            if generation == self._generation:
                self._keep(name, asker, _Kept(value, reads))
        return value

    def _keep(self, name: Hashable, asker: Mapping[str, Hashable], kept: _Kept) -> None:
        asked = tuple([fact for fact in asker if (ASKER, fact) in kept.reads])
        facts = _picking(asked)
        if facts not in (known := self._facts.get(name, ())):
            self._facts[name] = (*known, facts)
        key = (name, facts, facts(asker))
        self._kept[key] = kept
        if SUBJECT in asked:
            self._by_subject[key] = None
            self._kept.pop(_drop_oldest(self._by_subject, MOST_SUBJECTS), None)

    def recall(self, slot: Hashable, inputs: object, build: Callable[[], T]) -> T:
        """For work that reads nothing but its `inputs`, which need only be equal and not hashable."""
        value: T
        with self._lock:
            recent = self._slots[slot] = self._slots.pop(slot, [])
            _drop_oldest(self._slots, MOST_SLOTS)
        for known, value in recent:
            if known == inputs:
                return value
        value = build()
        recent[:] = [(inputs, value), *recent[: MOST_IN_A_SLOT - 1]]
        return value

    def forget(self, changed: Iterable[Sequence[Any]]) -> None:
        """Drop every result that was read from these entities, each named by its kind and key."""
        is_untouched, kept = reads_of(changed).isdisjoint, self._kept
        with self._lock:
            for key in [key for key, (_, reads) in kept.items() if not is_untouched(reads)]:
                del kept[key]
            # Names such as a character's come and go.
            if len(self._facts) > MOST_SLOTS + 2 * len(kept):
                self._facts = {name: self._facts[name] for name, _, _ in kept}
            # Last, so that nothing is kept that was begun while a stale result could still be found.
            self._generation += 1


def _drop_oldest(found: dict[Hashable, Any], most: int) -> Hashable:
    oldest = next(iter(found)) if len(found) > most else None
    found.pop(oldest, None)
    return oldest
