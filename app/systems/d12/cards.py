"""What a d12 card says beyond its name and price."""

from typing import Literal

from app.engine.characters.character import Character
from app.engine.dice.notation import Formula
from app.engine.effects.effect import Effects
from app.engine.items.cards import Card
from app.engine.values import Count
from app.engine.world import State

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


def held(state: State, character: Character) -> list[D12Card]:
    return [state.get(D12Card, item.card) for item in character.hands]


def weapons(state: State, character: Character) -> list[D12Card]:
    """Main hand first. Whoever holds no weapon has fists."""
    in_hand = {card.key: card for card in held(state, character) if card.type == "weapon"}
    return list(in_hand.values()) or [state.get(D12Card, FISTS)]


def shield(state: State, character: Character) -> D12Card | None:
    return next((card for card in held(state, character) if card.type == "shield"), None)
