"""The GM's list of who did what."""

from typing import Literal, NamedTuple

from sqlmodel import col

from app.engine.kernel.command import Action, Command
from app.engine.kernel.history import Done
from app.engine.kernel.journal import Entry
from app.engine.kernel.revert import Undo, done_of, is_personal, is_seen_by
from app.engine.kernel.seats import GM
from app.store.journal import Journal
from app.store.tables import EntryRow

ROWS = 40
# One page reads no more than this, however little it finds.
MOST_READ = 2000

Listing = Literal["everything", "edits", "deletions"]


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


def _is_listed(command: type[Command], listing: Listing) -> bool:
    if listing == "deletions":
        return command.type.startswith("delete_") or command.type in ("remove_character", "remove_seat")
    return listing == "everything" or not issubclass(command, Action | Undo)


def read_history(journal: Journal, before: int, listing: Listing) -> HistoryPage:
    """Talk is left to the log, and what players keep from the GM is in neither."""
    registry, since = journal.system.registry, 1
    listed = [name for name, command in registry.commands.items() if _is_listed(command, listing)]
    entries = journal.backwards(col(EntryRow.seq) < before, col(EntryRow.type).in_(listed))
    found: list[tuple[Entry, float, Entry]] = []
    for read, (entry, at) in enumerate(entries, 1):
        original = journal.step(entry.seq)[0] if entry.reverts else entry
        # A silent edit's revert shows as that edit, struck out.
        is_shown = (entry.events if entry.reverts else entry.changes) and (
            listing == "everything" or original.command["type"] in listed
        )
        if is_shown and is_seen_by(registry, GM, entry, original):
            found.append((entry, at, original))
        if len(found) == ROWS or read == MOST_READ:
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
