"""One playing of a scene, with dice that stay in step with those of its twin in another world."""

from collections import Counter
from random import Random
from typing import NamedTuple

from app.engine.kernel.answering import pending
from app.engine.kernel.command import Action
from app.engine.kernel.reducer import carry_out
from app.engine.kernel.registry import Hook
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character, travellers
from app.engine.model.encounter_table import Outcome
from app.engine.model.fight import Fight
from app.engine.model.party import Party
from app.engine.rules.characters.stats import stat
from app.engine.rules.trials.forecast import open_fight, play_out, set_stage


class Result(NamedTuple):
    """How a run ended: `wins` is 0 or 1, `health` a percentage of the party's most, `food` what is left."""

    wins: int
    deaths: int
    rounds: int
    health: int
    food: int
    unfinished: int


class _Shares(Random):
    def randint(self, a: int, b: int) -> int:
        """One draw to a die whatever its sides, so that a high roll of a d6 is a high roll of a d8 too."""
        return a + int(self.random() * (b - a + 1))


class Run:
    """The dice start anew for each cell and each turn, so that one die more does not shift all later ones."""

    def __init__(self, state: State, seed: str, watch: Hook | None = None) -> None:
        self._seed, self._watch, self._random = seed, watch, _Shares(seed)
        self.game = set_stage(state, self._random)
        self._party = travellers(self.game)
        self._rounds = self._acts = 0
        self._moments: Counter[str] = Counter()

    @property
    def is_stuck(self) -> bool:
        return self.game.find(Fight) is not None or bool(pending(self.game))

    def fight(self, outcome: Outcome) -> None:
        self._begin()
        open_fight(self.game, outcome)
        self._rounds += play_out(self.game, self._before_action)

    def act(self, action: Action) -> None:
        """Run an action, and play out every decision and fight that it leads to."""
        self._begin()
        carry_out(self.game, action)
        self._rounds += play_out(self.game, self._before_action)

    def result(self) -> Result:
        game = self.game
        party = [game.find(Character, hero.key) or hero for hero in self._party]
        most = sum(stat(game.base, hero, "max_hp") for hero in self._party)
        return Result(
            wins=int(not self.is_stuck and any(hero.is_up for hero in party)),
            deaths=sum(not hero.alive for hero in party),
            rounds=self._rounds,
            health=round(100 * sum(hero.hp for hero in party) / most),
            food=game.get(Party).food,
            unfinished=int(self.is_stuck),
        )

    def _begin(self) -> None:
        self._acts += 1
        self.game.seq += 1
        self.game.events.clear()
        self.game.dice.rolls.clear()
        self._before_action(self.game)

    def _before_action(self, game: Transaction) -> None:
        if self._watch:
            self._watch(game)
        fight, asked = game.find(Fight), [decision.question.kind for decision in pending(game)[:1]]
        moment = f"{self._acts} {fight and (fight.round, fight.turn)} {asked}"
        self._moments[moment] += 1
        self._random.seed(f"{self._seed} {moment} {self._moments[moment]}")
