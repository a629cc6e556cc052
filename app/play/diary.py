"""The travel diary: what is worth remembering of the log, by days and without what was undone."""

from itertools import groupby
from typing import NamedTuple

from app.engine.kernel.seats import Seat
from app.engine.kernel.values import Json
from app.play.log import read_back
from app.store.journal import Journal

WORTH_REMEMBERING = frozenset(
    {
        *("marched", "passed", "arrived", "map_changed", "map_entered", "story", "encounter_avoided"),
        *("hunger", "rested", "rested_hungry", "flag_set", "party_lost"),
        *("fight_started", "fight_ended", "died", "revived", "hero_taken"),
        *("looted", "found", "rewarded", "quest_changed", "vendor_met", "note_shown"),
    }
)
MOST_ENTRIES_READ = 5000


class Bookmark(NamedTuple):
    """A place in the log, and the day that it was there."""

    before: int
    day: int


class Diary(NamedTuple):
    # The last day first, and each day's events in their order.
    days: list[tuple[int, list[Json]]]
    earlier: Bookmark | None


def read_diary(journal: Journal, seat: Seat, start: Bookmark, most: int) -> Diary:
    """Once it has `most` events it stops at the next dawn, or with twice as many wherever it is."""
    since, day = max(1, start.before - MOST_ENTRIES_READ), start.day
    dated: list[tuple[int, Json]] = []
    for events in read_back(journal, seat, start.before, since):
        evening = day
        for event in reversed(events):
            if event.get("undone"):
                continue
            if event["type"] == "new_day":
                day = event["day"] - 1
            elif event["type"] in WORTH_REMEMBERING:
                dated.append((day, event))
        if len(dated) >= (most if day != evening else 2 * most):
            since = events[0]["seq"]
            break
    by_day = groupby(dated, lambda pair: pair[0])
    days = [(number, [event for _, event in pairs][::-1]) for number, pairs in by_day]
    return Diary(days, Bookmark(since, day) if since > 1 else None)
