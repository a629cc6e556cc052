"""The GM's list of who did what."""

from typing import NamedTuple

from sqlmodel import col

from app.engine.kernel.command import Action
from app.engine.kernel.history import Done
from app.engine.kernel.journal import Entry
from app.engine.kernel.revert import Undo, done_of, is_personal, is_seen_by
from app.engine.kernel.seats import GM
from app.store.journal import Journal
from app.store.tables import EntryRow

ROWS = 40
# One page reads no more than this, however little it finds.
MOST_READ = 2000


class HistoryRow(NamedTuple):
    entry: Entry
    at: float
    # For a revert, this names what it reverted.
    done: Done
    # The seq of the revert that took it back.
    undone_by: int | None
    may_revert: bool


class HistoryPage(NamedTuple):
    # Newest first.
    rows: list[HistoryRow]
    before: int | None


def read_history(journal: Journal, before: int, *, edits_only: bool = False) -> HistoryPage:
    """Talk is left to the log, and what players keep from the GM is in neither."""
    registry, since = journal.system.registry, max(1, before - MOST_READ)
    listed = [
        name for name, it in registry.commands.items() if not (edits_only and issubclass(it, Action | Undo))
    ]
    found: list[tuple[Entry, float, Entry]] = []
    for entry, at in journal.backwards(
        col(EntryRow.seq).between(since, before - 1), col(EntryRow.type).in_(listed)
    ):
        original = journal.step(entry.seq)[0] if entry.reverts else entry
        # A silent edit's revert shows as that edit, struck out.
        if (entry.events if entry.reverts else entry.changes) and is_seen_by(registry, GM, entry, original):
            found.append((entry, at, original))
        if len(found) == ROWS:
            since = entry.seq
            break
    gone, rows = journal.undone([entry for entry, _, _ in found]), []
    for entry, at, original in found:
        is_open = original.seat == GM.key or not is_personal(registry, original)
        done = done_of(original) if is_open else Done(seq=original.seq, command=original.command["type"])
        rows.append(
            HistoryRow(
                entry, at, done, gone.get(entry.seq) if is_open else None, is_open and not entry.reverts
            )
        )
    return HistoryPage(rows, since if since > 1 else None)
