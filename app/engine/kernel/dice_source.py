"""Where faces come from: those entered from real dice first, then the server's own."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from random import Random

from typing_extensions import TypedDict

from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.values import Value

# For one command, however many formulas and targets it has.
MOST_ROLLS = 100_000


class DieFields(TypedDict):
    sides: int
    face: int
    entered: bool


class Roll(Value):
    sides: int
    face: int
    entered: bool = False

    def told(self) -> DieFields:
        return {"sides": self.sides, "face": self.face, "entered": self.entered}


@lru_cache(maxsize=512)
def _roll(sides: int, face: int, entered: bool) -> Roll:
    return Roll(sides=sides, face=face, entered=entered)


class Dice:
    def __init__(self, random: Random, entered: Iterable[int] = ()) -> None:
        self._random = random
        self._entered = deque(entered)
        self.rolls: list[Roll] = []

    def put_entered_aside(self) -> None:
        """What follows is not the sender's to roll."""
        self._entered.clear()

    @contextmanager
    def keeping_entered(self) -> Iterator[None]:
        """For rolls that the sender could not foresee: the entered faces wait for those that follow."""
        entered, self._entered = self._entered, deque()
        try:
            yield
        finally:
            self._entered = entered

    def roll(self, sides: int) -> Roll:
        if len(self.rolls) >= MOST_ROLLS:
            raise Refusal("too_many_rolls", most=MOST_ROLLS)
        entered = bool(self._entered)
        face = self._entered.popleft() if entered else self._random.randint(1, sides)
        if not 1 <= face <= sides:
            raise Invalid("no_such_face", field="dice", face=face, sides=sides)
        roll = _roll(sides, face, entered)
        self.rolls.append(roll)
        return roll
