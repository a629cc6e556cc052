"""From sending a command until the last watcher has the update: ours, the peers' and the floor's."""

import math
import os
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bench.campaigns import Written, demo
from bench.client import Crowd, timed
from bench.contenders import Contender, Floor, Move, Waytable, WaytableSeats, floor_server
from bench.fight import start_fight
from bench.peers import BoardgameIo, BoardgameIoSeats, Colyseus, peer_server
from tests.support.server import Server

SEATS = 5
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

# Those who are compared with one another, by name.
Heat = dict[str, Contender]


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
        crowds = [stack.enter_context(Crowd(it.watchers(watchers))) for it in contenders]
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
    usual, seated = Written(server, demo(), HISTORY), Written(server, demo(), HISTORY)
    grown = Written(server, demo(cards=10, size=LARGER_MAP), 10 * HISTORY)
    players = seated.seat_players()
    for campaign in (usual, seated, grown):
        start_fight(campaign)
    with (
        floor_server() as floor,
        peer_server("boardgameio", usual) as watched_peer,
        peer_server("boardgameio", seated) as seated_peer,
        peer_server("colyseus", usual) as colyseus,
    ):
        frame_bytes = round(run([Waytable(usual)], CROWDS[0], WARM_UP)[0].frame_bytes)
        watched: Heat = {
            "waytable": Waytable(usual),
            "boardgame.io": BoardgameIo(watched_peer),
            "colyseus": Colyseus(colyseus),
            "floor": Floor(floor, frame_bytes),
        }
        heats: dict[int, Heat] = {
            SEATS: {
                "waytable": WaytableSeats(seated, players),
                "boardgame.io": BoardgameIoSeats(seated_peer),
            },
            **dict.fromkeys(CROWDS, watched),
            # Growth is measured at a small table, where no broadcast hides it.
            CROWDS[0]: {**watched, "waytable, grown": Waytable(grown)},
        }
        for watchers in (SEATS, CROWDS[0]):
            run(list(heats[watchers].values()), watchers, WARM_UP)
        return _race(heats, rounds, commands)


def _race(heats: dict[int, Heat], rounds: int, commands: int) -> dict[tuple[str, int], Run]:
    runs: dict[tuple[str, int], list[Run]] = {}
    for turn, (watchers, heat) in product(range(rounds), heats.items()):
        names = deque(heat)
        names.rotate(-turn)
        for name, result in zip(names, run([heat[name] for name in names], watchers, commands), strict=True):
            runs.setdefault((name, watchers), []).append(result)
    return {case: Run(*map(median, zip(*found, strict=True))) for case, found in runs.items()}


def ratios(found: dict[tuple[str, int], Run]) -> dict[str, float]:
    def over(ours: str, theirs: str, watchers: int) -> float:
        return round(found[ours, watchers].p50 / found[theirs, watchers].p50, 2)

    return {
        "boardgameio_seats": over("waytable", "boardgame.io", SEATS),
        **{f"boardgameio_{watchers}": over("waytable", "boardgame.io", watchers) for watchers in CROWDS},
        **{f"colyseus_{watchers}": over("waytable", "colyseus", watchers) for watchers in CROWDS[1:]},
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
