"""One campaign's history: entries that are only ever appended, and checkpoints to start reading from."""

import sqlite3
import time
from collections.abc import Collection, Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import Engine, insert, update
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, col, func, or_, select

from app.engine.kernel.journal import Entry, undone
from app.engine.kernel.revert import Revert, Undo
from app.engine.kernel.text import Text
from app.engine.kernel.values import Json
from app.engine.kernel.world import World
from app.engine.model.campaign import Campaign
from app.engine.model.system import System
from app.store.checkpoints import Checkpoints
from app.store.connections import insert_at_once
from app.store.formats import FORMAT, dump_entry, dump_name, load_entry, load_world, upgraded
from app.store.tables import CampaignRow, CheckpointRow, EntryRow, LinkRow


class Taken(Exception):
    """Another command already has this `seq`, or this id."""


class Appending(NamedTuple):
    row: Json
    # The campaign's new name, if the entry changes it.
    name: Text | None


class Head(NamedTuple):
    seq: int
    reissues: int
    deleted: bool


ENTRIES_AT_A_TIME = 50
IS_REVERT = col(EntryRow.type).in_((Undo.type, Revert.type))
# Old SQLites take 999 values in a statement.
ROWS_IN_A_STATEMENT = 100


def append_all(database: Engine, batch: Sequence[Appending]) -> list[Exception | None]:
    """In one transaction. For each, what kept it from being written, or None."""
    # In one order everywhere, so that two processes' batches cannot wait for each other.
    rows = sorted((row for row, _ in batch), key=itemgetter("campaign"))
    names = {row["campaign"]: name for row, name in batch if name is not None}
    try:
        if names or len(rows) > ROWS_IN_A_STATEMENT:
            _append_in_steps(database, rows, names)
        else:
            insert_at_once(database, "entry", rows)
    except (IntegrityError, sqlite3.IntegrityError):
        return [Taken()] if len(batch) == 1 else [append_all(database, [one])[0] for one in batch]
    except Exception as failure:
        return [failure] * len(batch)
    return [None] * len(batch)


def _append_in_steps(database: Engine, rows: list[Json], names: dict[str, Text]) -> None:
    with database.begin() as connection:
        connection.execute(insert(EntryRow), rows)
        for campaign in sorted(names):
            renamed = update(CampaignRow).where(col(CampaignRow.id) == campaign)
            connection.execute(renamed.values(name=dump_name(names[campaign])))


