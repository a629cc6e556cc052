"""What a system is made of, by name. Nothing is found or registered by being imported."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Protocol, TypeVar

from app.engine.kernel.command import Command
from app.engine.kernel.decisions import Stored
from app.engine.kernel.events import Event
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Text
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Json
from app.engine.kernel.world import Entity, State

T = TypeVar("T", bound=type)
Guard = Callable[[State, Seat, Command], None]
Hook = Callable[[Transaction], None]


class Fault(NamedTuple):
    """Something that keeps the world from being whole. `code` names a refusal, and `name` is put into it."""

    code: str
    key: str
    name: Text


class Check(NamedTuple):
    # It is run when an entity of one of these kinds has changed.
    kinds: tuple[str, ...]
    faults: Callable[[State], Iterable[Fault]]


@dataclass(frozen=True)
class Feature:
    name: str
    # Where its commands are undone, unless one says otherwise.
    screen: str | None = None
    entities: tuple[type[Entity], ...] = ()
    commands: tuple[type[Command], ...] = ()
    events: tuple[type[Event], ...] = ()
    # The steps and questions that can wait in a decision.
    steps: tuple[type[Stored], ...] = ()
    # Subclasses that take the place of an earlier feature's entity or command.
    replaces: tuple[type[Entity] | type[Command], ...] = ()
    # Each may refuse any command before it runs.
    guards: tuple[Guard, ...] = ()
    # Each may change any event as it is told.
    on_event: tuple[Callable[[Transaction, Event], Event], ...] = ()
    # Run after an action's own work, and after each of its steps.
    after_step: tuple[Hook, ...] = ()
    # Run after every action, again and again until they change nothing.
    after_action: tuple[Hook, ...] = ()
    # Run once after a revert or a merge, to fit the restored parts to the rest. Then the checks judge it.
    after_merge: tuple[Hook, ...] = ()
    checks: tuple[Check, ...] = ()


class Registry:
    def __init__(self, features: Sequence[Feature]) -> None:
        self.features = features
        self.entities = _by_name((it for feature in features for it in feature.entities), "entity")
        self.commands = _by_name((it for feature in features for it in feature.commands), "type")
        self.events = _by_name((it for feature in features for it in feature.events), "type")
        self.steps = _by_name((it for feature in features for it in feature.steps), "stored_as")
        self.guards = [guard for feature in features for guard in feature.guards]
        self.on_event = [hook for feature in features for hook in feature.on_event]
        self.after_step = [hook for feature in features for hook in feature.after_step]
        self.after_action = [hook for feature in features for hook in feature.after_action]
        self.after_merge = [hook for feature in features for hook in feature.after_merge]
        self.checks = [check for feature in features for check in feature.checks]
        self.screens = {it.type: feature.screen for feature in features for it in feature.commands}
        self.entities_among = cache(self._entities_among)
        for new in (it for feature in features for it in feature.replaces):
            if issubclass(new, Entity):
                _replace(self.entities, new.entity, new)
            else:
                _replace(self.commands, new.type, new)

    def _entities_among(self, kinds: tuple[type[Entity], ...]) -> frozenset[str]:
        """The stored names of these kinds. A base class stands for all that derive from it."""
        return frozenset(name for name, kind in self.entities.items() if issubclass(kind, kinds))

    def command(self, data: Json) -> Command:
        fields = dict(data)
        name = fields.pop("type", None)
        if not isinstance(name, str) or name not in self.commands:
            raise Invalid("unknown_command", field="type", type=str(name)[:64])
        return self.commands[name].model_validate(fields)

    def entity(self, kind: str, data: Json) -> Entity:
        return self.entities[kind].model_validate(data, context=self.steps)


class Ruleset(Protocol):
    """All that the kernel knows of a game system."""

    @property
    def key(self) -> str:
        """Names its folders in `rules/` and `templates/systems/`."""

    @property
    def registry(self) -> Registry: ...

    def __hash__(self) -> int: ...


def _by_name(classes: Iterable[T], attribute: str) -> dict[str, T]:
    found: dict[str, T] = {}
    for new in classes:
        name = getattr(new, attribute)
        if name in found:
            raise TypeError(f"{new.__name__} and {found[name].__name__} are both registered as {name!r}")
        found[name] = new
    return found


def _replace(found: dict[str, T], name: str, new: T) -> None:
    if name not in found or not issubclass(new, found[name]):
        raise TypeError(f"{new.__name__} must be a subclass of the {name!r} that it replaces")
    found[name] = new
