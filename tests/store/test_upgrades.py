"""What format 1 stored means the same today."""

from functools import partial
from random import Random

import pytest

from app.engine.dice.inline import ToldDice
from app.engine.dice.notation import roll
from app.engine.kernel.dice_source import Dice
from app.store.formats import upgrade_data


def upgraded_entity(kind, fields):
    entry = {
        "seq": 1,
        "action": None,
        "command": {"type": "x"},
        "events": [],
        "changes": [[kind, "it", None, fields]],
    }
    return upgrade_data(1, entry)["changes"][0][3]


def upgraded(formula):
    after = upgraded_entity("card", {"damage": formula, "effects": [{"amount": formula}], "name": "1d6>=9"})
    assert (after["effects"][0]["amount"], after["name"]) == (after["damage"], "1d6>=9")
    return after["damage"]


@pytest.mark.parametrize(
    ("formula", "faces", "total"),
    [
        ("1d20+1d4>=3", [12, 3], 13),
        ("1d20+1d4>=15", [12, 4], 12),
        ("2d6 >= 7", [6, 6], 0),
        ("1к6 ≥ 5 + 2", [5], 3),
        ("2d6>=5+2Д6<3", [5, 1, 2, 2], 3),
        ("2*3d6ro<=1>4kh2", [1, 5, 6, 6], 4),
        ("1+2d6ro<=2", [2, 3, 4], 8),
        ("10-1d6!=6", [6, 6, 1], 8),
        ("1+4dF>1", [3, 3, 3, 3], 1),
        ("1+d%<=50", [50], 2),
    ],
)
def test_a_comparison_keeps_the_meaning_that_it_had(formula, faces, total):
    dice = Dice(Random(0), faces)
    assert (roll(upgraded(formula), dice).total, len(dice.rolls)) == (total, len(faces))


@pytest.mark.parametrize("formula", ["6d6>=5", "2d6 + 1", "4d6rr<2", "2d66", "d666"])
def test_what_means_the_same_is_left_as_it_was_written(formula):
    assert upgraded(formula) == formula


@pytest.mark.parametrize(
    ("formula", "now"),
    [("d66", "1d66"), ("2xК66 + д66kh1", "2x1К66 + 1д66kh1"), ("1+d66>=60", "1+(1d66>=60)")],
)
def test_a_d66_keeps_its_66_sides(formula, now):
    assert upgraded(formula) == now


def test_a_d66_is_rewritten_in_the_stories_that_are_rolled_and_in_no_other_text():
    def row(die):
        story = {"text": {"en": f"{die} rats, a.com/d66", "ru": f"{die} крыс"}, "effects": [{"text": "d66"}]}
        return {"text": f"1d4+{die}", "secret": "d66", "check": {"success": story, "failure": story}}

    table = upgraded_entity("table", {"name": "d66", "die": "d66", "rows": [row("d66")]})
    assert table == {"name": "d66", "die": "1d66", "rows": [row("1d66")]}
    assert upgraded_entity("decision", {"question": {"row": row("d66")}})["question"]["row"] == row("1d66")
    assert upgraded_entity("card", {"text": "d66"}) == {"text": "d66"}


def upgraded_story(text):
    return upgraded_entity("table", {"rows": [{"text": text}]})["rows"][0]["text"]


@pytest.mark.parametrize(
    ("story", "told"),
    [
        ("Run, 1d6!!", "Run, 1d6 (1) !!"),
        ("4d6d1 gold", "4d6 (4)_d1 gold"),
        ("2d6min2", "2d6 (2) min2"),
        ("1d4[fire]+1d6[cold]", "1d4 (1) [fire]+1d6 (1) [cold]"),
        ("{1d8,1d6}kh1", "{ 1d8 (1),1d6 (1)}kh1"),
        ("max(1, 1d4-2)", "max( 1, 1d4-2 (-1))"),
        ("1d6! [[1d4]] {1d8, 2} max(1, 2)", "1d6 (1)! [[1d4 (1)]] {1d8 (1), 2} max(1, 2)"),
    ],
)
def test_what_was_prose_beside_the_dice_of_a_story_is_still_prose(story, told):
    assert ToldDice(upgraded_story(story), partial(roll, dice=Dice(Random(0), [1] * 4))).text == told


def test_a_story_never_outgrows_its_field():
    story = "d66 ".ljust(20_000, "a")
    assert upgraded_story(story) == story
