"""A first visit to the demo on a slow CPU, beside the last release: when it can be used, and is painted."""

import json
import os
import signal
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import Browser

from app.web.addresses import link_path
from bench.client import Broken
from bench.pages import RUNS, WINDOW, chromium
from bench.released import FOLDER, released_python
from tests.support.server import Server

SLOWDOWN = 4
RUNNING_SECONDS = 0.004
POLL_SECONDS = 0.25
MOST_POLLS = 240

# A moment is noted once a frame that shows it has been drawn, in milliseconds since the link was opened.
# Both end up in the page's address.
STOPWATCH = """{
  const has = (selector) => document.querySelector(selector) !== null;
  const tile = ".leaflet-layer:not(.map-underlay) .leaflet-tile";
  const awaited = new Map(Object.entries({
    usable: () => has("body[data-connection=open] [data-testid=party-token]"),
    painted: () => has(tile) && !has(`${tile}:not(.leaflet-tile-loaded)`) && !has("[data-painting]"),
  }));
  const moments = new URLSearchParams();
  const note = (name) => {
    moments.set(name, performance.now());
    if (moments.size === 2) history.replaceState(null, "", `#${moments}`);
  };
  new MutationObserver(() => {
    for (const [name, isReached] of awaited) {
      if (isReached() && awaited.delete(name)) requestAnimationFrame(() => setTimeout(note, 0, name));
    }
  }).observe(document, { subtree: true, childList: true, attributes: true });
}"""

# The milliseconds that a worker takes over a fixed sum.
SUM = """() => new Promise((resolve) => {
  const source = `const start = performance.now();
    let sum = 0;
    for (let term = 0; term < 2e8; term++) sum = (sum + term) | 0;
    postMessage([performance.now() - start, sum]);`;
  new Worker(URL.createObjectURL(new Blob([source]))).onmessage = ({ data }) => resolve(data[0]);
})"""


@contextmanager
def _slowed(browser: Browser) -> Iterator[None]:
    """Stop the whole browser for most of each moment. Its own throttling would not reach the workers."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    # Playwright starts it in a process group of its own.
    group = os.getpgid(next(process["id"] for process in processes if process["type"] == "browser"))
    if group == os.getpgrp():
        raise Broken("Chromium has no process group of its own")
    done = threading.Event()

    def stop_and_go() -> None:
        while not done.is_set():
            start = time.perf_counter()
            time.sleep(RUNNING_SECONDS)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((time.perf_counter() - start) * (SLOWDOWN - 1))
            os.killpg(group, signal.SIGCONT)

    brake = threading.Thread(target=stop_and_go)
    brake.start()
    try:
        yield
    finally:
        done.set()
        brake.join()


def _slowdown(browser: Browser) -> float:
    with browser.new_page() as page:
        free = min(page.evaluate(SUM) for _ in range(3))
        with _slowed(browser):
            return float(min(page.evaluate(SUM) for _ in range(3)) / free)


def _first_visit(browser: Browser, link: str) -> dict[str, float]:
    """Not in a page of Playwright's, which has each request reported and so makes many files look worse."""
    send = browser.new_browser_cdp_session().send
    context = send("Target.createBrowserContext")
    target = send("Target.createTarget", {**context, "url": "about:blank"})
    session = send("Target.attachToTarget", target)

    def tell(method: str, **params: object) -> None:
        message = json.dumps({"id": 0, "method": method, "params": params})
        send("Target.sendMessageToTarget", {**session, "message": message})
        time.sleep(POLL_SECONDS)

    try:
        tell("Emulation.setDeviceMetricsOverride", **WINDOW, deviceScaleFactor=1, mobile=False)
        tell("Page.enable")
        tell("Page.addScriptToEvaluateOnNewDocument", source=STOPWATCH)
        with _slowed(browser):
            tell("Page.navigate", url=link)
            for _ in range(MOST_POLLS):
                if moments := urlsplit(send("Target.getTargetInfo", target)["targetInfo"]["url"]).fragment:
                    return {name: float(ms) for name, ms in sorted(parse_qsl(moments))}
                time.sleep(POLL_SECONDS)
        raise Broken("the map was never painted")
    finally:
        send("Target.disposeBrowserContext", context)


def _links(server: Server) -> dict[str, str]:
    campaign = server.campaign("demo")
    player = campaign.join("Kim", next(iter(campaign.view()["characters"])))
    return {"player": server.url + link_path(player), "gm": server.url + link_path(campaign.gm)}


def measure(server: Server, quick: bool) -> dict[str, float]:
    released = Server(server.data.with_name("released"), env=server.env)
    released.python, released.folder = str(released_python()), FOLDER
    times: dict[str, dict[Server, list[float]]] = defaultdict(lambda: defaultdict(list))
    with released, chromium() as browser:
        figures = {"painting_slowdown": round(_slowdown(browser), 1)}
        links = {version: _links(version) for version in (server, released)}
        for _ in range(1 + (3 if quick else RUNS)):
            for seat in ("player", "gm"):
                for version in links:
                    for moment, ms in _first_visit(browser, links[version][seat]).items():
                        times[f"{moment}_{seat}"][version].append(ms)
    for name, runs in times.items():
        # The first round only warms the servers.
        now, then = (median(runs[version][1:]) for version in links)
        figures |= {f"{name}_ms": round(now), f"{name}_released_ms": round(then)}
        figures[f"{name}_ratio"] = round(now / then, 2)
    return figures
