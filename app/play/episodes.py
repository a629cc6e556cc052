"""Past fights and journeys: finding them in the journal, and going through one again."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from app.engine.kernel.history import substance
from app.engine.kernel.journal import Entry
from app.engine.kernel.merging import Merger
from app.engine.kernel.seats import SPECTATOR
from app.engine.kernel.values import Json
from app.engine.kernel.world import Change, World
from app.engine.model.events.combat import FightEnded, FightStarted
from app.engine.model.events.travel import Arrived, DayBegan, Marched, PartyLost, PartyPlaced
from app.store.journal import Journal
from app.store.marks import end_of_action, marks

# What ends a journey, beside a fight.
HALTS = (Arrived, DayBegan, PartyPlaced, PartyLost)
MARKS = (FightStarted, FightEnded, Marched, *HALTS)

PAGE = 20
# One page of the list looks back this many entries at most, a window at a time.
LOOK_BACK, WINDOW = 20_000, 1000
# A longer journey is listed as several, and a longer fight is cut short.
LONGEST_JOURNEY, LONGEST = 500, 5000
# A fight is named after the foes who appear in its first entries.
OPENING = 30


class Span(NamedTuple):
    """The seqs of an episode's first and last entries."""

    first: int
    last: int

    @property
    def key(self) -> str:
        return f"{self.first}-{self.last}"


def span_of(key: str) -> Span | None:
    match = re.fullmatch(r"([1-9][0-9]{0,8})-([1-9][0-9]{0,8})", key)
    return Span(int(match[1]), int(match[2])) if match else None


class Found(NamedTuple):
    # Newest first.
    spans: list[Span]
    # What to ask for to look further back, if there is a further back.
    before: int | None


class _Search:
    """It reads backwards, so it meets the end of an episode before its start."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.spans: list[Span] = []
        self.fight_end: int | None = None
        self.marches: list[Entry] = []

    def read(self, entry: Entry) -> None:
        for event in (logged.event for logged in reversed(entry.events)):
            if isinstance(event, Marched):
                if self.marches and self.marches[0].seq - entry.seq >= LONGEST_JOURNEY:
                    self.close_journey()
                self.marches.append(entry)
            elif isinstance(event, MARKS):
                self.close_journey()
            if isinstance(event, FightEnded):
                self.fight_end = entry.seq
            elif isinstance(event, FightStarted) and self.fight_end:
                self.spans.append(Span(entry.seq, self.fight_end))
                self.fight_end = None

    def close_journey(self) -> None:
        if self.marches:
            last, first = self.marches[0], self.marches[-1]
            span = Span(first.seq, end_of_action(self.journal, last.action or last.seq))
            # One command may march through several places, and is one journey all the same.
            if span not in self.spans:
                self.spans.append(span)
        self.marches = []

    def stop_at(self, seq: int) -> Found:
        """The next page begins with the episode that this one has seen only the end of."""
        unfinished = self.marches[0].seq if self.marches else self.fight_end
        return Found(self.spans, unfinished + 1 if unfinished else seq)


def find_episodes(journal: Journal, before: int) -> Found:
    search, floor = _Search(journal), max(1, before - LOOK_BACK)
    for last in range(before - 1, floor - 1, -WINDOW):
        for entry, _ in reversed(marks(journal, MARKS, max(floor, last - WINDOW + 1), last)):
            search.read(entry)
            if len(search.spans) >= PAGE:
                return search.stop_at(entry.seq)
    if floor > 1 and (found := search.stop_at(floor)).before != before:
        return found
    # There is nothing further back, or the next page would only read the same stretch again.
    search.close_journey()
    return Found(search.spans, floor if floor > 1 else None)


class Episode(NamedTuple):
    span: Span
    is_fight: bool
    # The undoable action that it opens with.
    action: int
    # When it was played, in seconds since 1970.
    at: float
    # What to call it by. These come from public events alone, and so serve every seat.
    facts: Json


def _foes(journal: Journal, span: Span) -> list[Json]:
    most = min(OPENING, span.last - span.first + 1)
    entries = journal.told_before(span.first + most, most)
    undone = journal.undone(entries)
    events = (event for entry in entries if entry.seq not in undone for event in entry.told_to(SPECTATOR))
    mentions = (event.get(part) for event in events for part in ("character", "target"))
    return list(
        {it["key"]: it for it in mentions if isinstance(it, dict) and it.get("side") == "foes"}.values()
    )


def describe(journal: Journal, span: Span) -> Episode | None:
    """None unless a fight or a journey that still stands begins and ends there."""
    found = marks(journal, MARKS, span.first, min(span.last, span.first + LONGEST))
    if not found or found[0].entry.seq != span.first:
        return None
    opening, at = found[0]
    action = opening.action or opening.seq
    events = [event for entry, _ in found for event in entry.told_to(SPECTATOR)]
    if opening.first(FightStarted):
        closing = [entry for entry, _ in marks(journal, (FightEnded,), span.last, span.last)]
        ends = [end.public() for entry in closing if (end := entry.first(FightEnded))]
        if ends:
            return Episode(span, True, action, at, {**ends[0], "foes": _foes(journal, span)})
    if not opening.first(Marched):
        return None
    legs = [event for event in events if event["type"] == "marched"]
    places = [event["place"] for event in events if event["type"] == "arrived"]
    facts = {"cells": sum(len(leg["cells"]) for leg in legs), "region": legs[-1]["region"]}
    return Episode(span, False, action, at, {**facts, "place": places[-1] if places else None})


def _carried_over(world: World, changes: Iterable[Change]) -> Iterator[Change]:
    """Into a world that lacks what was undone. An edit to what an undone action made goes with it."""
    for change in changes:
        now = world.lookup(change.entity, change.key)
        if now or not change.before:
            yield change._replace(
                before=now, after=Merger(may_agree=True).entity(change.before, now, change.after)
            )


def go_through(journal: Journal, episode: Episode, world: World) -> Iterator[Entry]:
    """Apply its stored changes to the world from just before it, an entry at a time. No rule runs."""
    first, last = episode.span.first, min(episode.span.last, episode.span.first + LONGEST)
    for start in range(first, last + 1, WINDOW):
        entries = journal.after(start - 1, min(last, start + WINDOW - 1))
        undone = journal.undone(entries)
        for entry in entries:
            if entry.reverts or entry.seq in undone:
                continue
            if not episode.is_fight and entry.first(FightStarted) and not entry.first(Marched):
                return
            world.apply([*_carried_over(world, substance(entry.changes))])
            world.seq = entry.seq
            yield entry
            if entry.first(FightEnded):
                return
