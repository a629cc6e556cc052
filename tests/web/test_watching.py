"""What spectators and a stream's panels are sent."""

import json
from contextlib import ExitStack

import pytest

from app.web import watching
from app.web.routes.stream import PANELS
from tests.support.campaign import refusal


@pytest.fixture
def game(site):
    return site.campaign("demo")


def next_frame(socket):
    while "seq" not in (frame := json.loads(socket.receive_text())):
        pass
    return frame


def test_a_change_is_rendered_once_for_all_spectators_and_holds_only_what_changed(game, monkeypatch):
    hero, renderings = next(iter(game.view()["characters"])), []
    with_lines = watching.with_lines
    monkeypatch.setattr(watching, "with_lines", lambda *given: renderings.append(1) or with_lines(*given))
    with ExitStack() as connected:
        sockets = [connected.enter_context(game.socket(game.spectator, subject=text)) for text in "abc"]
        for socket in sockets:
            assert next_frame(socket)["reset"]
        game.do("set_stat", character=hero, name="hp", value=game.view()["characters"][hero]["hp"] - 1)
        frames = [next_frame(socket) for socket in sockets]
    assert len(renderings) == 1
    assert frames[0] == frames[1] == frames[2]
    assert {path[-1] for path, _ in frames[0]["edits"]} == {"hp", "quarters", "looks"}
    assert len(json.dumps(frames[0])) < 1000


def test_panels_lie_under_the_watch_link_alone_and_show_no_invite(game):
    anna, listing = game.join("Anna"), game.page(game.gm, "links/stream").text
    for name in PANELS:
        assert f"/watch/{game.spectator}/panel-{name}?lang=en" in listing
        assert [game.page(token, f"panel-{name}").status_code for token in (game.gm, anna)] == [404, 404]
    for name in ("table", *(f"panel-{name}" for name in PANELS)):
        text = game.page(game.spectator, name).raise_for_status().text
        assert game.invite not in text and "/join/" not in text
    assert refusal(game.page(game.spectator, "panel-secrets")) == (404, "not_found")
    assert [game.page(token, "links/stream").status_code for token in (anna, game.spectator)] == [403, 403]


def test_the_holding_screen_is_the_gms_to_set_and_outlasts_undo_and_a_restart(game):
    anna = game.join("Anna")
    assert refusal(game.send("set_holding", token=anna, on=True)) == (403, "gm_only")
    assert refusal(game.send("set_holding", on=True, message="a" * 301)) == (422, "invalid")
    game.do("set_food", food=1)
    game.do("set_holding", on=False, message="<i>Tea</i>")
    assert game.view(game.spectator)["holding"] == {"on": False, "message": ""}
    game.do("set_holding", on=True)
    game.do("undo")
    game.site.restart()
    assert "&lt;i&gt;Tea&lt;/i&gt;" in game.page(game.spectator).text
    assert "Tea" not in game.page(anna).text


def test_a_link_pasted_into_chat_or_the_holding_message_does_not_show_to_spectators(game):
    invite = game.invite
    with game.socket(game.spectator) as socket:
        next_frame(socket)
        game.do("say", text=f"Join us at {game.links['invite']}")
        game.do("set_holding", on=True, message=f"Join us with {invite}")
        texts = [json.dumps(next_frame(socket)) for _ in range(2)]
    for text in (*texts, game.page(game.spectator).text, game.page(game.spectator, "panel-roll").text):
        assert "Join us" in text and invite not in text
    assert invite in game.page(game.gm).text


@pytest.mark.parametrize("whose", ["player", "owner"])
def test_a_pasted_link_reaches_a_spectator_by_no_route_and_a_player_whole(game, whose):
    anna = game.join("Anna")
    token = anna if whose == "player" else game.site.owner_token
    pasted = f"Psst /login/{token}"
    with game.live(game.spectator) as live, game.socket(game.spectator) as socket:
        next_frame(live), next_frame(socket)
        game.do("add_character", key="orc", name=pasted, side="foes", stats={"initiative": 30})
        game.do("start_fight", foes=["orc"], distance=9)
        texts = [json.dumps(next_frame(each)) for each in (live, socket)]
        texts += [game.page(game.spectator).text, game.fetch("view", game.spectator).text]
    game.do("play_turn", actor="orc")
    game.do("end_fight", outcome="talk")
    game.do("say", text=pasted, token=anna)
    game.do("write_note", title=pasted, text=pasted)
    note = game.view()["notes"][-1]["key"]
    game.do("show_note", note=note, everyone=True)
    texts += [game.fetch(path, game.spectator).text for path in ("log", f"notes/{note}", "replays")]
    replay = f"replays/{game.get('replays')['replays'][0]['key']}/"
    screens = ("journal", "log/lines", "replays/all", replay, f"{replay}recording")
    texts += [game.page(game.spectator, screen, note).text for screen in screens]
    for text in texts:
        assert "Psst" in text and token not in text
    assert token in game.fetch("log", anna).text
