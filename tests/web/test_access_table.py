"""Every route, screen, dialog and command, tried by everyone and held to tests/support/access_table.py."""

import json
import re
from contextlib import suppress

import pytest
from fastapi.routing import iter_route_contexts
from starlette.websockets import WebSocketDisconnect

from app.engine.kernel.refusal import Refusal
from app.play.batch_writer import BatchWriter
from app.systems import SYSTEMS
from app.web.visits import DOORS
from tests.support import access_table as table
from tests.support.campaign import bearer, key_of
from tests.support.pages import names_in
from tests.support.site import running_site
from tests.support.table import ONE_OF_EACH, world_of

CAMPAIGN = "/api/v1/campaigns/{campaign}"
GM_DOOR, BORROWED_DOOR, PLAY_DOOR, WATCH_DOOR = DOORS
OWN_DOORS = {"the GM": GM_DOOR, "a spectator": WATCH_DOOR, **dict.fromkeys(table.PLAYER, PLAY_DOOR)}
REFUSED = (401, 403)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("data"), strangers_per_minute=10**6) as site:
        site.http.follow_redirects = False
        site.neighbour, site.game = site.campaign(), None
        yield site


def seat_everyone(site, system="d12"):
    game = site.campaign(system=system)
    game.add("ada", equip=["sword"])
    game.add("bo")
    game.add("orc", side="foes")
    game.do("start_fight", foes=["orc"], distance=5)
    game.do("end_fight", outcome="talk")
    sharing = f"{game.api}/replays/{game.get('replays')['replays'][0]['key']}/share"
    game.people = {
        "a replay's viewer": site.http.post(sharing, headers=bearer(game.gm)).json()["link"].split("/")[-2],
        "a stranger": f"{game.id}.gm.{'a' * 32}",
        "another campaign's GM": site.neighbour.gm,
        "the invited": game.invite,
        "a spectator": game.spectator,
        "another player": game.join("Boris", "bo"),
        "the player": game.join("Anna", "ada"),
        "the GM": game.gm,
        "the owner": site.owner_token,
    }
    assert game.people.keys() == table.ANYONE
    return game


@pytest.fixture
def game(site):
    """Shared, until a row deletes it."""
    if not (site.game and site.http.get(f"{site.game.api}/view", headers=bearer(site.game.gm)).is_success):
        site.game = seat_everyone(site)
    return site.game


def presenting(token):
    """The token in every place where one is looked for."""
    return {**bearer(token), "Cookie": f"waytable_seat={token}; waytable_owner={token}"}


def routes_of(app):
    """Each under the name of its row."""
    found = set()
    for route in iter_route_contexts(app.routes):
        under = next((it for it in sorted(DOORS, key=len, reverse=True) if route.path.startswith(it)), None)
        is_link = "/enter/" in route.path
        path = route.path.replace(under, "DOOR", 1) if under and not is_link else route.path
        for method in (route.methods or {"WS"}) - {"HEAD"}:
            found.add(f"{method} {path.replace(CAMPAIGN, 'C').replace(':path', '')}")
    return found


def is_let_in(game, row, token, through=""):
    method, path = row.split()
    known = {"campaign": game.id, "token": token, "invite": token, "share": token}
    parts = {**table.PARTS, **known, "as_seat": key_of(game.people["the player"])}
    path = re.sub("^C", CAMPAIGN, path).replace("DOOR", through)
    for part in re.findall(r"\{(\w+)\}", path):
        assert part in parts, (
            f"Give a value for {{{part}}} of {row!r} in PARTS of tests/support/access_table.py."
        )
    address, http = path.format(**parts), game.site.http
    if method == "WS":
        with suppress(WebSocketDisconnect), http.websocket_connect(address, headers=presenting(token)) as it:
            return it.receive()["type"] == "websocket.send"
        return False
    body = json.loads(json.dumps(table.BODIES.get(row)).replace("{token}", token))
    reply = http.request(method, address, headers=presenting(token), json=body)
    assert reply.status_code != 405 and reply.status_code < 500, (row, reply.text)
    return reply.status_code not in REFUSED


def require_row_holds(game, row, allowed):
    """Those who must be refused go first, before anyone's success can change the campaign."""
    if "DOOR" in row:
        tries = [(who, OWN_DOORS.get(who, GM_DOOR), who in allowed) for who in game.people]
        tries += [(who, GM_DOOR, False) for who in ("the player", "a spectator")]
        # Through another seat's eyes the GM may only look, as a spectator may.
        tries.append(("the GM", BORROWED_DOOR, "a spectator" in allowed))
    else:
        tries = [(who, "", who in allowed) for who in game.people]
    for who, through, expected in sorted(tries, key=lambda it: it[2]):
        outcome = is_let_in(game, row, game.people[who], through)
        assert outcome == expected, f"{row} {'let in' if outcome else 'refused'} {who} {through}"


