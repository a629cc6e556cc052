"""How many fights a forecast plays in a second of CPU time, beside the last release."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from bench import released
from bench.client import Broken

# Each meets the four heroes of the demo.
FOES = ({"wolf": 4}, {"bandit": 4}, {"goblin": 2, "goblin_slinger": 2}, {"skeleton": 4})


class Fought(NamedTuple):
    seconds: float
    # Won, with a death, rounds and health lost.
    result: list[int]


class Player(subprocess.Popen[str]):
    def __init__(self, python: Path, folder: Path) -> None:
        script = Path(__file__).with_name("forecasting.py")
        super().__init__(
            [python, script], cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def fight(self, system: str, seed: int) -> Fought:
        assert self.stdin
        assert self.stdout
        print(json.dumps([system, FOES[seed % len(FOES)], seed]), file=self.stdin, flush=True)
        if not (line := self.stdout.readline()):
            raise Broken("a fight could not be played")
        return Fought(*json.loads(line))


def measure(server: object, quick: bool) -> dict[str, float]:
    """The two take turns fight by fight, so that a busy machine slows both alike."""
    figures, seeds = {}, range(20 if quick else 100)
    with (
        Player(Path(sys.executable), released.ROOT) as today,
        Player(released.released_python(), released.FOLDER) as release,
    ):
        for system in ("d12", "d20"):
            pairs = [(today.fight(system, seed), release.fight(system, seed)) for seed in seeds]
            ours, theirs = (len(side) / sum(it.seconds for it in side) for side in zip(*pairs, strict=True))
            same = sum(one.result == other.result for one, other in pairs)
            print(f"{system}: {ours:.1f} fights a second, and {theirs:.1f} in the release.", file=sys.stderr)
            print(f"{same} of {len(pairs)} end alike in both.", file=sys.stderr)
            figures[f"forecasts_{system}"] = round(ours / theirs, 2)
    return figures
