"""One command and all that came of it."""

from dataclasses import dataclass

from app.engine.dice.source import Roll
from app.engine.events import Event
from app.engine.seats import Seat
from app.engine.values import Json
from app.engine.world import Change


@dataclass(frozen=True)
class Entry:
    seq: int
    seat: str
    command: Json
    # The seq of the undoable action that this entry starts, continues or takes back. None for edits and talk.
    action: int | None
    rolls: tuple[Roll, ...]
    events: tuple[Event, ...]
    changes: tuple[Change, ...]

    @property
    def is_public(self) -> bool:
        return any(event.audience is None for event in self.events)

    def told_to(self, seat: Seat) -> list[Json]:
        return [{**event.told_to(seat), "seq": self.seq} for event in self.events if event.heard_by(seat)]
