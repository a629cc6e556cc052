"""One Chromium and one server for all browser tests. Each person gets a context of their own."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser.devices import DESKTOP, PATIENCE_MS, PHONE
from tests.support.programs import need
from tests.support.warm.server import WarmServer

# A browser logs these by itself for a refusal or a lost connection, which some tests bring about on purpose.
NOT_OURS = ("status of 409", "status of 422", "net::ERR_", "WebSocket connection to", "htmx:ws:error")

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=need("chromium"))
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with WarmServer(tmp_path_factory.mktemp("server") / "data") as server:
        yield server


@pytest.fixture
def visit(chromium):
    """`visit(link, phone=True, language="ru")` is a page. The test fails if any page logs an error."""
    contexts, errors, missing = [], [], []

    def note(message):
        if message.location.get("url", "").endswith(tuple(missing)):
            return
        if message.type == "error" and not any(text in message.text for text in NOT_OURS):
            errors.append(f"{message.text} ({message.location.get('url')})")

    def open_page(link, *, phone=False, language="en", expected=(), **options):
        """`expected` holds the ends of addresses that the test means to be refused."""
        missing.extend(expected)
        context = chromium.new_context(**{**(PHONE if phone else DESKTOP), "locale": language, **options})
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.goto(link)
        if page.locator("body.screen").count():
            expect(page.locator("body")).to_have_attribute("data-connection", "open")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
