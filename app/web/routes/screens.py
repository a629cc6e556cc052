"""A campaign's screens and dialogs, and the socket that keeps a screen up to date."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, WebSocket
from fastapi.responses import HTMLResponse

from app.engine.kernel.refusal import Refusal
from app.play.rates import TooMany
from app.web.locked import in_locked_thread
from app.web.scenes import Scene
from app.web.screens import Screen
from app.web.sockets import NOT_ADMITTED, TRY_LATER, stream
from app.web.visits import Rendering, TableVisit, table_visit
from app.web.watching import WatchScreen

table = APIRouter(default_response_class=HTMLResponse)

Subject = Annotated[str, Query(max_length=2000)]


@table.websocket("/socket")
async def screen_socket(
    socket: WebSocket, renderer: Rendering, screen: str = "table", subject: Subject = ""
) -> None:
    # Accepted first: a browser takes a refused handshake for a dropped line, and would say so.
    await socket.accept()
    try:
        visit = await table_visit(socket)
        is_watching = visit.seat.role == "spectator" and screen == "table"
        # The spectators' table has no subject, and one in the address must not cost a rendering of its own.
        feed, about = (WatchScreen, "") if is_watching else (Screen, subject)
        await stream(
            socket, visit, (screen, about, visit.borrowed), lambda: feed(renderer, visit, screen, about)
        )
    except TooMany:
        await socket.close(TRY_LATER)
    except Refusal:
        await socket.close(NOT_ADMITTED)


@table.get("/dialog/{name}")
@in_locked_thread
def dialog(visit: TableVisit, renderer: Rendering, name: str, subject: Subject = "") -> str:
    scene = Scene(renderer, visit, visit.view(subject))
    return scene.render(scene.template("dialogs", name))


@table.get("/")
@in_locked_thread
def table_screen(visit: TableVisit, request: Request, renderer: Rendering) -> str:
    return Screen(renderer, visit, "table", "").page(request.url.path)


@table.get("/{screen}")
@in_locked_thread
def other_screen(
    visit: TableVisit, request: Request, renderer: Rendering, screen: str, subject: Subject = ""
) -> str:
    return Screen(renderer, visit, screen, subject).page(request.url.path.removesuffix(screen))
