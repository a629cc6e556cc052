"""What must hold of pages and their frames whatever is played, over seeded random play in each system."""

import json
import shutil
from contextlib import ExitStack
from copy import deepcopy
from functools import reduce
from itertools import combinations
from operator import getitem
from random import Random

import pytest
from bs4 import BeautifulSoup

from app.play import room as rooms
from app.web.scenes import LOG_LINES
from tests.support.pages import frames_until_now, names_in, settle
from tests.support.random_play import next_command
from tests.support.site import running_site
from tests.support.table import GAMES
from tests.support.twin_secrets import LURKER, LURKERS, NOTES, next_pair

pytestmark = [pytest.mark.parametrize("system", GAMES), pytest.mark.slow]


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    monkeypatch.setattr(rooms, "SystemRandom", lambda: Random(2))


def seat_a_player(game):
    hero = next(iter(game.view()["characters"]))
    return game.join("Anna", hero), hero


class Browser:
    """A page, with frames applied as htmx and our script apply them."""

    def __init__(self, html):
        self.page = BeautifulSoup(html, "html.parser")
        self.board = json.loads(self.page.select_one("#state").string)["board"]

    def receive(self, text):
        frame = json.loads(text)
        self.board = {**({} if frame.get("reset") else self.board), **frame.get("board", {})}
        for (*path, name), value in frame.get("edits", []):
            reduce(getitem, path, self.board)[name] = value
        for line in filter(
            None, (event.get("in_log", event.get("line")) for event in frame.get("events", []))
        ):
            self.page.select_one("#log").append(BeautifulSoup(line, "html.parser"))
        for part in BeautifulSoup(frame.get("content", ""), "html.parser").find_all(True, recursive=False):
            if part.name == "hx-partial":
                target = self.page.select_one(part["hx-target"])
                # The order to reload is aimed at pages of another version, and htmx drops it on the rest.
                if target is None:
                    assert "data-static" in part["hx-target"]
                    continue
                if part["hx-swap"] == "innerHTML":
                    target.clear()
                target.extend(list(part.contents))
            else:
                assert part.attrs.pop("hx-swap-oob") == "outerMorph"
                # As in htmx, a panel that this page has no place for is dropped.
                if panel := self.page.find(id=part["id"]):
                    panel.replace_with(part)

        for earlier, later in combinations(self.page.select("#log > [data-card]"), 2):
            if earlier["data-card"] == later["data-card"]:
                earlier.extract()

    def shown(self):
        return {
            **{panel["id"]: str(panel) for panel in self.page.select("[id^=panel-]")},
            "log": [str(line) for line in self.page.select("#log > li")][-LOG_LINES:],
            "board": {name: deepcopy(part) for name, part in self.board.items() if part is not None},
        }


def test_a_page_plus_its_pushes_equals_a_fresh_page(system, tmp_path):
    random = Random(2)
    with running_site(tmp_path) as site, ExitStack() as connected:
        game = site.campaign("demo", system)
        anna, hero = seat_a_player(game)
        screens = [(token, "table", "") for token in (game.gm, anna, game.spectator)]
        others = [(anna, name, hero) for name in names_in("screens") if name != "table"]
        screens += [screen for screen in others if game.page(*screen).status_code == 200]
        browsers = [Browser(game.page(*screen).text) for screen in screens]
        first = [browser.shown() for browser in browsers]
        # Play goes on between loading a page and opening its socket.
        game.do("set_food", food=77)
        game.do("set_holding", on=True, message="Tea")
        sockets = [
            connected.enter_context(game.socket(token, screen=screen, subject=subject))
            for token, screen, subject in screens
        ]
        for _ in range(5):
            for _ in range(16):
                game.attempt(*next_command(game.view(), random))
            for screen, browser, frames in zip(
                screens, browsers, frames_until_now(game, *sockets), strict=True
            ):
                for frame in frames:
                    browser.receive(frame)
                assert browser.shown() == Browser(game.page(*screen).text).shown(), screen[1:]
    for before, browser in zip(first[:3], browsers, strict=False):
        changed = {name for name, part in browser.shown().items() if part != before[name]}
        assert changed > {"log", "board"}


def received(game, token, subjects):
    """The bytes of everything that this seat can ask for, refusals included."""
    pages = [*names_in("screens"), *(f"dialog/{name}" for name in names_in("dialogs"))]
    replies = [game.page(token, name, subject) for name in pages for subject in subjects]
    replies += [game.fetch(path, token) for path in ("view", "map", "log")]
    return [reply.text for reply in replies]


def test_two_runs_that_differ_only_in_a_secret_send_players_and_spectators_the_same_bytes(system, tmp_path):
    with running_site(tmp_path / "first") as site:
        game = site.campaign("demo", system)
        anna, hero = seat_a_player(game)
    shutil.copytree(tmp_path / "first", tmp_path / "second")
    random, script, heard, gm_heard = Random(2), [], [], []
    for version, folder in enumerate(("first", "second")):
        with running_site(tmp_path / folder) as game.site, ExitStack() as connected:
            texts = []
            tokens = (anna, game.spectator)
            sockets = [
                connected.enter_context(way(token)) for token in tokens for way in (game.socket, game.live)
            ]
            settle(game, *sockets)
            for number in range(80 if version == 0 else len(script)):
                if version == 0:
                    script.append(next_pair(game.view(), random))
                sender, pair = script[number]
                reply = game.attempt(sender, pair[version])
                # A lurker that plays itself may attack, and then it is no secret.
                if not game.view()["characters"].get(LURKER, {"hidden": True})["hidden"]:
                    assert number > 39, "the secret was out before any page was compared"
                    break
                texts += [] if sender == "gm" else [reply.text]
                if number % 40 == 39:
                    frames = [frame for frames in frames_until_now(game, *sockets) for frame in frames]
                    texts += [frame for frame in frames if "seq" in json.loads(frame)]
                    texts += [text for token in tokens for text in received(game, token, (hero, LURKER))]
            heard.append(texts)
            gm_heard.append(game.fetch("log", limit=1000).text)
    assert any(pair[0]["type"] == "add_fighter" and pair[0] != pair[1] for _, pair in script)
    for first, second in zip(*heard, strict=True):
        assert first == second
    assert LURKERS[0]["name"] in gm_heard[0]
    assert not any(secret in text for text in heard[0] for secret in (LURKERS[0]["name"], NOTES[0]))
