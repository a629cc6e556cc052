"""A sensible pass: the attack that promises most over the round, or a move toward the nearest enemy."""

from fractions import Fraction
from functools import partial

from app.engine.kernel.decisions import Step
from app.engine.kernel.refusal import why_not
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Count, Key
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.fight import Fight, has_turn, is_contested
from app.engine.model.system import stat, turns_of
from app.engine.rules.combat.movement import close_in
from app.engine.rules.visibility.characters import enemies_of
from app.engine.rules.visibility.line_of_fire import has_line_of_fire, steps_to
from app.systems.d20.attack import attack, defence_against, require_attack
from app.systems.d20.blows import HELD_WAYS, Way, armed_for
from app.systems.d20.cards import shield, weapons
from app.systems.d20.checks import SIDES
from app.systems.d20.defence import Stance, in_stance
from app.systems.d20.pools import actions_left

# What a dodger should expect to lose to the size of a weapon (B9), and a blocker to pushes (B10).
USUAL_SIZE = 2
USUAL_PUSH = 3


def safest_stance(state: State, character: Character) -> Stance:
    """Nobody blocks with a bow or with teeth, whatever the numbers say."""
    held = [*weapons(state, character), shield(state, character)]
    if not any(arm and (arm.card.size >= USUAL_SIZE or arm.card.ac) for arm in held):
        return "dodge"
    dodging, blocking = (stat(state, in_stance(character, stance), "ac") for stance in ("dodge", "block"))
    return "block" if blocking - USUAL_PUSH > dodging - USUAL_SIZE else "dodge"


def _worth(state: State, actor: Character, way: Way, target: Character) -> Fraction:
    """The damage to expect from every blow that is left. The first attack fixes the style for them all."""
    worth = Fraction(0)
    for blow in require_attack(state, actor, way, target):
        hits = blow.check.totals_meeting(defence_against(state, actor, blow, target).ac)
        worth += Fraction(sum(map(blow.damage, hits)), SIDES) * actions_left(
            state, actor, blow.hand, blow.arm
        )
    return worth


def _strike(game: Transaction, actor: Character, enemies: list[Character]) -> bool:
    choices = [
        (way, target)
        for target in enemies
        for way in armed_for(game, actor)
        if not why_not(partial(require_attack, game, actor, way, target))
    ]
    # Whoever has something in hand uses it: a wolf does not kick.
    armed = [(way, target) for way, target in choices if way in HELD_WAYS]
    if choices:
        best = max(armed or choices, key=lambda choice: _worth(game, actor, *choice) / choice[1].hp)
        attack(game, actor, *best)
    return bool(choices)


def _advance(game: Transaction, actor: Character, enemies: list[Character]) -> bool:
    stride = turns_of(game).stride(game, actor.key)
    for target in sorted(enemies, key=lambda enemy: (steps_to(game, actor, enemy), enemy.hp)):
        if steps_to(game, actor, target) <= 0 and has_line_of_fire(game, actor, target):
            break
        if close_in(game, actor, target, stride):
            return True
    return False


class Tactics(Step):
    """Blows alternate, so one click also plays the monsters that follow in the same round."""

    stored_as = "d20.tactics"

    actor: Key
    round: Count

    def run(self, game: Transaction) -> None:
        if not has_turn(game, self.actor):
            return
        actor = game.get(Character, self.actor)
        enemies = enemies_of(game, actor)
        if not (_strike(game, actor, enemies) or _advance(game, actor, enemies)):
            turns_of(game).end_turn(game, actor.key)
        fight = game.get(Fight)
        if actor.monster and is_contested(game) and fight.turn and fight.round == self.round:
            following = game.get(Character, fight.turn)
            # An ambush is the GM's to spring.
            if following.monster and (following.key == actor.key or not following.hidden):
                game.then(self.but(actor=following.key))
