"""`scripts/bench`. Figures go to standard output, and progress and details to standard error."""

import argparse
import json
import resource
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import (
    broadcast,
    disk,
    forecasts,
    map_costs,
    memory,
    opening,
    pages,
    painting,
    sight,
    stalls,
    tables,
)
from bench.client import Broken
from tests.support.server import Server

# In the checkout, because the system's temporary folder is often in memory, where a sync costs nothing.
SCRATCH = Path(__file__).parent.parent / ".tools"
OPEN_FILES = 8192
# A bot acts, and a crowd arrives, faster than the limits that suit people.
SETTINGS = {"WAYTABLE_COMMANDS_PER_MINUTE": "1000000", "WAYTABLE_READS_PER_MINUTE": "1000000"}

Figures = dict[str, float]


def _broadcast(server: Server, quick: bool) -> Figures:
    found = broadcast.compare(server, rounds=3, commands=50 if quick else 200)
    say = partial(print, file=sys.stderr)
    say(f"{'':16}{'watchers':>9}{'p50 ms':>9}{'p99 ms':>9}{'client ms':>11}{'frame bytes':>13}")
    for (name, watchers), run in found.items():
        say(f"{name:16}{watchers:9}{run.p50:9.2f}{run.p99:9.2f}{run.client:11.2f}{run.frame_bytes:13.0f}")
    say(f"One disk sync takes {broadcast.sync_time(server.data):.2f} ms.")
    return broadcast.ratios(found)


MEASURES: dict[str, Callable[[Server, bool], Figures]] = {
    "broadcast": _broadcast,
    "spectators": memory.spectators,
    "soak": memory.soak,
    "tables": tables.measure,
    "opening": opening.measure,
    "disk": disk.measure,
    "sight": sight.measure,
    "stalls": stalls.measure,
    "forecasts": forecasts.measure,
    "maps": map_costs.measure,
    "visits": pages.visits,
    "panning": pages.panning,
    "painting": painting.measure,
}


def _allow_many_sockets() -> None:
    """For the servers too, which inherit it."""
    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(most, OPEN_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description="Measure how fast Waytable is.")
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=f"any of {', '.join(MEASURES)}")
    parser.add_argument("--quick", action="store_true", help="shorter runs, and by default only broadcast")
    parser.add_argument("--json", action="store_true", help="print the figures as one object")
    options = parser.parse_args()
    if unknown := set(options.measures) - MEASURES.keys():
        parser.error(f"no such measure: {', '.join(sorted(unknown))}")
    # As Ctrl-C does, so that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _allow_many_sockets()
    SCRATCH.mkdir(exist_ok=True)
    figures: Figures = {}
    for name in options.measures or (["broadcast"] if options.quick else MEASURES):
        print(f"Measuring {name} ...", file=sys.stderr)
        with TemporaryDirectory(dir=SCRATCH) as folder, Server(Path(folder, "data"), env=SETTINGS) as server:
            try:
                figures |= MEASURES[name](server, options.quick)
            except Broken as failure:
                sys.exit(f"{name} could not be measured: {failure}")
    print(json.dumps(figures) if options.json else "\n".join(f"{key:39} {n}" for key, n in figures.items()))


if __name__ == "__main__":
    main()
