"""Schemathesis against our own API, in this process. `FUZZ_EXAMPLES=200` makes it a long run."""

import json
import os
from urllib.parse import quote

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings

from tests.support.campaign import bearer
from tests.support.site import running_site

pytestmark = pytest.mark.slow

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "4"))
GOOD, BAD = schemathesis.GenerationMode.POSITIVE, schemathesis.GenerationMode.NEGATIVE
# Fields that name something, and the kind of thing. A made-up key would get no further than "no such thing".
NAMING = {
    **dict.fromkeys(("actor", "character", "target", "to", "toward", "away"), "character"),
    **{kind: kind for kind in ("card", "monster", "vendor", "table", "quest", "map", "ability", "decision")},
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running_site(
        tmp_path_factory.mktemp("data"), commands_per_minute=10**6, strangers_per_minute=10**6
    ) as site:
        yield site


def fuzz(operation, mode, send, examples=EXAMPLES):
    """Any failure on the server is raised here as it is. Returns the statuses."""
    statuses = []

    @seed(7)
    @settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode))
    def run(case):
        reply = send(case)
        assert reply.status_code < 500
        assert reply.status_code < 400 or not reply.json()["error"]["message"].startswith("refusal.")
        statuses.append(reply.status_code)

    run()
    return statuses


def body_of(case):
    if isinstance(case.body, bytes):
        return case.body
    return json.dumps(case.body, default=repr) if case.media_type else None


def test_no_route_fails_whatever_it_is_sent(site):
    # Schemathesis makes no zips, and bytes that are none must be refused as well.
    text = site.http.get("/api/v1/openapi.json").text.replace("application/zip", "application/octet-stream")
    game, document, statuses = site.campaign(), json.loads(text), []
    for found in schemathesis.openapi.from_dict(document).get_all_operations():
        operation = found.ok()
        token = game.gm if "{campaign}" in operation.path else site.owner_token

        def send(case, token=token):
            parts = {name: quote(str(it), errors="replace") for name, it in case.path_parameters.items()}
            return site.http.request(
                case.method,
                case.path.format(**{**parts, "campaign": game.id}),
                params={name: str(it).encode(errors="replace").decode() for name, it in case.query.items()},
                content=body_of(case),
                headers={**bearer(token), "Content-Type": "application/json"},
            )

        described = document["paths"][operation.path][operation.method]
        bodies = described.get("requestBody", {}).get("content", {})
        has_query = any(it["in"] == "query" for it in described.get("parameters", ()))
        statuses += fuzz(operation, GOOD, send, 3 * EXAMPLES if bodies or has_query else 2)
        # No bytes are against the schema of a file.
        if "application/json" in bodies or (has_query and not bodies):
            statuses += fuzz(operation, BAD, send, 3 * EXAMPLES)
    assert {200, 401, 422} <= set(statuses)


def operation_for(schema, world):
    """The route that takes commands, as if it took only this one, and with keys that exist."""
    schema = json.loads(json.dumps(schema).replace("#/$defs/", "#/components/schemas/"))
    shared, fields = schema.pop("$defs", {}), schema["properties"]
    for name in ("id", "expect"):
        del fields[name]
    for name in fields.keys() & NAMING.keys():
        if keys := sorted(world.by_key(NAMING[name])):
            fields[name] = {"enum": keys}
    body = {"required": True, "content": {"application/json": {"schema": schema}}}
    document = {
        "openapi": "3.1.0",
        "info": {"title": "Waytable", "version": "1"},
        "paths": {"/commands": {"post": {"requestBody": body, "responses": {}}}},
        "components": {"schemas": shared},
    }
    return schemathesis.openapi.from_dict(document)["/commands"]["POST"]


@pytest.mark.parametrize(("system", "in_fight"), [("d12", False), ("d20", True)])
def test_no_command_fails_whatever_its_fields_hold(site, system, in_fight):
    game = site.campaign("demo", system)
    room = game.room
    if in_fight:
        game.do("start_fight", monsters={"wolf": 2}, distance=1)
    statuses = []
    for name, schema in game.get("commands").items():

        def send(case, name=name):
            body = json.dumps({**case.body, "type": name}, default=repr)
            reply = site.http.post(f"{game.api}/commands", content=body, headers=bearer(game.gm))
            if reply.is_success and name != "undo":
                # What was taken must also be shown, and must not leave the next command a paused table.
                game.view(game.spectator)
                if game.view()["pending"] or bool(game.view()["fight"]) != in_fight:
                    game.send("undo")
            return reply

        statuses += fuzz(operation_for(schema, room.world), GOOD, send)
    assert {200, 409} <= set(statuses)
    assert site.http.get(game.links["gm"]).status_code == 200
