"""Following a campaign as a bot does: its log by pages, and its live socket."""

import pytest
from starlette.websockets import WebSocketDisconnect

from tests.support.campaign import refusal


def texts(events):
    return [event["text"] for event in events]


def test_the_log_comes_newest_page_first_with_nothing_lost_repeated_or_overheard(game):
    for number in range(7):
        game.do("say", text=f"Aloud {number}")
        game.do("say", text="Aside", to="gm")
    pages = [game.get("log", game.spectator, limit=3)]
    while pages[-1]["before"] and len(pages) < 10:
        pages.append(game.get("log", game.spectator, limit=3, before=pages[-1]["before"]))
    numbers = [[4, 5, 6], [1, 2, 3], [0]]
    assert [texts(page["events"]) for page in pages] == [[f"Aloud {n}" for n in page] for page in numbers]
    assert len(game.get("log")["events"]) == 14


def test_what_was_undone_stays_in_the_log_marked_so(game):
    game.do("set_food", food=5)
    game.do("undo")
    events = game.get("log")["events"]
    assert [(event["type"], event.get("undone", False)) for event in events] == [
        ("food_set", True),
        ("undone", False),
    ]


@pytest.mark.parametrize("query", [{"limit": 0}, {"limit": 10**6}, {"before": "yesterday"}, {"before": -1}])
def test_a_page_that_makes_no_sense_is_refused(game, query):
    assert refusal(game.fetch("log", **query))[0] == 422


def test_the_socket_sends_the_view_and_then_a_frame_for_each_change(game):
    game.do("set_food", food=5)
    with game.live(game.spectator) as live:
        assert live.receive_json().items() >= game.view(game.spectator).items()
        seqs = [game.outcome("set_food", food=food)["seq"] for food in (6, 7)]
        frames = [live.receive_json() for _ in seqs]
    assert [(frame["seq"], frame["party"]["food"]) for frame in frames] == [(2, 6), (3, 7)]
    assert frames[-1].items() >= game.view(game.spectator).items()


def test_a_seat_gets_no_frame_for_a_secret_a_refusal_or_someone_connecting(game):
    with game.live(game.spectator) as watcher:
        watcher.receive_json()
        with game.live(game.gm) as gm:
            gm.receive_json()
            secret = game.outcome("add_character", key="spy", name="Spy", side="foes", hidden=True)
            assert gm.receive_json()["seq"] == secret["seq"]
        game.send("travel", path=[[9, 9]])
        aloud = game.outcome("say", text="Aloud")
        frame = watcher.receive_json()
    assert (frame["seq"], texts(frame["events"])) == (aloud["seq"], ["Aloud"])


def test_the_view_does_not_change_with_who_is_connected(game):
    anna = game.join("Anna")
    alone = game.view()
    with game.live(anna) as live, game.socket(anna) as page:
        live.receive_json(), page.receive_json()
        assert game.view() == alone


def test_the_socket_is_closed_to_a_bad_token_and_to_a_seat_once_it_is_removed(game):
    with pytest.raises(WebSocketDisconnect), game.live("guess") as live:
        live.receive_json()
    with game.live(game.join("Anna")) as live:
        game.do("remove_seat", seat=live.receive_json()["seat"]["key"])
        with pytest.raises(WebSocketDisconnect) as closed:
            live.receive_json()
    assert closed.value.code == 1008
