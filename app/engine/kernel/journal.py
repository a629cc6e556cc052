"""One command and all that came of it."""

from dataclasses import dataclass

from app.engine.kernel.dice_source import Roll
from app.engine.kernel.events import E, Logged, first_of
from app.engine.kernel.seats import Seat
from app.engine.kernel.values import Json
from app.engine.kernel.world import Change


@dataclass(frozen=True)
class Entry:
    seq: int
    seat: str
    command: Json
    # The seq of the undoable action that this entry starts, continues or takes back. None for edits and talk.
    action: int | None
    rolls: tuple[Roll, ...]
    events: tuple[Logged, ...]
    changes: tuple[Change, ...]

    @property
    def is_public(self) -> bool:
        return any(event.audience is None for event in self.events)

    def first(self, kind: type[E]) -> E | None:
        return first_of(kind, self.events)

    def told_to(self, seat: Seat) -> list[Json]:
        return [{**event.told_to(seat), "seq": self.seq} for event in self.events if event.heard_by(seat)]
