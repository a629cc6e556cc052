"""What a d12 card says beyond its name and price."""

from app.engine.characters.character import Character
from app.engine.dice.notation import Formula
from app.engine.items.cards import Card
from app.engine.values import Count
from app.engine.world import State

FISTS = "fists"


class D12Card(Card):
    ap: Count = 0
    ranged: bool = False
    damage: Formula = "0"
    # F8: added to the damage of a critical, and how much likelier this weapon makes one.
    critical: Formula = "0"
    crit: Count = 0
    # F11: what a shield takes off a blow that it blocks.
    absorbs: Count = 0


def held(state: State, character: Character) -> list[D12Card]:
    return [state.get(D12Card, item.card) for item in character.hands]


def weapons(state: State, character: Character) -> list[D12Card]:
    """Main hand first. Whoever holds no weapon has fists."""
    in_hand = {card.key: card for card in held(state, character) if card.type == "weapon"}
    return list(in_hand.values()) or [state.get(D12Card, FISTS)]


def shield(state: State, character: Character) -> D12Card | None:
    return next((card for card in held(state, character) if card.type == "shield"), None)
