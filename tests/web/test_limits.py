"""Each limit refuses clearly, harms only the one who passed it, and follows its setting."""

import pytest
from fastapi.testclient import TestClient

from app.play import allowance, bus
from app.settings import MEGABYTE, Settings
from tests.support.campaign import bearer, key_of, refusal
from tests.support.pictures import picture
from tests.support.site import running_site

TRY_LATER = 1013
COSTLY = {
    "commands_per_minute": ("POST", "commands", {"json": {"type": "say", "text": "Hi"}}),
    "reads_per_minute": ("GET", "links/mine", {}),
    "previews_per_minute": ("POST", "route-preview", {"json": {"waypoints": [[1, 0]]}}),
    "uploads_per_minute": ("POST", "pictures", {"content": picture()}),
    "exports_per_minute": ("GET", "exports/monsters.csv", {}),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("data")) as site:
        yield site


@pytest.fixture
def game(site):
    return site.campaign()


@pytest.fixture
def limit(site, monkeypatch):
    """Sets a limit, in a minute that does not end."""
    monkeypatch.setattr(bus, "this_minute", lambda: 1)
    return lambda name, value: monkeypatch.setattr(site.lobby.settings, name, value)


@pytest.mark.parametrize("setting", COSTLY)
def test_a_seat_past_a_rate_is_refused_until_it_is_raised_and_no_other_is(site, game, limit, setting):
    method, path, body = COSTLY[setting]
    other = site.campaign()
    limit(setting, 2)
    assert [game.ask(game.gm, method, path, **body).status_code for _ in range(2)] == [200, 200]
    assert refusal(game.ask(game.gm, method, path, **body)) == (429, "too_often")
    assert other.ask(other.gm, method, path, **body).status_code == 200
    limit(setting, 10)
    assert game.ask(game.gm, method, path, **body).status_code == 200


@pytest.mark.parametrize("path", ["export", "exports/cards.csv", "exports/rules.toml"])
def test_every_kind_of_export_counts_as_one(game, limit, path):
    limit("exports_per_minute", 1)
    assert [game.ask(game.gm, "GET", path).status_code for _ in range(2)] == [200, 429]


def test_one_spectators_flood_leaves_the_others_their_share(site, game, limit):
    limit("reads_per_minute", 1)
    address = f"{game.door(game.spectator)}/lines/0"
    assert [site.http.get(address).status_code for _ in range(2)] == [200, 429]
    assert TestClient(site.app, client=("192.0.2.7", 1)).get(address).status_code == 200


def test_joining_and_creating_campaigns_have_rates(site, game, limit):
    limit("joins_per_minute", 1)
    game.join("Anna")
    joining = {"invite": game.invite, "name": "Boris"}
    assert refusal(site.http.post("/api/v1/join", json=joining)) == (429, "too_often")
    limit("campaigns_per_minute", 1)
    new = {"json": {"world": "blank"}, "headers": bearer(site.owner_token)}
    assert refusal([site.http.post("/api/v1/campaigns", **new) for _ in range(2)][-1]) == (429, "too_often")


@pytest.mark.parametrize("declared", [True, False], ids=["with a length", "in chunks"])
def test_a_large_request_is_refused_until_the_limit_is_raised(site, game, limit, declared):
    body = b'{"type": "say", "text": "Hi"}' + b" " * 2 * MEGABYTE

    def send():
        return game.ask(game.gm, "POST", "commands", content=body if declared else iter([body]))

    assert refusal(send()) == (413, "too_large")
    limit("request_megabytes", 3)
    assert send().status_code == 200


def test_a_request_of_countless_tiny_lists_is_refused_unread(game, limit):
    def send():
        return game.send("set_food", food=[[]] * 200_000)

    assert refusal(send()) == (413, "too_many_lists")
    limit("request_megabytes", 3)
    assert refusal(send()) == (422, "invalid")


