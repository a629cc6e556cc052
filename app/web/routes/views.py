"""What a bot reads: a seat's view, its map and its log, and the socket that follows the view."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Response, WebSocket

from app.engine.kernel.journal import Entry
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.values import Json
from app.engine.views.sections import SECTIONS, api_view
from app.play.log import read_page
from app.web.locked import in_locked_thread
from app.web.paging import page_end
from app.web.replies import view_reply
from app.web.sockets import NOT_ADMITTED, stream
from app.web.visits import ApiVisit, Visit, api_visit

api = APIRouter(prefix="/campaigns/{campaign}")


class LiveView:
    """A `Feed` for bots: every frame is the whole view, with the events that led to it."""

    may_run_on_loop = False

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self._view = api_view(visit.view())

    def everything(self) -> str:
        return self._frame([])

    def change(self, entry: Entry) -> str | None:
        before, self._view = self._view, api_view(self.visit.view())
        events = entry.told_to(self.visit.seat)
        return self._frame(events) if events or {**before, "seq": entry.seq} != self._view else None

    def signal(self, signal: Json) -> None:
        return None

    def _frame(self, events: list[Json]) -> str:
        return self.visit.as_json({**self._view, "events": events})


@api.get("/view")
@in_locked_thread
def view(visit: ApiVisit, campaign: str) -> Response:
    """What this seat may see."""
    return view_reply(visit, api_view(visit.view()))


@api.get("/map")
@in_locked_thread
def world_map(visit: ApiVisit, campaign: str) -> Response:
    """The party's map and the field of the fight, as far as this seat may see them."""
    view = visit.view()
    return view_reply(
        visit, {"seq": view.world.seq, **SECTIONS["atlas"](view), "field": SECTIONS["field"](view)}
    )


@api.get("/log")
async def log(
    campaign: str,
    visit: ApiVisit,
    before: Annotated[int | None, Query(ge=1)] = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> Response:
    """The events that this seat may see, newest page first. A page's `before` asks for the next."""
    end = page_end(visit, before)

    def read() -> Response:
        page = read_page(visit.room.journal, visit.seat, end, limit)
        return view_reply(visit, {"events": page.events, "before": page.before})

    return await asyncio.to_thread(read)


@api.websocket("/live")
async def live(socket: WebSocket) -> None:
    try:
        visit = await api_visit(socket)
    except Refusal:
        await socket.close(NOT_ADMITTED)
        return
    await socket.accept()
    await stream(socket, visit, "api", lambda: LiveView(visit))
