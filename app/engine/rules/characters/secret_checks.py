"""A check that only the GM sees."""

from collections.abc import Callable
from functools import cache
from random import Random

from app.engine.kernel.dice_source import Dice
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.transaction import Transaction
from app.engine.model.character import Character
from app.engine.model.system import rollable, sheets_of


def check_in_secret(game: Transaction, hero: Character, stat: str, rule: str) -> Callable[[int], bool]:
    """Whether the roll passes a check that is so much harder. Where there is no such stat, it passes all.

    It is one roll whatever there is to find, and on a draft, since what it teaches in d20 would show.
    """
    if stat not in rollable(game):
        return lambda harder: True
    if not game.seat.is_gm:
        game.dice.put_entered_aside()
    sheets, unseen, thrown = sheets_of(game), Transaction(game, game.dice, game.seat), len(game.dice.rolls)
    sheets.check(unseen, hero, stat, rule)
    for logged in unseen.events:
        if logged.event.type == "check":
            game.emit(logged.event, GM_ONLY)
    faces = [roll.face for roll in game.dice.rolls[thrown:]]

    @cache
    def passes(harder: int) -> bool:
        again = Transaction(game, Dice(Random(game.seq), faces), game.seat)
        return sheets.check(again, hero, stat, "", harder).success

    return passes
