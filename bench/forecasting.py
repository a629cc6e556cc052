"""Plays the fights that `forecasts` asks for, a line of JSON each way, with the code of the current folder.

It is run as a file, both in the checkout and in the release, whose modules have other names.
"""

import json
import sys
import time
from importlib import import_module
from pathlib import Path
from random import Random

TODAY = "app.engine.rules.travel.forecast", "app.engine.model.encounter_table"
RELEASED = "app.engine.forecast", "app.engine.travel.tables"


def main() -> None:
    sys.path[0] = str(Path.cwd())
    forecast, tables = map(import_module, RELEASED if Path("app/engine/forecast.py").exists() else TODAY)
    found_world, systems = (
        import_module("app.play.founding").found_world,
        import_module("app.systems").SYSTEMS,
    )
    worlds = {key: found_world(systems[key], "demo") for key in ("d12", "d20")}
    for line in sys.stdin:
        system, foes, seed = json.loads(line)
        outcome = tables.Outcome(foes=[{"monster": key, "count": str(count)} for key, count in foes.items()])
        started = time.process_time()
        tally = forecast.rehearse(worlds[system], outcome, Random(seed))
        spent = time.process_time() - started
        print(
            json.dumps([spent, [tally.won, tally.with_a_death, tally.rounds, tally.health_lost]]), flush=True
        )


if __name__ == "__main__":
    main()
