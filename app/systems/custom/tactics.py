"""A sensible turn: the deed that promises most, or else a move toward the nearest enemy."""

from functools import partial

from app.engine.kernel.refusal import why_not
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.rules.abilities.worth import (
    Choice,
    ability_choices,
    act_on_best,
    effects_worth,
    rounded,
    steps_to_cast,
)
from app.engine.rules.combat.movement import close_in
from app.engine.rules.combat.tactics import DeedByDeed
from app.engine.rules.combat.turns import stride_of
from app.engine.rules.visibility.line_of_fire import has_line_of_fire, steps_to
from app.systems.custom.allowance import CustomFighter, left_of
from app.systems.custom.attack import attack, damage_span, hit_chance, require_attack
from app.systems.custom.cards import CustomCard, weapons


def _attack_worth(state: State, actor: Character, weapon: CustomCard, target: Character) -> float:
    if why_not(lambda: require_attack(state, actor, weapon, target)):
        return 0
    chance = hit_chance(state, actor, target)
    harm = sum(damage_span(state, actor, weapon, target)) / 2 + effects_worth(state, actor, weapon, target)
    return rounded((0.5 if chance is None else float(chance)) * max(0.5, harm))


def _best_deed(game: Transaction, actor: Character, enemies: list[Character]) -> bool:
    blows = (
        Choice(
            _attack_worth(game, actor, weapon, target),
            -target.hp,
            partial(attack, game, actor, weapon, target),
        )
        for target in enemies
        for weapon in weapons(game, actor)
    )
    return act_on_best((*blows, *ability_choices(game, actor)))


def _advance(game: Transaction, actor: Character, enemies: list[Character]) -> bool:
    target = min(enemies, key=lambda enemy: (steps_to(game, actor, enemy), enemy.hp))
    gap, steps = steps_to(game, actor, target), stride_of(game, actor.key)
    if not has_line_of_fire(game, actor, target):
        return close_in(game, actor, target, steps, until_seen=True)
    reach = weapons(game, actor)[0].range
    cells = [*steps_to_cast(game, actor, gap), *([gap - reach] if gap > reach else [])]
    return close_in(game, actor, target, steps, cells=cells)


class Tactics(DeedByDeed):
    stored_as = "custom.tactics"

    def do_a_deed(self, game: Transaction, actor: Character, enemies: list[Character]) -> bool:
        """With no limit on actions it takes one."""
        left = left_of(game, actor.key, "actions")
        may_act = game.get(CustomFighter, actor.key).spent.get("actions", 0) < 1 if left is None else left > 0
        return may_act and (_best_deed(game, actor, enemies) or _advance(game, actor, enemies))
