"""A warm process that forks a real `waytable serve` for each line it reads: a cold start is slow."""

import gc
import os
import sys
from pathlib import Path
from random import Random

from fastapi.testclient import TestClient

from app.cli.serve import serve
from app.engine.reducer import decide
from app.main import create_app
from app.play import room
from app.play.founding import found_world
from app.settings import Settings
from app.systems import SYSTEMS


def decide_with_known_dice(world, seat, command, _, past):
    """So that the test can work out by itself what each command must have done."""
    return decide(world, seat, command, Random(world.seq), past)


def main(data, url=None):
    room.decide = decide_with_known_dice
    room.CHECKPOINT_EVERY = 7
    with TestClient(create_app(Settings(data=data, database_url=url))) as http:
        # Routes are prepared when they are first tried, and this tries them all.
        http.get("/nowhere")
    for system in SYSTEMS.values():
        found_world(system, "demo")
    gc.freeze()
    for _ in sys.stdin:
        if (child := os.fork()) == 0:
            print(os.getpid(), flush=True)
            serve(data=data, database_url=url, host="127.0.0.1", port=0, no_browser=True)
            os._exit(1)
        print("Ended with", os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
