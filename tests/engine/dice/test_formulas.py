"""References, functions and comparisons."""

import math
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.dice.notation import roll, span
from app.engine.dice.odds import odds
from app.engine.dice.parser import DEEPEST, LONGEST, as_a_total, names_in, parse
from app.engine.kernel.dice_source import Dice
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.values import LARGEST

seeded = settings(derandomize=True, database=None, deadline=None)
NUMBERS = {"dex": 3, "max_hp": 20, "target.ac": 14, "сила": 2, "zero": 0, "huge": LARGEST}


def known(name):
    return NUMBERS.get(name, 0)


def rolled(formula, *faces):
    dice = Dice(Random(0), faces)
    result = roll(formula, dice, known)
    assert len(dice.rolls) == len(faces)
    return result


def refused(formula):
    with pytest.raises(Invalid) as caught:
        parse(formula)
    return caught.value


@pytest.mark.parametrize(
    ("formula", "faces", "total"),
    [
        ("2d6+@dex", [1, 2], 6),
        ("@DEX x @Сила", [], 6),
        ("@max_hp/@dex*3", [], 20),
        ("-@max_hp / 3", [], -7),
        ("min(1d6, 3, @dex + 1) + max(1; 2)", [5], 5),
        ("abs(1d6 - 7)", [2], 5),
        ("1d20 + @dex >= 15", [12], 1),
        ("1d20 + @dex >= @target.ac + 2", [12], 0),
        ("(2d6) >= 7", [3, 4], 1),
        ("(1d20+1d4)>=15", [12, 3], 1),
        ("1d20+(1d4>=3)", [12, 3], 13),
        ("1d20 >= 10 + 5", [14], 0),
        ("1d100 <= @max_hp * 2", [40], 1),
        ("1d20 >= 1d20", [5, 6], 0),
        ("3d6>=5", [5, 6, 1], 2),
        ("3d6>=5 + 1", [5, 6, 1], 3),
        ("3d6>=5!", [5, 6, 5, 1], 3),
        ("3d6 > @dex + 1", [5, 6, 4], 2),
        ("@dex = 3 and not @zero", [], 1),
        ("@dex != 3 или @zero ≥ 1", [], 0),
        ("1 or 0 and 0", [], 1),
        ("if(@dex > 5, 1d4, 2d6) * 2", [1, 2], 6),
        ("если(не @zero, макс(1к4, 2), 2к6)", [1], 2),
        ("@huge * @huge * @huge", [], LARGEST),
    ],
)
def test_a_formula_comes_to(formula, faces, total):
    assert rolled(formula, *faces).total == total


def test_a_reference_is_the_longest_run_of_letters_and_holds_no_operator():
    assert names_in("@dex+@max_hp x @Target.AC - @ёж2d6") == ("dex", "max_hp", "target.ac", "еж2d6")


def test_dividing_by_a_reference_that_is_0_gives_0_and_says_so():
    assert (rolled("5 + 10 / @zero").total, rolled("5 + 10 / @zero").divided_by_zero) == (5, True)
    assert not rolled("if(@zero, 10 / @zero, 1)").divided_by_zero
    assert refused("@dex / (1d4 - 1)").code == "dice_division_by_zero"


def test_the_reading_has_each_reference_with_its_number():
    assert rolled("1d4 + @dex", 2).reading[1:] == (
        {"text": " + "},
        {"text": "@dex", "reference": "dex", "value": 3},
    )


def test_a_comparison_after_dice_that_end_a_sum_is_refused_with_both_readings():
    refusal = refused("1d20+1d4>=15")
    assert (refusal.code, refusal.values["total"], refusal.values["each"]) == (
        "dice_ambiguous",
        "(1d20+1d4)>=15",
        "1d20+(1d4>=15)",
    )
    assert refused("@dex + 1d20 >= @target.ac").values["total"] == "(@dex + 1d20) >= @target.ac"


def test_a_count_that_cannot_succeed_is_refused_with_the_likely_meaning():
    refusal = refused("2d6 >= 7")
    assert (refusal.code, refusal.values["total"]) == ("dice_cannot_succeed", "(2d6) >= 7")


@pytest.mark.parametrize(
    ("formula", "code", "marked"),
    [
        ("2d6 +  dexterity", "dice_unexpected", "dexterity"),
        ("1 < 2 < 3", "dice_chained", "<"),
        ("2 * (1d6 + 1", "dice_brackets", "("),
        ("1 + if(1, 2)", "dice_arguments", "if(1, 2)"),
        ("1 + sqrt(4)", "dice_unexpected", "sqrt"),
        ("2d6 >= 2d6", "dice_compare_total", "2d6 >= 2d6"),
        ("1 + @", "dice_unexpected", "@"),
        ("1 + 0d6", "dice_none", "0d6"),
        ("1 + ", "dice_unfinished", "+"),
    ],
)
def test_a_mistake_has_its_place(formula, code, marked):
    refusal = refused(formula)
    assert (refusal.code, formula[refusal.values["start"] : refusal.values["end"]]) == (code, marked)


