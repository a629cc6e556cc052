"""F9: in d12 an ability costs points, and may be an attack, deal damage and have a critical."""

from collections.abc import Sequence
from typing import cast

from app.engine.kernel.decisions import Step
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.fight import is_standing
from app.engine.model.system import CheckOdds
from app.engine.rules.abilities.aiming import gap_to
from app.engine.rules.abilities.using import CheckedAbilities
from app.engine.rules.characters.trigger_queue import happen
from app.engine.rules.effects.applying import apply_effects, of_card
from app.systems.d12.attack import hit_check, roll_critical, strike
from app.systems.d12.cards import D12Card
from app.systems.d12.checks import Check, skill_check
from app.systems.d12.defence import Blow, deal_damage
from app.systems.d12.points import require_ap, spend_ap


def ability_check(state: State, actor: Character, card: D12Card, target: Character) -> Check | None:
    if card.is_attack:
        return hit_check(state, actor, card, gap_to(state, actor, target))
    return skill_check(state, actor, card.check) if card.check else None


class Strike(Step):
    """One target of an attack on several, each of whom may pause to dodge."""

    stored_as = "d12.strike"

    actor: Key
    ability: Key
    target: Key

    def run(self, game: Transaction) -> None:
        if is_standing(game, self.actor) and is_standing(game, self.target):
            actor, target = game.get(Character, self.actor), game.get(Character, self.target)
            strike(game, actor, game.get(D12Card, self.ability), target)


class D12Abilities(CheckedAbilities):
    def require_time(self, state: State, actor: str, card: Card) -> None:
        require_ap(state, actor, state.get(D12Card, card.key).ap)

    def pay(self, game: Transaction, actor: str, card: Card) -> int:
        spend_ap(game, actor, cost := game.get(D12Card, card.key).ap)
        return cost

    def odds(self, state: State, actor: Character, card: Card, target: Character) -> CheckOdds | None:
        check = ability_check(state, actor, state.get(D12Card, card.key), target)
        return cast(CheckOdds, check.shown()) if check else None

    def resolve(self, game: Transaction, actor: Character, card: Card, targets: Sequence[Character]) -> None:
        if game.get(D12Card, card.key).is_attack:
            game.then(*(Strike(actor=actor.key, ability=card.key, target=each.key) for each in targets))
        else:
            super().resolve(game, actor, card, targets)

    def fall_on(self, game: Transaction, actor: Character, card: Card, target: Character) -> None:
        """F9: what is no attack cannot be dodged or blocked. Its damage still meets armour."""
        ours = game.get(D12Card, card.key)
        critical = ours.has_critical and roll_critical(game, actor, ours, target)
        if critical:
            happen(game, "critical", actor.key, target.key)
        if ours.damage != "0" or (critical and ours.critical != "0"):
            deal_damage(
                game, Blow(attacker=actor.key, defender=target.key, weapon=card.key, critical=critical)
            )
        super().fall_on(game, actor, card, target)
        if critical:
            apply_effects(game, target.key, ours.critical_effects, of_card(card, actor.key, target.key))
