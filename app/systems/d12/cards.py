"""What a d12 card says beyond its name and price."""

from app.engine.dice.notation import Formula
from app.engine.kernel.values import Count
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.effect import Effects
from app.engine.rules.characters.builds import by_build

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
    # F8: what a critical does besides, unless it is dodged.
    critical_effects: Effects = ()

    @property
    def is_shot(self) -> bool:
        return self.check == "ranged" if self.type == "ability" else self.ranged

    @property
    def is_attack(self) -> bool:
        """An ability that checks Melee or Ranged against foes is an attack, as a weapon's is."""
        return self.is_hostile and self.check in ("melee", "ranged")

    @property
    def has_critical(self) -> bool:
        return self.critical != "0" or bool(self.critical_effects)


def held(state: State, character: Character) -> list[D12Card]:
    return [state.get(D12Card, item.card) for item in character.hands]


@by_build
def weapons(state: State, character: Character) -> list[D12Card]:
    """Main hand first. Whoever holds no weapon has fists."""
    in_hand = {card.key: card for card in held(state, character) if card.type == "weapon"}
    return list(in_hand.values()) or [state.get(D12Card, FISTS)]


@by_build
def shield(state: State, character: Character) -> D12Card | None:
    return next((card for card in held(state, character) if card.type == "shield"), None)


def forging(character: Character, card: D12Card) -> int:
    """K6: what smithing adds to the damage of a weapon in hand."""
    return max((item.quality for item in character.hands if item.card == card.key), default=0)
