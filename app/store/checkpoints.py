"""When a checkpoint is worth its room: once the entries since the last one have outweighed it.

So the disk follows play, however large the campaign, and opening reads entries in proportion to the
campaign's size, however long its history.
"""

from threading import Lock

from sqlalchemy import ColumnElement, Connection, LargeBinary, cast, insert
from sqlmodel import col, func, select

from app.engine.kernel.values import Json
from app.engine.kernel.world import World
from app.store.formats import FORMAT, dump_world
from app.store.tables import CheckpointRow, EntryRow

# How often, in entries, one is offered.
CHECKPOINT_EVERY = 200
# Bytes of entries for each byte of a checkpoint. A short entry's row and indexes already double it.
PRICE = 2


def checkpoint_row(campaign: str, world: World) -> Json:
    return {"campaign": campaign, "seq": world.seq, "format": FORMAT, "body": dump_world(world)}


class Checkpoints:
    """One campaign's. It goes by what the database holds, so a restart or another process misleads none."""

    def __init__(self, campaign: str) -> None:
        self.campaign = campaign
        self._lock = Lock()
        # The seq of the last checkpoint, and that of the last entry which has been weighed.
        self._last = self._weighed = -1
        # In bytes: the entries between those two, and the world when it was last written out.
        self._entries = self._world = 0

    def offer(self, connection: Connection, world: World) -> None:
        """The caller commits."""
        with self._lock:
            self._weigh(connection, world.seq)
            if world.seq <= self._last or not self._is_paid_for():
                return
            row = checkpoint_row(self.campaign, world)
            # It may have grown.
            self._world = len(row["body"].encode())
            if self._is_paid_for():
                connection.execute(insert(CheckpointRow), row)

    def _is_paid_for(self) -> bool:
        return self._entries >= PRICE * self._world

    def _weigh(self, connection: Connection, until: int) -> None:
        newer = select(CheckpointRow.seq, _bytes(connection, CheckpointRow)).where(
            CheckpointRow.campaign == self.campaign, CheckpointRow.seq > self._last
        )
        if found := connection.execute(newer.order_by(col(CheckpointRow.seq).desc()).limit(1)).first():
            self._last, self._world = found
            self._weighed, self._entries = self._last, 0
        entries = select(func.sum(_bytes(connection, EntryRow))).where(
            EntryRow.campaign == self.campaign, EntryRow.seq > self._weighed, EntryRow.seq <= until
        )
        self._entries += connection.scalar(entries) or 0
        self._weighed = max(self._weighed, until)


def _bytes(connection: Connection, table: type[CheckpointRow | EntryRow]) -> ColumnElement[int]:
    if connection.dialect.name == "sqlite":
        return func.length(cast(table.body, LargeBinary))
    return func.octet_length(table.body)
