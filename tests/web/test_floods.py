"""Bodies, uploads and strangers in numbers that must not take the server down."""

import json
import resource
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import pytest
from pydantic import ValidationError
from starlette.websockets import WebSocketDisconnect

from app.engine.rules.library.things import Kind
from app.settings import MEGABYTE
from app.systems import SYSTEMS
from tests.support.campaign import bearer, refusal
from tests.support.pictures import picture
from tests.support.site import running_site
from tests.support.warm.server import WarmServer


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (1024 * MEGABYTE,) * 2)


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    server = WarmServer(tmp_path_factory.mktemp("capped") / "data")
    server.before_serving = cap_memory
    with server:
        yield server


@pytest.mark.parametrize("system", SYSTEMS.values())
def test_no_field_of_any_command_or_library_thing_has_an_error_for_each_item(system):
    many = [None] * 500
    floods = (many, [many], {"a": many}, dict.fromkeys(map(str, range(500))))
    for model in (
        *system.registry.commands.values(),
        *(it for kind, it in system.registry.entities.items() if kind in get_args(Kind)),
    ):
        for name, field in model.model_fields.items():
            for flood in floods:
                try:
                    model.model_validate({field.alias or name: flood})
                except ValidationError as error:
                    # Unknown fields are capped when they are reported.
                    assert sum(it["type"] != "extra_forbidden" for it in error.errors()) < 40, (model, name)


@pytest.mark.slow
def test_two_megabytes_of_nonsense_are_refused_under_a_memory_cap(capped):
    game = capped.campaign()
    anna, numbers, unknown = game.join("Anna"), [1] * 999_000, dict.fromkeys(map(str, range(170_000)), 1)
    capped.http.get(game.links["gm"])

    def send(path, body, token=game.gm):
        return capped.http.post(path, content=json.dumps(body, separators=",:"), headers=bearer(token))

    reply = send(f"{game.api}/commands", {"type": "show_note", "note": "n1", "seats": numbers}, anna)
    assert reply.json()["error"]["fields"] == {"seats": "At most 1000 allowed."}
    table = {"kind": "table", "fields": {"name": "A", "rows": numbers}}
    for path, body in [
        (f"{game.api}/commands", {"type": "say", **unknown}),
        (f"{game.api}/commands", {"type": "travel", "path": [numbers]}),
        (f"{game.api}/commands", {"type": "save_to_library", "things": [table]}),
        (
            f"{game.api}/commands",
            {"type": "save_to_library", "things": [{"kind": "card", "fields": unknown}]},
        ),
        (f"{game.api}/forecast", {"tally": {"bands": numbers}}),
        (f"{game.api}/generated-maps", unknown),
        (f"/c/{game.id}/gm/route-preview", {"waypoints": numbers}),
        (f"/c/{game.id}/gm/pings", {"cell": numbers}),
        (f"/c/{game.id}/gm/library/draft", {"kind": "table", "draft": table["fields"]}),
        ("/api/v1/join", {"invite": numbers}),
    ]:
        reply = send(path, body)
        assert (reply.status_code, len(reply.content) < 5000) == (422, True), path
    game.do("say", text="Still here")


@pytest.mark.slow
def test_six_large_uploads_at_once_all_go_through_under_a_memory_cap(capped):
    game = capped.campaign()
    start = picture(size=(600, 600), colour="black")

    def upload(_):
        parts = [start, *[bytes(MEGABYTE)] * 190]
        return capped.http.post(f"{game.api}/map-pictures", content=iter(parts), headers=bearer(game.gm))

    with ThreadPoolExecutor(6) as pool:
        assert [reply.status_code for reply in pool.map(upload, range(6))] == [202] * 6
    assert list(capped.data.glob(".scratch-*")) == []


def test_strangers_have_a_rate_that_shuts_out_nobody_with_a_token(tmp_path, monkeypatch):
    monkeypatch.setattr("app.play.bus.this_minute", lambda: 1)
    with running_site(tmp_path, strangers_per_minute=3) as site:
        game, http = site.campaign(), site.http
        assert [http.get(path).status_code for path in (f"{game.api}/view", "/credits", "/nowhere")] == [
            401,
            200,
            404,
        ]
        for path in (f"{game.api}/view", "/credits", "/nowhere", "/login/guess", game.links["invite"][:-1]):
            assert refusal(http.get(path)) == (429, "too_often")
        with (
            http.websocket_connect(f"/c/{game.id}/gm/socket") as socket,
            pytest.raises(WebSocketDisconnect) as closed,
        ):
            socket.receive_text()
        assert closed.value.code == 1013
        game.do("say", token=game.join("Anna"), text="Hello")
        for link in (
            *game.links.values(),
            f"/login/{site.owner_token}",
            "/backups",
            "/healthz",
            "/static/v/favicon.svg",
        ):
            assert http.get(link).status_code == 200, link


def test_a_wrong_token_does_not_load_its_campaign(tmp_path):
    with running_site(tmp_path) as site:
        game = site.campaign()
    with running_site(tmp_path) as game.site:
        game.site.lobby._open = None
        assert game.send("undo", token=f"{game.id}.gm.{'a' * 32}").status_code == 401
