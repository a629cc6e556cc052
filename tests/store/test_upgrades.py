"""What format 1 stored means the same today."""

from random import Random

import pytest

from app.engine.dice.notation import roll
from app.engine.kernel.dice_source import Dice
from app.store.formats import upgrade_data


def upgraded(formula):
    card = {"damage": formula, "effects": [{"amount": formula}], "name": "1d6>=9"}
    entry = {
        "seq": 1,
        "action": None,
        "command": {"type": "x"},
        "events": [],
        "changes": [["card", "it", None, card]],
    }
    after = upgrade_data(1, entry)["changes"][0][3]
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


@pytest.mark.parametrize("formula", ["6d6>=5", "2d6 + 1", "4d6rr<2"])
def test_what_means_the_same_is_left_as_it_was_written(formula):
    assert upgraded(formula) == formula
