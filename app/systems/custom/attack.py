"""G5: a roll to hit, and damage."""

from dataclasses import replace
from fractions import Fraction

from app.engine.dice.notation import Rolled, span
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character, require_able
from app.engine.rules.characters.health import wound, wound_of
from app.engine.rules.characters.scope import Scope
from app.engine.rules.characters.trigger_queue import happen
from app.engine.rules.combat.turns import AttackAction, take_aim_at
from app.engine.rules.effects.applying import apply_effects, of_card
from app.engine.rules.visibility.characters import chosen_target
from app.engine.rules.visibility.line_of_fire import require_line_of_fire, steps_to
from app.engine.rules.visibility.telling import mention, tell
from app.systems.custom.allowance import require_action, spend
from app.systems.custom.cards import CustomCard, weapons
from app.systems.custom.events import Attacked, Damaged
from app.systems.custom.rules import CustomRules
from app.systems.custom.sheet import chance_that


def damage_formula(state: State) -> str:
    return state.get(CustomRules).damage or "@weapon"


def does_anything(state: State, weapon: CustomCard) -> bool:
    """At a free table, bare hands are no attack."""
    rules = state.get(CustomRules)
    return bool(rules.to_hit or rules.damage or weapon.damage != "0" or weapon.effects)


def hit_chance(state: State, actor: Character, target: Character) -> Fraction | None:
    return chance_that(
        state.get(CustomRules).to_hit or "1", Scope(state, actor, target), lambda total: total > 0
    )


def damage_span(state: State, actor: Character, weapon: CustomCard, target: Character) -> tuple[int, int]:
    wielded = span(weapon.damage, Scope(state, actor, target))
    ends = [
        end for it in wielded for end in span(damage_formula(state), Scope(state, actor, target, weapon=it))
    ]
    return max(0, min(ends)), max(0, *ends)


def require_attack(state: State, actor: Character, weapon: CustomCard, target: Character) -> None:
    if not does_anything(state, weapon):
        raise Refusal("no_attack_rule")
    require_able(actor, "acting")
    require_action(state, actor.key)
    steps = steps_to(state, actor, target)
    if steps > weapon.range and (weapon.range or not weapon.ranged):
        raise Refusal("out_of_reach", steps=steps - weapon.range)
    require_line_of_fire(state, actor, target)


def _deal_damage(game: Transaction, actor: Character, weapon: CustomCard, target: Character) -> None:
    wielded: list[Rolled] = []

    def roll_weapon() -> int:
        wielded.append(Scope(game, actor, target).roll(game, weapon.damage))
        return wielded[0].total

    rolled = Scope(game, actor, target, weapon=roll_weapon).roll(game, damage_formula(game))
    if wielded and wielded[0].secret:
        rolled = replace(rolled, secret=(*rolled.secret, "weapon"))
    harm = wound_of(game, target.key, rolled.total)
    weapon_roll = wielded[0].told() if wielded else None
    wound(game, Damaged(**harm, roll=rolled.told(), weapon_roll=weapon_roll, rule="G5"), actor.key)


def attack(game: Transaction, actor: Character, weapon: CustomCard, target: Character) -> None:
    require_attack(game, actor, weapon, target)
    spend(game, actor.key, "actions")
    take_aim_at(game, actor, target)
    rules, actor = game.get(CustomRules), game.get(Character, actor.key)
    rolled = Scope(game, actor, target).roll(game, rules.to_hit) if rules.to_hit else None
    hit = rolled is None or rolled.total > 0
    tell(
        game,
        Attacked(
            character=mention(game, actor),
            target=mention(game, target),
            weapon=weapon.name,
            roll=rolled.told() if rolled else None,
            success=hit,
            rule="G5",
        ),
    )
    happen(game, "hit" if hit else "miss", actor.key, target.key)
    if hit:
        if rules.damage or weapon.damage != "0":
            _deal_damage(game, actor, weapon, target)
        apply_effects(game, target.key, weapon.effects, of_card(weapon, actor.key, target.key))


class Attack(AttackAction):
    """Attack with the weapon in the main hand, or with the held `weapon` that is named."""

    type = "attack"

    def act(self, game: Transaction, actor: Character) -> None:
        target = chosen_target(game, game.seat, actor, self.target)
        attack(game, actor, self.chosen(weapons(game, actor)), target)
