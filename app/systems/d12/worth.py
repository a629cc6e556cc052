"""What a blow or an ability is worth for its points, to a fighter that plays itself."""

from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.rules.abilities.worth import effects_worth, middle, rounded
from app.engine.rules.characters.scope import Scope
from app.systems.d12.attack import hit_check
from app.systems.d12.cards import D12Card


def card_worth(state: State, actor: Character, card: Card, target: Character) -> float:
    ours = state.get(D12Card, card.key)
    worth = effects_worth(state, actor, card, target) + middle(ours.damage, Scope(state, actor, target))
    return (max(worth, 0.5) if card.type == "weapon" else worth) / (ours.ap or 1)


def attack_worth(state: State, actor: Character, weapon: D12Card, target: Character, steps: int) -> float:
    return rounded(hit_check(state, actor, weapon, steps).chance * card_worth(state, actor, weapon, target))
