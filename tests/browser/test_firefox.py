"""Layout in Firefox. Playwright drives only its own build of it, so this speaks WebDriver BiDi."""

import json
import subprocess
from itertools import count

import pytest
from websockets.sync.client import connect

from tests.browser.conftest import DESKTOP
from tests.programs import need

WIDTHS = """document.fonts.ready.then(() =>
  JSON.stringify([...document.querySelectorAll(".turn")].map((chip) => chip.offsetWidth)))"""


@pytest.fixture
def firefox(tmp_path):
    """`firefox(link, script)` is what the script gives on that page."""
    arguments = ["--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen([need("firefox"), *arguments], stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            with connect(f"{address}/session", proxy=None) as socket:
                yield driven(socket)
        finally:
            process.terminate()


def driven(socket):
    numbers = count()

    def call(method, **params):
        socket.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
        reply = json.loads(socket.recv(60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(link, script):
        call("browsingContext.navigate", **tab, url=link, wait="complete")
        return call("script.evaluate", target=tab, expression=script, awaitPromise=True)["result"]["value"]

    call("session.new", capabilities={})
    tab = {"context": call("browsingContext.create", type="tab")["context"]}
    call("browsingContext.setViewport", **tab, **DESKTOP)
    return evaluate


def test_the_turn_orders_chips_are_as_wide_as_in_chromium(server, visit, firefox):
    game = server.campaign("demo")
    game.do("start_fight", monsters={"wolf": 2})
    expected = json.loads(visit(game.links["gm"]).evaluate(WIDTHS))
    assert len(expected) == 6
    assert json.loads(firefox(game.links["gm"], WIDTHS)) == pytest.approx(expected, rel=0.1)
