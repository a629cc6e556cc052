"""What keeps a link secret, and another site from using a browser's cookies."""

import io
import re
from http.cookies import SimpleCookie

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from starlette.websockets import WebSocketDisconnect

from tests.support.campaign import bearer, key_of, refusal
from tests.support.pages import close_code, names_in
from tests.support.pictures import picture
from tests.support.site import running_site

PUBLIC = "https://table.test/vtt"
SAY = {"type": "say", "text": "Hi"}
ELSEWHERE = ["https://other.test", "null", "http://testserver:81", "http://testserver.other.test", ""]
ADDRESSES = ("href", "src", "action", "formaction", "hx-get", "hx-post", "hx-ws:connect", "data-then")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("data")) as site:
        site.http.follow_redirects = False
        yield site


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("data"), public_url=PUBLIC) as site:
        site.http.base_url = "https://table.test"
        yield site


@pytest.fixture
def game(site):
    site.http.cookies.clear()
    return site.campaign()


def cookies_of(reply):
    return [morsel for line in reply.headers.get_list("set-cookie") for morsel in SimpleCookie(line).values()]


@pytest.mark.parametrize(
    "headers",
    [
        *({"Origin": it} for it in ELSEWHERE),
        *({"Sec-Fetch-Site": it} for it in ("cross-site", "same-site")),
    ],
    ids=str,
)
def test_another_site_can_neither_post_nor_open_a_socket_with_our_cookies(site, game, headers):
    assert refusal(game.ask(game.gm, "POST", "commands", headers, json=SAY)) == (403, "other_site")
    as_owner = {"Cookie": f"waytable_owner={site.owner_token}", **headers}
    made = site.http.post("/campaigns", data={"system": "d12", "world": "blank"}, headers=as_owner)
    assert refusal(made) == (403, "other_site")
    with pytest.raises(WebSocketDisconnect), game.socket(game.gm, headers):
        pass
    assert game.view()["seq"] == 0


def test_our_own_pages_can(game):
    ours = {"Origin": "http://testserver"}
    assert game.ask(game.gm, "POST", "commands", ours, json=SAY).status_code == 200
    with game.socket(game.gm, ours) as socket:
        assert socket.receive_json()["seq"] == 1


def test_the_api_takes_no_cookie_and_answers_no_other_site(site, game):
    cookies = {"Cookie": f"waytable_seat={game.gm}; waytable_owner={site.owner_token}"}
    assert site.http.post(f"{game.api}/commands", json=SAY, headers=cookies).status_code == 401
    assert site.http.post("/api/v1/campaigns", json={}, headers=cookies).status_code == 401
    reply = site.http.get(f"{game.api}/view", headers={**bearer(game.gm), "Origin": ELSEWHERE[0]})
    assert "access-control-allow-origin" not in reply.headers


def test_every_kind_of_reply_carries_the_policies(site, game):
    paths = ["/", "/nothing", "/static/0/js/site.js", f"{game.api}/view", *game.links.values()]
    forged = site.http.post("/campaigns", headers={"Origin": ELSEWHERE[0]})
    for reply in (forged, *map(site.http.get, paths)):
        policy = dict(part.split(maxsplit=1) for part in reply.headers["content-security-policy"].split(";"))
        assert policy["default-src"] == "'self'"
        assert policy["frame-ancestors"] == policy["object-src"] == policy["base-uri"] == "'none'"
        assert not re.search(r"unsafe|\*|http", " ".join(policy.values()))
        assert reply.headers["referrer-policy"] == "strict-origin"
        assert reply.headers["x-content-type-options"] == "nosniff"
        assert reply.headers["cache-control"] == "no-store"


@pytest.mark.parametrize(("which", "prefix"), [("site", ""), ("proxied", "/vtt")])
def test_a_link_becomes_a_narrow_cookie_that_scripts_cannot_read(request, which, prefix):
    site = request.getfixturevalue(which)
    game = site.campaign()
    here = f"{prefix}/c/{game.id}"
    for link, paths in {
        f"{prefix}/login/{site.owner_token}": [f"{prefix}/"],
        game.links["gm"]: [f"{here}/gm/"],
        game.player_link(game.join("Anna")): [f"{here}/play/", f"{here}/join/"],
    }.items():
        reply = site.http.get(link, follow_redirects=False)
        assert (reply.status_code, reply.headers["location"]) == (303, paths[0])
        flags = [(it["path"], it["httponly"], it["samesite"], bool(it["secure"])) for it in cookies_of(reply)]
        assert flags == [(path, True, "lax", bool(prefix)) for path in paths]


def test_a_messengers_preview_uses_no_link_up_and_seats_nobody(site, game):
    links = [f"/login/{site.owner_token}", game.player_link(game.join("Anna")), *game.links.values()]
    before = game.view()
    for link in links * 2:
        site.http.cookies.clear()
        site.http.head(link)
        assert site.http.get(link, follow_redirects=True).status_code == 200
    assert game.view() == before


def test_no_token_is_in_the_data_folder(site, game):
    anna = game.join("Anna")
    game.do("say", token=anna, text="A line to find")
    site.http.post(game.links["invite"], data={"name": "Boris"})
    stored = b"".join(path.read_bytes() for path in site.data.rglob("*") if path.is_file())
    assert b"A line to find" in stored
    for token in (site.owner_token, anna, game.gm, game.invite, game.spectator):
        assert token[-32:].encode() not in stored


