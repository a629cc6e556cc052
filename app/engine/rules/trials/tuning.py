"""Finding the health or the number of a monster at which the party wins so often.

Halving an interval would be led astray by one unlucky batch. So every fight weighs a family of curves of wins
against the value, and the next is played where they put the target. The answer is then checked on new dice.
"""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator
from typing_extensions import TypedDict

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.registry import Hook
from app.engine.kernel.values import Count, Key, Positive, Value
from app.engine.kernel.world import Draft, State, World
from app.engine.model.encounter_table import Foes, Outcome
from app.engine.model.monster import Monster
from app.engine.model.stat import Stat
from app.engine.model.system import limits_of
from app.engine.rules.combat.lineup import MOST_FOES
from app.engine.rules.trials.changes import Changes, changed
from app.engine.rules.trials.forecast import Tally, basis_of
from app.engine.rules.trials.runs import Result, Run
from app.engine.rules.trials.scenes import Monsters, RowFight

SEARCH_FIGHTS = 120
CHECK_FIGHTS = 100
MOST_HEALTH = 2000
# Against the logarithm of the value: from a fight that is mostly luck to one that is mostly arithmetic.
SLOPES = (1.5, 3, 6, 12, 24)
CROSSINGS = 200
# No curve is ever quite sure, so that one freak fight cannot rule the true one out.
FREAK = 0.01
# With a greater share of fights cut short, it is the limit on rounds that has been tuned.
MOST_UNFINISHED = 0.1

Verdict = Literal["reached", "nearest", "too_hard", "too_easy", "endless"]


class Tuning(Value):
    """Vary the `health` or the `number` of a monster in one fight, after the unsaved `changes`."""

    changes: Changes = ()
    scene: Annotated[RowFight | Monsters, Field(discriminator="kind")]
    monster: Key
    vary: Literal["health", "number"] = "health"
    percent: Annotated[int, Field(strict=True, ge=5, le=95)] = 70
    seed: Count = 0


class Check(Value):
    fights: Annotated[int, Field(strict=True, ge=0, le=CHECK_FIGHTS)] = 0
    wins: Count = 0
    deaths: Count = 0
    rounds: Count = 0
    unfinished: Count = 0

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if self.wins > self.fights:
            raise ValueError("more wins than fights")
        return self

    def plus(self, result: Result) -> "Check":
        sums = {name: count + getattr(result, name, 1) for name, count in self}
        return self.but(**sums)


class TuningTally(Value):
    basis: Annotated[str, Field(max_length=64)] = ""
    # Each fight of the search: the value, and whether the party won.
    probes: Annotated[tuple[tuple[Positive, bool], ...], Field(max_length=SEARCH_FIGHTS)] = ()
    check: Check = Check()


class Finding(TypedDict):
    verdict: Verdict
    win: float
    margin: float
    deaths: float
    rounds: float
    fights: int


class TuningReport(TypedDict):
    # The best guess so far.
    value: int
    finding: Finding | None
    played: int
    planned: int
    done: bool
    tally: TuningTally


class Curve(NamedTuple):
    # The logarithm of the value at which it meets the target.
    crossing: float
    slope: float


class Estimate:
    """Where wins fall to the `target`, between the `lowest` and the `highest` value."""

    def __init__(self, lowest: int, highest: int, target: float) -> None:
        self.lowest, self.highest, self._target = lowest, highest, target
        self._odds = target / (1 - target)
        # Past both ends, since the target may be out of reach.
        start, span = math.log(lowest) - 1, math.log(highest / lowest) + 2
        crossings = (start + span * step / CROSSINGS for step in range(CROSSINGS + 1))
        self._curves = [Curve(crossing, slope) for crossing in crossings for slope in SLOPES]
        self._weights = [1.0] * len(self._curves)

    def _chances(self, value: int) -> list[float]:
        at = math.log(value)
        odds = (self._odds * math.exp(slope * (crossing - at)) for crossing, slope in self._curves)
        return [FREAK + (1 - 2 * FREAK) * it / (1 + it) for it in odds]

    def learn(self, value: int, won: bool) -> None:
        chances = zip(self._weights, self._chances(self._within(value)), strict=True)
        self._weights = [weight * (chance if won else 1 - chance) for weight, chance in chances]

    def _within(self, value: int) -> int:
        return max(self.lowest, min(self.highest, value))

    def _median(self) -> float:
        sums = list(accumulate(self._weights))
        curves = zip(self._curves, sums, strict=True)
        return math.exp(next(curve.crossing for curve, below in curves if below >= sums[-1] / 2))

    def next_value(self) -> int:
        return self._within(round(self._median()))

    def best_value(self) -> int:
        """Of the two whole values around the crossing, the one whose wins come nearer."""

        def miss(value: int) -> float:
            chances = zip(self._weights, self._chances(value), strict=True)
            return abs(sum(weight * it for weight, it in chances) / sum(self._weights) - self._target)

        below = math.floor(self._median())
        return min(self._within(below), self._within(below + 1), key=miss)


