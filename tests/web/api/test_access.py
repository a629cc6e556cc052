"""Creating a campaign, joining it, and what each token opens."""

import pytest

from app.systems import SYSTEMS
from tests.support.served import refusal
from tests.support.server import bearer


def test_the_health_check_needs_no_token(served):
    assert served.client.get("/healthz").status_code == 200


@pytest.mark.parametrize("world", ["demo", "blank"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_new_campaign_comes_with_its_tokens_and_links_that_open(served, system, world):
    game = served.create(system, world)
    view = game.view()
    assert (view["campaign"]["name"], view["campaign"]["system"]) == ("Ёжики в тумане", system)
    assert bool(view["characters"]) == (world == "demo")
    assert game.keys["links"].keys() == {"gm", "invite", "watch"}
    for name, link in game.keys["links"].items():
        page = served.client.get(link)
        assert page.status_code == 200
        assert ('data-testid="food"' in page.text) == (name != "invite")
        assert game.gm not in str(page.url)


@pytest.mark.parametrize(
    "body", [{"system": "d7"}, {"world": "narnia"}, {"name": ""}, {"name": "x" * 1000}, {"name": 5}, []]
)
def test_a_campaign_that_makes_no_sense_is_refused(served, body):
    assert refusal(served.client.post("/api/v1/campaigns", json=body, headers=bearer(served.owner)))[0] == 422


def test_only_the_owner_creates_campaigns(served, game):
    for token in (None, "guess", game.gm):
        assert refusal(served.client.post("/api/v1/campaigns", json={}, headers=bearer(token)))[0] == 401


def test_joining_takes_the_invite_and_a_name(served, game):
    def join(**body):
        return served.client.post("/api/v1/join", json=body)

    assert refusal(join(invite=game.spectator, name="Anna"))[0] == 401
    assert refusal(join(invite="guess", name="Anna"))[0] == 401
    assert refusal(join(invite=game.keys["invite"], name=" "))[0] == 422
    assert game.view()["seats"] == []
    token = join(invite=game.keys["invite"], name="Аня").json()["token"]
    assert game.view(token)["seat"].items() >= {"name": "Аня", "role": "player"}.items()


def test_a_huge_request_to_join_is_refused_for_its_size(served, game):
    reply = served.client.post("/api/v1/join", json={"invite": game.keys["invite"], "name": "a" * 3_000_000})
    assert refusal(reply)[0] == 413


@pytest.mark.parametrize(("method", "path"), [("GET", "view"), ("GET", "log"), ("POST", "commands")])
def test_a_campaign_opens_only_to_its_own_seats(served, game, method, path):
    def status(token):
        body = {"type": "say", "text": "Hi"}
        return refusal(served.client.request(method, f"{game.api}/{path}", json=body, headers=bearer(token)))[
            0
        ]

    relabelled = game.spectator.replace(".watch.", ".gm.")
    assert [status(token) for token in (None, "guess", relabelled, game.keys["invite"])] == [401] * 4
    assert status(served.create().gm) == 403


def test_a_players_or_spectators_token_does_not_do_the_gms_work(game):
    anna = game.join("Anna")
    assert refusal(game.send("set_food", by=anna, food=9)) == (403, "gm_only")
    assert refusal(game.send("say", by=anna, text="Hi", dice=[1])) == (403, "dice_not_allowed")
    assert refusal(game.send("say", by=game.spectator, text="Hi")) == (403, "spectators_only_watch")
    assert [refusal(game.get("links", token))[0] for token in (anna, game.spectator)] == [403, 403]


def test_a_removed_seats_token_stops_working(game):
    anna = game.join("Anna")
    game.do("remove_seat", seat=game.view(anna)["seat"]["key"])
    assert refusal(game.get("view", anna))[0] == 401


def test_a_reissued_link_replaces_the_old_one_for_good(served, game):
    reply = served.client.post(f"{game.api}/links/watch/reissue", headers=bearer(game.gm))
    served.restart()
    assert refusal(game.get("view", game.spectator))[0] == 401
    assert game.view(reply.json()["token"])["seat"]["role"] == "spectator"


def test_an_unknown_address_or_method_is_refused_in_the_same_shape(served, game):
    assert refusal(game.get("treasure"))[0] == 404
    assert refusal(served.client.delete(f"{game.api}/view"))[0] == 405
