"""One campaign's history: entries that are only ever appended, and checkpoints to start reading from."""

import json
import time
from collections.abc import Collection
from typing import Any

from sqlalchemy import Engine, insert, update
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, col, select

from app.engine.campaign import Campaign
from app.engine.journal import Entry
from app.engine.reducer import advance
from app.engine.system import System
from app.engine.undo import Undo
from app.engine.world import World
from app.store.formats import FORMAT, dump_entry, dump_world, load_entry, load_world, upgraded
from app.store.tables import CampaignRow, CheckpointRow, EntryRow


class Taken(Exception):
    """Another command already has this `seq`, or this id."""


class Journal:
    def __init__(self, database: Engine, campaign: str, system: System) -> None:
        self.database = database
        self.campaign = campaign
        self.system = system

    def append(self, entry: Entry) -> None:
        row = {
            "campaign": self.campaign,
            "seq": entry.seq,
            "command_id": entry.command.get("id"),
            "type": entry.command["type"],
            "action": entry.action,
            "at": time.time(),
            "format": FORMAT,
            "body": dump_entry(entry),
        }
        try:
            with self.database.begin() as connection:
                connection.execute(insert(EntryRow), row)
                for change in entry.changes:
                    if isinstance(change.after, Campaign):
                        ours = update(CampaignRow).where(col(CampaignRow.id) == self.campaign)
                        connection.execute(ours.values(name=json.dumps(change.after.name)))
        except IntegrityError:
            raise Taken from None

    def checkpoint(self, world: World) -> None:
        with Session(self.database) as session:
            session.merge(checkpoint_row(self.campaign, world))
            session.commit()

    def world(self, at: int | None = None) -> World:
        """The last checkpoint plus the entries after it: as of now, or as of a past `seq`."""
        checkpoints = select(CheckpointRow).where(CheckpointRow.campaign == self.campaign)
        if at is not None:
            checkpoints = checkpoints.where(CheckpointRow.seq <= at)
        with Session(self.database) as session:
            row = session.exec(checkpoints.order_by(col(CheckpointRow.seq).desc()).limit(1)).one()
        world = load_world(self.system, upgraded(row.format, row.body))
        for entry in self.after(world.seq, at):
            advance(world, entry)
        return world

    def after(self, seq: int, until: int | None = None) -> list[Entry]:
        return self._entries(EntryRow.seq > seq, *(() if until is None else (EntryRow.seq <= until,)))

    def of_action(self, action: int) -> list[Entry]:
        return self._entries(EntryRow.action == action)

    def with_id(self, command_id: str) -> Entry | None:
        return next(iter(self._entries(EntryRow.command_id == command_id)), None)

    def told_before(self, seq: int, most: int) -> list[Entry]:
        """The last entries before `seq`, oldest first and without their changes."""
        return self._entries(EntryRow.seq < seq, EntryRow.seq >= seq - most, with_changes=False)

    def undone(self, actions: Collection[int]) -> set[int]:
        """Which of these actions have been taken back."""
        query = select(EntryRow.action).where(
            EntryRow.campaign == self.campaign, col(EntryRow.action).in_(actions), EntryRow.type == Undo.type
        )
        with Session(self.database) as session:
            return {action for action in session.exec(query) if action is not None}

    def _entries(self, *conditions: Any, with_changes: bool = True) -> list[Entry]:
        query = select(EntryRow.format, EntryRow.body).where(EntryRow.campaign == self.campaign, *conditions)
        with Session(self.database) as session:
            rows = session.exec(query.order_by(col(EntryRow.seq))).all()
        return [load_entry(self.system if with_changes else None, upgraded(*row)) for row in rows]


def checkpoint_row(campaign: str, world: World) -> CheckpointRow:
    return CheckpointRow(campaign=campaign, seq=world.seq, format=FORMAT, body=dump_world(world))
