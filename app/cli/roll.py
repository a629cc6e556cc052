"""`waytable roll`."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from random import Random
from typing import Annotated

import typer

from app.cli.speaking import AsJson, Speaks, refusals_explained
from app.engine.dice import notation
from app.engine.dice.parser import names_in
from app.engine.dice.rolling import Reading, ThrowFields
from app.engine.kernel.dice_source import Dice
from app.engine.kernel.refusal import Invalid

MOST_TIMES = 100_000
_MARKS = {"exploded": "{}!", "success": "{}*", "rerolled": "({})", "dropped": "({})"}


def roll(
    expression: Annotated[list[str], typer.Argument(help="Such as 2d6+1, 4d6kh3 or 1к20.")],
    times: Annotated[int, typer.Option(min=1, max=MOST_TIMES, help="Roll it this many times.")] = 1,
    as_json: AsJson = False,
    language: Speaks = "en",
) -> None:
    """Roll dice, and show how the roll was read."""
    random = Random()
    rolls = (notation.roll(" ".join(expression), Dice(random)) for _ in range(times))
    with refusals_explained(language):
        if names_in(" ".join(expression)):
            raise Invalid("formula_needs_a_table")
        if as_json:
            typer.echo(json.dumps({"totals": [rolled.total for rolled in rolls]}))
            return
        for rolled in rolls:
            typer.echo(f"{''.join(_stretches(rolled.reading))} = {rolled.total}")


def _stretches(reading: Sequence[Reading]) -> Iterator[str]:
    """A sum that its group has dropped stands in brackets, as a dropped die does."""
    for is_dropped, parts in groupby(reading, lambda part: "dropped" in part):
        text = "".join(map(_part, parts))
        yield f"({text})" if is_dropped else text


def _part(part: Reading) -> str:
    if "throws" not in part:
        return part["text"]
    return f"{part['text']} [{' '.join(map(_throw, part['throws']))}]"


def _throw(throw: ThrowFields) -> str:
    text = str(throw["face"])
    if "thrown" in throw:
        text = f"{'+'.join(map(str, throw['thrown']))}→{text}"
    for mark in throw["marks"]:
        text = _MARKS.get(mark, "{}").format(text)
    return text
