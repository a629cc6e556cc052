"""Commands over HTTP: their replies and refusals, repeats, races and restarts."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.campaign import bearer, refusal


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def test_a_march_replies_with_its_events_and_the_view_follows(game):
    game.do("add_character", key="ada", name="Ada")
    game.do("set_food", food=15)
    reply = game.outcome("travel", path=[[1, 0], [2, 0], [3, 0], [4, 0]], unfed=[], dice=[5])
    [roll] = [event for event in reply["events"] if event["type"] == "encounter_roll"]
    assert (roll["face"], roll["result"]) == (5, "ordinary")
    view = game.view()
    assert view["seq"] == reply["seq"]
    assert view["party"].items() >= {"cell": [4, 0], "food": 0, "cells_since_roll": 0}.items()
    assert view["characters"]["ada"].items() >= {"name": "Ada", "hp": 25, "max_hp": 30, "alive": True}.items()
    assert view["pending"] == view["decisions"][0]
    assert (view["pending"]["kind"], view["pending"]["options"]) == ("avoid", ["avoid", "face"])


def test_a_player_answers_and_acts_with_their_own_token(game):
    anna = game.set_up_duel()
    game.do("attack", actor="orc", target="ada", dice=[7, 1])
    game.do("answer", token=anna, decision=game.view(anna)["pending"]["id"], option="take")
    game.do("end_turn", actor="orc")
    game.do("move", token=anna, actor="ada", away="orc", steps=2)
    view = game.view(anna)
    assert view["fight"].items() >= {"round": 1, "turn": "ada", "order": ["orc", "ada"]}.items()
    assert (view["characters"]["ada"]["hp"], view["characters"]["ada"]["ap"]) == (24, 5)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 422),
        (b"{", 422),
        (b"[]", 422),
        (b"[" * 10_000, 422),
        (b"\xff\xfe", 422),
        (b"{}", 422),
        (b'{"type": ["say"]}', 422),
        (b'{"type": "fly"}', 422),
        (b'{"type": "say"}', 422),
        (b'{"type": "say", "text": "  "}', 422),
        (b'{"type": "say", "text": "\\ud800"}', 422),
        (b'{"type": "say", "text": "hi", "colour": "red"}', 422),
        (b'{"type": "set_food", "food": -1}', 422),
        (b'{"type": "set_food", "food": 1.5}', 422),
        (b'{"type": "set_food", "food": true}', 422),
        (b'{"type": "set_food", "food": NaN}', 422),
        (b'{"type": "set_food", "food": 99999999999999999999999}', 422),
        (b'{"type": "set_food", "food": 1, "expect": "now"}', 422),
        (b'{"type": "set_flag", "flag": "doom", "on": true}', 422),
        (b'{"type": "set_rule", "name": "hunger_base", "value": "half"}', 422),
        (b'{"type": "place_party", "cell": [1]}', 422),
        (b'{"type": "travel", "path": []}', 422),
        (b'{"type": "move", "actor": "ada"}', 422),
        (b'{"type": "place_party", "cell": [24, 0]}', 409),
        (b'{"type": "travel", "path": [[1, 0]]}', 409),
        (b'{"type": "attack", "actor": "ada", "target": "orc"}', 409),
        (b'{"type": "answer", "decision": "d1", "option": "take"}', 409),
        (b'{"type": "add_character", "key": "a", "name": "A", "equip": ["laser"]}', 409),
        (b'{"type": "undo"}', 409),
        pytest.param(b'{"type": "say", "text": "' + b"a" * 3_000_000 + b'"}', 413, id="huge"),
    ],
    ids=lambda value: repr(value)[:60],
)
def test_a_bad_command_is_refused_in_the_readers_language_and_changes_nothing(site, game, body, status):
    replies = [
        site.http.post(
            f"{game.api}/commands", content=body, headers={**bearer(game.gm), "Accept-Language": language}
        )
        for language in ("en", "ru")
    ]
    assert [refusal(reply)[0] for reply in replies] == [status, status]
    english, russian = (reply.json()["error"]["message"] for reply in replies)
    assert english != russian
    assert game.view()["seq"] == 0


def test_a_repeated_id_gets_the_first_outcome_and_does_nothing_more(game):
    game.set_up_duel()
    first = game.outcome("attack", id="blow-1", actor="orc", target="ada")
    assert game.outcome("attack", id="blow-1", actor="orc", target="ada") == first
    said = game.outcome("say", id="line-1", text="Once")
    assert game.outcome("say", id="line-1", text="Once") == said
    assert game.view()["seq"] == said["seq"] == first["seq"] + 1


def test_the_id_of_a_refused_command_can_be_used_again(game):
    assert game.send("undo", id="try").status_code == 409
    assert game.outcome("set_food", id="try", food=5)["seq"] == 1


def test_another_seats_id_does_not_fetch_what_that_seat_was_told(game):
    anna = game.join("Anna")
    game.do("say", id="note", to="gm", text="The butler did it")
    reply = game.send("say", token=anna, id="note", text="Hello")
    assert refusal(reply) == (409, "id_taken")


def test_one_command_sent_many_times_at_once_happens_once(game):
    replies = at_once(*[lambda: game.outcome("say", id="hello", text="Hello")] * 8)
    assert replies == [replies[0]] * 8
    assert game.view()["seq"] == 1


def test_commands_sent_at_once_each_get_their_own_seq(game):
    replies = at_once(*[lambda: game.outcome("say", text="Hello")] * 12)
    assert sorted(reply["seq"] for reply in replies) == list(range(1, 13))


def test_of_the_same_move_from_several_tabs_one_takes_effect(game):
    game.set_up_duel()
    seen = game.view()["seq"]
    replies = at_once(*[lambda: game.send("move", actor="orc", away="ada", steps=1, expect=seen)] * 4)
    assert [refusal(reply) for reply in replies if reply.status_code != 200] == [(409, "stale")] * 3
    assert game.view()["characters"]["orc"]["ap"] == 6


def test_of_two_people_answering_one_decision_one_is_heard(game):
    anna = game.set_up_duel()
    game.do("attack", actor="orc", target="ada", dice=[7, 1])
    answer = {"decision": game.view()["pending"]["id"], "option": "take"}
    replies = at_once(
        lambda: game.send("answer", **answer), lambda: game.send("answer", token=anna, **answer)
    )
    assert sorted(reply.status_code for reply in replies) == [200, 409]
    assert game.view()["characters"]["ada"]["hp"] == 24


def test_a_restart_keeps_the_pending_dodge_the_ids_what_is_stale_and_undo(site, game):
    anna = game.set_up_duel()
    before = game.view(anna)
    blow = {"id": "blow", "actor": "orc", "target": "ada", "dice": [7, 1]}
    first, paused = game.outcome("attack", **blow), game.view(anna)
    site.restart()
    assert game.view(anna) == paused
    assert [decision["kind"] for decision in paused["decisions"]] == ["dodge"]
    assert game.outcome("attack", **blow) == first
    game.do("answer", token=anna, decision=paused["pending"]["id"], option="take")
    assert refusal(game.send("end_turn", actor="orc", expect=before["seq"])) == (409, "stale")
    site.restart()
    game.do("undo")
    assert {**game.view(anna), "seq": before["seq"]} == before


def test_no_command_leaves_a_campaign_that_cannot_be_opened_again(site, game):
    game.send("set_rule", name="hp_per_endurance", value=1_000_000_000)
    game.send("add_character", key="giant", name="Giant")
    view = game.view()
    site.restart()
    assert game.view() == view


@pytest.mark.slow
def test_the_gm_may_send_a_thousand_commands_in_a_burst(game):
    for food in range(1, 1001):
        game.do("set_food", food=food)
    assert (game.view()["seq"], game.view()["party"]["food"]) == (1000, 1000)
