"""What a d12 card says beyond its name and price."""

from typing import Literal

from app.engine.dice.notation import Formula, span
from app.engine.kernel.values import Count
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.effect import Effect, Effects

FISTS = "fists"
Rollable = Literal[
    "melee", "ranged", "dodge", "unbreakable_dodge", "blocking", "traveller", "cooking", "alchemy",
    "smithing", "perception", "intelligence", "luck", "endurance", "agility", "will",
]  # fmt: skip


class D12Card(Card):
    ap: Count = 0
    ranged: bool = False
    damage: Formula = "0"
    # F8: added to the damage of a critical, and how much likelier this weapon makes one.
    critical: Formula = "0"
    crit: Count = 0
    # F11: what a shield takes off a blow that it blocks.
    absorbs: Count = 0
    # F8: what a critical does besides, unless it is dodged.
    critical_effects: Effects = ()
    # F9: whom an ability is used on, within so many steps. `foes` and `allies` mean all of them in range.
    target: Literal["foe", "ally", "self", "foes", "allies"] = "foe"
    range: Count = 0
    # The check that an ability needs. With `melee` or `ranged` against foes it is an attack, as a weapon's.
    check: Rollable | None = None
    # How often an ability can be used in a day, or 0 for no limit.
    uses: Count = 0

    @property
    def is_shot(self) -> bool:
        return self.check == "ranged" if self.type == "ability" else self.ranged

    @property
    def is_hostile(self) -> bool:
        return self.target in ("foe", "foes")

    @property
    def is_aimed(self) -> bool:
        return self.target in ("foe", "ally")

    @property
    def is_attack(self) -> bool:
        return self.is_hostile and self.check in ("melee", "ranged")

    @property
    def has_critical(self) -> bool:
        return self.critical != "0" or bool(self.critical_effects)

    @property
    def toll(self) -> list[Effect]:
        """The harm that an ability does its user. It is a price, and so is paid on a failure too."""
        harms = (it for it in self.effects if it.on == "user" and it.kind in ("madness", "damage"))
        return [harm for harm in harms if self.type == "ability" and span(harm.amount)[0] >= 0]

    @property
    def on_success(self) -> list[Effect]:
        return [effect for effect in self.effects if effect not in self.toll]


def held(state: State, character: Character) -> list[D12Card]:
    return [state.get(D12Card, item.card) for item in character.hands]


def weapons(state: State, character: Character) -> list[D12Card]:
    """Main hand first. Whoever holds no weapon has fists."""
    in_hand = {card.key: card for card in held(state, character) if card.type == "weapon"}
    return list(in_hand.values()) or [state.get(D12Card, FISTS)]


def shield(state: State, character: Character) -> D12Card | None:
    return next((card for card in held(state, character) if card.type == "shield"), None)


def forging(character: Character, card: D12Card) -> int:
    """K6: what smithing adds to the damage of a weapon in hand."""
    return max((item.quality for item in character.hands if item.card == card.key), default=0)
