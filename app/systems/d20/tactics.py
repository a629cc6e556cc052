"""A sensible pass: the attack that promises most over the round, or a move toward the nearest enemy."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from app.engine.kernel.decisions import Step
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Count, Key
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.fight import Fight, has_turn, is_contested
from app.engine.model.system import turns_of
from app.engine.rules.abilities.worth import ability_choices, act_on_best, rounded
from app.engine.rules.characters.builds import by_build
from app.engine.rules.characters.stats import stat
from app.engine.rules.combat.movement import close_in
from app.engine.rules.visibility.characters import enemies_of
from app.engine.rules.visibility.line_of_fire import has_line_of_fire, steps_to
from app.systems.d20.attack import attack, blows_ready, defence_against
from app.systems.d20.blows import HELD_WAYS, Way, armed_for, blows
from app.systems.d20.cards import shield, weapons
from app.systems.d20.checks import SIDES
from app.systems.d20.defence import Stance, in_stance
from app.systems.d20.pools import D20Fighter

# What a dodger should expect to lose to the size of a weapon (B9), and a blocker to pushes (B10).
USUAL_SIZE = 2
USUAL_PUSH = 3
# In one click. An effect may give actions back, and the round must still come to a stop.
MOST_PASSES = 200


def safest_stance(state: State, character: Character) -> Stance:
    """Nobody blocks with a bow or with teeth, whatever the numbers say."""
    held = [*weapons(state, character), shield(state, character)]
    if not any(arm and (arm.card.size >= USUAL_SIZE or arm.card.ac) for arm in held):
        return "dodge"
    dodging, blocking = (stat(state, in_stance(character, stance), "ac") for stance in ("dodge", "block"))
    return "block" if blocking - USUAL_PUSH > dodging - USUAL_SIZE else "dodge"


class _Attack(NamedTuple):
    way: Way
    target: Character
    # The damage to expect from every blow that is left, times the die's sides, and the passes they take.
    damage: int
    passes: int


def _attacks(
    state: State, actor: Character, ways: list[Way], targets: list[tuple[Character, bool]]
) -> Iterator[_Attack]:
    """The first attack fixes the style for all the blows that are left."""
    fighter, ready = state.get(D20Fighter, actor.key), []
    for way in ways:
        with suppress(Refusal):
            left = blows_ready(state, actor, way)
            counted = [(blow, fighter.left(blow.hand, blow.pool)) for blow in left]
            passes = max([count for _, count in counted])
            ready.append((way, counted, passes, left[0].arm.shoots and left[-1].arm.shoots))
    for target, is_near in targets:
        for way, counted, passes, shoots in ready:
            if (is_near or shoots) and has_line_of_fire(state, actor, target):
                damage = 0
                for blow, count in counted:
                    damage += count * blow.over_all_faces(defence_against(state, blow, target).ac)
                yield _Attack(way, target, damage, passes)


def _best_attack(state: State, actor: Character, enemies: list[Character]) -> _Attack | None:
    """Whoever has something in hand uses it: a wolf does not kick."""
    targets = [(enemy, steps_to(state, actor, enemy) <= 0) for enemy in enemies]
    is_at_hand = any(is_near for _, is_near in targets)
    for ways in _ways_to_try(state, actor, is_at_hand):
        if attacks := list(_attacks(state, actor, ways, targets)):
            return max(attacks, key=lambda it: it.damage / it.target.hp)
    return None


@by_build
def _ways_to_try(state: State, actor: Character, is_anyone_at_hand: bool) -> list[list[Way]]:
    ways = armed_for(state, actor)
    if not is_anyone_at_hand:
        ways = [way for way in ways if any(blow.arm.shoots for blow in blows(state, actor, way))]
    groups = [way for way in ways if way in HELD_WAYS], [way for way in ways if way not in HELD_WAYS]
    return [group for group in groups if group]


def _strike(game: Transaction, actor: Character, enemies: list[Character]) -> bool:
    best = _best_attack(game, actor, enemies)
    # An ability takes one pass, and so is weighed against one of the blows that are left.
    to_beat = rounded(best.damage / SIDES / best.passes) if best else 0
    if actor.abilities and act_on_best(
        choice for choice in ability_choices(game, actor) if choice.worth > to_beat
    ):
        return True
    if best:
        attack(game, actor, best.way, best.target)
    return best is not None


def _advance(game: Transaction, actor: Character, enemies: list[Character]) -> bool:
    stride = turns_of(game).stride(game, actor.key)
    for target in sorted(enemies, key=lambda enemy: (steps_to(game, actor, enemy), enemy.hp)):
        if steps_to(game, actor, target) <= 0 and has_line_of_fire(game, actor, target):
            break
        if close_in(game, actor, target, stride):
            return True
    return False


class Tactics(Step):
    stored_as = "d20.tactics"

    actor: Key
    round: Count
    passes: Count = 0

    def run(self, game: Transaction) -> None:
        if not has_turn(game, self.actor):
            return
        actor = game.get(Character, self.actor)
        enemies = enemies_of(game, actor)
        if actor.monster:
            game.then(NextMonster(after=actor.key, round=self.round, passes=self.passes))
        if not (_strike(game, actor, enemies) or _advance(game, actor, enemies)):
            turns_of(game).end_turn(game, actor.key)


class NextMonster(Step):
    """Blows alternate, so one click also plays the monsters that follow in the same round."""

    stored_as = "d20.next_monster"

    after: Key
    round: Count
    passes: Count = 0

    def run(self, game: Transaction) -> None:
        fight = game.get(Fight)
        if not (is_contested(game) and fight.turn and fight.round == self.round):
            return
        following = game.get(Character, fight.turn)
        # An ambush is the GM's to spring, and a summoned ally is its player's.
        is_theirs = following.monster and following.side == game.get(Character, self.after).side
        if is_theirs and (following.key == self.after or not following.hidden) and self.passes < MOST_PASSES:
            game.then(Tactics(actor=following.key, round=self.round, passes=self.passes + 1))
