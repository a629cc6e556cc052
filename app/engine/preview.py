"""Trying a command before it is sent, so that a label and the command behind it cannot disagree.

A preview runs the command itself on a draft that is thrown away. It never has the campaign's dice.
"""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from app.engine.characters.character import Character, Profile, everyone, is_known
from app.engine.command import Command
from app.engine.dice.source import Dice, Roll
from app.engine.fights.fight import Exploration, Fight, Fighter, Figure
from app.engine.fights.visibility import doors_thought_open, party_sight, survey_of
from app.engine.game import Game
from app.engine.refusal import why_not
from app.engine.seats import Seat
from app.engine.values import Json
from app.engine.world import Draft, State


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
    after: Game

    def event(self, type: str) -> Json:
        """The first of this type, or nothing."""
        seat = self.after.seat
        return next((event.told_to(seat) for event in self.after.events if event.type == type), {})

    def offered(self) -> Json:
        return {"command": self.command, "why_not": self.why_not}


def preview(state: State, seat: Seat, command: Command) -> Preview:
    """`state` is the world `as_known_to` the seat. A pause is no reason against: the command only waits."""
    game = Game(state, _NO_DICE, seat)

    def attempt() -> None:
        with suppress(_CameToADie):
            command.run(game)
            game.run_steps()

    return Preview(command.as_sent(), why_not(attempt), game)


def as_known_to(state: State, seat: Seat) -> State:
    """Without the characters that the seat does not know of, and with doors as the party last saw them."""
    if seat.is_gm:
        return state
    known = Draft(state)
    unknown = {character.key for character in everyone(state) if not is_known(state, seat, character)}
    for key in unknown:
        for kind in (Character, Profile, Fighter, Figure):
            known.remove(kind, key)
    if fight := state.find(Fight):
        order = tuple(key for key in fight.order if key not in unknown)
        known.put(fight.but(order=order, turn=fight.turn if fight.turn in order else None))
    if state.find(Exploration):
        doors = doors_thought_open(state, party_sight(state))
        known.put(survey_of(state).but(open_doors=tuple(sorted(doors))))
    return known
