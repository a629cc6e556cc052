"""Finding the entries that hold certain events, without reading all the others."""

from typing import NamedTuple

from sqlmodel import Session, col, func, or_, select

from app.engine.kernel.events import Event
from app.engine.kernel.journal import Entry
from app.store.formats import load_entry, upgraded
from app.store.journal import IS_REVERT, Journal
from app.store.tables import EntryRow


class Mark(NamedTuple):
    # Without its changes.
    entry: Entry
    at: float


def marks(journal: Journal, kinds: tuple[type[Event], ...], first: int, last: int) -> list[Mark]:
    """The entries from `first` to `last` that tell of one of these events and were not undone."""
    # The text is only a sieve: anyone's words may pass it, so the events themselves are looked at below.
    sieve = or_(*(col(EntryRow.body).contains(f'"{kind.type}"', autoescape=True) for kind in kinds))
    query = select(EntryRow.format, EntryRow.body, EntryRow.at).where(
        EntryRow.campaign == journal.campaign, col(EntryRow.seq).between(first, last), sieve
    )
    with Session(journal.database) as session:
        rows = session.exec(query.order_by(col(EntryRow.seq))).all()
    found = [
        Mark(load_entry(journal.system, upgraded(format, body), with_changes=False), at)
        for format, body, at in rows
    ]
    undone = journal.undone([entry for entry, _ in found])
    return [mark for mark in found if mark.entry.seq not in undone and any(map(mark.entry.first, kinds))]


def end_of_action(journal: Journal, action: int) -> int:
    """The seq of the last answer that it led to."""
    query = select(func.max(EntryRow.seq)).where(
        EntryRow.campaign == journal.campaign, EntryRow.action == action, ~IS_REVERT
    )
    with Session(journal.database) as session:
        return session.exec(query).one() or action


def undos(journal: Journal, first: int, last: int) -> int:
    """How often the steps from `first` to `last` have been taken back or redone."""
    query = select(func.count()).where(
        EntryRow.campaign == journal.campaign,
        col(EntryRow.action).between(first, last),
        IS_REVERT,
    )
    with Session(journal.database) as session:
        return session.exec(query).one()
