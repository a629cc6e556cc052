"""C2, C5–C7: attributes, skills and what follows from them."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from app.engine.characters.character import Character
from app.engine.game import Game
from app.engine.items.gear import gear_bonus
from app.engine.system import Stat
from app.engine.world import State
from app.systems.d12.checks import skill_check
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
            base = rules.attribute_default if name in ATTRIBUTES else 0
        return max(LOWEST.get(name, 0), base + gear_bonus(state, character, name))

    def chance(self, state: State, character: Character, skill: str) -> Fraction:
        return skill_check(state, character, skill).chance

    def check(self, game: Game, character: Character, skill: str, rule: str) -> bool:
        return skill_check(game, character, skill).roll(game, "check", character, rule)
