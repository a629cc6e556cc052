from fractions import Fraction
from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.dice.notation import roll, span
from app.engine.dice.odds import odds
from app.engine.dice.tree import MOST_EXPLOSIONS
from app.engine.kernel.dice_source import Dice
from app.engine.kernel.refusal import Invalid

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def rolled(expression, *faces):
    result = roll(expression, Dice(Random(0), faces))
    assert [die.face for die in result.rolls] == list(faces)
    return result


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("1d4 − 1", [3], 2),
        ("1К12", [12], 12),
        ("2д6–1", [2, 5], 6),
        ("2d6×2", [1, 2], 6),
        ("к6х10 + 1D6 x 2", [3, 4], 38),
        ("d%", [100], 100),
        ("4dF", [1, 2, 3, 3], 1),
        ("10-1d4-1d4", [1, 2], 7),
        ("(1d4+1)*10", [2], 30),
        ("1d6/2+1d6/2", [3, 3], 3),
        ("-1d6/2", [3], -2),
        ("ceil(1d6/2) + floor(1d6/4)", [3, 3], 2),
        ("1d6*1.5", [3], 4),
        ("2d20kh", [4, 17], 17),
        ("2d20kl1", [4, 17], 4),
        ("4d6dl1", [1, 4, 1, 6], 11),
        ("4d6dh1", [1, 4, 1, 6], 6),
        ("4d6d1", [1, 4, 2, 6], 12),
        ("4д6д2", [1, 4, 2, 6], 10),
        ("d66", [3, 5], 35),
        ("К66 + д66", [1, 6, 2, 1], 37),
        ("1d66", [17], 17),
        ("(1)d66", [17], 17),
        ("d666", [17], 17),
        ("d66>=41", [4, 1], 1),
        ("d66!=41", [4, 1], 0),
        ("2d6min2", [1, 5], 7),
        ("2к6мин6!", [1, 6, 1], 18),
        ("2d6!!min3", [1, 6, 1], 10),
        ("3d6>=8!!", [6, 2, 6, 1, 5], 1),
        ("1d20>=2d6", [7, 3, 4], 1),
        ("1d20[a>b] + 5 [str] - (2)[@x]", [10], 13),
        ("3d6>=5[hits] + 1", [5, 6, 1], 3),
        ("{1d8,1d6}kh1", [2, 5], 5),
        ("{2d6 + 1; 1d20}kl", [2, 5, 9], 8),
        ("{1d4, 1d6, {1d8, 3}kh}d1 * 2", [4, 1, 2], 14),
        ("1d6ro<=2", [1, 2], 2),
        ("1d6rr1", [1, 1, 5], 5),
        ("2d6!", [6, 6, 1, 2], 15),
        ("3d6!>=5", [6, 5, 4, 1], 2),
        ("1d2!", [2] * (MOST_EXPLOSIONS + 1), 2 * (MOST_EXPLOSIONS + 1)),
    ],
)
def test_a_formula_gives_its_total_for_these_faces(expression, faces, total):
    assert rolled(expression, *faces).total == total


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        (" ", "empty"),
        ("1d6+", "unfinished"),
        ("d0", "bad_sides"),
        ("0d6", "none"),
        ("d1!", "endless_explosion"),
        ("d2rr1!", "endless_explosion"),
        ("d6rr<7", "endless_reroll"),
        ("999999d6", "too_many"),
        ("600d6+600d6", "too_many"),
        ("d1000000rr>1", "too_many"),
        ("1d6r1", "bare_reroll"),
        ("1d6ro", "reroll_what"),
        ("2 d6", "spaced"),
        ("2d 6", "sides_missing"),
        ("1d6 2", "unexpected"),
        ("1d٦", "sides_missing"),
        ("(1d6", "brackets"),
        ("1d6)", "brackets"),
        ("2d6kh3", "bad_keep"),
        ("4d6kh3kl1", "repeated_modifier"),
        ("4dF!", "fate_explosion"),
        ("4d6d4", "bad_keep"),
        ("4к6к3", "drop_or_keep"),
        ("d66kh1", "d66_modified"),
        ("d1!!", "endless_explosion"),
        ("d6!!!", "repeated_modifier"),
        ("2d6min", "bad_minimum"),
        ("2d6min7", "bad_minimum"),
        ("2d6min3<3", "cannot_succeed"),
        ("1d6[fire", "bad_label"),
        ("[fire]1d6", "bad_label"),
        ("1d6[\x1b]", "bad_label"),
        ("{1d8,1d6}", "bad_group"),
        ("{4d6}kh1", "bad_group"),
        ("{1d8,1d6}kh3", "bad_group"),
        ("{1d8,1d6)kh1", "brackets"),
        ("{600d6,600d6}kh1", "too_many"),
        ("{999999999,999999999}kh2", "too_large"),
        ("6/{1d4-1,0}kh1", "division_by_zero"),
        ("{" * 50 + "1", "too_deep"),
        ("6/(1d4-1)", "division_by_zero"),
        ("1d100*99999*99999", "too_large"),
        ("(" * 50 + "1" + ")" * 50, "too_deep"),
        ("1+" * 200 + "1", "too_long"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause_before_any_die_is_thrown(expression, cause):
    dice = Dice(Random(0))
    with pytest.raises(Invalid) as refused:
        roll(expression, dice)
    assert (refused.value.code, dice.rolls) == (f"dice_{cause}", [])


def test_the_reading_tells_what_became_of_each_die():
    pool, rest = rolled("2к6ro1!kh1 x 2", 1, 3, 6, 2).told()["reading"]
    assert (pool["text"], pool["value"], rest) == ("2d6ro1!kh1", 8, {"text": " × 2"})
    assert [(throw["face"], throw["marks"]) for throw in pool["throws"]] == [
        (1, ["entered", "rerolled"]),
        (3, ["entered", "dropped"]),
        (6, ["entered", "exploded"]),
        (2, ["entered"]),
    ]


def test_the_reading_keeps_the_real_faces_of_a_raised_or_compounded_die():
    (pool,) = rolled("2d6ro2!!min3", 1, 6, 2, 4).reading
    assert pool["throws"] == [
        {"face": 3, "marks": ["entered", "raised"], "thrown": [1]},
        {"face": 2, "marks": ["entered", "rerolled"]},
        {"face": 10, "marks": ["entered", "compounded"], "thrown": [6, 4]},
    ]


def test_the_reading_sets_labels_and_dropped_sums_apart():
    reading = rolled("{1d8 + 1[aid], 1d6}kh1 + 2", 2, 5).reading
    assert "".join(part["text"] for part in reading) == "{1d8 + 1[aid], 1d6}kh1 + 2"
    assert [part["text"] for part in reading if part.get("dropped")] == ["1d8", " + 1", "[aid]"]
    assert [part["label"] for part in reading if "label" in part] == ["aid"]


D4, D6, D8 = icepool.d4, icepool.d6, icepool.d8
OPEN_D4 = D4.explode(depth=MOST_EXPLOSIONS)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("d66", D6 * 10 + D6),
        ("4d6d1", D6.highest(4, 3)),
        ("3d6min3kl2", D6.clip(3).lowest(3, 2)),
        ("2d6min3=3", 2 @ (D6 <= 3)),
        ("2d6rr3min3<=3", 2 @ (D6.reroll([3], depth="inf") <= 3)),
        ("2d4!!min2", 2 @ OPEN_D4.clip(2)),
        ("3d4!!>=6", 3 @ (OPEN_D4 >= 6)),
        ("2d4!!<6", 2 @ (OPEN_D4 < 6)),
        ("2d4!!=7", 2 @ (OPEN_D4 == 7)),
        ("2d4!!=8", 2 @ (OPEN_D4 == 8)),
        ("{1d8, 1d6}kh1", icepool.highest(D8, D6)),
        ("{2d4, 1d6 - 2, 1d8}kl2", icepool.lowest(2 @ D4, D6 - 2, D8, keep=2)),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_digits_minimums_compounding_and_groups_agree_with_icepool(expression, expected):
    chances = {total: Fraction(ways, expected.denominator()) for total, ways in expected.items() if ways}
    assert odds(expression) == chances
    assert span(expression) == (min(chances), max(chances))


def mean(expression):
    return sum(total * chance for total, chance in odds(expression).items())


def test_odds_are_exact_or_absent():
    assert odds("{" + ",".join(["d100"] * 50) + "}kh25") is None
    assert sum(odds("2d6")[total] for total in (10, 11, 12)) == Fraction(1, 6)
    assert mean("4d6dl1") == Fraction(15869, 1296)
    assert mean("100d6") == 350
    assert odds("1000d1000") is odds("d1000000") is odds("1000d100kh500") is odds("1000d20!kh1") is None


@st.composite
def pools(draw):
    """A pool in our notation, and the same in icepool's."""
    count, sides = draw(st.integers(1, 3)), draw(st.integers(3, 6))
    text, die = f"{count}{draw(st.sampled_from('dDкД'))}{sides}", icepool.d(sides)
    if reroll := draw(st.sampled_from(["", "ro", "rr"])):
        most = draw(st.integers(1, sides - 2))
        text += f"{reroll}<={most}"
        die = die.reroll(range(1, most + 1), depth=1 if reroll == "ro" else "inf")
    explodes = count < 3 and draw(st.integers(0, 5)) == 0
    if explodes:
        text, die = text + "!", die.explode(depth=MOST_EXPLOSIONS)
    kept = draw(st.integers(1, count))
    how = draw(st.sampled_from([f"kh{kept}", f"kl{kept}", f"dl{count - kept}", f"dh{count - kept}"]))
    pool = die.pool(count).highest(kept) if how[:2] in ("kh", "dl") else die.pool(count).lowest(kept)
    if not explodes and draw(st.booleans()):
        target = draw(st.integers(1, sides))
        return f"{text}{how}>={target}", pool.expand().map(
            lambda faces: sum(f >= target for f in faces), star=False
        )
    return text + how, pool.sum()


@settings(seeded, max_examples=60)
@given(pools(), st.sampled_from("+-*"), st.integers(1, 4), st.integers(1, 3))
def test_odds_span_and_rolls_agree_with_icepool(pool, sign, sides, divisor):
    (text, die), other = pool, icepool.d(sides)
    expression = f"(({text}) {sign} d{sides}) / {divisor}"
    expected = {"+": die + other, "-": die - other, "*": die * other}[sign] // divisor
    chances = {total: Fraction(ways, expected.denominator()) for total, ways in expected.items() if ways}
    assert odds(expression) == chances
    assert span(expression) == (min(chances), max(chances))
    dice = Dice(Random(1))
    totals = [roll(expression, dice).total for _ in range(200)]
    assert set(totals) <= set(chances)
    assert abs(sum(totals) / 200 - expected.mean()) <= 5 * expected.sd() / 200**0.5 + 1e-9


PIECES = [
    "d",
    "к",
    "d6",
    "3d4",
    "dF",
    "1",
    "2",
    "0",
    "999",
    "kh",
    "dl",
    "ro",
    "rr",
    "r",
    "floor(",
    "d66",
    "min",
    "[a]",
    "{d4,",
    "}kh",
    *"!<>=+-*/() %.",
]


@pytest.mark.slow
@settings(seeded, max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text(max_size=12))
def test_any_text_is_refused_or_rolls_within_its_span(text):
    try:
        low, high = span(text)
    except Invalid as refusal:
        assert refusal.code.startswith("dice_")
        return
    assert low <= roll(text, Dice(Random(2))).total <= high
    if chances := odds(text):
        assert (min(chances), max(chances), sum(chances.values())) == (low, high, 1)
