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


def told(entry: Entry, seat: Seat, taken_back: Collection[int] = ()) -> list[Json]:
    events = entry.told_to(seat)
    if entry.seq in taken_back:
        return [{**event, "undone": True} for event in events]
    return events


def last_events(
    newest_first: Iterable[Entry], seat: Seat, taken_back: Collection[int], most: int
) -> list[Json]:
    events: list[Json] = []
    for entry in newest_first:
        if len(events) >= most:
            break
        events[:0] = told(entry, seat, taken_back)
    return events


def recent_events(
    newest_first: Iterable[Entry], seat: Seat, most: int, back_to: Collection[str] = ()
) -> list[Json]:
    """Whole entries, until there are `most` events or one of a type in `back_to`."""
    entries, count = [], 0
    for entry in newest_first:
        entries.append(entry)
        heard = [logged.event.type for logged in entry.events if logged.heard_by(seat)]
        count += len(heard)
        if count >= most or any(kind in back_to for kind in heard):
            break
    # Whatever takes an entry back comes after it.
    return last_events(entries, seat, undone(entries, reversed(entries)), most)


def read_page(journal: Journal, seat: Seat, before: int, most: int) -> Page:
    events: list[Json] = []
    while before > 1 and len(events) < most:
        entries = journal.told_before(before, ENTRIES_AT_A_TIME)
        taken_back = journal.undone(entries)
        events[:0] = last_events(reversed(entries), seat, taken_back, most - len(events))
        before -= ENTRIES_AT_A_TIME
    full = len(events) >= most and events[0]["seq"] > 1
    return Page(events, events[0]["seq"] if full else None)


def read_back(journal: Journal, seat: Seat, before: int, since: int = 1) -> Iterator[list[Json]]:
    """What this seat was told of each entry from `since` up to `before`, the newest first."""
    while before > since:
        entries = journal.told_before(before, min(ENTRIES_AT_A_TIME, before - since))
        taken_back = journal.undone(entries)
        yield from filter(None, (told(entry, seat, taken_back) for entry in reversed(entries)))
        before -= ENTRIES_AT_A_TIME


def search(journal: Journal, seat: Seat, before: int, most: int, wanted: Callable[[Json], bool]) -> Page:
    """A page may be short, or empty, and still have one before it."""
    since = max(1, before - MOST_ENTRIES_SEARCHED)
    found: list[Json] = []
    for events in read_back(journal, seat, before, since):
        found[:0] = filter(wanted, events)
        if len(found) >= most:
            since = found[0]["seq"]
            break
    return Page(found, since if since > 1 else None)