def test_the_longest_and_the_deepest_formulas_can_be_rolled_and_counted():
    longest, deepest = "+".join("1" * (LONGEST // 2)), "max(1," * DEEPEST + "1d2" + ")" * DEEPEST
    assert (rolled(longest).total, odds(deepest)) == (LONGEST // 2, {1: Fraction(1, 2), 2: Fraction(1, 2)})
    assert refused(f"({deepest})").code == "dice_too_deep"


def joined(inner):
    return st.one_of(
        st.tuples(inner, st.sampled_from(["+", "-", "*", ">=", "<", "=", "!=", "and", "or"]), inner).map(
            lambda it: "(({}) {} ({}))".format(*it)
        ),
        st.tuples(inner, st.sampled_from(["@dex", "@zero", "2"])).map(lambda it: "({}) / {}".format(*it)),
        st.tuples(st.sampled_from(["abs", "ceil", "-", "not "]), inner).map(
            lambda it: "({}({}))".format(*it)
        ),
        st.tuples(st.sampled_from(["min", "max"]), inner, inner).map(lambda it: "{}({}, {})".format(*it)),
        st.tuples(inner, inner, inner).map(lambda it: "if({}, {}, {})".format(*it)),
    )


FORMULAS = st.recursive(
    st.sampled_from(["1d3", "2", "@dex", "@zero", "(2d3>=@сила)", "0.5"]), joined, max_leaves=4
)


@settings(seeded, max_examples=150)
@given(FORMULAS)
def test_the_odds_are_what_every_possible_throw_gives_and_the_span_holds_them(formula):
    throws = list(product((1, 2, 3), repeat=formula.count("1d3") + 2 * formula.count("2d3")))
    totals = [roll(formula, Dice(Random(0), faces), known).total for faces in throws]
    assert odds(formula, known) == {it: Fraction(totals.count(it), len(totals)) for it in sorted(set(totals))}
    low, high = span(formula, known)
    assert low <= min(totals) <= max(totals) <= high


PIECES = [
    *(
        "1",
        "7",
        "0.5",
        "1000000",
        "d6",
        "(@dex)d6",
        "2d20",
        "999d9",
        "4dF",
        "kh1",
        "rr1",
        "!",
        "@dex",
        "@huge",
        "@zero",
        "@",
        "@a.b",
    ),
    *("@İ", "min(", "max(", "if(", "abs(", " and ", " or ", "not ", ">=", "<", "=", "!=", *"+-*/(),; ."),
]


@settings(seeded, max_examples=1500)
@given(st.one_of(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.text(max_size=20)))
def test_any_text_is_refused_at_a_place_in_it_or_rolls_within_its_span(text):
    try:
        parse(text)
    except Invalid as refusal:
        assert 0 <= refusal.values.get("start", 0) <= refusal.values.get("end", 0) <= len(text)
        return
    result = roll(text, Dice(Random(0)), known).total
    assert abs(result) <= LARGEST
    if "/" not in text:
        low, high = span(text, known)
        assert low <= result <= high
    chances = odds(text, known, most_work=2000)
    assert chances is None or (result in chances and math.isclose(sum(chances.values()), 1))


@pytest.mark.parametrize(
    ("formula", "size", "same"),
    [
        ("(@n)d6", 3, "3d6"),
        ("@n к6 >= 5", 4, "4d6>=5"),
        ("(@n + 1)d6kh2 + 1", 3, "4d6kh2 + 1"),
        ("(@n)d6kh2", 1, "1d6"),
        ("max(2, @n)d4dl1", 1, "2d4dl1"),
        ("(@n)d10 >= @n + 4", 2, "2d10>=6"),
        ("(@n)d6 + 1", -2, "1"),
        ("(@n)d2", 9999, "100d2"),
    ],
)
def test_a_reference_may_give_the_number_of_dice(formula, size, same):
    def lookup(_):
        return size

    assert (odds(formula, lookup), span(formula, lookup)) == (odds(same), span(same))
    assert roll(formula, Dice(Random(1)), lookup).total == roll(same, Dice(Random(1))).total


@pytest.mark.parametrize(
    ("formula", "total"),
    [
        ("3d6 <= @skill", "(3d6) <= @skill"),
        ("3d6<=10", "(3d6) <=10"),
        ("1d6 >= 4", None),
        ("(2d6) > 7", None),
    ],
)
def test_counted_successes_have_another_reading(formula, total):
    assert as_a_total(formula) == total
