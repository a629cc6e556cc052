"""The log as one seat may read it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from app.engine.kernel.journal import Entry, undone
from app.engine.kernel.seats import Seat
from app.engine.kernel.values import Json
from app.store.journal import Journal

ENTRIES_AT_A_TIME = 200
# A search reads no more than this at one go, however little it finds.
MOST_ENTRIES_SEARCHED = 1000


class Page(NamedTuple):
    # Oldest first. An entry is never split between pages.
    events: list[Json]
    # What to ask for to get the page before this one, if there may be one.
    before: int | None


def _told(entry: Entry, seat: Seat, taken_back: Collection[int]) -> list[Json]:
    events = entry.told_to(seat)
    if entry.seq in taken_back:
        return [{**event, "undone": True} for event in events]
    return events


def recent_events(
    newest_first: Iterable[Entry], seat: Seat, most: int, back_to: Collection[str] = ()
) -> list[Json]:
    """Whole entries, until there are `most` events or one of a type in `back_to`."""
    events: list[Json] = []
    # Whatever takes an entry back comes after it, and so has been passed already.
    reverts: list[Entry] = []
    for entry in newest_first:
        events[:0] = told = _told(entry, seat, undone([entry], reverts))
        if len(events) >= most or any(event["type"] in back_to for event in told):
            break
        if entry.reverts:
            reverts.insert(0, entry)
    return events


def read_back(journal: Journal, seat: Seat, before: int, since: int = 1) -> Iterator[list[Json]]:
    """What this seat was told of each entry from `since` up to `before`, the newest first."""
    while before > since:
        entries = journal.told_before(before, min(ENTRIES_AT_A_TIME, before - since))
        taken_back = journal.undone(entries)
        yield from filter(None, (_told(entry, seat, taken_back) for entry in reversed(entries)))
        before -= ENTRIES_AT_A_TIME


def read_page(journal: Journal, seat: Seat, before: int, most: int) -> Page:
    """A page is short only at the start of the log, however far back that takes it."""
    return _page(journal, seat, before, 1, most, lambda event: True)


def search(journal: Journal, seat: Seat, before: int, most: int, wanted: Callable[[Json], bool]) -> Page:
    """A page may be short, or empty, and still have one before it."""
    return _page(journal, seat, before, max(1, before - MOST_ENTRIES_SEARCHED), most, wanted)


def _page(
    journal: Journal, seat: Seat, before: int, since: int, most: int, wanted: Callable[[Json], bool]
) -> Page:
    found: list[Json] = []
    for events in read_back(journal, seat, before, since):
        found[:0] = filter(wanted, events)
        if len(found) >= most:
            since = found[0]["seq"]
            break
    return Page(found, since if since > 1 else None)
