"""Trying a command before it is sent, so that a label and the command behind it cannot disagree.

A preview runs the command itself on a draft that is thrown away. It never has the campaign's dice.
"""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from app.engine.kernel.command import Command
from app.engine.kernel.dice_source import Dice, Roll
from app.engine.kernel.refusal import why_not
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Json
from app.engine.kernel.world import State


class _CameToADie(Exception):
    """What follows depends on chance."""


class _NoDice(Dice):
    def roll(self, sides: int) -> Roll:
        raise _CameToADie


_NO_DICE = _NoDice(Random(0))


class Preview(NamedTuple):
    """What is certain of a command: all that it does before its first die."""

    command: Json
    why_not: Json | None
    after: Transaction

    def event(self, type: str) -> Json:
        """The first of this type, or nothing."""
        seat = self.after.seat
        return next((event.told_to(seat) for event in self.after.events if event.type == type), {})

    def offered(self) -> Json:
        return {"command": self.command, "why_not": self.why_not}


def preview(state: State, seat: Seat, command: Command) -> Preview:
    """`state` is the world `as_known_to` the seat. A pause is no reason against: the command only waits."""
    game = Transaction(state, _NO_DICE, seat)

    def attempt() -> None:
        with suppress(_CameToADie):
            command.run(game)
            game.run_steps()

    return Preview(command.as_sent(), why_not(attempt), game)
