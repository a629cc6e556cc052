"""Who may send what, from how old a screen, and with whose dice."""

import pytest

from app.engine.kernel.seats import SPECTATOR
from tests.support.stage import RAT, duel, end_turn, party_of, walk
from tests.support.table import of_type

GM_COMMANDS = {
    "add_character": {"key": "x", "name": "X"},
    "set_food": {"food": 1},
    "set_flag": {"flag": "final_decision", "on": True},
    "set_rule": {"name": "hunger_base", "value": "current"},
    "set_stat": {"character": "ada", "name": "hp", "value": 1},
    "place_party": {"cell": [1, 1]},
    "travel": {"path": [[1, 0]]},
    "resume_travel": {},
    "start_fight": {"foes": ["orc"], "distance": 1},
    "end_fight": {"outcome": "talk"},
    "set_hidden": {"character": "orc", "hidden": True},
    "remove_fighter": {"character": "orc"},
    "assign_character": {"character": "ada"},
    "edit_campaign": {"players_enter_dice": True},
    "undo": {},
}


@pytest.mark.parametrize("command", GM_COMMANDS)
def test_the_gms_commands_are_refused_to_players(command):
    table = duel()
    assert table.refuses(command, by=table.seat("Anna", "ada"), **GM_COMMANDS[command]) == "gm_only"


def test_a_spectator_can_neither_speak_nor_answer():
    table = duel()
    table.do("attack", actor="ada", target="orc", dice=[7, 1])
    decision = table.view()["pending"]["id"]
    assert table.refuses("say", by=SPECTATOR, text="Boo") == "spectators_only_watch"
    assert table.refuses("answer", by=SPECTATOR, decision=decision, option="take") == "spectators_only_watch"


def test_a_player_acts_only_for_their_own_hero():
    table = duel()
    anna, boris = table.seat("Anna", "ada"), table.seat("Boris")
    assert table.refuses("end_turn", by=boris, actor="ada") == "not_your_character"
    assert table.view(boris)["actions"] is None
    table.do("end_turn", by=anna, actor="ada")
    assert table.refuses("end_turn", by=anna, actor="orc") == "not_your_character"
    assert table.refuses("end_turn", by=anna, actor="ada") == "not_your_turn"


def test_a_hero_has_one_player_until_the_gm_says_otherwise():
    table = party_of(1)
    anna, boris = table.seat("Anna", "ada"), table.seat("Boris")
    assert table.refuses("take_character", by=boris, character="ada") == "hero_taken"
    table.do("assign_character", character="ada", seat=boris.key)
    assert [table.view(seat)["characters"]["ada"]["mine"] for seat in (anna, boris)] == [False, True]
    table.do("remove_seat", seat=boris.key)
    table.do("take_character", by=anna, character="ada")
    assert table.character("ada")["player"] == "Anna"


def test_a_whisper_reaches_only_its_two_ends():
    table = party_of(1)
    anna, boris, vera = table.seat("Anna"), table.seat("Boris"), table.seat("Vera")
    table.do("say", by=anna, text="psst", to=boris.key)
    assert [len(of_type(table.log(seat), "said")) for seat in (anna, boris, vera, SPECTATOR)] == [1, 1, 0, 0]


def test_a_double_click_on_end_turn_takes_effect_once_even_when_the_turn_comes_back():
    table = duel()
    seen = table.world.seq
    table.do("end_turn", actor="ada", expect=seen)
    end_turn(table)
    assert table.refuses("end_turn", actor="ada", expect=seen) == "stale"


@pytest.mark.parametrize(("command", "fields"), [("travel", {"path": [[1, 1]]}), ("undo", {})])
def test_the_same_command_from_two_tabs_takes_effect_once(command, fields):
    table = party_of(1)
    seen = table.world.seq
    table.do(command, expect=seen, **fields)
    assert table.refuses(command, expect=seen, **fields) == "stale"


def test_of_two_answers_to_one_decision_the_first_stands():
    table = party_of(2, food=5)
    anna, boris = table.seat("Anna", "ada"), table.seat("Boris", "bo")
    walk(table, 1)
    decision = table.view(boris)["pending"]["id"]
    table.answer("feed", by=anna, fed=["ada"])
    assert table.refuses("answer", by=boris, decision=decision, option="feed", fed=["bo"]) == "no_decision"


def test_chat_unrelated_edits_and_secrets_do_not_make_a_players_move_stale():
    table = duel()
    table.put(RAT)
    anna = table.seat("Anna", "ada")
    seen = table.world.seq
    table.do("say", text="Hurry")
    table.do("set_food", food=3)
    table.do("edit_campaign", name="Renamed")
    table.do("add_fighter", monster=RAT.key, hidden=True)
    assert of_type(table.do("end_turn", by=anna, actor="ada", expect=seen), "turn_ended")


def test_entered_faces_are_used_in_order_and_the_server_rolls_the_rest():
    events = duel().do("attack", actor="ada", target="orc", dice=[9])
    [hit], [critical] = of_type(events, "attack"), of_type(events, "critical")
    assert (hit["face"], hit["entered"], critical["entered"]) == (9, True, False)


@pytest.mark.parametrize("faces", [[0], [13], [7, -1]])
def test_a_face_that_the_die_lacks_is_refused_and_nothing_is_spent(faces):
    assert duel().refuses("attack", actor="ada", target="orc", dice=faces) == "no_such_face"


def test_players_enter_dice_only_once_the_gm_allows_it():
    table = duel()
    blow = {"by": table.seat("Anna", "ada"), "actor": "ada", "target": "orc", "dice": [1]}
    assert table.refuses("attack", **blow) == "dice_not_allowed"
    table.do("edit_campaign", players_enter_dice=True)
    assert of_type(table.do("attack", **blow), "attack")[0]["entered"]


@pytest.mark.parametrize(
    ("name", "value", "code"),
    [
        ("gravity", 1, "no_rule"),
        ("key", "x", "no_rule"),
        ("hunger_base", "half", "bad_rule_value"),
        ("upper_interval", 0, "bad_rule_value"),
        ("food_per_cell", True, "bad_rule_value"),
        ("hunger_percent", 101, "bad_rule_value"),
    ],
)
def test_a_rule_cannot_be_set_to_nonsense(name, value, code):
    assert party_of(1).refuses("set_rule", name=name, value=value) == code


def test_a_campaigns_rules_are_its_own():
    changed, other = party_of(1), party_of(1)
    changed.do("set_rule", name="food_per_cell", value=7)
    for table in (changed, other):
        walk(table, 1)
    assert [table.view()["party"]["food"] for table in (changed, other)] == [993, 995]
