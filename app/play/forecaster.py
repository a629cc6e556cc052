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

from app.engine.geometry.cells import chunk_key
from app.engine.geometry.grid import within
from app.engine.kernel.world import Entity, World
from app.engine.model.encounter_table import Outcome
from app.engine.model.fog import Fog
from app.engine.model.party import Party
from app.engine.model.world_map import Ground
from app.engine.rules.travel.forecast import Tally, basis_of, rehearse
from app.play.rates import TooMany
from app.systems import SYSTEMS

MOST_WAITING = 8
ENOUGH_FIGHTS = 400
FIRST_SECONDS = 0.5
LATER_SECONDS = 1.5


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

    async def play(self, world: World, outcome: Outcome, tally: Tally) -> Tally:
        """The tally with another batch of fights, or a new one if the table has changed under it."""
        if self._waiting >= MOST_WAITING:
            raise TooMany("forecasts_busy")
        self._waiting += 1
        try:
            job = self.wake().submit(_play, world.system.key, _needed(world), world.seq, outcome, tally)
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


def _leave_with_the_server() -> None:
    """A server that is killed cannot tell this process to go."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _play(system: str, entities: list[Entity], seq: int, outcome: Outcome, tally: Tally) -> Tally:
    world, random = World(SYSTEMS[system], entities, seq), Random()
    if (basis := basis_of(world, outcome)) != tally.basis:
        tally = Tally(basis=basis)
    deadline = time.monotonic() + (LATER_SECONDS if tally.fights else FIRST_SECONDS)
    while tally.fights < ENOUGH_FIGHTS:
        tally += rehearse(world, outcome, random)
        if time.monotonic() >= deadline:
            break
    return tally
