"""The land through the server: the choice of a way, a generated world, and what a hidden place lets out."""

import json
import shutil
from contextlib import ExitStack
from random import Random

import pytest
from bs4 import BeautifulSoup

from app.play import room as rooms
from tests.support.pages import frames_until_now, names_in, settle
from tests.support.site import running_site


def preview(campaign, **plan):
    reply = campaign.ask(campaign.gm, "POST", "route-preview", json=plan).raise_for_status().json()
    return BeautifulSoup(reply["html"], "html.parser")


def ways(page):
    return [(it.get_text(" ", strip=True), it["aria-pressed"]) for it in page.select("[data-route-way]")]


def test_the_cheapest_way_is_offered_beside_the_shortest_and_marched_at_its_price(site):
    campaign = site.campaign()
    campaign.add("ada")
    campaign.do("set_food", food=100)
    campaign.do("paint_map", map="world", terrain=[{"cell": [1, y], "letters": "s"} for y in (0, 1)])
    plan = {"waypoints": [[2, 0]], "stops": [[2, 0]]}
    assert ways(preview(campaign, **plan)) == []
    campaign.do("set_rule", name="terrain_food", value={"s": 500})
    assert ways(preview(campaign, **plan)) == [
        ("Shortest 2 cells · 30 food", "true"),
        ("Cheapest 4 cells · 20 food", "false"),
    ]
    drawn = preview(campaign, waypoints=[[1, 0], [2, 0]], stops=[[2, 0]], cheapest=True)
    assert ways(drawn)[0] == ("As drawn 2 cells · 30 food", "false")
    campaign.attempt("gm", json.loads(drawn.select_one("[data-testid=confirm-route]")["data-command"]))
    assert campaign.view()["party"]["food"] == 80


def generate(campaign, **wish):
    wish = {"name": "Isles", "width": 24, "height": 16, "seed": "1", **wish}
    return campaign.ask(campaign.gm, "POST", "generated-maps", json=wish).raise_for_status().json()


@pytest.mark.parametrize("size", [{}, {"width": 8, "height": 8, "grid": "hex_rows"}])
def test_a_world_generated_in_a_blank_campaign_gets_the_party_and_a_second_one_does_not(site, size):
    campaign = site.campaign()
    reply = generate(campaign, **size)
    view = campaign.view(campaign.spectator)
    assert (view["party"]["map"], view["seq"]) == (reply["events"][0]["map"], reply["seq"])
    assert view["party"]["place"]
    generate(campaign, seed="2")
    assert campaign.view()["party"]["map"] == view["party"]["map"]
    campaign.do("undo")
    assert campaign.view()["party"]["map"] == "world"


@pytest.mark.parametrize(
    "begun",
    [
        {"type": "paint_map", "map": "world", "terrain": [{"cell": [3, 3], "letters": "f"}]},
        {"type": "save_place", "map": "world", "cell": [3, 3], "name": "Mill"},
        {"type": "travel", "path": [[1, 0]]},
        {"type": "start_fight", "monsters": {"wolf": 1}},
    ],
    ids=lambda command: command["type"],
)
def test_a_party_whose_map_is_in_use_stays_on_it(site, begun):
    campaign = site.campaign()
    campaign.add("ada")
    assert campaign.attempt("gm", begun).is_success
    generate(campaign)
    assert campaign.view()["party"]["map"] == "world"


def test_two_runs_that_differ_in_a_hidden_place_send_the_same_pages_frames_and_replays(tmp_path, monkeypatch):
    monkeypatch.setattr(rooms, "SystemRandom", lambda: Random(2))
    with running_site(tmp_path / "Crypt") as site:
        game = site.campaign("demo")
        anna = game.join("Anna", "pip")
    shutil.copytree(tmp_path / "Crypt", tmp_path / "Грот")
    pages, heard = [*names_in("screens"), *(f"dialog/{name}" for name in names_in("dialogs"))], {}
    for name, cell in (("Crypt", [6, 11]), ("Грот", [5, 10])):
        with running_site(tmp_path / name) as game.site, ExitStack() as connected:
            tokens = (anna, game.spectator)
            sockets = [connected.enter_context(way(it)) for it in tokens for way in (game.socket, game.live)]
            settle(game, *sockets)
            hidden = {"hidden": True, "search_only": True, "find_harder": 30, "vendor": "inn"}
            game.do("save_place", map="world", place="den", cell=cell, name=name, text=name, **hidden)
            game.do("add_character", key="hermit", name=name, side="neutral", home="den")
            game.do("travel", path=[[6, 11]])
            texts = [game.send("search_cell", token=anna).text]
            game.do("start_fight", monsters={"wolf": 1})
            game.do("end_fight", outcome="flight")
            frames = (frame for frames in frames_until_now(game, *sockets) for frame in frames)
            texts += [frame for frame in frames if "seq" in json.loads(frame)]
            for token in tokens:
                texts += [game.page(token, page, "den").text for page in pages]
                texts += [game.fetch(path, token).text for path in ("view", "map", "log")]
                texts.append(game.ask(token, "GET", "diary/days").raise_for_status().text)
                replays = game.get("replays", token)["replays"]
                assert replays
                for replay in replays:
                    texts.append(
                        game.ask(token, "GET", f"replays/{replay['key']}/recording").raise_for_status().text
                    )
            assert name in game.fetch("map").text
            heard[name] = texts
    for first, second in zip(*heard.values(), strict=True):
        assert first == second
        assert "Crypt" not in first
