"""One command and all that came of it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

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
    # The seq of the action that this entry starts or continues, or of the action or edit that it reverts.
    action: int | None
    rolls: tuple[Roll, ...]
    events: tuple[Logged, ...]
    changes: tuple[Change, ...]
    # For a revert, the seqs of the entries that it takes back or, if they had been, makes stand again.
    reverts: tuple[int, ...] = ()

    @property
    def step(self) -> int:
        """Shared by an edit or an action, the answers that the action led to, and their reverts."""
        return self.action or self.seq

    @property
    def is_public(self) -> bool:
        return any(event.audience is None for event in self.events)

    def first(self, kind: type[E]) -> E | None:
        return first_of(kind, self.events)

    def told_to(self, seat: Seat) -> list[Json]:
        return [{**event.told_to(seat), "seq": self.seq} for event in self.events if event.heard_by(seat)]


class Past(Protocol):
    """The journal, for the commands that read it."""

    def step(self, seq: int) -> list[Entry]:
        """All the entries of that entry's step, oldest first. Empty if there is no such entry."""

    def changing(self, kinds: Collection[str], since: int) -> Iterator[Entry]:
        """The entries after `since` that change an entity of these kinds, newest first."""


def undone(entries: Iterable[Entry], reverts: Iterable[Entry]) -> dict[int, int]:
    """The seqs of those entries that are taken back, each with the seq of the revert that did it."""
    found: dict[tuple[int, int], int] = {}
    for revert in reverts:
        for seq in revert.reverts:
            if found.pop((revert.step, seq), None) is None:
                found[revert.step, seq] = revert.seq
    return {entry.seq: found[entry.step, entry.seq] for entry in entries if (entry.step, entry.seq) in found}
