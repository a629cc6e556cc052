"""The list of campaigns. Deleting one only marks it, so that it can be brought back."""

import secrets
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Engine, delete, update
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, SQLModel, col, select

from app.engine.kernel.text import Text
from app.engine.kernel.world import World
from app.engine.model.campaign import Campaign
from app.store.checkpoints import checkpoint_row
from app.store.formats import dump_name, load_name
from app.store.tables import CampaignRow, CheckpointRow, EntryRow


class Listed(NamedTuple):
    id: str
    system: str
    name: Text
    created_at: datetime
    deleted_at: datetime | None
    # The time of its last command.
    played_at: datetime | None
    restored_from: datetime | None


class Origin(NamedTuple):
    """The columns of `CampaignRow` that say where a campaign came from."""

    submission: str | None = None
    restored_from: float | None = None


NO_ORIGIN = Origin()


def new_id() -> str:
    return secrets.token_hex(6)


def campaign_row(campaign: str, world: World, origin: Origin) -> CampaignRow:
    name = dump_name(world.get(Campaign).name)
    return CampaignRow(
        id=campaign, system=world.system.key, name=name, created_at=time.time(), **origin._asdict()
    )


def made_once(database: Engine, origin: Origin, make: Callable[[], str]) -> str:
    """The id of the campaign that `make` adds, unless the same submission has added one, in any process."""
    try:
        return make()
    except IntegrityError:
        with Session(database) as session:
            first = session.exec(
                select(CampaignRow.id).where(CampaignRow.submission == origin.submission)
            ).first()
        if origin.submission is None or first is None:
            raise
        return first


def create_campaign(database: Engine, world: World, origin: Origin = NO_ORIGIN) -> str:
    def create() -> str:
        campaign = new_id()
        with Session(database) as session:
            session.add(campaign_row(campaign, world, origin))
            session.flush()
            session.add(CheckpointRow(**checkpoint_row(campaign, world)))
            session.commit()
        return campaign

    return made_once(database, origin, create)


def system_of(database: Engine, campaign: str) -> str | None:
    with Session(database) as session:
        row = session.get(CampaignRow, campaign)
    return row.system if row and row.deleted_at is None else None


def list_campaigns(database: Engine, *, deleted: bool = False) -> list[Listed]:
    last = select(EntryRow.at).where(EntryRow.campaign == CampaignRow.id).order_by(col(EntryRow.seq).desc())
    query = select(CampaignRow, last.limit(1).scalar_subquery()).where(_is_deleted(deleted))
    with Session(database) as session:
        return [
            Listed(
                row.id,
                row.system,
                load_name(row.name),
                _date(row.created_at),
                _maybe(row.deleted_at),
                _maybe(played_at),
                _maybe(row.restored_from),
            )
            for row, played_at in session.exec(query.order_by(col(CampaignRow.created_at).desc()))
        ]


def set_deleted(database: Engine, campaign: str, deleted: bool) -> bool:
    """False if there is no such campaign."""
    marking = update(CampaignRow).where(col(CampaignRow.id) == campaign)
    with database.begin() as connection:
        return bool(connection.execute(marking.values(deleted_at=time.time() if deleted else None)).rowcount)


def erase_campaign(database: Engine, campaign: str) -> bool:
    """Remove every row of a campaign that has been deleted. False if there is no such campaign."""
    it = (col(CampaignRow.id) == campaign) & _is_deleted(True)
    with database.begin() as connection:
        # Writing first locks the row, so that nobody brings it back halfway through.
        if not connection.execute(update(CampaignRow).where(it).values(deleted_at=time.time())).rowcount:
            return False
        for table in SQLModel.metadata.tables.values():
            if "campaign" in table.c:
                connection.execute(delete(table).where(table.c.campaign == campaign))
        connection.execute(delete(CampaignRow).where(it))
    return True


def _is_deleted(deleted: bool) -> ColumnElement[bool]:
    when = col(CampaignRow.deleted_at)
    return when.is_not(None) if deleted else when.is_(None)


def _date(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _maybe(seconds: float | None) -> datetime | None:
    return None if seconds is None else _date(seconds)
