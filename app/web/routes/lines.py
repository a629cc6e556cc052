"""The log lines of one recent command, for a screen or dialog that hides the log."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from app.web.locked import in_locked_thread
from app.web.scenes import LOG_LINES, Scene
from app.web.visits import Rendering, TableVisit

table = APIRouter(default_response_class=HTMLResponse)


@table.get("/lines/{seq}")
@in_locked_thread
def lines_of(visit: TableVisit, renderer: Rendering, seq: int) -> str:
    events = (event for event in visit.room.recent_events(visit.seat, LOG_LINES) if event["seq"] == seq)
    return "".join(Scene(renderer, visit, visit.view("")).lines(events))
