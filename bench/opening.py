"""Reading a campaign from disk into a room, with a short history and with a long one."""

import asyncio
import time
from statistics import median

from app.play.lobby import Lobby
from app.settings import Settings
from bench.campaigns import demo, write
from tests.support.server import Server

RUNS = 15


async def _open(settings: Settings, campaign: str) -> float:
    """In a lobby of its own, since one that has opened a campaign keeps it."""
    lobby = Lobby(settings)
    async with lobby.open():
        start = time.perf_counter()
        await lobby.room(campaign)
        return (time.perf_counter() - start) * 1000


def measure(server: Server, quick: bool) -> dict[str, float]:
    settings = Settings(data=server.data.with_name("opening"), backup_minutes=0)
    sizes = (1000, 10_000 if quick else 100_000)
    # One short of a checkpoint, when there is most to read after the last.
    campaigns = [write(settings.data, demo(), commands - 1) for commands in sizes]
    runs = [[asyncio.run(_open(settings, campaign)) for campaign in campaigns] for _ in range(RUNS)]
    short, long = map(median, zip(*runs, strict=True))
    return {
        f"open_{sizes[0]}_ms": round(short, 1),
        f"open_{sizes[1]}_ms": round(long, 1),
        "open_ratio": round(long / short, 2),
    }
