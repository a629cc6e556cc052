"""What a formula comes to for a character, or where it goes wrong, while it is being typed."""

from collections.abc import Collection
from random import Random
from typing import NamedTuple

from typing_extensions import TypedDict

from app.engine.dice.notation import roll, span
from app.engine.dice.odds import odds
from app.engine.dice.parser import as_a_total, names_in
from app.engine.kernel.dice_source import Dice
from app.engine.kernel.refusal import Reason, Refusal
from app.engine.kernel.text import Text
from app.engine.kernel.world import State
from app.engine.model.character import Character, everyone, heroes
from app.engine.model.stat import in_group
from app.engine.rules.characters.carrying import gear
from app.engine.rules.characters.scope import Scope
from app.engine.rules.characters.stats import stat
from app.engine.rules.characters.vocabulary import with_keys
from app.engine.rules.visibility.characters import name_of
from app.engine.views.labels import Label

MOST_BARS = 40


class FormulaReading(TypedDict, total=False):
    # What stands before the mistake, the mistake, and what stands after it.
    mistake: tuple[str, str, str]
    why_not: Reason
    low: int
    high: int
    mean: float | None
    # The chance of a total above 0, where that is what counts.
    chance: float | None
    # Each total's chance as a share of the likeliest's.
    bars: list[float]
    # Whose numbers it was read with, and what stood in for the words that only play gives.
    whose: Text | None
    assumed: dict[str, int]
    # The number of each rule that it names.
    rules: dict[str, int]
    divides_by_zero: bool
    # How to compare the total, where counting successes may not have been meant.
    as_a_total: str


class Sample(NamedTuple):
    """The character that formulas are tried with. It stands in for the target too."""

    character: Character
    name: Text | None


class SampleChoice(Label):
    chosen: bool


def sample_of(state: State, key: str | None) -> Sample:
    """The one asked for, or the first hero, or someone with every stat at its default."""
    if character := state.find(Character, key or "") or next(iter(heroes(state)), None):
        return Sample(character, name_of(state, character))
    blank = Character(created=0, hp=1)
    return Sample(blank.but(hp=stat(state, blank, "max_hp")), None)


def sample_choices(state: State, sample: Sample) -> list[SampleChoice]:
    return [
        {"key": it.key, "name": name_of(state, it), "chosen": it.key == sample.character.key}
        for it in everyone(state)
    ]


def _assumed(state: State, sample: Sample) -> dict[str, int]:
    """Its best stat for a check, and the middle of its weapon's damage."""
    character = sample.character
    stats = in_group(state, "skill") or in_group(state, "attribute")
    held = (getattr(card, "damage", "0") for card in gear(state, character) if card.type == "weapon")
    return {
        "skill": max((stat(state, character, key) for key in stats), default=0),
        "weapon": sum(span(next(held, "0"), Scope(state, character, character))) // 2,
        "harder": 0,
        "amount": 1,
    }


def formula_reading(
    state: State, formula: str, allowed: Collection[str], sample: Sample, *, is_test: bool = False
) -> FormulaReading:
    try:
        formula_with_keys = with_keys(state, formula, allowed)
    except Refusal as refusal:
        if "start" not in refusal.values:
            return {"why_not": refusal.told()}
        start, end = refusal.values["start"], refusal.values["end"]
        return {"why_not": refusal.told(), "mistake": (formula[:start], formula[start:end], formula[end:])}
    used, assumed = names_in(formula_with_keys), _assumed(state, sample)
    scope = Scope(state, sample.character, sample.character, **assumed)
    chances = odds(formula_with_keys, scope)
    low, high = (min(chances), max(chances)) if chances else span(formula_with_keys, scope)
    reading: FormulaReading = {
        "low": low,
        "high": high,
        "mean": round(float(sum(total * it for total, it in chances.items())), 1) if chances else None,
        "whose": sample.name if used else None,
        "assumed": {name: value for name, value in assumed.items() if name in used and value},
        "divides_by_zero": roll(formula_with_keys, Dice(Random(0)), scope).divided_by_zero,
    }
    if rules := sorted((name for name in used if name.startswith("rule.")), key=formula_with_keys.find):
        reading["rules"] = {name.removeprefix("rule."): scope(name) for name in rules}
    if total := as_a_total(formula):
        reading["as_a_total"] = total
    if chances and (is_test or set(chances) == {0, 1}):
        reading["chance"] = float(sum(it for total, it in chances.items() if total > 0))
    elif chances and 1 < high - low < MOST_BARS:
        reading["bars"] = [
            float(chances.get(total, 0) / max(chances.values())) for total in range(low, high + 1)
        ]
    return reading
