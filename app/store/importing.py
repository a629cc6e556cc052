"""Making a new campaign of an exported one. All of it is replayed and checked before any of it is kept."""

import logging
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Protocol

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import from_json
from sqlalchemy import Connection, Engine, insert

from app.engine.kernel.journal import Entry
from app.engine.kernel.reducer import advance
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.kernel.values import Count, Json, Key, Positive
from app.engine.kernel.world import World
from app.engine.model.campaign import Campaign
from app.engine.model.system import System
from app.engine.views.seat_view import SeatView
from app.engine.views.sections import api_view
from app.store import schema
from app.store.assets import Assets
from app.store.campaigns import NO_ORIGIN, Origin, campaign_row, new_id
from app.store.checkpoints import CHECKPOINT_EVERY, Checkpoints, checkpoint_row
from app.store.connections import connected
from app.store.copying import add_rows
from app.store.exporting import Manifest, Versioned
from app.store.files import move_in
from app.store.formats import NewerFormat, load_entry, load_world, upgrade_data
from app.store.journal import entry_row
from app.store.tables import CampaignRow, CheckpointRow, EntryRow

logger = logging.getLogger(__name__)

Storable = Annotated[str, Field(pattern=r"^[^\x00]*$", max_length=200)]


class Exported(Protocol):
    manifest: Manifest

    def start(self) -> bytes: ...

    def lines(self) -> Iterable[bytes]: ...


class Record(Versioned):
    # A time that every system can show as a date.
    at: float = Field(default=0, ge=0, lt=2e10)
    body: Json


class _Command(BaseModel):
    type: Key
    id: Storable | None = None


class _Entry(BaseModel):
    """What `load_entry` takes on trust, because as a rule we wrote it ourselves."""

    model_config = ConfigDict(strict=True)

    seq: Positive
    seat: Key
    command: _Command
    action: Positive | None
    reverts: list[Positive]


class _Start(BaseModel):
    seq: Count
    stamps: dict[str, Count]


def adopt(
    exported: Exported, system: System, work: Path, database: Engine, data: Path, origin: Origin = NO_ORIGIN
) -> str:
    """`work` is a scratch folder, with the uploads in `assets`. Returns the new campaign's id."""
    campaign = new_id()
    folder, staged = Assets(data, campaign).folder, work / "staged"
    staged.mkdir()
    with connected(staged) as copy, schema.altering(copy) as connection:
        schema.upgrade(connection)
        world = _replay(exported, system, campaign, connection)
        connection.execute(insert(CampaignRow), campaign_row(campaign, world, origin).model_dump())
    try:
        if (work / "assets").exists():
            move_in(work / "assets", folder)
        add_rows(staged, database)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return campaign


def _replay(exported: Exported, system: System, campaign: str, staging: Connection) -> World:
    entries, checkpoints, ids = insert(EntryRow), Checkpoints(campaign), set[str]()
    start = exported.start()
    with _checking(0):
        body = _read(start).body
        _Start.model_validate(body)
        world = load_world(system, body)
    staging.execute(insert(CheckpointRow), checkpoint_row(campaign, world))
    for line in exported.lines():
        with _checking(world.seq + 1):
            record = _read(line)
            _Entry.model_validate(record.body)
            entry = load_entry(system, record.body)
            _require_to_follow(world, entry, ids)
            advance(world, entry)
            row = entry_row(campaign, entry, record.at)
        staging.execute(entries, row)
        if world.seq % CHECKPOINT_EVERY == 0:
            checkpoints.offer(staging, world)
    with _checking(world.seq):
        if world.seq != exported.manifest.seq:
            raise ValueError("the journal does not end where the manifest says")
        world.get(Campaign)
        for seat in (GM, SPECTATOR):
            api_view(SeatView(world, seat))
    return world


def _read(text: bytes) -> Record:
    record = Record.model_validate(from_json(text, allow_inf_nan=False))
    record.body = upgrade_data(record.format, record.body)
    return record


def _require_to_follow(world: World, entry: Entry, ids: set[str]) -> None:
    """Undo and replay count on each entry starting from what the one before it left."""
    if entry.seq != world.seq + 1 or (entry.action or 0) > entry.seq:
        raise ValueError("it is out of order")
    if (id := entry.command.get("id")) is not None:
        if id in ids:
            raise ValueError("its id is repeated")
        ids.add(id)
    for change in entry.changes:
        is_misfiled = change.after is not None and change.after.key != change.key
        if is_misfiled or world.lookup(change.entity, change.key) != change.before:
            raise ValueError(f"its change to a {change.entity} does not follow")


@contextmanager
def _checking(seq: int) -> Iterator[None]:
    """Only data is handled inside, so whatever goes wrong there is the data's fault."""
    try:
        yield
    except NewerFormat:
        raise Invalid("newer_archive") from None
    except Exception as error:
        logger.info("An import was refused at entry %s: %r", seq, error)
        raise Invalid("archive_bad_entry", seq=seq) from error