class Search:
    planned = SEARCH_FIGHTS + CHECK_FIGHTS

    def __init__(self, world: World, tuning: Tuning, tally: TuningTally) -> None:
        self._tuning, self._world = tuning, changed(world, tuning.changes)
        self._monster = self._world.get(Monster, tuning.monster)
        self._outcome = tuning.scene.outcome(self._world)
        if all(group.monster != tuning.monster for group in self._outcome.foes):
            raise Refusal("monster_not_in_fight", name=self._monster.name)
        basis = basis_of(world, tuning)
        self._tally = tally if tally.basis == basis else TuningTally(basis=basis)
        self._estimate = Estimate(*self._range(), tuning.percent / 100)
        for probe in self._tally.probes:
            self._estimate.learn(*probe)

    def _range(self) -> tuple[int, int]:
        if self._tuning.vary == "number":
            return 1, MOST_FOES
        lowest, highest, _ = limits_of(self._world, self._world.get(Stat, "max_hp"))
        return max(1, lowest), max(1, lowest, min(highest, MOST_HEALTH))

    @property
    def played(self) -> int:
        return len(self._tally.probes) + self._tally.check.fights

    def step(self, watch: Hook | None = None) -> None:
        tally = self._tally
        is_searching = len(tally.probes) < SEARCH_FIGHTS
        value = self._estimate.next_value() if is_searching else self._estimate.best_value()
        state, outcome = self._with(value)
        run = Run(state, f"{self._tuning.seed} {self.played}", watch)
        run.fight(outcome)
        if is_searching:
            probe = value, bool(run.result().wins)
            self._estimate.learn(*probe)
            self._tally = tally.but(probes=(*tally.probes, probe))
        else:
            self._tally = tally.but(check=tally.check.plus(run.result()))

    def _with(self, value: int) -> tuple[State, Outcome]:
        monster = self._monster
        if self._tuning.vary == "number":
            return self._world, self._outcome.but(foes=_counted(self._outcome.foes, monster.key, value))
        draft = Draft(self._world)
        draft.put(monster.but(stats={**monster.stats, "max_hp": value}))
        return draft, self._outcome

    def report(self) -> TuningReport:
        value, done = self._estimate.best_value(), self.played >= self.planned
        return {
            "value": value,
            "finding": self._finding(value) if done else None,
            "played": self.played,
            "planned": self.planned,
            "done": done,
            "tally": self._tally,
        }

    def _finding(self, value: int) -> Finding:
        check = self._tally.check
        win, margin = check.wins / check.fights, Tally(fights=check.fights).margin(check.wins)
        miss = win - self._tuning.percent / 100
        verdict: Verdict = "nearest"
        if check.unfinished > MOST_UNFINISHED * check.fights:
            verdict = "endless"
        elif abs(miss) <= margin:
            verdict = "reached"
        elif miss < 0 and value == self._estimate.lowest:
            verdict = "too_hard"
        elif miss > 0 and value == self._estimate.highest:
            verdict = "too_easy"
        return {
            "verdict": verdict,
            "win": win,
            "margin": margin,
            "deaths": check.deaths / check.fights,
            "rounds": check.rounds / check.fights,
            "fights": check.fights,
        }


def _counted(groups: Sequence[Foes], monster: str, count: int) -> tuple[Foes, ...]:
    """The monster's groups become one. It comes last, so that a full field leaves out none of the others."""
    own = next(group for group in groups if group.monster == monster)
    return (*(group for group in groups if group.monster != monster), own.but(count=str(count)))
