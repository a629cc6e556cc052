"""The list of campaigns."""

import json
import secrets
import time
from typing import NamedTuple

from sqlalchemy import Engine
from sqlmodel import Session, col, select

from app.engine.campaign import Campaign
from app.engine.values import Text
from app.engine.world import World
from app.store.journal import checkpoint_row
from app.store.tables import CampaignRow


class Listed(NamedTuple):
    id: str
    system: str
    name: Text
    created_at: float


def create_campaign(database: Engine, world: World) -> str:
    campaign, name = secrets.token_hex(6), json.dumps(world.get(Campaign).name)
    with Session(database) as session:
        session.add(CampaignRow(id=campaign, system=world.system.key, name=name, created_at=time.time()))
        session.flush()
        session.add(checkpoint_row(campaign, world))
        session.commit()
    return campaign


def system_of(database: Engine, campaign: str) -> str | None:
    with Session(database) as session:
        row = session.get(CampaignRow, campaign)
    return row.system if row and row.deleted_at is None else None


def list_campaigns(database: Engine) -> list[Listed]:
    query = select(CampaignRow).where(col(CampaignRow.deleted_at).is_(None))
    with Session(database) as session:
        rows = session.exec(query.order_by(col(CampaignRow.created_at).desc()))
        return [Listed(row.id, row.system, json.loads(row.name), row.created_at) for row in rows]
