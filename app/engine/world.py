"""The world as small immutable entities by key, and drafts that record what they replace."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeVar, cast

from app.engine.reading import Revisions, note
from app.engine.refusal import Refusal
from app.engine.values import Value

if TYPE_CHECKING:
    from app.engine.system import System


class Entity(Value):
    """One stored thing. A kind with a single entity, such as the party, leaves the key empty."""

    entity: ClassVar[str]
    key: str = ""


E = TypeVar("E", bound=Entity)


class Change(NamedTuple):
    entity: str
    key: str
    before: Entity | None
    after: Entity | None


class State(ABC):
    """What the rules read: the world itself, or a draft on top of it."""

    system: "System"
    seq: int

    @abstractmethod
    def lookup(self, entity: str, key: str) -> Entity | None: ...

    @abstractmethod
    def by_key(self, entity: str) -> Mapping[str, Entity]: ...

    def find(self, kind: type[E], key: str = "") -> E | None:
        return cast("E | None", self.lookup(kind.entity, key))

    def get(self, kind: type[E], key: str = "") -> E:
        found = self.lookup(kind.entity, key)
        if found is None:
            raise Refusal(f"no_{kind.entity}", key=key)
        return cast(E, found)

    def all(self, kind: type[E]) -> list[E]:
        """In key order, because the order of insertion does not survive an undo or a restart."""
        found = self.by_key(kind.entity)
        return cast("list[E]", [found[key] for key in sorted(found)])


class World(State):
    """A campaign as of `seq`. Only committed changes are applied to it."""

    def __init__(self, system: "System", entities: Iterable[Entity] = (), seq: int = 0) -> None:
        self.system = system
        self.seq = seq
        self._entities: dict[str, dict[str, Entity]] = defaultdict(dict)
        # When each thing that commands act on last changed, for `staleness`.
        self.stamps: dict[str, int] = {}
        # Rises with every change to a kind, so that costly views know when to rebuild.
        self.revisions = Revisions()
        for entity in entities:
            self._entities[entity.entity][entity.key] = entity

    def lookup(self, entity: str, key: str) -> Entity | None:
        note(entity, key)
        return self._entities[entity].get(key)

    def by_key(self, entity: str) -> Mapping[str, Entity]:
        note(entity)
        return self._entities[entity]

    def entities(self) -> list[Entity]:
        kinds = sorted(self._entities.items())
        return [found[key] for _, found in kinds for key in sorted(found)]

    def apply(self, changes: Iterable[Change]) -> None:
        for change in changes:
            self.revisions[change.entity] += 1
            if change.after is None:
                del self._entities[change.entity][change.key]
            else:
                self._entities[change.entity][change.key] = change.after

    def copy(self) -> "World":
        twin = World(self.system, seq=self.seq)
        twin._entities |= {entity: dict(found) for entity, found in self._entities.items()}
        twin.stamps = dict(self.stamps)
        return twin


class Draft(State):
    """Changes on top of a state. Its cost follows the size of the change, not of the campaign."""

    def __init__(self, base: State) -> None:
        self.system = base.system
        self.seq = base.seq + 1
        self.base = base
        self._replaced: dict[str, dict[str, Entity | None]] = defaultdict(dict)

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
