"""A browser that knows the tests' host names, and a first evening behind a proxy."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.steps import drag_party, press
from tests.support.programs import need
from tests.support.proxy import HOST


@pytest.fixture(scope="module")
def chromium(chromium):
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
    arguments = [rules, "--no-proxy-server", "--ignore-certificate-errors"]
    browser = chromium.browser_type.launch(executable_path=need("chromium"), args=arguments)
    yield browser
    browser.close()


class Traffic:
    """Everything that a page and its worker ask for from now on."""

    def __init__(self, page):
        self.requests, self.sockets, self.workers, self.failed = [], [], [], []
        page.context.on("request", lambda request: self.requests.append(request))
        page.context.on("response", lambda reply: reply.status >= 400 and self.failed.append(reply.url))
        page.on("websocket", lambda socket: self.sockets.append(socket))
        page.on("worker", lambda worker: self.workers.append(worker))

    def stayed_under(self, site):
        addresses = [it.url.removeprefix("blob:") for it in (*self.requests, *self.workers)]
        addresses += [socket.url.replace("ws", "http", 1) for socket in self.sockets]
        assert self.sockets and self.workers and any(".woff2" in address for address in addresses)
        assert self.failed == []
        return [address for address in addresses if not address.startswith(f"{site}/")] == []


def open_the_demo(visit, site, owner_token):
    gm = visit("about:blank")
    traffic = Traffic(gm)
    gm.goto(f"{site}/login/{owner_token}")
    gm.get_by_role("button", name="Open the demo").click()
    expect(gm.locator("body")).to_have_attribute("data-connection", "open")
    gm.get_by_role("button", name="Invite players").click()
    return gm, traffic


def march(gm, other):
    food = other.get_by_test_id("food").inner_text()
    drag_party(gm, 1)
    press(gm, gm.get_by_test_id("confirm-route"))
    expect(other.get_by_test_id("food")).not_to_have_text(food, use_inner_text=True)
