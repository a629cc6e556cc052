"""Behind a real Caddy: as the documented proxy, and standing in for a tunnel with no settings at all."""

import io
import re
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest
from PIL import Image
from playwright.sync_api import expect

from app.web.serving import IDLE_SECONDS
from tests.support.browser.editor import take
from tests.support.browser.hosted import chromium, march, open_the_demo  # noqa: F401
from tests.support.browser.steps import button, join
from tests.support.proxy import Caddy
from tests.support.services import free_port
from tests.support.warm.server import WarmServer

# As a proxy with a limit of its own does, with a page of its own.
REFUSING_FILES = '@file path */map-pictures\nrespond @file "<h1>Too large</h1>" 413'
TUNNELS = {
    "keeps the host": "reverse_proxy 127.0.0.1:8000",
    "rewrites the host": "reverse_proxy 127.0.0.1:8000 {\nheader_up Host localhost\n}",
}


@pytest.mark.parametrize("site", TUNNELS.values(), ids=TUNNELS)
def test_through_a_tunnel_with_no_settings_links_are_https_and_cookies_secure(server, visit, site):
    with Caddy(server.port, site) as tunnel:
        gm, _ = open_the_demo(visit, tunnel.url, server.owner_token)
        invite = gm.get_by_role("textbox", name="Invite link").input_value()
        assert invite.startswith(f"{tunnel.url}/c/")
        expect(gm.get_by_text("only this computer")).to_have_count(0)
        gm.keyboard.press("Escape")
        player = join(visit, invite, "Ann", "brenna")
        assert [it["secure"] for it in (*gm.context.cookies(), *player.context.cookies())] == [True] * 4
        march(gm, player)
        for page in (gm, player):
            page.close()


def test_the_owner_pastes_the_tunnels_address_and_a_gm_cannot(tmp_path, visit):
    with WarmServer(tmp_path / "data") as server, Caddy(server.port, TUNNELS["keeps the host"]) as tunnel:
        site = f"http://table.test:{server.port}"
        owner, _ = open_the_demo(visit, site, server.owner_token)
        address, invite = owner.locator("[name=address]"), owner.get_by_role("textbox", name="Invite link")
        address.fill("https://example.org/vtt")
        address.press("Enter")
        expect(owner.locator(".field-error")).to_contain_text("--public-url")
        # The dialog follows the table, and the reason must outlast that.
        watcher = visit(owner.get_by_role("textbox", name="Watch link").input_value())
        expect(owner.locator("#dialog")).to_contain_text("1 watching")
        expect(owner.locator(".field-error")).to_contain_text("--public-url")
        watcher.close()
        address.fill(f" {tunnel.url.removeprefix('https://')}/ ")
        address.press("Enter")
        expect(invite).to_have_value(re.compile(f"^{tunnel.url}/c/"))
        join(visit, invite.input_value(), "Ann", "brenna").close()
        gm = visit(owner.get_by_role("textbox", name="GM link").input_value())
        gm.locator("[hx-get='links/all']").first.click()
        expect(gm.get_by_role("textbox", name="Invite link")).to_be_visible()
        expect(gm.locator("[name=address]")).to_have_count(0)
        for page in (owner, gm):
            page.close()
        server.kill()
        assert server.start().campaign().links["invite"].startswith("http://127.0.0.1")


def test_closing_the_table_shows_in_the_open_dialog(server, visit):
    gm, _ = open_the_demo(visit, f"http://table.test:{server.port}", server.owner_token)
    button(gm, "Close the table to new players").click()
    expect(gm.locator("#table-closed")).to_be_visible()
    button(gm, "Let new players join").click()
    expect(gm.locator("#table-closed")).to_have_count(0)


def test_behind_caddy_a_command_outlasts_a_restart_and_a_413_names_the_proxy(tmp_path, visit):
    port = free_port()
    with (
        Caddy(port, extra=REFUSING_FILES) as caddy,
        WarmServer(tmp_path / "data", "--public-url", f"{caddy.url}/vtt", port=port) as server,
    ):
        gm = visit("about:blank", expected=("/commands", "/map-pictures"))
        gm.goto(f"{caddy.url}/vtt/login/{server.owner_token}")
        button(gm, "Open the demo").click()
        expect(gm.locator("body")).to_have_attribute("data-connection", "open")
        gm.wait_for_load_state("networkidle")
        sent = []
        gm.on(
            "response",
            lambda it: it.url.endswith("/commands") and sent.append((it.status, it.request.post_data)),
        )
        server.kill()
        gm.locator("#message").fill("Is anyone there?")
        gm.locator("#message").press("Enter")
        expect(gm.locator(".toast")).to_contain_text("as soon as it is back")
        server.start()
        expect(gm.locator("#log").get_by_text("Is anyone there?")).to_have_count(1)
        expect(gm.locator("#message")).to_have_value("")
        assert (sent[0][0], sent[-1][0], len({body for _, body in sent})) == (502, 200, 1)

        Image.new("RGB", (300, 300)).save(file := io.BytesIO(), "PNG", compress_level=0)
        gm.goto(gm.url + "maps")
        gm.wait_for_selector(".map-editing[data-ready]")
        take(gm, "Picture")
        gm.set_input_files(
            ".aligner [type=file]", {"name": "a.png", "mimeType": "image/png", "buffer": file.getvalue()}
        )
        expect(gm.locator(".toast")).to_contain_text("proxy or tunnel")
        gm.close()


def test_an_idle_connection_is_kept_past_uvicorns_five_seconds_and_caddys_two_minutes(server):
    assert IDLE_SECONDS > 120
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        for pause in (6, 0):
            connection.request("GET", "/healthz")
            assert connection.getresponse().read()
            time.sleep(pause)
