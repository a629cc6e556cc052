"""Reading a campaign from disk into a room, with a short history and with a long one."""

import asyncio
import time
from pathlib import Path
from statistics import median

from sqlmodel import col, delete, func, select

from app.play.lobby import Lobby
from app.settings import Settings
from app.store.database import opened
from app.store.tables import CheckpointRow, EntryRow
from bench.campaigns import demo, write
from tests.support.server import Server

RUNS = 15
MOST_BETWEEN_CHECKPOINTS = 2000


async def _open(settings: Settings, campaign: str) -> float:
    """In a lobby of its own, since one that has opened a campaign keeps it."""
    lobby = Lobby(settings)
    async with lobby.open():
        start = time.perf_counter()
        await lobby.room(campaign)
        return (time.perf_counter() - start) * 1000


def _one_short_of_a_checkpoint(data: Path, commands: int) -> str:
    """When there is most to read after the last one. The history runs on a little to get there."""
    campaign = write(data, demo(), commands + MOST_BETWEEN_CHECKPOINTS)
    later = select(func.min(CheckpointRow.seq)).where(
        CheckpointRow.campaign == campaign, CheckpointRow.seq >= commands
    )
    with opened(data) as database, database.begin() as connection:
        end = connection.scalar(later)
        for table in (EntryRow, CheckpointRow):
            connection.execute(delete(table).where(col(table.campaign) == campaign, col(table.seq) >= end))
    return campaign


def measure(server: Server, quick: bool) -> dict[str, float]:
    settings = Settings(data=server.data.with_name("opening"), backup_minutes=0)
    sizes = (1000, 10_000 if quick else 100_000)
    campaigns = [_one_short_of_a_checkpoint(settings.data, commands) for commands in sizes]
    runs = [[asyncio.run(_open(settings, campaign)) for campaign in campaigns] for _ in range(RUNS)]
    short, long = map(median, zip(*runs, strict=True))
    return {
        f"open_{sizes[0]}_ms": round(short, 1),
        f"open_{sizes[1]}_ms": round(long, 1),
        "open_ratio": round(long / short, 2),
    }
