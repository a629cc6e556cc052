"""A check that only the GM sees."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from random import Random

from app.engine.kernel.dice_source import Dice
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.transaction import Transaction
from app.engine.model.character import Character
from app.engine.model.system import rollable, sheets_of


@contextmanager
def in_secret(game: Transaction) -> Iterator[Transaction]:
    """A draft to roll checks on. The GM is told of them, and all else that they change is thrown away.

    Otherwise the stroke that a 1 earns in d20 would show on the hero's sheet, and give the roll away.
    """
    game.put_players_dice_aside()
    draft = Transaction(game, game.dice, game.seat)
    yield draft
    for logged in draft.events:
        if logged.event.type == "check":
            game.emit(logged.event, GM_ONLY)


def check_in_secret(game: Transaction, hero: Character, stat: str, rule: str) -> Callable[[int], bool]:
    """Roll once, however much there is to find. The result says whether that passes a check so much harder.

    Where the campaign has no such stat, it passes every check.
    """
    if stat not in rollable(game):
        return lambda harder: True
    sheets, thrown = sheets_of(game), len(game.dice.rolls)
    with in_secret(game) as draft:
        sheets.check(draft, hero, stat, rule)
    faces = [roll.face for roll in game.dice.rolls[thrown:]]

    @cache
    def passes(harder: int) -> bool:
        again = Transaction(game, Dice(Random(game.seq), faces), game.seat)
        return sheets.check(again, hero, stat, "", harder).success

    return passes
