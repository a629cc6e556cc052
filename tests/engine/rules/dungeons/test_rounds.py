"""D7: what is counted in rounds wears off outside a fight too."""

import pytest

from app.engine.kernel.seats import SPECTATOR
from tests.support.dungeon import Dungeon
from tests.support.own_rules import afflict
from tests.support.stage import CALM, party_of, save
from tests.support.table import ONE_OF_EACH, of_type

DAZED = {"kind": "condition", "name": "Dazed", "rounds": 2}
NETTED = {"kind": "condition", "name": "Netted", "rounds": 2, "forbids": ["moving", "acting"]}


def corridor(system="d12", trap=DAZED):
    """The hero has just sprung the trap, on the cell with x = 5."""
    table = Dungeon(system, [], (30, 2), (0, 0), traps=[{"cell": [5, 0], "to": [5, 1], "effects": [trap]}])
    table.walk([9, 0])
    return table


def left(table, key="ada"):
    return {it["name"]: it["rounds"] for it in table.character(key)["conditions"]}


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_every_six_steps_after_a_trap_are_a_round_however_they_are_tapped(system):
    table, counts = corridor(system), []
    at_once = table.fork()
    for x in range(6, 18):
        counts.append(left(table)["Dazed"])
        events = table.walk([x, 0])
    assert (counts, left(table)) == ([2] * 6 + [1] * 6, {})
    (ended,) = of_type(events, "condition_ended")
    assert (ended["after"], ended["steps"], ended["rule"]) == ("steps", 6, "D7")
    at_once.do("move", actor="ada", to=[17, 0])
    assert left(at_once) == {}
    table.do("undo")
    assert left(table) == {"Dazed": 1}


def test_only_the_bearers_steps_count_and_the_rules_say_how_many_make_a_round():
    table = corridor()
    table.add("bo")
    table.do("move", actor="bo", to=[25, 0])
    table.do("set_rule", name="round_steps", value=2)
    table.walk([8, 0])
    assert left(table) == {"Dazed": 1}


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_a_hero_who_is_held_waits_it_out_and_other_counts_run_meanwhile(system):
    table = corridor(system, NETTED)
    afflict(table, "ada", **{**DAZED, "rounds": 5})
    afflict(table, "ada", kind="condition", name="Cursed")
    assert list(table.deeds()) == ["wait"]
    table.attempt(table.player.key, table.deeds()["wait"]["command"])
    assert left(table) == {"Dazed": 3, "Cursed": None}
    assert table.log(SPECTATOR)[-1]["after"] == "waiting"
    assert (list(table.deeds()), table.cannot("end_turn")) == (["search"], "no_fight")


def test_a_fight_counts_on_from_the_rounds_that_are_left_and_its_end_ends_them():
    table = corridor(trap={**DAZED, "rounds": 4})
    table.walk([12, 0])
    table.foe("orc", (20, 0))
    table.do("start_fight", foes=["orc"])
    assert left(table) == {"Dazed": 3}
    while (fight := table.view()["fight"])["round"] == 1:
        table.do("end_turn", actor=fight["turn"])
    table.turn_to("ada")
    table.walk([11, 0])
    assert left(table) == {"Dazed": 2}
    table.do("end_fight", outcome="talk")
    assert left(table) == {}


def test_a_draught_drunk_on_the_road_waits_for_the_next_fight():
    table = party_of(1)
    afflict(table, "ada", kind="modifier", name="Fury", stat="melee", amount="3", rounds=3)
    table.do("travel", path=[[1, 0]], dice=CALM)
    assert left(table) == {"Fury": 3}


def test_damage_by_the_round_that_outlasts_a_fight_is_dealt_in_full_as_it_wears_off():
    table = corridor(trap={"kind": "text", "text": "Click"})
    bleeding = {"kind": "damage_each_round", "amount": "2", "rounds": 3}
    save(table, "trigger", "wounds", name="Wounds", when="fight_end", effects=[bleeding])
    table.foe("orc", (0, 1))
    table.do("start_fight", foes=["orc"])
    table.do("end_fight", outcome="talk")
    health = table.character("ada")["hp"]
    table.do("move", actor="ada", to=[25, 0])
    assert (table.character("ada")["hp"], left(table)) == (health - 6, {})
