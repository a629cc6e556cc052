"""T13–T17: the encounter die, the Traveller check and the GM's say."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from app.engine.kernel.seats import SPECTATOR
from app.engine.rules.travel.odds import party_odds
from tests.support.stage import DEADLY, ORDINARY, RAT, SPECIAL, party_of, stock_tables, walk
from tests.support.table import Table, of_type

LETTERS = {"deadly": "d", "ordinary": "o", "quiet": "q", "special": "s"}
AMBUSH = {
    "text": "Rats!",
    "secret": "They flee fire",
    "foes": [{"monster": RAT.key, "count": 2}],
    "distance": 3,
}


def lucky(*lucks):
    table = Table()
    for number, luck in enumerate(lucks):
        table.add(f"hero{number}", luck=luck)
    table.do("set_food", food=1000)
    return table


def rolled(table, *faces):
    """What these faces give on the next encounter cell. The march is taken back afterwards."""
    [roll] = of_type(walk(table, 4, dice=faces), "encounter_roll")
    table.do("undo")
    return roll


def met(*rows, face=ORDINARY, **stats):
    table = party_of(2, food=140, **stats)
    stock_tables(table, *rows)
    walk(table, 4, dice=[face])
    return table


@pytest.mark.parametrize(
    ("lucks", "rating", "bonus", "faces"),
    [
        ([6], 5, 2, "doooooqqqsss"),
        ([4, 6, 8], 5, 2, "doooooqqqsss"),
        ([5, 6, 6], 4, 1, "ddoooooqqqss"),
        ([1], 0, 0, "dddoooooooos"),
    ],
)
def test_luck_decides_what_each_face_means(lucks, rating, bonus, faces):
    table = lucky(*lucks)
    rolls = [rolled(table, face) for face in range(1, 13)]
    assert "".join(LETTERS[roll["result"]] for roll in rolls) == faces
    assert [roll["face"] for roll in rolls] == list(range(1, 13))
    assert (rolls[0]["rating"], rolls[0]["bonus"]) == (rating, bonus)


def test_companions_count_for_nothing_and_alone_they_have_no_luck():
    table = lucky(6)
    table.add("mule", companion=True, luck=1)
    assert (party_odds(table.world).rating, party_odds(table.world).bonus) == (5, 2)
    table.do("set_stat", character="hero0", name="hp", value=0)
    table.do("set_stat", character="mule", name="luck", value=10)
    roll = rolled(table, 11)
    assert (roll["rating"], roll["bonus"], roll["result"]) == (0, 0, "ordinary")


def test_with_one_die_more_luck_is_never_worse():
    chances = [party_odds(lucky(luck).world).chances() for luck in range(1, 11)]
    deadly = [chance["deadly"] for chance in chances]
    unwelcome = [chance["deadly"] + chance["ordinary"] for chance in chances]
    assert deadly == sorted(deadly, reverse=True)
    assert unwelcome == sorted(unwelcome, reverse=True)


@pytest.mark.parametrize(
    ("faces", "result"),
    [
        ([6], "quiet"),
        ([1], "quiet"),
        ([7, 1], "deadly"),
        ([7, 2], "ordinary"),
        ([12, 9], "ordinary"),
        ([7, 10], "special"),
    ],
)
def test_with_two_dice_the_first_says_whether_and_the_second_says_what(faces, result):
    table = lucky(6)
    table.do("set_rule", name="encounter_dice", value="two")
    roll = rolled(table, *faces)
    assert (roll["result"], roll["face"], len(roll["rolls"])) == (result, faces[-1], len(faces))


@pytest.mark.parametrize("dice", ["one", "two"])
def test_the_odds_shown_are_those_of_all_the_faces(dice):
    table = lucky(5, 6, 6)
    table.do("set_rule", name="encounter_dice", value=dice)
    counts = Counter(rolled(table, *faces)["result"] for faces in product(range(1, 13), repeat=2))
    assert party_odds(table.world).chances() == {result: Fraction(n, 144) for result, n in counts.items()}


@pytest.mark.parametrize("kind", [DEADLY, ORDINARY, SPECIAL])
@pytest.mark.parametrize(("face", "then"), [(8, None), (7, "encounter")])
def test_traveller_4_skips_any_encounter_on_8_but_not_on_7(kind, face, then):
    table = met(AMBUSH, face=kind)
    table.do("set_stat", character="bo", name="traveller", value=4)
    assert table.view()["pending"]["options"] == ["avoid", "face"]
    [check] = of_type(table.answer("avoid", dice=[face]), "check")
    assert (check["character"]["key"], check["needs"], check["rule"]) == ("bo", 8, "T17")
    assert (table.view()["pending"] or {}).get("kind") == then


def test_any_player_may_answer_for_the_party_and_only_the_gm_sees_the_row():
    table = met(AMBUSH)
    anna = table.seat("Anna")
    assert not of_type(table.answer("face", by=anna), "check")
    assert [it["player"] for it in of_type(table.log(SPECTATOR), "encounter_faced")] == ["Anna"]
    asked = table.view()["pending"]
    assert (asked["options"], asked["row"]["text"]) == (["accept", "reroll", "dismiss"], "Rats!")
    assert table.refuses("answer", by=anna, decision=asked["id"], option="dismiss") == "not_your_decision"
    for seat in (anna, SPECTATOR):
        assert table.view(seat)["pending"] is None
        assert "Rat" not in str(table.view(seat)) + str(table.log(seat))


def test_the_table_is_the_one_for_the_region_and_the_kind():
    table = party_of(1)
    stock_tables(table, AMBUSH)
    names = set()
    for row, face in product((0, 15), (DEADLY, ORDINARY, SPECIAL)):
        table.do("place_party", cell=[0, row])
        walk(table, 4, dice=[face])
        table.answer("face")
        names.add(table.view()["pending"]["table"])
        table.answer("dismiss")
    assert len(names) == 6


def test_a_reroll_draws_another_row_without_a_second_traveller_check():
    table = met(AMBUSH, {"text": "A rainbow"})
    table.answer("face", dice=[1])
    table.answer("reroll", dice=[2])
    assert table.view()["pending"]["row"]["text"] == "A rainbow"
    assert of_type(table.answer("accept"), "story")[0]["text"] == "A rainbow"
    assert (table.view()["pending"], table.view()["fight"]) == (None, None)


def test_accepting_a_fight_starts_it_at_the_rows_distance_and_keeps_the_gms_note():
    table = met(AMBUSH)
    table.answer("face")
    table.answer("accept")
    fight = table.view()["fight"]
    assert [table.character(key)["name"] for key in fight["order"]] == ["Ada", "Bo", "Rat", "Rat 2"]
    assert fight["cells"][fight["order"][2]][0] - fight["cells"]["ada"][0] == 4
    assert "fire" not in str(table.log(SPECTATOR))


@pytest.mark.parametrize(("food", "left"), [("1d6+2", 106), ("-30", 70), ("-500", 0)])
def test_a_row_gives_or_takes_food_down_to_nothing(food, left):
    table = met({"text": "Luck of the road", "food": food})
    table.answer("face")
    table.answer("accept", dice=[4])
    assert table.view()["party"]["food"] == left


def test_a_table_with_no_row_for_the_roll_still_asks_the_gm():
    table = met()
    table.answer("face")
    assert (table.view()["pending"]["kind"], table.view()["pending"]["row"]) == ("encounter", None)
    table.answer("dismiss")
    assert table.view()["pending"] is None


def test_hidden_foes_in_a_row_leave_no_gap_in_what_players_see():
    seen = {"monster": RAT.key}
    views = []
    for foes in ([seen], [{**seen, "count": 2, "hidden": True}, seen]):
        table = met({"text": "A rustle", "foes": foes})
        table.answer("face")
        table.answer("accept")
        views.append((table.view(SPECTATOR), table.log(SPECTATOR)))
    assert views[0] == views[1]
