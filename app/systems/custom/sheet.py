"""G1, G2: checks by the GM's formula, and heroes by the GM's budgets."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Literal

from app.engine.dice.odds import odds
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.stat import MOST_CHOSEN, Limits, Stat, stats_of
from app.engine.model.system import Budget, CheckOdds, CheckResult, Price
from app.engine.rules.characters.scope import Scope
from app.engine.rules.characters.sheets import UsualSheets
from app.engine.rules.characters.stats import stat
from app.engine.rules.visibility.telling import mention, tell
from app.systems.custom.events import Checked
from app.systems.custom.rules import CustomRules

# A sheet counts the odds of every skill, and the dock those of every target.
MOST_WORK_FOR_A_CHANCE = 20_000


def chance_that(formula: str, scope: Scope, passes: Callable[[int], bool]) -> Fraction | None:
    """None if there are too many outcomes to count."""
    chances = odds(formula, scope, MOST_WORK_FOR_A_CHANCE)
    return (
        None if chances is None else sum((it for total, it in chances.items() if passes(total)), Fraction())
    )


def _checking(state: State, character: Character, skill: str, harder: int) -> Scope:
    return Scope(state, character, skill=stat(state, character, skill), harder=harder)


class CustomSheets(UsualSheets):
    def limits(self, state: State, group: Literal["attribute", "skill"]) -> Limits:
        return Limits(0, MOST_CHOSEN, 0)

    def luck(self, state: State, character: Character) -> int:
        if "luck" in stats_of(state):
            return super().luck(state, character)
        return state.get(CustomRules).luck_default

    def has_checks(self, state: State) -> bool:
        return state.get(CustomRules).check is not None

    def check(
        self, game: Transaction, character: Character, skill: str, rule: str, harder: int = 0
    ) -> CheckResult:
        rules = game.get(CustomRules)
        rolled = _checking(game, character, skill, harder).roll(game, rules.check or "0")
        band, success = rules.band_of(rolled.total), rules.passes(rolled.total)
        tell(
            game,
            Checked(
                character=mention(game, character),
                skill=skill,
                success=success,
                roll=rolled.told(),
                band=band.name if band else None,
                rule=rule or "G1",
            ),
        )
        return CheckResult(success, rolled.margin)

    def odds(self, state: State, character: Character, skill: str, harder: int = 0) -> CheckOdds:
        rules = state.get(CustomRules)
        chance = chance_that(rules.check or "0", _checking(state, character, skill, harder), rules.passes)
        return {"chance": None if chance is None else float(chance)}

    def budgets(self, state: State) -> Sequence[Budget]:
        rules = state.get(CustomRules)
        talents = [Budget("talent", rules.creation_talents, 1)] if rules.creation_talents else []
        return (
            Budget("attribute", rules.attribute_points or None, None),
            Budget("skill", rules.skill_points or None, None),
            *talents,
        )

    def price(self, state: State, character: Character, stat: Stat) -> Price | None:
        rules = state.get(CustomRules)
        cost = {"attribute": rules.attribute_cost, "skill": rules.skill_cost}.get(stat.group)
        return Price(cost) if cost else None

    def talent_cost(self, state: State) -> int:
        return state.get(CustomRules).talent_cost