def test_a_token_with_any_part_changed_opens_nothing(site, game):
    anna, boris, other = game.join("Anna"), game.join("Boris"), site.campaign()
    _, seat, signature = anna.split(".")
    for token in (
        f"{game.id}.gm.{signature}",
        f"{game.id}.{key_of(boris)}.{signature}",
        f"{game.id}.gm.{other.gm.split('.')[2]}",
        f"{game.id}.{seat}.{signature[::-1]}",
        anna[:-1],
    ):
        assert site.http.get(f"{game.api}/view", headers=bearer(token)).status_code == 401


@pytest.mark.parametrize("role", ["gm", "player", "spectator"])
def test_a_reissued_link_is_dead_at_once_and_its_sockets_are_closed(site, game, role):
    tokens = {"gm": game.gm, "player": game.join("Anna"), "spectator": game.spectator}
    token, bystander = tokens[role], game.join("Boris")
    live = f"{game.api}/live?token="
    with (
        game.socket(token) as page,
        site.http.websocket_connect(live + token) as bot,
        site.http.websocket_connect(live + bystander) as other,
    ):
        for socket in (page, bot, other):
            socket.receive_json()
        site.http.post(f"{game.api}/links/{key_of(token)}/reissue", headers=bearer(game.gm))
        assert close_code(page) == close_code(bot) == 1008
        game.do("say", token=bystander, text="Still here")
        assert other.receive_json()["events"][0]["text"] == "Still here"
    assert game.ask(token, "GET", "").status_code == 401


def test_a_reissued_invitation_seats_nobody_and_unseats_nobody(site, game):
    anna = game.join("Anna")
    site.http.post(f"{game.api}/links/invite/reissue", headers=bearer(game.gm))
    assert site.http.post(game.links["invite"], data={"name": "Late"}).status_code == 401
    assert len(game.view(anna)["seats"]) == 1


def test_revoking_the_owners_other_tokens_logs_their_browsers_out(tmp_path):
    with running_site(tmp_path) as site:
        game = site.campaign()
        site.http.get(f"/login/{site.owner_token}")
        assert site.http.get(f"/campaigns/{game.id}").status_code == 200
        site.lobby.new_owner_token(revoke_others=True)
        assert site.http.get(f"/campaigns/{game.id}").status_code == 401


def test_of_an_upload_nothing_is_kept_but_its_pixels(game):
    exif = Image.Exif()
    exif[0x010E] = "where I live"
    sent = picture("JPEG", (900, 600), exif=exif, comment="where I live") + b"<script>alert(1)</script>"
    key = game.ask(game.join("Anna"), "POST", "pictures", content=sent).json()["picture"]
    kept = game.ask(game.spectator, "GET", f"pictures/{key}")
    assert kept.headers["content-type"] == "image/webp"
    assert Image.open(io.BytesIO(kept.content)).size == (384, 256)
    assert b"where I live" in sent and b"where I live" not in kept.content and b"script" not in kept.content


@pytest.mark.parametrize("sent", [b"", b"<svg xmlns='http://www.w3.org/2000/svg'/>", picture()[:50]])
def test_what_is_no_picture_is_refused(game, sent):
    assert refusal(game.ask(game.gm, "POST", "pictures", content=sent)) == (422, "not_a_picture")


def test_a_picture_is_not_found_from_another_campaign(site, game):
    key, other = game.ask(game.gm, "POST", "pictures", content=picture()).json()["picture"], site.campaign()
    for name in (key, f"..%2F{game.id}%2F{key}"):
        assert other.ask(other.gm, "GET", f"pictures/{name}").status_code == 404


@pytest.mark.slow
@pytest.mark.parametrize("system", ["d12", "d20"])
def test_every_page_keeps_the_subpath_and_has_nothing_that_the_policy_forbids(proxied, system):
    game, http = proxied.campaign("demo", system), proxied.http
    hero = next(iter(game.view()["characters"]))
    pages = [http.get(path, headers={"Accept": "text/html"}) for path in ("/vtt/credits", "/vtt/nothing")]
    pages += map(http.get, [f"/vtt/login/{proxied.owner_token}", *game.links.values()])
    for path in [
        *names_in("screens", nested=True),
        *(f"dialog/{name}" for name in names_in("dialogs", nested=True)),
        "links/all",
    ]:
        replies = (game.ask(game.gm, "GET", path, params={"subject": subject}) for subject in ("", hero))
        pages += [reply for reply in replies if reply.is_success][:1]
    assert len(pages) > 25
    for page in pages:
        for tag in BeautifulSoup(page.text, "html.parser").find_all():
            where = f"{page.url.path}: {str(tag)[:200]}"
            assert not any(name == "style" or name.startswith(("on", "hx-on")) for name in tag.attrs), where
            assert tag.name != "style", where
            assert tag.name != "script" or tag.get("src") or tag["type"] == "application/json", where
            for name in ADDRESSES:
                address = tag.get(name, "").removeprefix("https://table.test")
                assert not address.startswith("/") or address.startswith("/vtt/"), where
                assert "://" not in address or (tag.name, name) == ("a", "href"), where


def test_a_proxy_may_pass_the_subpath_on_or_cut_it_off(proxied):
    game = proxied.campaign()
    passed = game.door(game.spectator) + "/"
    assert proxied.http.get(passed).text == proxied.http.get(passed.removeprefix("/vtt")).text
    assert f"{passed}socket" in proxied.http.get(passed).text


def test_the_health_check_fails_without_the_database(tmp_path):
    with running_site(tmp_path) as site:
        assert site.http.head("/healthz").status_code == 200
        with site.lobby.database.begin() as connection:
            connection.exec_driver_sql("ALTER TABLE campaign RENAME TO lost")
        reply = site.http.get("/healthz")
        assert (reply.status_code, reply.json()) == (503, {"status": "no_database"})
