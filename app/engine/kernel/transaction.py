"""One command at work: a draft of the world, with the dice, the events so far and the steps to come."""

from itertools import count
from typing import Any, TypeVar

from app.engine.kernel.decisions import Decision, Question, Step
from app.engine.kernel.dice_source import Dice
from app.engine.kernel.events import EVERYONE, Audience, Event, Logged
from app.engine.kernel.journal import Past
from app.engine.kernel.seats import GM, Seat
from app.engine.kernel.world import Draft, Entity, State

T = TypeVar("T")


class Transaction(Draft):
    def __init__(self, base: State, dice: Dice, seat: Seat = GM, past: Past | None = None) -> None:
        super().__init__(base)
        self.dice = dice
        self.seat = seat
        self._past = past
        self.action: int | None = None
        self.reverts: tuple[int, ...] = ()
        self.events: list[Logged] = []
        self._steps: list[Step] = []
        self._locals: dict[type, Any] = {}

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
        """Only for a command that `is_slow`."""
        assert self._past is not None
        return self._past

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
        while True:
            for hook in self.system.registry.after_step:
                hook(self)
            if not self._steps:
                return
            self._steps.pop(0).run(self)

    def new_key(self, kind: type[Entity], prefix: str) -> str:
        """Made from `seq`, so that it says nothing of what it names and undo never frees it for reuse."""
        keys = (f"{prefix}{self.seq}" + (f"-{n}" if n > 1 else "") for n in count(1))
        return next(key for key in keys if self.find(kind, key) is None)
