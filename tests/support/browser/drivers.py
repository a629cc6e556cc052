"""Firefox and WebKit as a system has them. Playwright drives only its own builds, so these use WebDriver."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from itertools import count

import httpx
from websockets.sync.client import connect

from tests.support.browser.devices import DESKTOP, PATIENCE_MS
from tests.support.programs import need
from tests.support.services import free_port

# The middle of an element that has come to rest and can be pressed.
MIDDLE = """(() => {
  const part = document.querySelector(%s);
  const { x, y, width, height } = part?.getBoundingClientRect() ?? {};
  const [last, now] = [window.lastBox, (window.lastBox = String([x, y, width]))];
  return width && !part.disabled && last === now && [x + width / 2, y + height / 2, width];
})()"""


class Tab:
    """A subclass can `open` a link, `run` a script that gives a string, and `perform` input actions."""

    def value(self, expression):
        return json.loads(self.run(f"Promise.resolve({expression}).then((it) => JSON.stringify(it ?? null))"))

    def until(self, expression):
        deadline = time.monotonic() + 2 * PATIENCE_MS / 1000
        while not (value := self.value(expression)):
            assert time.monotonic() < deadline, expression
            time.sleep(0.1)
        return value

    def press(self, selector, cells_right=0):
        """With the mouse. So many widths of the element to the right, the press is let go."""
        x, y, width = self.until(MIDDLE % json.dumps(selector))
        moves = [
            {"type": "pointerMove", "x": round(x + cells_right * width * step / 4), "y": round(y)}
            for step in range(5 if cells_right else 1)
        ]
        actions = [
            moves[0],
            {"type": "pointerDown", "button": 0},
            *moves[1:],
            {"type": "pointerUp", "button": 0},
        ]
        self.perform([{"type": "pointer", "id": "mouse", "actions": actions}])


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class FirefoxTab(Tab):
    def __init__(self, socket):
        self.socket, self.numbers = socket, count()
        self.call("session.new", capabilities={})
        self.tab = {"context": self.call("browsingContext.create", type="tab")["context"]}
        self.call("browsingContext.setViewport", **self.tab, **DESKTOP)

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        reply = json.loads(self.socket.recv(60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, link):
        self.call("browsingContext.navigate", **self.tab, url=link, wait="complete")

    def run(self, script):
        return self.call("script.evaluate", target=self.tab, expression=script, awaitPromise=True)["result"][
            "value"
        ]

    def perform(self, actions):
        self.call("input.performActions", **self.tab, actions=actions)


@contextmanager
def firefox(folder):
    command = [
        need("firefox"),
        "--headless",
        "--no-remote",
        "--profile",
        folder,
        "--remote-debugging-port",
        "0",
    ]
    with running(command, stderr=subprocess.PIPE) as process:
        address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
        with connect(f"{address}/session", proxy=None) as socket:
            yield FirefoxTab(socket)


class WebKitTab(Tab):
    def __init__(self, http):
        self.http, self.session = http, ""
        self.session = "/" + self.call("", capabilities={})["sessionId"]
        self.call("/window/rect", **DESKTOP["viewport"])

    def call(self, path, **body):
        reply = self.http.post(f"/session{self.session}{path}", json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def open(self, link):
        self.call("/url", url=link)

    def run(self, script):
        return self.call("/execute/sync", script=f"return {script}", args=[])

    def perform(self, actions):
        self.call("/actions", actions=actions)


@contextmanager
def webkit(folder):
    """It has no headless mode, so it gets a screen of its own."""
    port, screen = (
        free_port(),
        [need("xvfb"), "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"],
    )
    with running(screen, stdout=subprocess.PIPE) as display:
        env = {**os.environ, "HOME": str(folder), "DISPLAY": f":{display.stdout.readline().strip()}"}
        retrying = httpx.HTTPTransport(retries=7)
        with (
            running([need("webkit"), "--host=127.0.0.1", f"--port={port}"], env=env),
            httpx.Client(
                base_url=f"http://127.0.0.1:{port}", transport=retrying, timeout=60, trust_env=False
            ) as http,
        ):
            tab = WebKitTab(http)
            try:
                yield tab
            finally:
                http.delete(f"/session{tab.session}")
