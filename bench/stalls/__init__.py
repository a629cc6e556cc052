"""How long one request holds the event loop, in ordinary commands. Each module of `cases` is an area."""

import pkgutil
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from importlib import import_module
from statistics import median

from bench.campaigns import demo
from bench.fight import next_command, start_fight
from bench.stalls import cases
from bench.stalls.stage import ProbedServer, attended
from tests.support.server import Server

AREAS = [module.name for module in pkgutil.iter_modules(cases.__path__)]
WARM_UP = 30
COMMANDS = 100

say = partial(print, file=sys.stderr, flush=True)


def ordinary_command(server: ProbedServer) -> float:
    """The loop's CPU time for a command of the fight at a table of five, less that of asking the probe."""
    spent = []
    with attended(server, demo(), spectator=False) as table:
        start_fight(table)
        for _ in range(WARM_UP + COMMANDS):
            view = table.view()
            first, second = server.probe("clock"), server.probe("clock")
            table.post("commands", json={**next_command(view), "expect": view["seq"]})
            spent.append(server.probe("clock") - second - (second - first))
    return float(median(spent[WARM_UP:]))


def stalls(
    server: ProbedServer, area: str, only: str = "", profile: bool = False
) -> Iterator[tuple[str, list[float]]]:
    """For each case with `only` in its name, in milliseconds of CPU time: what `Probe.stop` gives."""
    for name, request in import_module(f"{cases.__name__}.{area}").cases(server):
        if only not in name:
            # Those after it may build on it.
            request()
            continue
        server.probe("start")
        if profile:
            server.probe("profile")
        request()
        if profile:
            say(server.probe("profiled"))
        yield name, server.probe("stop")


def measure(
    plain: Server, quick: bool, areas: Sequence[str] = AREAS, only: str = "", profile: bool = False
) -> dict[str, float]:
    figures = {}
    with ProbedServer(plain.data.with_name("probed"), env=plain.env) as server:
        ordinary = ordinary_command(server)
        say(f"{'':44}{'commands':>9}{'loop ms':>9}{'with threads':>14}{'whole job':>11}")
        for area in areas:
            for name, (loop, held, whole) in stalls(server, area, only, profile):
                figures[f"stall_{name}"] = round(loop / ordinary, 1)
                say(f"{name:44}{loop / ordinary:9.1f}{loop:9.0f}{held:14.0f}{whole:11.0f}")
    return {"ordinary_command_ms": round(ordinary, 2), **figures, "stall_worst": max(figures.values())}
