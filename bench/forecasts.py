"""How many fights a forecast plays in a second of CPU time, beside the last release."""

import json
import subprocess
import sys
from operator import eq
from pathlib import Path
from typing import NamedTuple

from bench import released
from bench.client import Broken

# Each meets the four heroes of the demo.
FOES = ({"wolf": 4}, {"bandit": 4}, {"goblin": 2, "goblin_slinger": 2}, {"skeleton": 4})
BATCH = 20


class Batch(NamedTuple):
    seconds: float
    # Of each fight: won, with a death, rounds and health lost.
    results: list[list[int]]


class Player(subprocess.Popen[str]):
    def __init__(self, python: Path, folder: Path) -> None:
        script = Path(__file__).with_name("forecasting.py")
        super().__init__(
            [python, script], cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def play(self, system: str, seeds: range) -> Batch:
        assert self.stdin
        assert self.stdout
        print(json.dumps([system, [(seed, _foes(seed)) for seed in seeds]]), file=self.stdin, flush=True)
        if not (line := self.stdout.readline()):
            raise Broken("a fight could not be played")
        return Batch(*json.loads(line))


def _foes(seed: int) -> list[dict[str, str]]:
    return [{"monster": key, "count": str(count)} for key, count in FOES[seed % len(FOES)].items()]


def measure(server: object, quick: bool) -> dict[str, float]:
    """The two take turns batch by batch, so that a busy machine slows both alike."""
    figures, fights = {}, 60 if quick else 200
    batches = [range(first, first + BATCH) for first in range(0, fights, BATCH)]
    with (
        Player(Path(sys.executable), released.ROOT) as today,
        Player(released.released_python(), released.FOLDER) as release,
    ):
        for system in ("d12", "d20"):
            pairs = [(today.play(system, seeds), release.play(system, seeds)) for seeds in batches]
            ours, theirs = (fights / sum(it.seconds for it in side) for side in zip(*pairs, strict=True))
            alike = sum(sum(map(eq, one.results, other.results)) for one, other in pairs)
            print(
                f"{system}: {ours:.0f} fights a second, and {theirs:.0f} in the release.",
                f"{alike} of {fights} end alike in both.",
                file=sys.stderr,
            )
            figures[f"forecasts_{system}"] = round(ours / theirs, 2)
    return figures
