"""The house rule that 0 health leaves a character out cold."""

import pytest

from app.engine.kernel.seats import SPECTATOR
from tests.support.own_rules import ability, afflict, harm
from tests.support.stage import duel, east, end_turn, melee, party_of, save, turn
from tests.support.table import ONE_OF_EACH, of_type


def gentle(table):
    table.do("set_rule", name="at_zero", value="down")
    return table


def state(table, key):
    return tuple(table.character(key)[name] for name in ("alive", "down", "hp"))


@pytest.mark.parametrize("game", ONE_OF_EACH)
def test_the_book_kills_and_the_house_rule_leaves_one_out_cold_until_healed(game):
    table = party_of(2, system=game)
    afflict(table, "ada", **harm(999))
    assert state(table, "ada") == (False, False, 0)
    assert of_type(afflict(gentle(table), "bo", **harm(999)), "downed")
    afflict(table, "bo", **harm(5))
    table.do("set_rule", name="at_zero", value="dead")
    assert state(table, "bo") == (True, True, 0)
    assert of_type(afflict(table, "bo", kind="healing", amount=2), "came_to")
    assert state(table, "bo") == (True, False, 2)


def test_one_who_is_out_cold_has_no_turn_and_is_no_target_but_can_be_healed_back_into_the_order():
    table = gentle(melee(ada=12, bo=8, orc=4))
    afflict(table, "bo", **harm(999))
    assert table.view()["fight"]["order"] == ["ada", "orc"]
    assert table.refuses("attempt", actor="bo", text="I groan") == "actor_down"
    end_turn(table)
    assert table.refuses("attack", actor="orc", target="bo") == "target_not_fighting"
    end_turn(table)
    ability(table, target="ally", range=9, ap=1, effects=[{"kind": "healing", "amount": 4}])
    table.do("teach_ability", character="ada", ability="spell")
    table.do("use_ability", actor="ada", ability="spell", target="bo")
    end_turn(table)
    assert turn(table) == (2, "bo")


def test_a_party_that_is_all_out_cold_has_lost_cannot_march_and_comes_to_after_a_rest():
    table = gentle(duel())
    table.do("set_food", food=50)
    assert of_type(afflict(table, "ada", **harm(999)), "fight_ended")[0]["outcome"] == "defeat"
    assert table.refuses("travel", path=east(table, 1)) == "all_down"
    table.do("rest")
    assert state(table, "ada") == (True, False, 5)


def test_a_beaten_monster_is_looted_once_and_can_be_questioned_until_the_party_moves_on():
    table = gentle(party_of(1))
    save(table, "monster", "thief", name="Thief", money="7")
    table.do("start_fight", monsters={"thief": 2})
    first, second = (key for key, it in table.view()["characters"].items() if it["side"] == "foes")
    table.do("apply_effect", characters=[first, second], effect=harm(999))
    assert table.view()["stash"]["purse"]["worth"] == 14
    assert [it["key"] for it in table.section("people", SPECTATOR)] == [first, second]
    table.do("set_side", character=second, side="neutral")
    table.do("travel", path=east(table, 1))
    assert list(table.view()["characters"]) == ["ada", second]


def test_the_gm_can_finish_one_off():
    table = gentle(party_of(2))
    afflict(table, "bo", **harm(999))
    assert of_type(table.do("finish_off", character="bo"), "died")
    assert state(table, "bo") == (False, False, 0)
