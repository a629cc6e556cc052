import pytest

from tests.support.d12_arena import next_round, spell_duel
from tests.support.own_rules import afflict
from tests.support.table import Table, of_type


def sheet(table):
    return table.section("sheet", table.seat("Reader"), "ada")


@pytest.mark.parametrize(("intelligence", "will"), [(6, 3), (7, 4)])
def test_will_is_a_third_of_perception_and_intelligence(intelligence, will):
    table = Table()
    table.add("ada", perception=5, intelligence=intelligence)
    assert sheet(table)["stats"]["will"]["value"] == will


@pytest.mark.parametrize(("face", "madness", "possessed"), [(8, 9, False), (7, 5, True)])
def test_at_the_limit_a_will_check_decides_how_far_madness_drops(face, madness, possessed):
    table = Table()
    table.add("ada", intelligence=7)
    assert not of_type(afflict(table, "ada", kind="madness", amount=9), "check")
    afflict(table, "ada", kind="madness", amount=1, dice=[face])
    assert (sheet(table)["own"]["madness"], table.character("ada")["possessed"]) == (madness, possessed)


def test_madness_is_soothed_no_lower_than_nothing():
    table = spell_duel(None)
    afflict(table, "ada", kind="madness", amount=2)
    afflict(table, "ada", kind="madness", amount=-5)
    assert sheet(table)["own"]["madness"] == 0


def test_the_gm_plays_the_next_turn_and_only_that_one():
    table = spell_duel()
    player = table.seat("Kim", "ada")
    afflict(table, "ada", kind="madness", amount=10, dice=[1])
    table.do("end_turn", by=player, actor="ada")
    next_round(table)
    assert table.view(player)["actions"] is None
    assert table.refuses("end_turn", by=player, actor="ada") == "gm_plays_this_turn"
    next_round(table)
    assert table.view(player)["actions"]["actor"] == "ada"


@pytest.mark.parametrize(
    "release", [{"type": "hand_back", "character": "ada"}, {"type": "end_fight", "outcome": "talk"}]
)
def test_a_turn_taken_over_ends_when_the_gm_hands_it_back_or_the_fight_ends(release):
    table = spell_duel(None)
    player = table.seat("Kim", "ada")
    afflict(table, "ada", kind="madness", amount=10, dice=[1])
    table.do("start_fight", foes=["orc"])
    assert table.refuses("roll_check", by=player, character="ada", skill="melee") == "gm_plays_this_turn"
    fields = dict(release)
    table.do(fields.pop("type"), **fields)
    assert of_type(table.do("roll_check", by=player, character="ada", skill="melee"), "check")
