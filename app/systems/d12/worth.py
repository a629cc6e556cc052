"""What a deed is worth to a fighter that plays itself, counted in points of damage."""

from fractions import Fraction

from app.engine.dice.notation import span
from app.engine.kernel.refusal import Refusal, why_not
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.effect import Effect
from app.engine.model.system import stat
from app.engine.rules.visibility.line_of_fire import steps_to
from app.systems.d12.abilities import ability_check, targets_of
from app.systems.d12.attack import hit_check, require_attack
from app.systems.d12.cards import D12Card
from app.systems.d12.madness import madness
from app.systems.d12.rules import D12Rules

NOTHING = Fraction(0)
# A fight is seldom longer, so neither is the good of a condition.
ROUNDS_AHEAD = 3


def _mean(formula: str) -> Fraction:
    return Fraction(sum(span(formula)), 2)


def _effect_worth(state: State, card: D12Card, effect: Effect, bearer: Character) -> Fraction:
    amount = _mean(effect.amount)
    if effect.kind in ("modifier", "damage_each_round"):
        is_on = any(condition.name == (effect.name or card.name) for condition in bearer.conditions)
        return NOTHING if is_on else abs(amount) * min(effect.rounds or ROUNDS_AHEAD, ROUNDS_AHEAD)
    if effect.kind == "healing":
        # A limited healing is kept for someone who needs it, and then it comes before a blow.
        return 2 * amount if 2 * bearer.hp <= stat(state, bearer, "max_hp") else NOTHING
    if effect.kind == "madness" and amount < 0:
        return min(-amount, Fraction(madness(state, bearer) // 2))
    return abs(amount)


def _card_worth(state: State, actor: Character, card: D12Card, target: Character) -> Fraction:
    bearers = {"user": actor, "target": target}
    return sum((_effect_worth(state, card, it, bearers[it.on]) for it in card.on_success), _mean(card.damage))


def _is_ruinous(state: State, actor: Character, card: D12Card) -> bool:
    room = {"madness": state.get(D12Rules).madness_limit - madness(state, actor), "damage": actor.hp}
    return any(span(effect.amount)[1] >= room[effect.kind] for effect in card.toll)


def attack_worth(state: State, actor: Character, weapon: D12Card, target: Character) -> Fraction:
    """For each point spent. Nothing, if the attack cannot be made."""
    if why_not(lambda: require_attack(state, actor, weapon, target)):
        return NOTHING
    chance = hit_check(state, actor, weapon, steps_to(state, actor, target)).chance
    return chance * max(Fraction(1, 2), _card_worth(state, actor, weapon, target)) / max(1, weapon.ap)


def ability_worth(state: State, actor: Character, card: D12Card, target: Character | None) -> Fraction:
    """For each point spent. Nothing, if it cannot be used or would kill or madden its user."""
    try:
        targets = [] if _is_ruinous(state, actor, card) else targets_of(state, actor, card, target)
    except Refusal:
        return NOTHING
    worth = NOTHING
    for each in targets:
        check = ability_check(state, actor, card, each)
        worth += (check.chance if check else 1) * _card_worth(state, actor, card, each)
    return worth / max(1, card.ap)
