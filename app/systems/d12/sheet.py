"""C2, C5–C7: attributes, skills and what follows from them."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from typing_extensions import TypedDict

from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Extra
from app.engine.kernel.world import State, World
from app.engine.model.character import Character, condition_bonus
from app.engine.model.events.parts import Cause
from app.engine.model.system import Budget, CheckOdds, Price, Stat
from app.engine.rules.characters.carrying import gear_bonus
from app.engine.rules.visibility.knowledge import as_known_to
from app.engine.views.seat_view import SeatView
from app.systems.d12.checks import passes, skill_check
from app.systems.d12.crafts.views import benches
from app.systems.d12.events import Checked
from app.systems.d12.madness import madden, madness
from app.systems.d12.options import AbilityOption, ability_options
from app.systems.d12.points import follow_max_ap, lose_ap
from app.systems.d12.rules import D12Rules

ATTRIBUTES = ("perception", "intelligence", "luck", "endurance", "agility")
SKILLS = (
    "melee", "ranged", "dodge", "unbreakable_dodge", "blocking",
    "traveller", "cooking", "alchemy", "smithing",
)  # fmt: skip

DERIVED: dict[str, Callable[[Callable[[str], int], D12Rules], int]] = {
    "max_hp": lambda of, rules: rules.hp_base + rules.hp_per_endurance * of("endurance"),
    "max_ap": lambda of, rules: rules.ap_base + of("agility") // rules.ap_agility_divisor,
    "initiative": lambda of, _: of("perception") + of("agility"),
    "accuracy": lambda of, _: of("perception"),
    "will": lambda of, rules: (of("perception") + of("intelligence")) // rules.will_divisor,
    "armour": lambda of, _: 0,
    "crit": lambda of, _: 0,
}
LOWEST = {"max_hp": 1}
HIGHEST = {"max_hp": 1_000_000}


class D12SheetView(TypedDict):
    madness: int
    madness_limit: int
    abilities: list[AbilityOption]


class D12Sheets:
    def stats(self, state: State) -> Mapping[str, Stat]:
        rules = state.get(D12Rules)
        return {
            **dict.fromkeys(ATTRIBUTES, Stat("attribute", 1, rules.attribute_max)),
            **dict.fromkeys(SKILLS, Stat("skill", 0, rules.skill_max)),
            **{name: Stat("derived", LOWEST.get(name, 0), HIGHEST.get(name, 1000)) for name in DERIVED},
        }

    def stat(self, state: State, character: Character, name: str) -> int:
        rules = state.get(D12Rules)
        if name in character.stats:
            base = character.stats[name]
        elif name in DERIVED:
            base = DERIVED[name](lambda other: self.stat(state, character, other), rules)
        else:
            base = min(rules.attribute_default, rules.attribute_max) if name in ATTRIBUTES else 0
        bonus = gear_bonus(state, character, name) + condition_bonus(character, name)
        if name == "armour":
            # K6: each smithed piece that is worn stops one more.
            bonus += sum(item.quality for item in character.worn.values())
        return max(LOWEST.get(name, 0), base + bonus)

    def chance(self, state: State, character: Character, skill: str) -> Fraction:
        return skill_check(state, character, skill).chance

    def check(self, game: Transaction, character: Character, skill: str, rule: str, harder: int = 0) -> bool:
        check = skill_check(game, character, skill).harder("difficulty", harder)
        return passes(game, Checked(**check.roll(game, character), rule=rule or "C1"))

    def rollable(self, state: State) -> Sequence[str]:
        return (*SKILLS, *ATTRIBUTES, "will")

    def odds(self, state: State, character: Character, skill: str, harder: int = 0) -> CheckOdds:
        return skill_check(state, character, skill).harder("difficulty", harder).shown()

    def difficulties(self, state: State) -> Mapping[int, int]:
        return {}

    def apply_effect(
        self, game: Transaction, character: Character, kind: str, amount: int, cause: Cause
    ) -> None:
        (madden if kind == "madness" else lose_ap)(game, character, amount, cause)

    def keep_within_limits(self, game: Transaction, character: Character) -> None:
        follow_max_ap(game, character)

    def potion_limit(self, state: State) -> int | None:
        return state.get(D12Rules).potion_limit

    def talents(self, state: State) -> Sequence[str]:
        return ()

    def budgets(self, state: State) -> Sequence[Budget]:
        rules = state.get(D12Rules)
        return (
            Budget("attribute", rules.attribute_points, rules.attribute_max),
            Budget("skill", rules.skill_points, min(rules.skill_max_at_creation, rules.skill_max), kept=True),
        )

    def price(self, state: State, character: Character, name: str) -> Price | None:
        """C6: the GM's further points are skill points."""
        return Price(1) if name in SKILLS else None

    def at_a_glance(self, state: State, character: Character) -> Extra:
        return {}

    def benches(self, world: World, seat: Seat, crafter: Character, chosen: Sequence[str]) -> Extra:
        return benches(SeatView(world, seat), crafter, chosen)

    def sheet_view(self, state: State, seat: Seat, character: Character) -> D12SheetView:
        return {
            "madness": madness(state, character),
            "madness_limit": state.get(D12Rules).madness_limit,
            "abilities": ability_options(as_known_to(state, seat), seat, character),
        }
