"""Two ways to host, in a browser that can find no name but ours: behind a TLS proxy, and on a bare LAN."""

import io
import ssl
from urllib.parse import urlsplit

import httpx
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser.hosted import chromium, march, open_the_demo  # noqa: F401
from tests.support.browser.steps import join
from tests.support.proxy import HOST, Nginx
from tests.support.services import free_port
from tests.support.warm.server import WarmServer

# Scaled down from the documented 300 and 20.
PROXY_TIMEOUT, PING_SECONDS = 4, 0.3


def test_behind_nginx_with_tls_everything_keeps_the_subpath_and_an_idle_socket_lives(tmp_path, visit):
    port = free_port()
    settings = {"WAYTABLE_TRUSTED_PROXIES": "127.0.0.1", "WAYTABLE_PING_SECONDS": str(PING_SECONDS)}
    with (
        Nginx(port, PROXY_TIMEOUT) as nginx,
        WarmServer(tmp_path / "data", "--public-url", nginx.url, port=port, env=settings) as server,
    ):
        # Done here, so that no first request through the proxy outlasts its shortened timeout.
        server.http.base_url = f"http://127.0.0.1:{port}"
        server.http.get(urlsplit(server.campaign("demo").links["gm"]).path, follow_redirects=True)

        gm, traffic = open_the_demo(visit, nginx.url, server.owner_token)
        invite = gm.get_by_role("textbox", name="Invite link").input_value()
        watch = gm.get_by_role("textbox", name="Watch link").input_value()
        assert invite.startswith(f"{nginx.url}/c/") and watch.startswith(f"{nginx.url}/c/")
        gm.keyboard.press("Escape")
        player = join(visit, invite, "Ann", "brenna")
        cookies = [*gm.context.cookies(), *player.context.cookies()]
        assert len(cookies) == 4
        assert all(it["secure"] and it["httpOnly"] and it["path"].startswith("/vtt/") for it in cookies)

        gm.wait_for_timeout(1500 * PROXY_TIMEOUT)
        march(gm, player)
        assert [socket.is_closed() for socket in traffic.sockets] == [False]

        # Larger than nginx lets through by default.
        picture = io.BytesIO()
        Image.new("RGB", (800, 800)).save(picture, "PNG", compress_level=0)
        [seat] = [it for it in player.context.cookies(player.url) if it["name"] == "waytable_seat"]
        trusting = ssl.create_default_context(cafile=nginx.certificate)
        with httpx.Client(
            base_url=f"https://127.0.0.1:{nginx.port}", verify=trusting, trust_env=False
        ) as http:
            cookie = {"Cookie": f"waytable_seat={seat['value']}"}
            assert http.post(f"{seat['path']}pictures", content=picture.getvalue(), headers=cookie).is_success
            assert http.get("/vtt", follow_redirects=True).is_success

            gm.goto(watch)
            expect(gm.locator("body")).to_have_attribute("data-connection", "open")
            assert traffic.stayed_under(nginx.url)
            referrers = {request.headers.get("referer", "") for request in traffic.requests}
            assert not any("/watch/" in referrer for referrer in referrers)

            gm.close()
            player.close()
            server.kill()
            assert http.get(urlsplit(watch).path).status_code == 502

        # It writes a line only after it has answered.
        nginx.stop()
        logs = nginx.logs()
        assert ".watch.*** 502" in logs
        for token in (server.owner_token, invite, watch, *(cookie["value"] for cookie in cookies)):
            assert token.rstrip("/")[-32:] not in logs


def test_on_plain_http_with_no_internet_a_group_plays_and_asks_for_nothing_outside(server, visit):
    site = f"http://{HOST}:{server.port}"
    gm, traffic = open_the_demo(visit, site, server.owner_token)
    assert gm.evaluate("[isSecureContext, typeof crypto.randomUUID]") == [False, "undefined"]

    invite = gm.get_by_role("textbox", name="Invite link").input_value()
    assert invite.startswith(f"{site}/c/")
    gm.evaluate("addEventListener('copy', () => { window.copied = document.activeElement.value })")
    gm.locator("dialog [data-copy]").first.click()
    assert gm.evaluate("window.copied") == invite
    gm.keyboard.press("Escape")

    march(gm, join(visit, invite, "Ann", "brenna", phone=True))
    assert traffic.stayed_under(site)
