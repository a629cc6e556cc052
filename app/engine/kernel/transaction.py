"""One command at work: a draft of the world, with the dice, the events so far and the steps to come."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from itertools import count
from typing import Any, TypeVar

from app.engine.kernel.decisions import Decision, Question, Step
from app.engine.kernel.dice_source import Dice
from app.engine.kernel.events import EVERYONE, Audience, Event, Logged
from app.engine.kernel.journal import Past
from app.engine.kernel.seats import GM, Seat
from app.engine.kernel.world import Draft, E, Entity, State

T = TypeVar("T")


class Transaction(Draft):
    """A command at work. Its base does not change meanwhile, so it asks the base for each thing only once."""

    def __init__(self, base: State, dice: Dice, seat: Seat = GM, past: Past | None = None) -> None:
        super().__init__(base)
        # What has been asked for, with None for what is not there. A kind is under its name and under its
        # classes, since to ask a class for its name would cost as much as the rest of a read.
        self._found: dict[object, dict[str, Any]] = {}
        self._whole: dict[str, Mapping[str, Entity]] = {}
        self._kept: dict[Hashable, Any] = {}
        # By kind of entity, the names of what is kept until one of that kind is replaced.
        self._kept_from: dict[str, set[Hashable]] = defaultdict(set)
        # Each replacement in turn, with what was there before it.
        self._overwritten: list[tuple[str, str, Entity | None]] = []
        self.dice = dice
        self.seat = seat
        self._past = past
        self.action: int | None = None
        self.reverts: tuple[int, ...] = ()
        self.events: list[Logged] = []
        self._steps: list[Step] = []
        self._locals: dict[type, Any] = {}

    def lookup(self, entity: str, key: str) -> Entity | None:
        found = self._found.setdefault(entity, {})
        if key not in found:
            found[key] = self.base.lookup(entity, key)
        return found[key]  # type: ignore[no-any-return]

    def find(self, kind: type[E], key: str = "") -> E | None:
        try:
            return self._found[kind][key]  # type: ignore[no-any-return]
        except KeyError:
            self._found[kind] = self._found.setdefault(kind.entity, {})
        return super().find(kind, key)

    def get(self, kind: type[E], key: str = "") -> E:
        try:
            if (found := self._found[kind][key]) is not None:
                return found  # type: ignore[no-any-return]
        except KeyError:
            pass
        return super().get(kind, key)

    def by_key(self, entity: str) -> Mapping[str, Entity]:
        if entity not in self._whole:
            self._whole[entity] = super().by_key(entity)
        return self._whole[entity]

    def replace(self, entity: str, key: str, value: Entity | None) -> None:
        self._overwritten.append((entity, key, self.lookup(entity, key)))
        self._found[entity][key] = self._replaced[entity][key] = value
        self._whole.pop(entity, None)
        if entity in self._kept_from:
            for name in self._kept_from.pop(entity):
                self._kept.pop(name, None)

    def kept(self, name: Hashable, kinds: Collection[type[Entity]], build: Callable[[State], T]) -> T:
        if name not in self._kept:
            entities = self.system.registry.entities_among(tuple(kinds))
            is_as_in_base = entities.isdisjoint(self._replaced)
            self._kept[name] = self.base.kept(name, kinds, build) if is_as_in_base else build(self)
            for entity in entities:
                self._kept_from[entity].add(name)
        return self._kept[name]  # type: ignore[no-any-return]

    def mark(self) -> int:
        """A moment to give to `has_changed_since`."""
        return len(self._overwritten)

    def has_changed_since(self, mark: int) -> bool:
        """What was changed and changed back does not count."""
        if mark == len(self._overwritten):
            return False
        then = {(entity, key): before for entity, key, before in reversed(self._overwritten[mark:])}
        return any(before != self.lookup(*place) for place, before in then.items())

    def local(self, kind: type[T]) -> T:
        """What a feature keeps for the length of one action. It is never stored."""
        if kind not in self._locals:
            self._locals[kind] = kind()
        found: T = self._locals[kind]
        return found

    def forget_locals(self) -> None:
        self._locals.clear()

    @property
    def past(self) -> Past:
        """Not for an action, which may be decided on the event loop."""
        assert self._past is not None
        return self._past

    def put_players_dice_aside(self) -> None:
        """Call it before rolls that are the GM's to make: a player's entered dice must not decide them."""
        if not self.seat.is_gm:
            self.dice.put_entered_aside()

    def emit(self, event: Event, audience: Audience = EVERYONE) -> None:
        for hook in self.system.registry.on_event:
            event = hook(self, event)
        self.events.append(Logged(event, audience))

    def then(self, *steps: Step) -> None:
        """Run these next, before any step that was already waiting."""
        self._steps[:0] = steps

    def ask(self, question: Question) -> None:
        """Pause. The waiting steps go into the decision, and run after its answer."""
        key = self.new_key(Decision, "d")
        then, self._steps = tuple(self._steps), []
        self.put(Decision(key=key, question=question, then=then, asked_at=self.seq, action=self.action))

    def run_steps(self) -> None:
        hooks = self.system.registry.after_step
        while True:
            for hook in hooks:
                hook(self)
            if not self._steps:
                return
            self._steps.pop(0).run(self)

    def new_key(self, kind: type[Entity], prefix: str) -> str:
        """A key made from `seq`. It says nothing of what it names, and undo never frees it for reuse."""
        return next(self.new_keys(kind, prefix))

    def new_keys(self, kind: type[Entity], prefix: str) -> Iterator[str]:
        """Keys for many things, so that the search for each does not begin again at the first."""
        keys = (f"{prefix}{self.seq}" + (f"-{n}" if n > 1 else "") for n in count(1))
        return (key for key in keys if self.find(kind, key) is None)