class Journal:
    def __init__(self, database: Engine, campaign: str, system: System) -> None:
        self.database = database
        self.campaign = campaign
        self.system = system
        self._checkpoints = Checkpoints(campaign)

    def appending(self, entry: Entry) -> Appending:
        names = (it.after.called() for it in entry.changes if it.entity == Campaign.entity and it.after)
        return Appending(entry_row(self.campaign, entry, time.time()), next(names, None))

    def head(self) -> Head:
        """Enough to tell, in one query, whether another process has changed anything."""
        seq = select(func.max(EntryRow.seq)).where(EntryRow.campaign == self.campaign)
        reissues = select(func.sum(LinkRow.generation)).where(LinkRow.campaign == self.campaign)
        query = select(seq.scalar_subquery(), reissues.scalar_subquery(), col(CampaignRow.deleted_at))
        with Session(self.database) as session:
            found = session.exec(query.where(CampaignRow.id == self.campaign)).first()
        return Head(found[0] or 0, found[1] or 0, found[2] is not None) if found else Head(0, 0, deleted=True)

    def offer_checkpoint(self, world: World) -> None:
        with self.database.begin() as connection:
            self._checkpoints.offer(connection, world)

    def world(self, at: int | None = None) -> World:
        """The last checkpoint plus the entries after it: as of now, or as of a past `seq`."""
        checkpoints = select(CheckpointRow).where(CheckpointRow.campaign == self.campaign)
        if at is not None:
            checkpoints = checkpoints.where(CheckpointRow.seq <= at)
        with Session(self.database) as session:
            row = session.exec(checkpoints.order_by(col(CheckpointRow.seq).desc()).limit(1)).one()
        return load_world(self.system, upgraded(row.format, row.body), self._bodies(*_between(row.seq, at)))

    def after(self, seq: int, until: int | None = None) -> list[Entry]:
        return self._entries(*_between(seq, until))

    def step(self, seq: int) -> list[Entry]:
        own = select(func.coalesce(EntryRow.action, EntryRow.seq)).where(
            EntryRow.campaign == self.campaign, EntryRow.seq == seq
        )
        with Session(self.database) as session:
            step = session.exec(own).first()
        # Apart, so that each goes by its index.
        return (
            [
                *self._entries(EntryRow.seq == step),
                *self._entries(EntryRow.action == step, EntryRow.seq != step),
            ]
            if step
            else []
        )

    def changing(self, kinds: Collection[str], since: int) -> Iterator[Entry]:
        # The text is only a sieve. An entry of an older format may name a kind otherwise, and always passes.
        sieve = or_(
            EntryRow.format < FORMAT,
            *(col(EntryRow.body).contains(f'["{kind}",', autoescape=True) for kind in kinds),
        )
        found = self.backwards(EntryRow.seq > since, sieve)
        return (entry for entry, _ in found if any(change.entity in kinds for change in entry.changes))

    def backwards(self, *conditions: Any) -> Iterator[tuple[Entry, float]]:
        """Entries with their times, newest first, read only as far as they are asked for."""
        query = select(EntryRow.seq, EntryRow.format, EntryRow.body, EntryRow.at).where(
            EntryRow.campaign == self.campaign, *conditions
        )
        page = query = query.order_by(col(EntryRow.seq).desc()).limit(ENTRIES_AT_A_TIME)
        while True:
            with Session(self.database) as session:
                rows = session.exec(page).all()
            yield from ((load_entry(self.system, upgraded(format, body)), at) for _, format, body, at in rows)
            if len(rows) < ENTRIES_AT_A_TIME:
                return
            page = query.where(EntryRow.seq < rows[-1][0])

    def with_id(self, command_id: str) -> Entry | None:
        return next(iter(self._entries(EntryRow.command_id == command_id)), None)

    def told_before(self, seq: int, most: int) -> list[Entry]:
        """The last entries before `seq`, oldest first and without their changes."""
        return self._entries(EntryRow.seq < seq, EntryRow.seq >= seq - most, with_changes=False)

    def undone(self, entries: Collection[Entry]) -> dict[int, int]:
        """The seqs of those that are taken back now, each with the seq of the revert that did it."""
        steps = col(EntryRow.action).in_({entry.step for entry in entries})
        return undone(entries, self._entries(steps, IS_REVERT, with_changes=False))

    def _entries(self, *conditions: Any, with_changes: bool = True) -> list[Entry]:
        return [load_entry(self.system, it, with_changes=with_changes) for it in self._bodies(*conditions)]

    def _bodies(self, *conditions: Any) -> Iterator[Json]:
        query = select(EntryRow.format, EntryRow.body).where(EntryRow.campaign == self.campaign, *conditions)
        with Session(self.database) as session:
            rows = session.exec(query.order_by(col(EntryRow.seq))).all()
        return (upgraded(*row) for row in rows)


def _between(after: int, until: int | None) -> tuple[bool, ...]:
    return EntryRow.seq > after, *(() if until is None else (EntryRow.seq <= until,))


def entry_row(campaign: str, entry: Entry, at: float) -> Json:
    return {
        "campaign": campaign,
        "seq": entry.seq,
        "command_id": entry.command.get("id"),
        "type": entry.command["type"],
        "action": entry.action,
        "at": at,
        "format": FORMAT,
        "body": dump_entry(entry),
    }
