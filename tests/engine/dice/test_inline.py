from functools import partial
from random import Random

from app.engine.dice.inline import ToldDice, dice_in
from app.engine.dice.notation import roll
from app.engine.kernel.dice_source import Dice


def test_dice_are_found_in_a_sentence_and_nothing_else_is():
    text = "2d4 + 1 wolves, к6×10 монет, (1d4+1)*10gp, 1d6 x 1,000 cp; old6, d0, 3 dogs, a.com/d20"
    assert [found[0] for found in dice_in(text)] == ["2d4 + 1", "к6×10", "(1d4+1)*10", "1d6 x 1,000"]


def test_every_language_and_the_fight_get_the_same_totals():
    text = {"en": "1d4 wolves and 1d4 boars for 1d6 days", "ru": "На к6 дней: 1к4 волков и 1к4 кабанов"}
    told = ToldDice(text, partial(roll, dice=Dice(Random(0), [3, 1, 6, 4])))
    assert told.text == {
        "en": "1d4 (3) wolves and 1d4 (1) boars for 1d6 (6) days",
        "ru": "На к6 (6) дней: 1к4 (3) волков и 1к4 (1) кабанов",
    }
    assert [told.roll("d4").total for _ in range(3)] == [3, 1, 4]


def test_a_sentence_takes_the_forms_that_its_punctuation_cannot_be_taken_for():
    forms = ["к66", "4d6d1", "2d6min2", "3d6!!", "1d20[a, b]+5[str]", "{1d8,1d6}kh1", "max(1, 1d4-2) x 1,000"]
    assert [found[0] for found in dice_in(" or ".join(forms))] == forms
    prose = "1d4! 1d6!!! 1d8 [sic], 1d10[map](a.png), {1d12, 2}, max(1, 2), 2d6min"
    assert [found[0] for found in dice_in(prose)] == ["1d4", "1d6", "1d8", "1d10", "1d12", "2d6"]


def test_a_label_in_another_language_is_the_same_roll():
    text = {"en": "{1d4,1d6[old]}kh1 wolves", "ru": "{1к4,1к6[старых]}kh1 волков"}
    told = ToldDice(text, partial(roll, dice=Dice(Random(0), [3, 1, 4, 6])))
    assert told.text == {"en": "{1d4,1d6[old]}kh1 (3) wolves", "ru": "{1к4,1к6[старых]}kh1 (3) волков"}
    assert told.roll("{d4, d6}kh1").total == 3
