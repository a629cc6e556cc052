"""T2–T5: who eats, and what it costs those who do not."""

import math
from collections.abc import Collection
from fractions import Fraction

from app.engine.kernel.world import State
from app.engine.model.character import Character, travellers
from app.engine.model.party import Party, TravelRules
from app.engine.rules.characters.stats import stat


def hunger_damage(state: State, character: Character) -> int:
    """T4: rounded up, so that even the frailest traveller feels it."""
    rules = state.get(TravelRules)
    base = stat(state, character, "max_hp") if rules.hunger_base == "max" else character.hp
    return math.ceil(Fraction(base * rules.hunger_percent, 100))


def mouths(state: State, unfed: Collection[str]) -> list[Character]:
    """The travellers who are to eat."""
    return [traveller for traveller in travellers(state) if traveller.key not in unfed]


def rations(state: State, wanted: int, ration: int) -> int:
    """T5: how many of these the stock feeds. There are no part rations."""
    return min(wanted, state.get(Party).food // ration) if ration else wanted


def in_line_for_food(state: State, unfed: Collection[str], ration: int) -> list[str]:
    """T5: who gets a ration. The party's kept choice comes first, and then those with least health."""
    policy = state.get(Party).policy

    def place(traveller: Character) -> tuple[int, int]:
        return policy.index(traveller.key) if traveller.key in policy else len(policy), traveller.hp

    hungry = sorted(mouths(state, unfed), key=place)
    return [traveller.key for traveller in hungry[: rations(state, len(hungry), ration)]]


def who_eats(state: State, unfed: Collection[str], ration: int) -> list[str] | None:
    """None when the stock feeds some but not all, and the party has kept no choice for that."""
    fed = in_line_for_food(state, unfed, ration)
    is_short = 0 < len(fed) < len(mouths(state, unfed))
    return None if is_short and not state.get(Party).policy else fed
