"""Creating a campaign, joining it, and what each token opens."""

import pytest

from app.systems import SYSTEMS
from tests.support.campaign import bearer, refusal


def test_the_health_check_needs_no_token(site):
    assert site.http.get("/healthz").status_code == 200


@pytest.mark.parametrize("world", ["demo", "blank"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_new_campaign_comes_with_its_tokens_and_links_that_open(site, system, world):
    game = site.campaign(world, system, name="Ёжики в тумане")
    view = game.view()
    assert (view["campaign"]["name"], view["campaign"]["system"]) == ("Ёжики в тумане", system)
    assert bool(view["characters"]) == (world == "demo")
    assert game.links.keys() == {"gm", "invite", "watch"}
    for name, link in game.links.items():
        page = site.http.get(link)
        assert page.status_code == 200
        assert ('data-testid="food"' in page.text) == (name != "invite")
        assert game.gm not in str(page.url)


@pytest.mark.parametrize(
    "body", [{"system": "d7"}, {"world": "narnia"}, {"name": ""}, {"name": "x" * 1000}, {"name": 5}, []]
)
def test_a_campaign_that_makes_no_sense_is_refused(site, body):
    assert refusal(site.http.post("/api/v1/campaigns", json=body, headers=bearer(site.owner_token)))[0] == 422


def test_only_the_owner_creates_campaigns(site, game):
    for token in (None, "guess", game.gm):
        assert refusal(site.http.post("/api/v1/campaigns", json={}, headers=bearer(token)))[0] == 401


def test_joining_takes_the_invite_and_a_name(site, game):
    def join(**body):
        return site.http.post("/api/v1/join", json=body)

    assert refusal(join(invite=game.spectator, name="Anna"))[0] == 401
    assert refusal(join(invite="guess", name="Anna"))[0] == 401
    assert refusal(join(invite=game.invite, name=" "))[0] == 422
    assert game.view()["seats"] == []
    token = join(invite=game.invite, name="Аня").json()["token"]
    assert game.view(token)["seat"].items() >= {"name": "Аня", "role": "player"}.items()


def test_a_huge_request_to_join_is_refused_for_its_size(site, game):
    reply = site.http.post("/api/v1/join", json={"invite": game.invite, "name": "a" * 3_000_000})
    assert refusal(reply)[0] == 413


@pytest.mark.parametrize(("method", "path"), [("GET", "view"), ("GET", "log"), ("POST", "commands")])
def test_a_campaign_opens_only_to_its_own_seats(site, game, method, path):
    def status(token):
        body = {"type": "say", "text": "Hi"}
        reply = site.http.request(method, f"{game.api}/{path}", json=body, headers=bearer(token))
        return refusal(reply)[0]

    relabelled = game.spectator.replace(".watch.", ".gm.")
    assert [status(token) for token in (None, "guess", relabelled, game.invite)] == [401] * 4
    assert status(site.campaign().gm) == 403


def test_a_players_or_spectators_token_does_not_do_the_gms_work(game):
    anna = game.join("Anna")
    assert refusal(game.send("set_food", token=anna, food=9)) == (403, "gm_only")
    assert refusal(game.send("say", token=anna, text="Hi", dice=[1])) == (403, "dice_not_allowed")
    assert refusal(game.send("say", token=game.spectator, text="Hi")) == (403, "spectators_only_watch")
    assert [refusal(game.fetch("links", token))[0] for token in (anna, game.spectator)] == [403, 403]


def test_a_removed_seats_token_stops_working(game):
    anna = game.join("Anna")
    game.do("remove_seat", seat=game.view(anna)["seat"]["key"])
    assert refusal(game.fetch("view", anna))[0] == 401


def test_a_reissued_link_replaces_the_old_one_for_good(site, game):
    reply = site.http.post(f"{game.api}/links/watch/reissue", headers=bearer(game.gm))
    site.restart()
    assert refusal(game.fetch("view", game.spectator))[0] == 401
    assert game.view(reply.json()["token"])["seat"]["role"] == "spectator"


def test_an_unknown_address_or_method_is_refused_in_the_same_shape(site, game):
    assert refusal(game.fetch("treasure"))[0] == 404
    assert refusal(site.http.delete(f"{game.api}/view"))[0] == 405
