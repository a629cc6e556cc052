"""A5, B8: attributes, skills and what follows from them."""

from collections.abc import Mapping, Sequence
from typing import Literal

from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.events.parts import Term
from app.engine.model.stat import Limits, Stat
from app.engine.model.system import Budget, CheckOdds, CheckResult, Price
from app.engine.rules.characters.builds import by_build
from app.engine.rules.characters.sheets import UsualSheets
from app.systems.d20.checks import FACES, listed, roll_against, skill_check
from app.systems.d20.defence import DEFENCE_WORDS
from app.systems.d20.experience import rank_price
from app.systems.d20.rules import D20Rules
from app.systems.d20.views import D20SheetView, Glance, at_a_glance, sheet_view


class D20Odds(CheckOdds):
    skill: str
    terms: list[Term]
    difficulty: int


@by_build
def _odds(state: State, character: Character, skill: str, harder: int) -> D20Odds:
    check = skill_check(state, character, skill)
    difficulty = check.rules.ordinary_difficulty + harder
    return {
        "skill": skill,
        "terms": listed(check.terms),
        "difficulty": difficulty,
        "needs": next((face for face in FACES if check.total(face) >= difficulty), FACES.stop),
        "chance": check.chance(difficulty),
    }


class D20Sheets(UsualSheets):
    words = DEFENCE_WORDS

    def limits(self, state: State, group: Literal["attribute", "skill"]) -> Limits:
        rules = state.get(D20Rules)
        return Limits(0, rules.skill_max if group == "skill" else rules.attribute_max, 0)

    def check(
        self, game: Transaction, character: Character, skill: str, rule: str, harder: int = 0
    ) -> CheckResult:
        needs = game.get(D20Rules).ordinary_difficulty + harder
        return roll_against(game, character, skill_check(game, character, skill), needs, rule=rule or "A1")

    def difficulties(self, state: State) -> Mapping[int, int]:
        rules = state.get(D20Rules)
        named = sorted({*rules.difficulties, rules.ordinary_difficulty})
        return {number: number - rules.ordinary_difficulty for number in named}

    def odds(self, state: State, character: Character, skill: str, harder: int = 0) -> D20Odds:
        return _odds(state, character, skill, harder)

    def budgets(self, state: State) -> Sequence[Budget]:
        rules = state.get(D20Rules)
        return (
            Budget("attribute", rules.attribute_points, min(rules.creation_max, rules.attribute_max)),
            Budget("skill", rules.skill_points, min(rules.creation_max, rules.skill_max)),
            Budget("talent", rules.creation_talents, 1),
        )

    def price(self, state: State, character: Character, stat: Stat) -> Price | None:
        return rank_price(state, character, stat.key) if stat.group == "skill" else None

    def talent_cost(self, state: State) -> int:
        return state.get(D20Rules).talent_cost

    def at_a_glance(self, state: State, character: Character) -> Glance:
        return at_a_glance(state, character)

    def sheet_view(self, state: State, seat: Seat, character: Character) -> D20SheetView:
        return sheet_view(state, character)
