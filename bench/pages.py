"""In Chromium: the bytes of a player's first and second visit, and the cost of panning a large map."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from statistics import median

from playwright.sync_api import Browser, BrowserContext, Page, ViewportSize, sync_playwright

from app.web.addresses import link_path
from bench.campaigns import Written, demo
from bench.client import Broken
from tests.support.programs import find, how_to_get
from tests.support.server import Server

RUNS = 5
WINDOW: ViewportSize = {"width": 1440, "height": 900}
# Enough for the fonts, the icons and the map's tiles to follow the page.
SETTLE_MS = 3000
# A drag starts on open ground, and goes each of these ways in turn.
GRIP = (560, 330)
DRAGS = ((-300, 0), (0, -200), (300, 0), (0, 200))
FRAMES_A_DRAG = 30


@contextmanager
def chromium() -> Iterator[Browser]:
    if not (program := find("chromium")):
        raise Broken(f"Chromium was not found: {how_to_get('chromium')}")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        yield browser


def _window(browser: Browser) -> BrowserContext:
    return browser.new_context(viewport=WINDOW, locale="en")


def _visit(window: BrowserContext, link: str) -> Page:
    page = window.new_page()
    page.goto(link)
    page.wait_for_selector("body[data-connection=open] [data-testid=party-token]")
    page.wait_for_timeout(SETTLE_MS)
    return page


class Meter:
    """A relay that counts all that the server sends: headers, the socket and what workers fetch too."""

    def __init__(self, port: int) -> None:
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.received: list[int] = []
        self.requests: list[bytes] = []
        threading.Thread(target=self._accept, args=(port,), daemon=True).start()

    def _accept(self, port: int) -> None:
        with suppress(OSError):
            while browser := self.listener.accept()[0]:
                server = socket.create_connection(("127.0.0.1", port))
                for ends in ((browser, server, True), (server, browser, False)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source: socket.socket, sink: socket.socket, is_request: bool) -> None:
        with suppress(OSError):
            while data := source.recv(65536):
                if is_request:
                    self.requests.append(data)
                else:
                    self.received.append(len(data))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def read(self) -> tuple[float, int]:
        """The kilobytes since it was last read, and how many static files were asked for."""
        received, requests, self.received, self.requests = self.received, self.requests, [], []
        return round(sum(received) / 1000, 1), sum(data.startswith(b"GET /static/") for data in requests)


def visits(server: Server, quick: bool) -> dict[str, float]:
    campaign, meter, figures = server.campaign("demo"), Meter(server.port), {}
    link = meter.url + link_path(campaign.join("Kim", next(iter(campaign.view()["characters"]))))
    with meter.listener, chromium() as browser:
        window = _window(browser)
        for visit in ("first", "repeat"):
            _visit(window, link).close()
            figures[f"{visit}_visit_kb"], figures[f"{visit}_visit_files"] = meter.read()
    return figures


def _pan(window: BrowserContext, link: str) -> float:
    """The renderer's CPU time for each frame, with the worker that paints tiles, in milliseconds."""
    page = _visit(window, link)
    session, token = window.new_cdp_session(page), page.get_by_test_id("party-token")
    session.send("Performance.enable")

    def seconds() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime"))

    start, places = seconds(), set()
    for right, down in DRAGS:
        page.mouse.move(*GRIP)
        page.mouse.down()
        # Chromium hands over one mouse move to a frame.
        page.mouse.move(GRIP[0] + right, GRIP[1] + down, steps=FRAMES_A_DRAG)
        places.add(str(token.bounding_box()))
        page.mouse.up()
    spent = seconds() - start
    page.close()
    if len(places) < len(DRAGS):
        raise Broken("the map did not move")
    return spent * 1000 / (len(DRAGS) * FRAMES_A_DRAG)


def panning(server: Server, quick: bool) -> dict[str, float]:
    campaigns = [Written(server, demo(size=size)) for size in (None, (500, 500))]
    links = [server.url + link_path(campaign.gm) for campaign in campaigns]
    with chromium() as browser:
        runs = [[_pan(_window(browser), link) for link in links] for _ in range(3 if quick else RUNS)]
    small, large = map(median, zip(*runs, strict=True))
    return {
        "pan_demo_ms": round(small, 1),
        "pan_500_ms": round(large, 1),
        "pan_ratio": round(large / small, 2),
    }
