"""Playing forecasts and trials in a process of their own, which gives way to the live tables."""

import asyncio
import gc
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from random import Random
from typing import TypeVar

from app.engine.geometry.cells import chunk_key
from app.engine.geometry.grid import within
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import Entity, World
from app.engine.model.fog import Fog
from app.engine.model.party import Party
from app.engine.model.world_map import Ground
from app.engine.rules.trials.comparing import Comparison, Trial, TrialReport, TrialTally
from app.engine.rules.trials.forecast import Ongoing, Opening, Tally, basis_of, rehearse
from app.engine.rules.trials.scenes import March
from app.engine.rules.trials.tuning import Search, Tuning, TuningReport, TuningTally
from app.play.rates import TooMany
from app.systems import SYSTEMS

MOST_WAITING = 8
ENOUGH_FIGHTS = 400
# A live figure is out of date after the next blow, so it is not worth as many.
ENOUGH_LIVE_FIGHTS = 60
FIRST_SECONDS = 0.5
LATER_SECONDS = 1.5
# Of the processor's time, since this process may wait long for its turn.
MOST_SECONDS = 20

T = TypeVar("T")


def enough_fights(opening: Opening) -> int:
    return ENOUGH_LIVE_FIGHTS if isinstance(opening, Ongoing) else ENOUGH_FIGHTS


class Forecaster:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    def wake(self) -> ProcessPoolExecutor:
        """The process takes a second to start, so this is called as soon as a forecast is likely."""
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_worker)
            # A pool starts its process only once it is given a job.
            self._pool.submit(int)
        return self._pool

    async def play(self, world: World, opening: Opening, tally: Tally) -> Tally:
        """The tally with another batch of fights, or a new one if the table has changed under it."""
        return await self._run(_play, world, opening, tally)

    async def compare(self, world: World, trial: Trial, tally: TrialTally) -> TrialReport:
        marches = any(isinstance(scene, March) for scene in trial.scenes)
        return await self._run(_compare, world, trial, tally, whole_map=marches)

    async def tune(self, world: World, tuning: Tuning, tally: TuningTally) -> TuningReport:
        return await self._run(_tune, world, tuning, tally)

    async def _run(
        self, job: Callable[..., T], world: World, *arguments: object, whole_map: bool = False
    ) -> T:
        if self._waiting >= MOST_WAITING:
            raise TooMany("forecasts_busy")
        self._waiting += 1
        try:
            work = partial(
                _in_a_world, job, world.system.key, _needed(world, whole_map), world.seq, arguments
            )
            return await asyncio.wrap_future(self.wake().submit(work))
        except BrokenProcessPool:
            self.close()
            raise TooMany("forecasts_busy") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _needed(world: World, whole_map: bool) -> list[Entity]:
    """All but the far parts of the map, which can be large. A march needs its ground, but not its fog."""
    party = world.get(Party)
    near = {chunk_key(party.map, cell) for cell in within("square", party.cell, 2)}
    ground = f"{party.map}/"
    return [
        entity
        for entity in world.entities()
        if not isinstance(entity, Ground | Fog)
        or entity.key in near
        or (whole_map and isinstance(entity, Ground) and entity.key.startswith(ground))
    ]


def tune_garbage_collection() -> None:
    """What is loaded by now stays for good, and a fight's garbage is freed without the collector."""
    gc.freeze()
    gc.set_threshold(20_000)


def _start_worker() -> None:
    tune_garbage_collection()
    with suppress(AttributeError, OSError):
        os.nice(10)
    # Ctrl-C reaches the whole group of processes, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_server, daemon=True).start()


def _exit_with_the_server() -> None:
    """A server that is killed cannot tell this process to go."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


class Clock:
    """When a batch should end, and when a single fight or march has held the process for too long."""

    def __init__(self, *, is_first: bool) -> None:
        self._started, self._worked = time.monotonic(), time.process_time()
        self._seconds = FIRST_SECONDS if is_first else LATER_SECONDS

    def is_up(self) -> bool:
        return time.monotonic() - self._started >= self._seconds

    def watch(self, game: Transaction) -> None:
        # Refused, since to count it as lost would make the figures depend on the machine.
        if time.process_time() - self._worked >= MOST_SECONDS:
            raise Refusal("forecast_too_slow", seconds=MOST_SECONDS)


def _in_a_world(
    job: Callable[..., T], system: str, entities: list[Entity], seq: int, arguments: tuple[object, ...]
) -> T:
    return job(World(SYSTEMS[system], entities, seq), *arguments)


def _play(world: World, opening: Opening, tally: Tally) -> Tally:
    if (basis := basis_of(world, opening)) != tally.basis:
        tally = Tally(basis=basis)
    random, clock = Random(), Clock(is_first=not tally.fights)
    while tally.fights < enough_fights(opening):
        tally += rehearse(world, opening, random, clock.watch)
        if clock.is_up():
            break
    return tally


def _compare(world: World, trial: Trial, tally: TrialTally) -> TrialReport:
    comparison = Comparison(world, trial, tally)
    _advance(comparison)
    return comparison.report()


def _tune(world: World, tuning: Tuning, tally: TuningTally) -> TuningReport:
    search = Search(world, tuning, tally)
    _advance(search)
    return search.report()


def _advance(work: Comparison | Search) -> None:
    clock = Clock(is_first=not work.played)
    while work.played < work.planned:
        work.step(clock.watch)
        if clock.is_up():
            break