@pytest.mark.parametrize("path", ["/api/v1/join", "/api/v1/campaigns", "commands"])
def test_deep_nesting_is_refused(site, game, path):
    body = '{"type": "say", "name": ' + "[" * 100_000 + "]" * 100_000 + "}"
    address, token = (f"{game.api}/commands", game.gm) if path == "commands" else (path, site.owner_token)
    headers = {**bearer(token), "Content-Type": "application/json"}
    assert refusal(site.http.post(address, content=body, headers=headers))[0] in (400, 422)


def test_a_picture_has_a_limit_in_bytes_and_in_pixels(game, limit):
    def upload(sent):
        return game.ask(game.gm, "POST", "pictures", content=sent)

    heavy, wide = picture(size=(700, 700), compress_level=0), picture(size=(1100, 1000))
    assert upload(heavy).status_code == upload(wide).status_code == 200
    limit("picture_megabytes", 1)
    limit("picture_megapixels", 1)
    assert refusal(upload(heavy)) == (413, "too_large")
    assert refusal(upload(wide)) == (422, "picture_too_large")


def test_a_player_cannot_store_more_in_a_day_than_their_allowance(site, game, limit, monkeypatch):
    limit("player_megabytes_per_day", 1)
    game.add("ada")
    anna, boris = game.join("Anna", "ada"), game.join("Boris")
    game.do("edit_profile", character="ada", notes="я" * 20_000)
    # A small command, but the journal keeps the long notes before it and after it.
    replies = [game.send("edit_profile", token=anna, character="ada", name=f"Ada {n}") for n in range(20)]
    assert replies[0].status_code == 200 and refusal(replies[-1]) == (429, "allowance_spent")
    game.do("edit_profile", character="ada", name="Ada")
    game.do("say", token=boris, text="I can still talk")
    monkeypatch.setattr(allowance, "DAY", allowance.DAY // 2)
    game.do("edit_profile", token=anna, character="ada", name="Ada tomorrow")


def test_pictures_count_against_the_allowance_and_a_refused_one_is_not_kept(site, game):
    anna, lobby = game.join("Anna"), site.lobby
    room = game.room
    everything = lobby.settings.player_megabytes_per_day * MEGABYTE
    lobby.services.allowance.spend(game.id, room.links.seat(key_of(anna)), everything - 1)
    assert refusal(game.ask(anna, "POST", "pictures", content=picture())) == (429, "allowance_spent")
    assert list(room.assets.folder.iterdir()) == []


def test_the_last_of_the_disk_is_kept_for_the_gm(game, limit):
    anna = game.join("Anna")
    limit("reserve_megabytes", 10**12)
    assert refusal(game.send("say", token=anna, text="Hi")) == (429, "disk_low")
    assert refusal(game.ask(game.gm, "POST", "pictures", content=picture())) == (429, "disk_low")
    game.do("remove_seat", seat=key_of(anna))


@pytest.mark.parametrize(
    ("setting", "second"),
    [("sockets_per_seat", {}), ("spectators_per_campaign", {}), ("views_per_seat", {"screen": "rules"})],
)
def test_a_socket_too_many_is_told_to_try_later_and_gets_in_when_there_is_room(game, limit, setting, second):
    token = game.join("Anna") if setting == "sockets_per_seat" else game.spectator
    limit(setting, 1)
    with game.socket(token) as first:
        first.receive_json()
        with game.socket(token, **second) as refused, game.socket(game.gm) as gm:
            assert refused.receive()["code"] == TRY_LATER
            assert gm.receive_json()["reset"]
        limit(setting, 2)
        with game.socket(token, **second) as admitted:
            assert admitted.receive_json()["reset"]


def test_a_crowd_on_one_screen_is_one_view(game, limit):
    limit("views_per_seat", 1)
    with game.socket(game.spectator) as first, game.socket(game.spectator) as second:
        assert first.receive_json() == second.receive_json()


def test_a_socket_past_the_rate_is_not_told_that_its_link_is_gone(game, limit):
    limit("reads_per_minute", 1)
    game.view()
    with game.socket(game.gm) as socket:
        assert socket.receive()["code"] == TRY_LATER


def test_a_limit_is_raised_by_its_environment_variable(monkeypatch):
    monkeypatch.setenv("WAYTABLE_UPLOADS_PER_MINUTE", "999")
    assert Settings().uploads_per_minute == 999
