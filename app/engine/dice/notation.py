"""Dice notation as the rest of the game uses it. docs/dice.md describes the language."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NotRequired

from pydantic import AfterValidator, BeforeValidator
from typing_extensions import TypedDict

from app.engine.dice.bounds import bounds
from app.engine.dice.parser import names_in, parse
from app.engine.dice.rolling import Reading, Roller
from app.engine.dice.tree import Lookup, no_references
from app.engine.kernel.dice_source import Dice, DieFields, Roll
from app.engine.kernel.refusal import Invalid


class RolledFields(TypedDict):
    expression: str
    total: int
    rolls: list[DieFields]
    reading: list[Reading]
    # Its references to numbers that only the GM may know.
    secret: NotRequired[list[str]]


@dataclass(frozen=True)
class Rolled:
    expression: str
    total: int
    rolls: tuple[Roll, ...]
    reading: tuple[Reading, ...] = ()
    divided_by_zero: bool = False
    secret: tuple[str, ...] = ()
    # By how much a comparison held or failed, or the total of a formula that is none.
    margin: int = 0

    def told(self) -> RolledFields:
        told: RolledFields = {
            "expression": self.expression,
            "total": self.total,
            "rolls": [die.told() for die in self.rolls],
            "reading": list(self.reading),
        }
        return {**told, "secret": list(self.secret)} if self.secret else told


def roll(expression: str, dice: Dice, lookup: Lookup = no_references) -> Rolled:
    """The arithmetic is exact, and is rounded down once, at the end."""
    roller = Roller(dice, lookup)
    total = math.floor(roller.value(tree := parse(expression)))
    margin = math.floor(roller.margins.get(id(tree), total))
    return Rolled(
        expression, total, tuple(roller.rolls), tuple(roller.reading), roller.divided_by_zero, margin=margin
    )


def span(expression: str, lookup: Lookup = no_references) -> tuple[int, int]:
    """The least and the most that it can come to."""
    return _span(expression, *map(lookup, names_in(expression)))


@lru_cache(maxsize=1024)
def _span(expression: str, *values: int) -> tuple[int, int]:
    low, high = bounds(parse(expression), dict(zip(names_in(expression), values, strict=True)).__getitem__)
    return math.floor(low), math.floor(high)


def _checked(expression: str) -> str:
    try:
        parse(expression)
    except Invalid as refusal:
        raise ValueError(refusal) from None
    return expression


# A field that holds dice or a plain number. A ValueError around a refusal is shown at the field.
Formula = Annotated[
    str, BeforeValidator(lambda value: str(value) if type(value) is int else value), AfterValidator(_checked)
]
# The same where it may be left empty.
OptionalFormula = Annotated[Formula | None, BeforeValidator(lambda value: None if value == "" else value)]
