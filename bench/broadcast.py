"""From sending a command until the last watcher has the update: ours, boardgame.io's and the floor's."""

import math
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bench.campaigns import Written, demo
from bench.client import Crowd, timed
from bench.contenders import BoardgameIo, Contender, Floor, Move, Waytable, floor_server, peer_server
from bench.fight import start_fight
from tests.support.campaign import Campaign
from tests.support.server import Server

CROWDS = (6, 100, 1000)
HISTORY = 1000
# Ten times the cells of the demo's 24 by 16.
LARGER_MAP = (76, 51)
# Node compiles what runs often, and Jinja compiles a template when it is first used.
WARM_UP = 300
SETTLING = 10
# Between commands, so that one's tail is not timed as the start of the next.
PAUSE = 0.002
DRAINS = 5

Runs = dict[tuple[str, int], list["Run"]]


class Run(NamedTuple):
    """In milliseconds, but for the size."""

    p50: float
    p99: float
    # How long the client takes to find an update on every socket once all have arrived.
    client: float
    frame_bytes: float


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def run(contenders: Sequence[Contender], watchers: int, commands: int) -> list[Run]:
    """They take turns command by command, because a machine's speed drifts within seconds."""
    with ExitStack() as stack:
        crowds = [stack.enter_context(Crowd(it.watcher() for _ in range(watchers))) for it in contenders]
        players = [
            (stack.enter_context(it.playing()), crowd) for it, crowd in zip(contenders, crowds, strict=True)
        ]
        turns = [[_take_turn(*player) for player in players] for _ in range(SETTLING + commands)]
        runs = []
        for (moves, crowd), own in zip(players, zip(*turns[SETTLING:], strict=True), strict=True):
            times, sizes = zip(*own, strict=True)
            client = median(_drain(next(moves), crowd) for _ in range(DRAINS))
            next(moves)
            runs.append(Run(median(times), percentile(times, 0.99), client, median(sizes)))
    return runs


def _take_turn(moves: Iterator[Move], crowd: Crowd) -> tuple[float, int]:
    move = next(moves)
    time.sleep(PAUSE)
    return _play(move, crowd), len(crowd.lines[0].last)


def _play(move: Move, crowd: Crowd) -> float:
    """Reading a thousand sockets takes nearly as long as writing them, so the clock stops on arrival."""
    start = time.perf_counter()
    move.socket.sendall(move.request)
    crowd.wait_until_arrived()
    arrived = time.perf_counter()
    # After a ping, or a part of the update, the clock runs on until all of it has been read.
    return ((arrived if crowd.has_arrived(move.mark) else time.perf_counter()) - start) * 1000


def _drain(move: Move, crowd: Crowd) -> float:
    move.socket.sendall(move.request)
    crowd.wait_until_arrived()
    took = timed(crowd.wait_until_arrived)
    crowd.has_arrived(move.mark)
    return took


def compare(server: Server, rounds: int, commands: int) -> dict[tuple[str, int], Run]:
    """Each contender and crowd, as the median of its runs. Their order changes each round."""
    usual = _fighting(Written(server, demo(), HISTORY))
    grown = _fighting(Written(server, demo(cards=10, size=LARGER_MAP), 10 * HISTORY))
    with floor_server() as floor, peer_server(usual.view(usual.spectator), server.data) as peer:
        frame_bytes = round(run([Waytable(usual)], 6, WARM_UP)[0].frame_bytes)
        contenders: dict[str, Callable[[], Contender]] = {
            "waytable": lambda: Waytable(usual),
            "boardgame.io": lambda: BoardgameIo(peer),
            "floor": lambda: Floor(floor, frame_bytes),
            "waytable, grown": lambda: Waytable(grown),
        }
        run([make() for make in list(contenders.values())[1:]], 6, WARM_UP)
        runs: Runs = {}
        for names, watchers in _turns(list(contenders), rounds):
            results = run([contenders[name]() for name in names], watchers, commands)
            for name, result in zip(names, results, strict=True):
                runs.setdefault((name, watchers), []).append(result)
    return {case: Run(*map(median, zip(*found, strict=True))) for case, found in runs.items()}


def _turns(names: list[str], rounds: int) -> Iterator[tuple[list[str], int]]:
    for turn in range(rounds):
        first = turn % len(names)
        for watchers in CROWDS:
            # Growth is measured at a small table, where no broadcast hides it.
            order = names[first:] + names[:first]
            yield [name for name in order if "grown" not in name or watchers == CROWDS[0]], watchers


def _fighting(campaign: Campaign) -> Campaign:
    start_fight(campaign)
    return campaign


def ratios(found: dict[tuple[str, int], Run]) -> dict[str, float]:
    def over(ours: str, theirs: str, watchers: int) -> float:
        return round(found[ours, watchers].p50 / found[theirs, watchers].p50, 2)

    return {
        **{f"boardgameio_{watchers}": over("waytable", "boardgame.io", watchers) for watchers in CROWDS},
        "floor_1000": over("waytable", "floor", 1000),
        "growth_10x": over("waytable, grown", "waytable", 6),
    }


def sync_time(folder: Path) -> float:
    """Appending one page to a file and syncing it, which no durable commit can beat."""
    with (folder / "sync").open("wb", buffering=0) as file:

        def append() -> None:
            file.write(bytes(4096))
            os.fsync(file.fileno())

        return median(timed(append) for _ in range(200))
