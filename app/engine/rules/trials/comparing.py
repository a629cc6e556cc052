"""Playing scenes in pairs, before and after a change, and how far the difference can be trusted."""

import math
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.registry import Hook
from app.engine.kernel.values import Count, Value
from app.engine.kernel.world import World
from app.engine.model.character import travellers
from app.engine.rules.trials.changes import Changes, changed
from app.engine.rules.trials.forecast import Z, basis_of
from app.engine.rules.trials.runs import Result, Run
from app.engine.rules.trials.scenes import Scene, Script, Title, Walk, title_of

MOST_SCENES = 8
MOST_PAIRS = 1000
# With fewer, the margin itself is too uncertain to call any difference clear.
FEWEST_TO_JUDGE = 10
MEASURES = Result._fields

# A float, because the squares of a large stock of food outgrow the whole numbers of JSON in a browser.
Sum = Annotated[float, Field(ge=0, le=1e24)]


class Trial(Value):
    """Unsaved `set_rule` and `save_to_library` commands, and the scenes to play so many `pairs` of."""

    changes: Changes = ()
    scenes: Annotated[tuple[Scene, ...], Field(min_length=1, max_length=MOST_SCENES)]
    pairs: Annotated[int, Field(strict=True, ge=1, le=MOST_PAIRS)] = 100
    seed: Count = 0


class Figure(TypedDict):
    """Means. A scene that only the change makes possible has no `before`."""

    before: float | None
    after: float
    change: float | None
    margin: float | None
    # The change is greater than its margin.
    clear: bool


class Sums(Value):
    before: Sum = 0
    after: Sum = 0
    # Of the differences within each pair.
    squares: Sum = 0

    def plus(self, before: int, after: int) -> "Sums":
        return self.but(
            before=self.before + before,
            after=self.after + after,
            squares=self.squares + (after - before) ** 2,
        )

    def margin(self, pairs: int) -> float:
        """At 95%, for the mean difference.

        Two pairs are added that differ by 1, one each way, as Bonett and Price do for paired shares.
        Without them a few pairs that happen to agree would claim certainty.
        """
        n, freedom = pairs + 2, max(1, pairs - 1)
        variance = max(0, (self.squares + 2) / n - ((self.after - self.before) / n) ** 2)
        # The first terms of Student's quantile.
        return (Z + 2.4 / freedom + 3 / freedom**2) * math.sqrt(variance / n)

    def figure(self, pairs: int, *, is_new: bool) -> Figure:
        after = self.after / pairs
        if is_new:
            return Figure(before=None, after=after, change=None, margin=None, clear=False)
        change, margin = (self.after - self.before) / pairs, self.margin(pairs)
        clear = pairs >= FEWEST_TO_JUDGE and abs(change) > margin
        return Figure(before=self.before / pairs, after=after, change=change, margin=margin, clear=clear)


class SceneTally(Value):
    pairs: Annotated[int, Field(strict=True, ge=0, le=MOST_PAIRS)] = 0
    sums: Annotated[tuple[Sums, ...], Field(min_length=len(MEASURES), max_length=len(MEASURES))] = (
        Sums(),
    ) * len(MEASURES)

    def plus(self, before: Result, after: Result) -> "SceneTally":
        sums = tuple(it.plus(*pair) for it, *pair in zip(self.sums, before, after, strict=True))
        return self.but(pairs=self.pairs + 1, sums=sums)


class TrialTally(Value):
    # A digest of the world and the trial. Pairs from another basis are thrown away.
    basis: Annotated[str, Field(max_length=64)] = ""
    scenes: Annotated[tuple[SceneTally, ...], Field(max_length=MOST_SCENES)] = ()


class SceneReport(TypedDict):
    scene: Scene
    title: Title
    # For a march: its length as played, and whether the route goes on beyond that.
    cells: int | None
    cut: bool
    pairs: int
    # Empty until its first pair has been played.
    figures: dict[str, Figure]
    # No pair so far has differed in anything.
    same: bool


class TrialReport(TypedDict):
    scenes: list[SceneReport]
    heroes: int
    played: int
    planned: int
    done: bool
    tally: TrialTally


class Comparison:
    """A pair's dice follow from its number alone, so the figures do not depend on where batches end."""

    def __init__(self, world: World, trial: Trial, tally: TrialTally) -> None:
        self._trial, self._before, self._after = trial, world, changed(world, trial.changes)
        self._scripts = [(self._old_script(scene), scene.script(self._after)) for scene in trial.scenes]
        self._basis = basis_of(world, trial)
        goes_on = tally.basis == self._basis and len(tally.scenes) == len(trial.scenes)
        self._tallies = list(tally.scenes) if goes_on else [SceneTally() for _ in trial.scenes]
        self.planned = trial.pairs * len(trial.scenes)

    def _old_script(self, scene: Scene) -> Script | None:
        """None if the scene is about something that the change makes."""
        try:
            return scene.script(self._before)
        except Refusal:
            return None

    @property
    def played(self) -> int:
        return sum(min(tally.pairs, self._trial.pairs) for tally in self._tallies)

    def step(self, watch: Hook | None = None) -> None:
        """One more pair, of the scene that has had fewest."""
        place, tally = min(enumerate(self._tallies), key=lambda it: it[1].pairs)

        def result(world: World, script: Script) -> Result:
            script(run := Run(world, f"{self._trial.seed} {tally.pairs}", watch))
            return run.result()

        old, new = self._scripts[place]
        after = result(self._after, new)
        self._tallies[place] = tally.plus(result(self._before, old) if old else after, after)

    def report(self) -> TrialReport:
        return {
            "scenes": [self._scene_report(place) for place in range(len(self._tallies))],
            "heroes": len(travellers(self._before)),
            "played": self.played,
            "planned": self.planned,
            "done": self.played >= self.planned,
            "tally": TrialTally(basis=self._basis, scenes=tuple(self._tallies)),
        }

    def _scene_report(self, place: int) -> SceneReport:
        scene, tally, (old, new) = self._trial.scenes[place], self._tallies[place], self._scripts[place]
        sums = zip(MEASURES, tally.sums, strict=True) if tally.pairs else ()
        return {
            "scene": scene,
            "title": title_of(self._after, scene),
            "cells": len(new.path) if isinstance(new, Walk) else None,
            "cut": isinstance(new, Walk) and new.is_cut,
            "pairs": tally.pairs,
            "figures": {name: it.figure(tally.pairs, is_new=old is None) for name, it in sums},
            "same": old is not None and not any(it.squares for it in tally.sums),
        }
