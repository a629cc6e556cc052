"""Trying a command before it is sent, so that a label and the command behind it cannot disagree.

A preview runs the command itself on a draft that is thrown away. It never has the campaign's dice.
"""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from typing_extensions import TypedDict

from app.engine.kernel.command import Command
from app.engine.kernel.dice_source import Dice, Roll
from app.engine.kernel.events import E, first_of
from app.engine.kernel.refusal import Reason, why_not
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


def for_reading(state: State) -> State:
    """The same state, quicker to put many questions to. It is for one piece of work, and not to be kept."""
    return Transaction(state, _NO_DICE)


class Offer(TypedDict):
    command: Json
    why_not: Reason | None


class Preview(NamedTuple):
    """What is certain of a command: all that it does before its first die."""

    command: Json
    why_not: Reason | None
    after: Transaction

    def first(self, kind: type[E]) -> E | None:
        return first_of(kind, self.after.events)

    def offered(self) -> Offer:
        return {"command": self.command, "why_not": self.why_not}


def preview(state: State, seat: Seat, command: Command) -> Preview:
    """`state` is the world `as_known_to` the seat. A pause is no reason against: the command only waits."""
    game = Transaction(state, _NO_DICE, seat)

    def attempt() -> None:
        with suppress(_CameToADie):
            command.run(game)
            game.run_steps()

    return Preview(command.as_sent(), why_not(attempt), game)
