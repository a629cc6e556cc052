"""Every screen and dialog of a crowded campaign, its sockets, and what else is only read."""

from functools import partial

from bench.stalls.crowded import crowded
from bench.stalls.stage import Cases, attended
from tests.support.access_table import DIALOGS, SCREENS
from tests.support.server import Server

HISTORY = 2000
HERO = "brenna"
# Any other is about the hero, or takes no subject.
SUBJECTS = {
    "import": "",
    "item": f"{HERO}/blade1",
    "journal": "old1",
    "library": "vendor/bazaar",
    "link": "person:person1",
    "new_hero": "",
    "new_hero_totals": "",
    "note": "old1",
    "note_readers": "old1",
    "quest": "quest1",
    "rest": "",
    "rule": "stat/melee",
    "shop": f"bazaar.{HERO}",
    "sound": "sound1",
    "table": "",
    "trial": "monster/wolf",
}
# They need a map or a fight, and are among those cases.
ELSEWHERE = {"battle_map", "maps", "map", "place", "region", "edit_fixture", "fixture", "quality"}
PAGES = (
    "history/all",
    "log/lines",
    "diary/days",
    "diary/recap",
    "replays/all",
    "links/all",
    "formulas/words",
)
API = ("view", "commands", "history", "notes/old1", "exports/cards.csv", "exports/rules.toml", "export")


def cases(server: Server) -> Cases:
    with attended(server, crowded(), commands=HISTORY) as table:
        for name in sorted(SCREENS.keys() - ELSEWHERE):
            yield f"screen_{name}", partial(table.open, name, SUBJECTS.get(name, HERO))
        for name in sorted(DIALOGS.keys() - ELSEWHERE):
            yield f"dialog_{name}", partial(table.open, f"dialog/{name}", SUBJECTS.get(name, HERO))
        for path in PAGES:
            yield f"page_{path.replace('/', '_')}", partial(table.open, path)
        for path in API:
            yield f"api_{path.replace('/', '_').replace('.', '_')}", partial(table.read, path)
        yield "api_log", partial(table.read, "log", limit=1000)
        yield "search_the_log", partial(table.open, "log/lines", q="nowhere")
        yield "socket_library", partial(table.follow, table.gm, "library", "table/long")
        yield "socket_characters", partial(table.follow, table.players[0], "characters")
        yield "invitation", lambda: server.http.get(f"/c/{table.id}/join/{table.invite}").raise_for_status()
        yield "join", partial(table.join, "Newcomer")
        owner = {"Cookie": f"waytable_owner={server.owner_token}"}
        yield "home", lambda: server.http.get("/", headers=owner).raise_for_status()
        yield "credits", lambda: server.http.get("/credits").raise_for_status()
        yield "openapi", lambda: server.http.get("/api/v1/openapi.json").raise_for_status()
        yield "back_up", lambda: server.http.post("/backups", headers=owner)
        yield "new_campaign", partial(server.campaign, "demo")
        archive = table.read("export").content
        yield "import_an_archive", partial(_import, server, archive)


def _import(server: Server, archive: bytes) -> None:
    owner = {"Authorization": f"Bearer {server.owner_token}"}
    server.http.post("/api/v1/campaigns/import", content=archive, headers=owner).raise_for_status()
