"""The server's resident memory: for each idle spectator, and over a long fight."""

import subprocess

from bench.broadcast import run
from bench.client import Crowd
from bench.contenders import Waytable
from bench.fight import spectator, start_fight
from tests.support.server import Server

SPECTATORS = 3000
# The soak goes in stretches, and each has new spectators, so that those who leave must leave nothing behind.
STRETCHES = 10
WATCHERS = 50


def _kilobytes(server: Server) -> int:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)]))


def spectators(server: Server, quick: bool) -> dict[str, float]:
    campaign = server.campaign("demo")
    start_fight(campaign)
    with Crowd(spectator(server.port, campaign) for _ in range(WATCHERS)) as crowd:
        before = _kilobytes(server)
        for _ in range(SPECTATORS):
            crowd.add(spectator(server.port, campaign))
        return {"spectator_kb": round((_kilobytes(server) - before) / SPECTATORS, 1)}


def soak(server: Server, quick: bool) -> dict[str, float]:
    campaign, megabytes = server.campaign("demo"), []
    start_fight(campaign)
    for _ in range(STRETCHES):
        run([Waytable(campaign)], WATCHERS, 200 if quick else 1000)
        megabytes.append(round(_kilobytes(server) / 1024, 1))
    return {
        "soak_commands": campaign.view()["seq"],
        "soak_first_tenth_mb": megabytes[0],
        "soak_halfway_mb": megabytes[STRETCHES // 2 - 1],
        "soak_end_mb": megabytes[-1],
    }
