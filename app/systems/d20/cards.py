"""What a d20 card says beyond its name and price, and what a fighter has to strike with."""

from typing import Annotated, NamedTuple

from pydantic import Field

from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.rules.characters.builds import by_build
from app.systems.d20.rules import D20Rules, Small

FISTS = "fists"
KICK = "kick"


class D20Card(Card):
    skill: Key = "unarmed"
    multiplier: Small = 1
    # B9: what it takes off the armour class of whoever dodges it.
    size: Small = 0
    actions: Annotated[int, Field(strict=True, ge=1, le=20)] = 1
    # B6: the card that it shoots. A weapon that names one is a shooting weapon.
    ammunition: Key | None = None
    # B8: what a shield adds to armour class.
    ac: Small = 0

    def best_quality(self, state: State) -> int | None:
        return state.get(D20Rules).item_quality_max


class Arm(NamedTuple):
    """A weapon, a shield, a fist or a foot."""

    card: D20Card
    quality: int = 0

    @property
    def shoots(self) -> bool:
        return self.card.ammunition is not None


@by_build
def _held(state: State, character: Character, type: str) -> list[Arm]:
    arms = (Arm(state.get(D20Card, item.card), item.quality) for item in character.hands)
    return [arm for arm in arms if arm.card.type == type]


def weapons(state: State, character: Character) -> list[Arm]:
    """Main hand first."""
    return _held(state, character, "weapon")


def shield(state: State, character: Character) -> Arm | None:
    return next(iter(_held(state, character, "shield")), None)


def limb(state: State, key: str) -> Arm:
    return Arm(state.get(D20Card, key))


def ammunition_left(character: Character, arm: Arm) -> int:
    return sum(pile.count for pile in character.pack if pile.card == arm.card.ammunition)
