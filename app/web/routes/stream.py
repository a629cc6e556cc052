"""Panels for a stream, each at its own address under the watch link, and the GM's list of them."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from app.engine.kernel.seats import SPECTATOR
from app.web import addresses
from app.web.errors import Missing
from app.web.locked import in_locked_thread
from app.web.scenes import Scene
from app.web.screens import Screen
from app.web.visits import GmVisit, Rendering, TableVisit

table = APIRouter(default_response_class=HTMLResponse)

# Each with the size in pixels that suits it.
PANELS = {
    "map": (1280, 720),
    "order": (360, 480),
    "party": (360, 360),
    "roll": (720, 160),
    "sound": (100, 100),
}


@table.get("/panel-{name}")
@in_locked_thread
def stream_panel(visit: TableVisit, request: Request, renderer: Rendering, name: str) -> str:
    # Under any other link, a panel would put that seat's secrets on the air.
    if name not in PANELS or visit.seat != SPECTATOR:
        raise Missing("not_found")
    base = request.url.path.removesuffix(f"panel-{name}")
    return Screen(renderer, visit, "table", "").page(base, f"stream/{name}.html")


@table.get("/links/stream")
@in_locked_thread
def stream_dialog(visit: GmVisit, request: Request, renderer: Rendering) -> str:
    watch = addresses.link(request, visit.room.links.token(SPECTATOR.key))
    return Scene(renderer, visit, visit.view()).render("fragments/stream.html", watch=watch, sizes=PANELS)
