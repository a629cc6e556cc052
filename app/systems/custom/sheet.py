"""G1, G2: checks by the GM's formula, and heroes by the GM's budgets."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import Literal

from app.engine.dice.odds import odds
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Extra
from app.engine.kernel.world import State, World
from app.engine.model.character import Character
from app.engine.model.stat import Limits, Stat, stats_of
from app.engine.model.system import Budget, CheckOdds, CheckResult, Price, Word
from app.engine.rules.characters.scope import Scope
from app.engine.rules.characters.stats import stat
from app.engine.rules.visibility.telling import mention, tell
from app.systems.custom.events import Checked
from app.systems.custom.rules import CustomRules

# A sheet counts the odds of every skill, and the dock those of every target.
MOST_WORK_FOR_A_CHANCE = 20_000
MOST_IN_ONE = 1000


def chance_that(formula: str, scope: Scope, passes: Callable[[int], bool]) -> Fraction | None:
    """None if there are too many outcomes to count."""
    chances = odds(formula, scope, MOST_WORK_FOR_A_CHANCE)
    return (
        None if chances is None else sum((it for total, it in chances.items() if passes(total)), Fraction())
    )


def _checking(state: State, character: Character, skill: str, harder: int) -> Scope:
    return Scope(state, character, skill=stat(state, character, skill), harder=harder)


def _chance(state: State, character: Character, skill: str, harder: int = 0) -> Fraction | None:
    rules = state.get(CustomRules)
    return chance_that(rules.check or "0", _checking(state, character, skill, harder), rules.passes)


class CustomSheets:
    words: Mapping[str, Word] = MappingProxyType({})

    def limits(self, state: State, group: Literal["attribute", "skill"]) -> Limits:
        return Limits(0, MOST_IN_ONE, 0)

    def adjusted(self, state: State, character: Character, name: str, value: int) -> int:
        return value

    def luck(self, state: State, character: Character) -> int:
        return (
            stat(state, character, "luck")
            if "luck" in stats_of(state)
            else state.get(CustomRules).luck_default
        )

    def darkvision(self, state: State, character: Character) -> int:
        return stat(state, character, "darkvision")

    def has_checks(self, state: State) -> bool:
        return state.get(CustomRules).check is not None

    def chance(self, state: State, character: Character, skill: str) -> Fraction:
        return _chance(state, character, skill) or Fraction()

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

    def difficulties(self, state: State) -> Mapping[int, int]:
        return {}

    def odds(self, state: State, character: Character, skill: str, harder: int = 0) -> CheckOdds:
        chance = _chance(state, character, skill, harder)
        return {"chance": None if chance is None else float(chance)}

    def keep_within_limits(self, game: Transaction, character: Character) -> None:
        """Steps and actions are counted as they are spent, so those left follow by themselves."""

    def potion_limit(self, state: State) -> int | None:
        return None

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

    def at_a_glance(self, state: State, character: Character) -> Extra:
        return {}

    def benches(self, world: World, seat: Seat, crafter: Character, chosen: Sequence[str]) -> Extra:
        return {}

    def sheet_view(self, state: State, seat: Seat, character: Character) -> Extra:
        return {}
