"""Which die a table is rolled with, and whether its rows cover that die."""

import re
from itertools import product
from random import Random

from app.engine.dice.notation import roll, span
from app.engine.dice.odds import odds
from app.engine.dice.parser import names_in, parse
from app.engine.dice.pools import MOST_SIDES
from app.engine.dice.tree import pools
from app.engine.kernel.dice_source import Dice
from app.engine.kernel.refusal import Invalid
from app.importers.notes import excerpt, listed, note
from app.importers.tables.draft import Draft
from app.importers.tables.ranges import Span

REAL_DICE = (4, 6, 8, 10, 12, 20, 100)
# Dice read as digits: d66 is a six-sided die for the tens and another for the units.
_DIGIT_DICE = {(4, 2): "1d4×10+1d4", (6, 2): "d66", (8, 2): "1d8×10+1d8", (6, 3): "1d6×100+1d6×10+1d6"}


def spelled(formula: str) -> str | None:
    """One spelling for "к100", "D%" and "1d100"; None for what is not a roll."""
    try:
        # Another tabletop's references name its own sheets, and not ours.
        if not pools(parse(formula)) or names_in(formula):
            return None
        written = "".join(part["text"] for part in roll(formula, Dice(Random(0))).reading).replace(" ", "")
        parse(written)
    except Invalid:
        return None
    return written


def settle_die(draft: Draft) -> str:
    """Choose the die, close the open-ended rows against it, and note what does not fit."""
    _count_from_one(draft)
    die = _choose(draft)
    lowest, highest = span(die)
    for row in draft.rows:
        low, high, open_end, _ = row.span
        row.span = Span(
            min(low, lowest) if open_end == "down" else low, max(high, highest) if open_end == "up" else high
        )
    _note_coverage(draft, die)
    return die


def _ends(draft: Draft) -> tuple[int, int]:
    return min(row.span.low for row in draft.rows), max(row.span.high for row in draft.rows)


def _count_from_one(draft: Draft) -> None:
    """Some tables read a ten-sided die as 0 to 9, and some programs count every die from 0."""
    low, high = _ends(draft)
    if low == 0 and (spelled(draft.die) == f"1d{high + 1}" if draft.die else high in (9, 99, 999)):
        for row in draft.rows:
            row.span = row.span._replace(low=row.span.low + 1, high=row.span.high + 1)
        draft.notes.append(note("counted_from_zero", high=high))


def _choose(draft: Draft) -> str:
    low, high = _ends(draft)
    named = spelled(draft.die) if draft.die else None
    if digits := _digit_die(draft, named):
        return digits
    if named:
        # With rows such as 17 or 5, d66 means a die of 66 sides.
        return "1d66" if named == "d66" else named
    if draft.die:
        draft.notes.append(note("formula_unread", formula=excerpt(draft.die)))
    open_ends = {row.span.open for row in draft.rows}
    die = _likeliest(low, high, "down" in open_ends, "up" in open_ends)
    usual = re.fullmatch(r"[123]d([0-9]+)", die)
    if not (usual and int(usual[1]) in REAL_DICE and open_ends == {""}) or die == "2d10":
        draft.notes.append(note("die_guessed", die=die))
    return die


def _digit_die(draft: Draft, named: str | None) -> str | None:
    ends = {end for row in draft.rows for end in row.span[:2]}
    for (sides, digits), die in _DIGIT_DICE.items():
        totals = {int("".join(map(str, faces))) for faces in product(range(1, sides + 1), repeat=digits)}
        whole = {min(totals), max(totals)} <= ends
        if ends <= totals and (named in (die, f"1d{max(totals)}") or (whole and named is None)):
            return die
    return None


def _likeliest(low: int, high: int, open_down: bool, open_up: bool) -> str:
    if open_down and low > 0:
        low = 1
    if (low, high) == (-4, 4):
        return "4dF"
    if 1 <= low <= 4:
        for sides in REAL_DICE:
            if low * sides == high or (open_up and low * sides > high):
                return f"{low}d{sides}"
    sides = min(high - low + 1, MOST_SIDES)
    return f"1d{sides}" if low == 1 else f"1d{sides}{low - 1:+}"


def _note_coverage(draft: Draft, die: str) -> None:
    lowest, highest = span(die)
    gaps, overlaps, reached = [], [], lowest - 1
    for low, high in sorted(row.span[:2] for row in draft.rows):
        low, high = max(low, lowest), min(high, highest)
        if low > high:
            continue
        if low > reached + 1:
            gaps.append(Span(reached + 1, low - 1))
        elif low <= reached:
            overlaps.append(Span(low, min(high, reached)))
        reached = max(reached, high)
    if reached < highest:
        gaps.append(Span(reached + 1, highest))
    if gaps and die in _DIGIT_DICE.values() and (totals := odds(die)):
        gaps = [gap for gap in gaps if any(gap.low <= total <= gap.high for total in totals)]
    beyond = [row.span for row in draft.rows if row.span.high > highest or row.span.low < lowest]
    for code, spans in (("gaps", gaps), ("overlaps", overlaps), ("beyond_die", beyond)):
        if spans:
            draft.notes.append(note(code, die=die, rolls=listed(spans)))
