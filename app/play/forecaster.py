"""Playing forecasts in a process of their own, which gives way to the live tables."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from random import Random

from app.engine.catalogue import catalogue
from app.engine.forecast import Tally, rehearse
from app.engine.maps.fog import Fog
from app.engine.maps.grid import within
from app.engine.maps.world_map import Ground, chunk_key
from app.engine.travel.party import Party
from app.engine.travel.tables import Outcome
from app.engine.world import Entity, World
from app.play.rates import TooMany
from app.systems import SYSTEMS

MOST_WAITING = 8


class Forecaster:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    def wake(self) -> ProcessPoolExecutor:
        """The process takes a second to start, so this is called as soon as a forecast is likely."""
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
            self._pool.submit(int)
        return self._pool

    async def play(self, world: World, outcome: Outcome, seconds: float, most: int) -> Tally:
        """At least one fight, and then more until the time or the count is up."""
        if self._waiting >= MOST_WAITING:
            raise TooMany("forecasts_busy")
        self._waiting += 1
        try:
            job = self.wake().submit(
                _play, world.system.key, _needed(world), world.seq, outcome, seconds, most
            )
            return await asyncio.wrap_future(job)
        except BrokenProcessPool:
            self.close()
            raise TooMany("forecasts_busy") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _needed(world: World) -> list[Entity]:
    """All but the far parts of the map, which can be large."""
    party = world.get(Party)
    near = {chunk_key(party.map, cell) for cell in within("square", party.cell, 2)}
    return [
        entity for entity in world.entities() if not isinstance(entity, Ground | Fog) or entity.key in near
    ]


def _settle_in() -> None:
    with suppress(AttributeError, OSError):
        os.nice(10)
    # Ctrl-C reaches the whole group of processes, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_the_server, daemon=True).start()
    for system in SYSTEMS.values():
        catalogue(system)


def _leave_with_the_server() -> None:
    """A server that is killed cannot tell this process to go."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _play(
    system: str, entities: list[Entity], seq: int, outcome: Outcome, seconds: float, most: int
) -> Tally:
    world, random, deadline = World(SYSTEMS[system], entities, seq), Random(), time.monotonic() + seconds
    tally = rehearse(world, outcome, random)
    while tally.fights < most and time.monotonic() < deadline:
        tally += rehearse(world, outcome, random)
    return tally
