"""Play the foes, and quick fights."""

import pytest

from tests.support.own_rules import brawl, own_game
from tests.support.stage import duel, end_turn, melee, party_of, save, turn
from tests.support.table import ONE_OF_EACH, of_type

HIT = [12, 1]


def quick(table):
    table.do("edit_campaign", quick_fights=True)
    return table


def test_foes_play_up_to_a_hero_across_the_end_of_a_round_and_it_is_one_undo():
    table = melee(distance=40, imp=12, ada=8, orc=6, elf=4)
    end_turn(table)
    assert table.refuses("play_foes") == "not_the_foes_turn"
    end_turn(table)
    before = table.state()
    assert [it["character"]["key"] for it in of_type(table.do("play_foes"), "turn")] == ["elf", "imp", "ada"]
    end_turn(table)
    assert turn(table) == (2, "orc")
    table.do("undo"), table.do("undo")
    assert table.state() == before


def test_they_stop_for_a_decision_and_go_on_after_it():
    table = melee(orc=12, imp=8, ada=4)
    table.do("set_stat", character="ada", name="max_hp", value=500)
    table.do("play_foes", dice=HIT)
    assert (table.view()["pending"]["kind"], turn(table)) == ("dodge", (1, "orc"))
    while table.view()["pending"]:
        table.answer("take")
    assert turn(table) == (1, "ada")


@pytest.mark.parametrize("game", ONE_OF_EACH)
def test_with_quick_fights_a_round_of_four_against_six_is_one_command(game):
    table = quick(party_of(4, system=game, max_hp=500, equip=["sword"]))
    save(table, "monster", "wolf", stats={"max_hp": 500})
    table.do("start_fight", monsters={"wolf": 6}, distance=0)
    events = table.do("play_foes")
    assert (turn(table)[0], table.view()["pending"]) == (2, None)
    assert table.character(turn(table)[1])["side"] == "party" and len(of_type(events, "attack")) >= 4


def test_with_quick_fights_the_round_waits_for_each_player_and_goes_on_after_them_with_its_own_dice():
    table = quick(melee(distance=0, imp=12, ada=10, orc=8, bo=6, elf=4))
    table.do("edit_campaign", players_enter_dice=True)
    anna = table.seat("Anna", "ada")
    table.do("play_foes", dice=HIT)
    assert (turn(table), table.view()["pending"]) == ((1, "ada"), None)
    table.do("end_turn", by=anna, actor="ada", dice=[1] * 9)
    assert turn(table) == (2, "ada") and not any(roll.entered for roll in table.journal[-1].rolls)
    table.do("end_turn", by=anna, actor="ada")
    assert turn(table) == (2, "orc")


def test_with_quick_fights_a_player_is_still_asked_about_a_block_which_costs_points():
    table = quick(duel(ada={"equip": ["sword", "shield"], "initiative": 1}, orc={"initiative": 12}))
    table.seat("Anna", "ada")
    assert of_type(table.do("attack", actor="orc", target="ada", dice=[*HIT, 1]), "dodge")
    assert table.view()["pending"]["kind"] == "shield"


def test_a_fight_in_which_nobody_can_be_hurt_stops_at_the_end_of_the_round():
    table = quick(brawl(own_game(damage="0")))
    table.do("play_foes")
    assert turn(table) == (2, "ada")