LOOKS = {
    **{f"GET DOOR/{name}": allowed for name, allowed in table.SCREENS.items()},
    **{f"GET DOOR/dialog/{name}": allowed for name, allowed in table.DIALOGS.items()},
    **{f"WS DOOR/socket?screen={name}": allowed for name, allowed in table.SCREENS.items()},
}


def test_everything_has_a_row(site):
    commands = {name for system in SYSTEMS.values() for name in system.registry.commands}
    by_name = {"GET DOOR/{screen}", "GET DOOR/dialog/{name}"}
    faults = []
    for name, found in {
        "ROUTES": routes_of(site.app) - by_name,
        "SCREENS": set(names_in("screens", nested=True)),
        "DIALOGS": set(names_in("dialogs", nested=True)),
        "COMMANDS": commands,
    }.items():
        rows = getattr(table, name).keys()
        faults += [f'add to {name}:    "{it}": WHO,' for it in sorted(found - rows)]
        faults += [f'remove from {name}, as it is gone: "{it}"' for it in sorted(rows - found)]
    how = "In tests/support/access_table.py, where WHO is OWNER, GM, OWN_HERO, PLAYING, SEATED or ANYONE:"
    if faults:
        pytest.fail("\n".join([how, *faults]), pytrace=False)


@pytest.mark.parametrize(("row", "allowed"), [pytest.param(*it, id=it[0]) for it in table.ROUTES.items()])
def test_a_route_admits_those_in_its_row_and_nobody_else(game, row, allowed):
    require_row_holds(game, row, allowed)


@pytest.mark.parametrize("row", LOOKS)
def test_a_screen_or_dialog_admits_those_in_its_row_and_nobody_else(game, row):
    require_row_holds(game, row, LOOKS[row])


@pytest.mark.parametrize("row", ["GET DOOR/lines/{seq}", "WS DOOR/socket"])
@pytest.mark.parametrize("through", DOORS)
def test_a_door_opens_only_to_its_own_role(game, row, through):
    own = {**OWN_DOORS, "the GM": BORROWED_DOOR} if through == BORROWED_DOOR else OWN_DOORS
    let_in = {who for who, token in game.people.items() if is_let_in(game, row, token, through)}
    assert let_in == {who for who, door in own.items() if door == through}


def well_formed(name, command, **known):
    values = {**table.FIELDS, **known}
    sent = {"type": name}
    for field, about in command.model_fields.items():
        if f"{name}.{field}" in values:
            sent[field] = values[f"{name}.{field}"]
        elif field in values and (about.is_required() or field in ("actor", "character")):
            sent[field] = values[field]
    return sent


@pytest.mark.slow
@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_a_command_is_taken_from_those_in_its_row_and_nobody_else(site, system, monkeypatch):
    at_peace, paused = seat_everyone(site, system), seat_everyone(site, system)
    paused.do("ask_check", characters=["ada"], skill=table.FIELDS["skill"])
    anna = at_peace.people["the player"]
    at_peace.do("edit_campaign", players_draw=True)
    at_peace.do("write_note", token=anna, title="Mine")
    [note] = at_peace.room.world.by_key("note")
    at_peace.do("show_note", token=anna, note=note, everyone=True)
    known = {"decision": paused.view()["pending"]["id"], "note": note, "seat": key_of(anna)}

    async def write_nothing(*_):
        raise Refusal("stale")

    # So that every try meets the same table.
    monkeypatch.setattr(BatchWriter, "write", write_nothing)
    faults = []
    for name, command in world_of(system, "blank").system.registry.commands.items():
        game, sent = paused if name == "answer" else at_peace, well_formed(name, command, **known)
        if (reply := game.send(name, **sent)).status_code == 422 and reply.json()["error"][
            "code"
        ] == "invalid":
            faults.append(f"{name} needs values in FIELDS: {reply.json()['error']['message']}")
            continue
        for who, token in game.people.items():
            reply = game.send(name, token=token, **sent)
            if (reply.status_code not in REFUSED) != (who in table.COMMANDS.get(name, table.GM)):
                faults.append(f"{name} from {who}: {reply.status_code} {reply.json()['error']['code']}")
    if faults:
        pytest.fail("\n".join(["Against tests/support/access_table.py:", *faults]), pytrace=False)
