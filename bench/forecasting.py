"""Plays the fights that `forecasts` asks for, a line of JSON each way, with the code of the current folder.

It is run as a file, both in the checkout and in the release, whose modules have other names.
"""

import json
import sys
import time
from importlib import import_module
from pathlib import Path
from random import Random

TODAY = "app.engine.rules.trials.forecast", "app.engine.model.encounter_table"
RELEASED = "app.engine.forecast", "app.engine.travel.tables"


def main() -> None:
    sys.path[0] = str(Path.cwd())
    forecast, tables = map(import_module, RELEASED if Path("app/engine/forecast.py").exists() else TODAY)
    found_world, systems = (
        import_module("app.play.founding").found_world,
        import_module("app.systems").SYSTEMS,
    )
    # As each one's forecasting process is set up.
    getattr(import_module("app.play.forecaster"), "tune_garbage_collection", int)()
    worlds = {key: found_world(systems[key], "demo") for key in ("d12", "d20")}
    for line in sys.stdin:
        system, fights = json.loads(line)
        openings = [(tables.Outcome(foes=foes), Random(seed)) for seed, foes in fights]
        started = time.process_time()
        tallies = [forecast.rehearse(worlds[system], *opening) for opening in openings]
        spent = time.process_time() - started
        results = [[it.won, it.with_a_death, it.rounds, it.health_lost] for it in tallies]
        print(json.dumps([spent, results]), flush=True)


if __name__ == "__main__":
    main()
