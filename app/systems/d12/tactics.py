"""A sensible turn: close in on the nearest enemy and strike the weakest in reach, while points last."""

from collections.abc import Iterator
from functools import partial

from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character, is_barred
from app.engine.model.system import turns_of
from app.engine.rules.abilities.worth import Choice, ability_choices, act_on_best, steps_to_cast
from app.engine.rules.characters.stats import stat
from app.engine.rules.combat.movement import close_in
from app.engine.rules.combat.tactics import DeedByDeed
from app.engine.rules.visibility.line_of_fire import has_line_of_fire, steps_to
from app.systems.d12.attack import attack
from app.systems.d12.cards import D12Card, weapons
from app.systems.d12.points import D12Fighter
from app.systems.d12.rules import D12Rules
from app.systems.d12.worth import attack_worth, card_worth


def _affordable(state: State, actor: Character, cards: list[D12Card]) -> list[D12Card]:
    points = state.get(D12Fighter, actor.key).ap
    return [card for card in cards if card.ap <= points]


def _blows(game: Transaction, actor: Character, enemies: list[Character]) -> Iterator[Choice]:
    affordable = _affordable(game, actor, weapons(game, actor))
    for target in enemies if affordable and not is_barred(actor, "acting") else ():
        steps = steps_to(game, actor, target)
        for weapon in affordable:
            if (steps <= 0 or weapon.ranged) and has_line_of_fire(game, actor, target):
                worth = attack_worth(game, actor, weapon, target, steps)
                yield Choice(worth, -target.hp, partial(attack, game, actor, weapon, target))


def _best_deed(game: Transaction, actor: Character, enemies: list[Character]) -> bool:
    """Whatever is worth most for its points, on the weakest of those that it suits equally."""
    choices = list(_blows(game, actor, enemies))
    if actor.abilities:
        cards = _affordable(game, actor, [game.get(D12Card, key) for key in actor.abilities])
        choices += ability_choices(game, actor, cards, card_worth)
    return act_on_best(choices)


def _advance(game: Transaction, actor: Character, enemies: list[Character], *, spare_only: bool) -> bool:
    """An archer stops at its Accuracy. With `spare_only` it keeps back the points for its shots."""
    weapon = weapons(game, actor)[0]
    if spare_only and not weapon.ranged:
        return False
    steps = turns_of(game).stride(game, actor.key)
    if spare_only:
        spare_points = game.get(D12Fighter, actor.key).ap % max(1, weapon.ap)
        steps = spare_points // game.get(D12Rules).step_ap
    if not steps:
        return False
    target = min(enemies, key=lambda enemy: (steps_to(game, actor, enemy), enemy.hp))
    if not has_line_of_fire(game, actor, target):
        return not spare_only and close_in(game, actor, target, steps, until_seen=True)
    if not (gap := steps_to(game, actor, target)):
        return False
    cells = [
        *steps_to_cast(game, actor, gap),
        *([gap - stat(game, actor, "accuracy")] if weapon.ranged else []),
    ]
    return close_in(game, actor, target, steps, cells=cells)


class Tactics(DeedByDeed):
    stored_as = "d12.tactics"

    def do_a_deed(self, game: Transaction, actor: Character, enemies: list[Character]) -> bool:
        return (
            _advance(game, actor, enemies, spare_only=True)
            or _best_deed(game, actor, enemies)
            or _advance(game, actor, enemies, spare_only=False)
        )
