"""Attack cards, and lines whose dice were thrown behind the screen."""

import json
from random import Random

import pytest
from bs4 import BeautifulSoup

from app.engine.kernel.events import Logged
from app.engine.kernel.seats import SPECTATOR
from app.engine.model.ruling import Ruling
from app.play.diary import WORTH_REMEMBERING
from app.systems import SYSTEMS
from app.web.attack_cards import ANSWERS, BOUNDS, PARTS, AttackCard, gathered
from app.web.rendering import Renderer
from app.web.shared_lines import BETWEEN, SHARED
from tests.support.own_rules import harm
from tests.support.random_play import next_command
from tests.support.stage import duel, party_of, save
from tests.support.table import ONE_OF_EACH, Table, of_type


def cards(table):
    return [
        [it["type"] for it in line.events] for line in gathered(table.log()) if isinstance(line, AttackCard)
    ]


def test_a_card_takes_the_answer_to_its_attack_but_not_what_the_gm_does_later():
    table = duel(ada={"max_ap": 12})
    table.do("attack", actor="ada", target="orc", dice=[12, 1])
    table.do("apply_effect", characters=["orc"], effect=harm(1))
    table.answer("take")
    table.do("attack", actor="ada", target="orc", dice=[1])
    table.do("apply_effect", characters=["orc"], effect=harm(1))
    assert cards(table) == [["attack", "critical", "damage"], ["attack"]]


def test_two_blows_of_one_command_are_two_cards_and_the_death_is_in_the_last():
    table = duel(ada={"max_ap": 12})
    table.do("set_standing", character="orc", kind="dodge", option="take")
    table.do("set_stat", character="orc", name="hp", value=1)
    table.do("play_turn", actor="ada", dice=[1, 12, 1])
    assert cards(table) == [["attack"], ["attack", "critical", "damage", "died"]]
    assert len({line.id for line in gathered(table.log()) if isinstance(line, AttackCard)}) == 2


@pytest.mark.parametrize("game", ONE_OF_EACH)
def test_every_line_with_dice_can_be_told_without_them(game):
    table, random, renderer = Table(game, "demo", 1), Random(1), Renderer("", "test")
    row = {"low": 1, "high": 1, "food": "1d6", "money": "2d6"}
    save(table, "table", "cache", name="Cache", die="1", rows=[row])
    table.do("start_encounter", table="cache")
    table.answer("accept")
    table.do("roll", expression="2d6")
    for number in range(1000):
        # Past 250 commands, play goes on only until a blow has landed.
        if number >= 250 and any(event["type"] == "damage" for event in table.log(SPECTATOR)):
            break
        table.attempt(*next_command(table.view(), random))
    logged = [
        it for entry in table.journal for it in entry.events if it.event.dice_fields and it.audience is None
    ]
    for event in (Logged(it.event.but(behind_screen=True)).told_to(SPECTATOR) for it in logged):
        line = renderer.log_line("ru", table.world.system.key, event)
        assert "d12 =" not in line and "(d20)" not in line and "throw" not in line, event
    assert {"attack", "damage", "rolled", "found", "food_changed"} <= {it.event.type for it in logged}


def test_the_gms_line_for_a_ruling_sends_what_keeps_it():
    table = duel()
    table.do("attempt", actor="ada", text='<b>"Shove"</b>', target="orc")
    events = table.do("rule_on", decision=table.view()["pending"]["id"], check="melee", effects=[harm(1)])
    (made,) = of_type(events, "ruling_made")
    form = BeautifulSoup(Renderer("", "test").log_line("en", "d12", made), "html.parser").form
    command = json.loads(form["data-command"])
    command["things"][0]["fields"]["name"] = form.input["value"]
    table.attempt("gm", command)
    assert [(it.name, it.check) for it in table.world.all(Ruling)] == [('<b>"Shove"</b>', "melee")]
    assert table.attempt("gm", command)[0] == "already_saved"


def test_the_events_that_cards_and_the_diary_look_for_exist():
    events = {name for system in SYSTEMS.values() for name in system.registry.events}
    assert {*PARTS, *ANSWERS, *BOUNDS, *SHARED, *BETWEEN, *WORTH_REMEMBERING} - events == set()


def test_what_befalls_several_alike_is_one_line_and_what_differs_is_a_line_each():
    table, renderer = party_of(3), Renderer("", "test")
    fog = [{"kind": "modifier", "stat": "ranged", "amount": "-2", "name": "Fog"}, harm(1)]
    save(table, "table", "skies", name="Skies", die="1", rows=[{"low": 1, "high": 1, "effects": fog}])
    table.do("set_region_table", map="world", region="u", encounter="weather", table="skies")

    def names_in_lines(type):
        events = [it for it in table.log() if it["seq"] == table.world.seq]
        lines = (renderer.log_line("ru", "d12", it) for it in gathered(events) if it["type"] == type)
        return [BeautifulSoup(line, "html.parser").select_one("p b").text for line in lines]

    table.do("new_day")
    names = [it["name"] for it in table.view()["characters"].values()]
    assert (names_in_lines("condition_began"), len(names_in_lines("effect_damage"))) == (
        [", ".join(names)],
        3,
    )
    table.do("new_day")
    assert names_in_lines("condition_ended") == [", ".join(names)]
