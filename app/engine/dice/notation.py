"""Dice notation: a sum of dice and numbers."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from app.engine.dice.source import Dice, Roll
from app.engine.refusal import Invalid
from app.engine.values import Json

_TERM = re.compile(r"([+-]?)(?:(\d{0,2})d([1-9]\d{0,3})|(\d{1,9}))")


@dataclass(frozen=True)
class Rolled:
    expression: str
    total: int
    rolls: tuple[Roll, ...]

    def told(self) -> Json:
        return {"expression": self.expression, "total": self.total, "rolls": [r.told() for r in self.rolls]}


def _terms(expression: str) -> list[tuple[int, int, int]]:
    text = expression.replace(" ", "")
    if not text or _TERM.sub("", text):
        raise Invalid("bad_dice", expression=expression)
    return [
        (-1 if sign == "-" else 1, int(number or count or 1), int(sides or 0))
        for sign, count, sides, number in _TERM.findall(text)
    ]


def roll(expression: str, dice: Dice) -> Rolled:
    total, rolls = 0, []
    for sign, count, sides in _terms(expression):
        thrown = [dice.roll(sides) for _ in range(count)] if sides else []
        total += sign * (sum(die.face for die in thrown) if sides else count)
        rolls += thrown
    return Rolled(expression, total, tuple(rolls))


def span(expression: str) -> tuple[int, int]:
    """The least and the most that it can come to."""
    ends = [sorted((sign * count, sign * count * (sides or 1))) for sign, count, sides in _terms(expression)]
    return sum(low for low, _ in ends), sum(high for _, high in ends)


def _checked(expression: str) -> str:
    try:
        _terms(expression)
    except Invalid as refusal:
        raise ValueError(refusal) from None
    return expression


# A field that holds dice or a plain number. A ValueError around a refusal is shown at the field.
Formula = Annotated[
    str, BeforeValidator(lambda value: str(value) if type(value) is int else value), AfterValidator(_checked)
]
