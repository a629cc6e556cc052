"""A sensible turn: close in on the nearest enemy and strike the weakest in reach, while points last."""

from fractions import Fraction

from app.engine.characters.character import Character, stat
from app.engine.dice.notation import span
from app.engine.fights.fight import Fighter
from app.engine.fights.hiding import enemies_of
from app.engine.fights.movement import Walker, walk
from app.engine.fights.turns import has_turn, standing
from app.engine.game import Game
from app.engine.refusal import why_not
from app.engine.steps import Step
from app.engine.values import Count, Key
from app.engine.world import State
from app.systems.d12.attack import attack, hit_check, require_attack, steps_to
from app.systems.d12.cards import D12Card, weapons
from app.systems.d12.points import D12Fighter

# A card may cost no points, and a turn must still end.
MOST_DEEDS = 20


def _worth(state: State, actor: Character, weapon: D12Card, target: Character) -> Fraction:
    """The damage to expect for each point spent. Nothing, if the attack cannot be made."""
    if why_not(lambda: require_attack(state, actor, weapon, target)):
        return Fraction(0)
    chance = hit_check(state, actor, weapon, steps_to(state, actor, target)).chance
    return chance * max(1, sum(span(weapon.damage))) / max(1, weapon.ap)


def _strike(game: Game, actor: Character, enemies: list[Character]) -> bool:
    choices = [(weapon, target) for target in enemies for weapon in weapons(game, actor)]
    weapon, target = max(choices, key=lambda choice: (_worth(game, actor, *choice), -choice[1].hp))
    if not _worth(game, actor, weapon, target):
        return False
    attack(game, actor, weapon, target)
    return True


def _advance(game: Game, actor: Character, enemies: list[Character], *, spare_only: bool) -> bool:
    """An archer stops at its Accuracy. With `spare_only` it keeps back the points for its shots."""
    target = min(enemies, key=lambda enemy: (steps_to(game, actor, enemy), enemy.hp))
    weapon, steps = weapons(game, actor)[0], game.system.turns.stride(game, actor.key)
    if weapon.ranged:
        steps = min(steps, steps_to(game, actor, target) - stat(game, actor, "accuracy"))
    if spare_only:
        steps = min(steps, game.get(D12Fighter, actor.key).ap % max(1, weapon.ap)) if weapon.ranged else 0
    path = Walker(game, actor).path_toward(game.get(Fighter, target.key).cell, steps) if steps > 0 else []
    if path:
        walk(game, actor, path)
    return bool(path)


class Tactics(Step):
    """One deed at a time, because any blow may pause for the defender."""

    stored_as = "d12.tactics"

    actor: Key
    deeds: Count = 0

    def run(self, game: Game) -> None:
        if not has_turn(game, self.actor) or len({fighter.side for fighter in standing(game)}) < 2:
            return
        actor = game.get(Character, self.actor)
        enemies = enemies_of(game, actor)
        again = self.but(deeds=self.deeds + 1)
        game.then(again)
        acted = (
            bool(enemies)
            and self.deeds < MOST_DEEDS
            and (
                _advance(game, actor, enemies, spare_only=True)
                or _strike(game, actor, enemies)
                or _advance(game, actor, enemies, spare_only=False)
            )
        )
        if not acted:
            # With the turn gone, the step that was queued above does nothing.
            game.system.turns.end_turn(game, self.actor)
