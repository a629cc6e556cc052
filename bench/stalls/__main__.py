"""Some of the cases, to work on one: python -m bench.stalls library --only save --profile"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.speed import SCRATCH, SETTINGS
from bench.stalls import AREAS, measure
from tests.support.server import Server

parser = argparse.ArgumentParser(prog="python -m bench.stalls")
parser.add_argument("areas", nargs="+", choices=AREAS)
parser.add_argument("--only", default="", help="the cases with this in their names")
parser.add_argument("--profile", action="store_true", help="say where the time goes, and spoil the figures")
options = parser.parse_args()
SCRATCH.mkdir(exist_ok=True)
with TemporaryDirectory(dir=SCRATCH) as folder:
    figures = measure(Server(Path(folder, "data"), env=SETTINGS), False, **vars(options))
print(f"An ordinary command takes {figures['ordinary_command_ms']} ms.")
