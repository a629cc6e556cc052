"""What a blow or an ability is worth for its points, to a fighter that plays itself."""

from fractions import Fraction

from app.engine.kernel.refusal import why_not
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.rules.abilities.worth import NOTHING, effects_worth, middle
from app.engine.rules.characters.scope import Scope
from app.engine.rules.visibility.line_of_fire import steps_to
from app.systems.d12.attack import hit_check, require_attack
from app.systems.d12.cards import D12Card


def card_worth(state: State, actor: Character, card: Card, target: Character) -> Fraction:
    ours = state.get(D12Card, card.key)
    worth = effects_worth(state, actor, card, target) + middle(ours.damage, Scope(state, actor, target))
    return max(worth, Fraction(1, 2) if card.type == "weapon" else worth) / max(1, ours.ap)


def attack_worth(state: State, actor: Character, weapon: D12Card, target: Character) -> Fraction:
    """Nothing, if the attack cannot be made."""
    if why_not(lambda: require_attack(state, actor, weapon, target)):
        return NOTHING
    chance = hit_check(state, actor, weapon, steps_to(state, actor, target)).chance
    return chance * card_worth(state, actor, weapon, target)
