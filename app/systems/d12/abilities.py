"""F9: an ability works and costs as its card says. Outside a fight it costs no points and has no range."""

from functools import partial

from app.engine.kernel.decisions import Step
from app.engine.kernel.refusal import Invalid, Refusal, why_not
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.character import Character, travellers
from app.engine.model.fight import Fighter, is_standing, require_turn, standing
from app.engine.rules.characters.acting import PlayersAction, living
from app.engine.rules.characters.hiding import reveal
from app.engine.rules.effects.applying import apply_effects
from app.engine.rules.visibility.characters import is_public, knows_of, public_character
from app.engine.rules.visibility.line_of_fire import require_line_of_fire, steps_to
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d12.attack import hit_check, roll_critical, strike
from app.systems.d12.cards import D12Card
from app.systems.d12.checks import Check, passes, skill_check
from app.systems.d12.defence import Blow, deal_damage
from app.systems.d12.events import AbilityUsed, Checked
from app.systems.d12.points import require_ap, spend_ap


def abilities(state: State, character: Character) -> list[D12Card]:
    return [state.get(D12Card, key) for key in character.abilities]


def uses_left(character: Character, card: D12Card) -> int | None:
    return max(0, card.uses - character.used.get(card.key, 0)) if card.uses else None


def _may_fall_on(state: State, actor: Character, card: D12Card, other: Character) -> bool:
    """Whether it is of the right side, where the actor is, and known to it, however far away."""
    if card.target == "self" or other.key == actor.key:
        return other.key == actor.key and not card.is_hostile
    if (other.side != actor.side) != card.is_hostile:
        return False
    if state.find(Fighter, actor.key):
        return is_standing(state, other.key) and knows_of(state, actor, other)
    return other in travellers(state) and not state.find(Fighter, other.key) and is_public(state, other)


def candidates(state: State, actor: Character, card: D12Card) -> list[Character]:
    around = standing(state) if state.find(Fighter, actor.key) else travellers(state)
    others = (other for other in around if other.key != actor.key)
    return [other for other in (actor, *others) if _may_fall_on(state, actor, card, other)]


def _gap(state: State, actor: Character, target: Character) -> int:
    return max(0, steps_to(state, actor, target)) if state.find(Fighter, actor.key) else 0


def ability_check(state: State, actor: Character, card: D12Card, target: Character) -> Check | None:
    if card.is_attack:
        return hit_check(state, actor, card, _gap(state, actor, target))
    return skill_check(state, actor, card.check) if card.check else None


def _require_in_range(state: State, actor: Character, card: D12Card, target: Character) -> None:
    if (steps := _gap(state, actor, target)) > card.range:
        raise Refusal("out_of_range", steps=steps, range=card.range)
    if state.find(Fighter, actor.key) and target.key != actor.key:
        require_line_of_fire(state, actor, target)


def targets_of(state: State, actor: Character, card: D12Card, target: Character | None) -> list[Character]:
    """Whom it would fall on, or a refusal."""
    if card.key not in actor.abilities:
        raise Refusal("ability_unknown", field="ability")
    if uses_left(actor, card) == 0:
        raise Refusal("no_uses_left", uses=card.uses)
    if state.find(Fighter, actor.key):
        require_turn(state, actor.key)
        require_ap(state, actor.key, card.ap)
    elif card.is_hostile:
        raise Refusal("only_in_a_fight")
    if not card.is_aimed:
        everyone = candidates(state, actor, card)
        near = [it for it in everyone if not why_not(partial(_require_in_range, state, actor, card, it))]
        if not near:
            raise Refusal("nobody_in_range", range=card.range)
        return near
    if target is None:
        raise Invalid("ability_needs_target", field="target")
    if not _may_fall_on(state, actor, card, target):
        raise Refusal("needs_a_foe" if card.is_hostile else "needs_an_ally", field="target")
    _require_in_range(state, actor, card, target)
    return [target]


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


class Toll(Step):
    """What magic takes from its user comes last, and whether or not it worked."""

    stored_as = "d12.toll"

    actor: Key
    ability: Key

    def run(self, game: Transaction) -> None:
        card = game.get(D12Card, self.ability)
        apply_effects(game, self.actor, card.toll, card.name, card.icon)


def _fall_on(game: Transaction, actor: Character, card: D12Card, target: Character) -> None:
    """F9: what is no attack cannot be dodged or blocked. Its damage still meets armour."""
    critical = card.has_critical and roll_critical(game, actor, card, target)
    blow = Blow(attacker=actor.key, defender=target.key, weapon=card.key, critical=critical)
    if card.damage != "0" or (critical and card.critical != "0"):
        deal_damage(game, blow)
    effects = [it for it in card.on_success if it.on == "target"] + [*card.critical_effects] * critical
    apply_effects(game, target.key, effects, card.name, card.icon, user=actor.key)


def use_ability(game: Transaction, actor: Character, card: D12Card, target: Character | None) -> None:
    targets, cost = targets_of(game, actor, card, target), 0
    if card.uses:
        game.put(actor.but(used={**actor.used, card.key: actor.used.get(card.key, 0) + 1}))
    if game.find(Fighter, actor.key):
        spend_ap(game, actor.key, cost := card.ap)
    if card.is_hostile:
        reveal(game, actor.key)
    seen = [mention(game, each) for each in targets if is_public(game, each)]
    tell(
        game, AbilityUsed(character=mention(game, actor), ability=card.name, targets=seen, ap=cost, rule="F9")
    )
    game.then(Toll(actor=actor.key, ability=card.key))
    if card.is_attack:
        game.then(*(Strike(actor=actor.key, ability=card.key, target=each.key) for each in targets))
        return
    check = ability_check(game, actor, card, actor)
    if check is None or passes(game, Checked(**check.roll(game, actor), rule="F9")):
        for each in targets:
            _fall_on(game, actor, card, each)
        own = [effect for effect in card.on_success if effect.on == "user"]
        apply_effects(game, actor.key, own, card.name, card.icon)


class UseAbility(PlayersAction):
    """Use an `ability` that the actor knows, on a `target` if it needs one. In a fight it costs points."""

    type = "use_ability"
    scope = "fight"

    actor: Key
    ability: Key
    target: Key | None = None

    def run(self, game: Transaction) -> None:
        actor = living(game, self.actor)
        if self.ability not in actor.abilities:
            raise Refusal("ability_unknown", field="ability")
        target = public_character(game, game.seat, self.target) if self.target else None
        use_ability(game, actor, game.get(D12Card, self.ability), target)
