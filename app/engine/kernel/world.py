"""The world as small immutable entities by key, and drafts that record what they replace."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeVar

from app.engine.kernel.cache import Cache, note_read
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.text import Text
from app.engine.kernel.values import Value

if TYPE_CHECKING:
    from app.engine.kernel.registry import Ruleset


class Entity(Value):
    """One stored thing. A kind with a single entity, such as the party, leaves the key empty."""

    entity: ClassVar[str]
    # A command with the same scope is stale if one of these has changed since its `expect`.
    scope: ClassVar[str | None] = None
    # People write it. What is not edited belongs to play, and an edit changes it only as a side effect.
    is_edited: ClassVar[bool] = False
    # All later play builds on it, so a change to it is taken back only after everything since.
    is_sequential: ClassVar[bool] = False
    # It is stored only once it differs from its defaults.
    is_blank_when_absent: ClassVar[bool] = False

    key: str = ""

    def incidental(self, state: "State") -> Collection[str]:
        """The fields whose later edit does not keep its making from being taken back."""
        return ()

    def reveals(self, before: "Entity | None") -> bool:
        """Whether becoming this showed the players something new."""
        return False

    def called(self) -> Text | None:
        """Its name in the history, if it has one."""
        return getattr(self, "name", None)


E = TypeVar("E", bound=Entity)
T = TypeVar("T")


class Change(NamedTuple):
    entity: str
    key: str
    before: Entity | None
    after: Entity | None


class State(ABC):
    """What the rules read: the world itself, or a draft on top of it."""

    system: "Ruleset"
    seq: int

    @abstractmethod
    def lookup(self, entity: str, key: str) -> Entity | None: ...

    @abstractmethod
    def by_key(self, entity: str) -> Mapping[str, Entity]: ...

    @abstractmethod
    def kept(self, name: Hashable, kinds: Collection[type[Entity]], build: Callable[["State"], T]) -> T:
        """Worked out once from entities of these kinds alone, and again only when they change."""

    def find(self, kind: type[E], key: str = "") -> E | None:
        return self.lookup(kind.entity, key)  # type: ignore[return-value]

    def get(self, kind: type[E], key: str = "") -> E:
        found = self.find(kind, key)
        if found is None:
            raise Refusal(f"no_{kind.entity}", key=key)
        return found

    def all(self, kind: type[E]) -> list[E]:
        """In key order, because the order of insertion does not survive an undo or a restart."""
        found = self.by_key(kind.entity)
        return [found[key] for key in sorted(found)]  # type: ignore[misc]


class World(State):
    """A campaign as of `seq`. Only committed changes are applied to it."""

    def __init__(self, system: "Ruleset", entities: Iterable[Entity] = (), seq: int = 0) -> None:
        self.system = system
        self.seq = seq
        self._entities: dict[str, dict[str, Entity]] = defaultdict(dict)
        # When each thing that commands act on last changed, for `staleness`.
        self.stamps: dict[str, int] = {}
        self.cache = Cache()
        for entity in entities:
            self._entities[entity.entity][entity.key] = entity

    def lookup(self, entity: str, key: str) -> Entity | None:
        note_read(entity, key)
        return self._entities[entity].get(key)

    def find(self, kind: type[E], key: str = "") -> E | None:
        note_read(entity := kind.entity, key)
        return self._entities[entity].get(key)  # type: ignore[return-value]

    def by_key(self, entity: str) -> Mapping[str, Entity]:
        note_read(entity)
        return self._entities[entity]

    def entities(self) -> list[Entity]:
        kinds = sorted(self._entities.items())
        return [found[key] for _, found in kinds for key in sorted(found)]

    def apply(self, changes: Sequence[Change]) -> None:
        for change in changes:
            if change.after is None:
                del self._entities[change.entity][change.key]
            else:
                self._entities[change.entity][change.key] = change.after
        self.cache.forget(changes)

    def kept(self, name: Hashable, kinds: Collection[type[Entity]], build: Callable[[State], T]) -> T:
        return self.cache.get(name, lambda: build(self))

    def copy(self) -> "World":
        twin = World(self.system, seq=self.seq)
        # A thread that only reads may add an empty kind meanwhile.
        twin._entities |= {entity: dict(found) for entity, found in self._entities.copy().items()}
        twin.stamps = dict(self.stamps)
        return twin


class Draft(State):
    """Changes on top of a state. Its cost follows the size of the change, not of the campaign."""

    def __init__(self, base: State) -> None:
        self.system = base.system
        self.seq = base.seq + 1
        self.base = base
        self._replaced: dict[str, dict[str, Entity | None]] = defaultdict(dict)
        self._cache: Cache | None = None

    def lookup(self, entity: str, key: str) -> Entity | None:
        replaced = self._replaced.get(entity)
        return replaced[key] if replaced and key in replaced else self.base.lookup(entity, key)

    def by_key(self, entity: str) -> Mapping[str, Entity]:
        if entity not in self._replaced:
            return self.base.by_key(entity)
        merged = {**self.base.by_key(entity), **self._replaced[entity]}
        return {key: found for key, found in merged.items() if found is not None}

    def replace(self, entity: str, key: str, value: Entity | None) -> None:
        self._replaced[entity][key] = value
        if self._cache:
            self._cache.forget([(entity, key)])

    def kept(self, name: Hashable, kinds: Collection[type[Entity]], build: Callable[[State], T]) -> T:
        entities = self.system.registry.entities_among(tuple(kinds))
        if entities.isdisjoint(self._replaced):
            return self.base.kept(name, kinds, build)
        self._cache = self._cache or Cache()

        def built() -> T:
            for entity in entities:
                note_read(entity)
            return build(self)

        return self._cache.get(name, built)

    def put(self, entity: E) -> E:
        self.replace(entity.entity, entity.key, entity)
        return entity

    def remove(self, kind: type[Entity], key: str = "") -> None:
        self.replace(kind.entity, key, None)

    def changes(self) -> tuple[Change, ...]:
        touched = (
            Change(entity, key, self.base.lookup(entity, key), after)
            for entity, replaced in sorted(self._replaced.items())
            for key, after in replaced.items()
        )
        return tuple(change for change in touched if change.before != change.after)
