"""A5, B8: attributes, skills and what follows from them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Extra
from app.engine.kernel.world import State, World
from app.engine.model.character import Character, condition_bonus
from app.engine.model.events.parts import Cause, Term
from app.engine.model.system import Budget, CheckOdds, Price, Stat
from app.engine.rules.characters.carrying import gear_bonus
from app.systems.d20.checks import FACES, added, listed, roll_against, skill_check
from app.systems.d20.defence import class_terms
from app.systems.d20.experience import rank_price
from app.systems.d20.names import ATTRIBUTES, SKILLS, TALENTS
from app.systems.d20.pools import lose_actions
from app.systems.d20.rules import D20Rules
from app.systems.d20.views import D20SheetView, Glance, at_a_glance, sheet_view

DERIVED = {
    "max_hp": Stat("derived", 1, 1_000_000),
    "ac": Stat("derived", 0, 1000),
    "armour": Stat("derived", 0, 1000),
    "luck": Stat("derived", 0, 1000),
}


class D20Odds(CheckOdds):
    skill: str
    terms: list[Term]
    difficulty: int


class D20Sheets:
    def stats(self, state: State) -> Mapping[str, Stat]:
        rules = state.get(D20Rules)
        return {
            **dict.fromkeys(ATTRIBUTES, Stat("attribute", 0, rules.attribute_max)),
            **dict.fromkeys(SKILLS, Stat("skill", 0, rules.skill_max)),
            **DERIVED,
        }

    def stat(self, state: State, character: Character, name: str) -> int:
        rules = state.get(D20Rules)
        if name == "ac":
            base = added(class_terms(state, character))
        else:
            base = character.stats.get(
                name, {"max_hp": rules.hp_base, "luck": rules.luck_default}.get(name, 0)
            )
        bonus = gear_bonus(state, character, name) + condition_bonus(character, name)
        return max(DERIVED[name].lowest if name in DERIVED else 0, base + bonus)

    def chance(self, state: State, character: Character, skill: str) -> Fraction:
        return skill_check(state, character, skill).chance(state.get(D20Rules).ordinary_difficulty)

    def check(self, game: Transaction, character: Character, skill: str, rule: str, harder: int = 0) -> bool:
        needs = game.get(D20Rules).ordinary_difficulty + harder
        return roll_against(game, character, skill_check(game, character, skill), needs, rule=rule or "A1")

    def rollable(self, state: State) -> Sequence[str]:
        return (*SKILLS, *ATTRIBUTES, "luck")

    def difficulties(self, state: State) -> Mapping[int, int]:
        rules = state.get(D20Rules)
        named = sorted({*rules.difficulties, rules.ordinary_difficulty})
        return {number: number - rules.ordinary_difficulty for number in named}

    def odds(self, state: State, character: Character, skill: str, harder: int = 0) -> D20Odds:
        check = skill_check(state, character, skill)
        difficulty = check.rules.ordinary_difficulty + harder
        return {
            "skill": skill,
            "terms": listed(check.terms),
            "difficulty": difficulty,
            "needs": next((face for face in FACES if check.total(face) >= difficulty), FACES.stop),
            "chance": float(check.chance(difficulty)),
        }

    def apply_effect(
        self, game: Transaction, character: Character, kind: str, amount: int, cause: Cause
    ) -> None:
        if kind == "ap_loss":
            lose_actions(game, character, amount, cause)

    def keep_within_limits(self, game: Transaction, character: Character) -> None:
        """Actions are counted as they are spent, so those left follow by themselves."""

    def potion_limit(self, state: State) -> int | None:
        return None

    def talents(self, state: State) -> Sequence[str]:
        return TALENTS

    def budgets(self, state: State) -> Sequence[Budget]:
        rules = state.get(D20Rules)
        return (
            Budget("attribute", rules.attribute_points, min(rules.creation_max, rules.attribute_max)),
            Budget("skill", rules.skill_points, min(rules.creation_max, rules.skill_max)),
            Budget("talent", rules.creation_talents, 1),
        )

    def price(self, state: State, character: Character, name: str) -> Price | None:
        rules = state.get(D20Rules)
        if name in TALENTS:
            return Price(rules.talent_cost)
        return rank_price(rules, character, name) if name in SKILLS else None

    def at_a_glance(self, state: State, character: Character) -> Glance:
        return at_a_glance(state, character)

    def benches(self, world: World, seat: Seat, crafter: Character, chosen: Sequence[str]) -> Extra:
        return {}

    def sheet_view(self, state: State, seat: Seat, character: Character) -> D20SheetView:
        return sheet_view(state, character)
