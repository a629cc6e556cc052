"""Hidden fighters: in nothing that a player gets, until they strike or are walked into."""

import pytest

from app.engine.kernel.seats import SPECTATOR
from tests.support.stage import RAT, cell_of, duel, end_turn, turn
from tests.support.table import of_type


@pytest.fixture
def table():
    """Ada is six steps from the orc, and a lurker, who acts between them, is two steps from her."""
    table = duel(distance=6)
    table.add("lurker", side="foes", hidden=True, initiative=11, equip=["bow"], max_hp=777)
    x, y = cell_of(table, "ada")
    table.do("add_fighter", character="lurker", cell=[x + 3, y])
    return table


@pytest.fixture
def anna(table):
    return table.seat("Anna", "ada")


def test_a_hidden_fighter_is_left_out_of_the_order_and_in_its_turn_nobody_acts(table, anna):
    end_turn(table)
    table.do("move", actor="lurker", away="ada", steps=1)
    table.do("set_stat", character="lurker", name="hp", value=555)
    assert table.view()["fight"]["order"] == ["ada", "lurker", "orc"]
    for seat in (anna, SPECTATOR):
        fight, received = table.view(seat)["fight"], f"{table.view(seat)} {table.log(seat)}".lower()
        assert (fight["order"], fight["turn"]) == (["ada", "orc"], None)
        assert not any(secret in received for secret in ("lurker", "777", "555"))


@pytest.mark.parametrize(
    ("command", "field", "rest"), [("attack", "target", {}), ("move", "toward", {"steps": 1})]
)
def test_naming_a_hidden_fighter_is_refused_just_as_naming_nobody_is(table, anna, command, field, rest):
    codes = {
        table.refuses(command, by=anna, actor="ada", **{field: key}, **rest) for key in ("lurker", "nobody")
    }
    assert codes == {"no_character"}


def test_its_cell_is_offered_as_free_and_walking_into_it_reveals_it_and_ends_the_move(table, anna):
    x, y = cell_of(table, "ada")
    assert [x + 3, y, 3] in table.view(anna)["actions"]["reach"]
    events = table.do("move", by=anna, actor="ada", to=[x + 5, y])
    assert of_type(events, "revealed")[0]["character"]["key"] == "lurker"
    assert (cell_of(table, "ada"), table.character("ada")["ap"]) == ([x + 2, y], 5)
    assert "lurker" in table.view(anna)["fight"]["order"]


def test_attacking_reveals_it_even_on_a_miss(table, anna):
    end_turn(table)
    table.do("attack", actor="lurker", target="ada", dice=[1])
    assert [event["type"] for event in table.log(anna)[-2:]] == ["revealed", "attack"]
    assert table.view(anna)["fight"]["turn"] == "lurker"


def test_the_gm_hides_and_reveals_at_will(table, anna):
    table.do("set_hidden", character="lurker", hidden=False)
    table.do("set_hidden", character="orc", hidden=True)
    assert table.view(anna)["fight"]["order"] == ["ada", "lurker"]
    assert turn(table) == (1, "ada")


def test_a_monster_gets_its_number_only_when_it_is_seen(table, anna):
    table.put(RAT)
    [hidden] = of_type(table.do("add_fighter", monster=RAT.key, hidden=True), "fighter_added")
    [seen] = of_type(table.do("add_fighter", monster=RAT.key), "fighter_added")
    [revealed] = table.do("set_hidden", character=hidden["character"]["key"], hidden=False)
    assert (seen["character"]["name"], revealed["character"]["name"]) == ("Rat", "Rat 2")


def test_players_see_how_hurt_a_foe_looks_but_not_its_numbers(table, anna):
    table.do("set_stat", character="orc", name="hp", value=13)
    orc = table.view(anna)["characters"]["orc"]
    assert orc["looks"] == "bloodied"
    assert not orc.keys() & {"hp", "max_hp", "ap"}
    assert not table.log(anna)[-1].keys() & {"before", "value"}


def test_a_foe_off_the_field_is_unknown_to_players(table, anna):
    table.add("warlord", side="foes")
    assert "warlord" in table.view()["characters"]
    assert "warlord" not in f"{table.view(anna)} {table.log(anna)}".lower()
