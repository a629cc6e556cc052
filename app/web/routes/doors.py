"""Coming in by a link. Opening one uses nothing up, so a messenger's preview does no harm."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel, ValidationError

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import SPECTATOR
from app.engine.kernel.text import Name
from app.engine.kernel.validating import few_errors
from app.engine.kernel.values import Json, Key
from app.engine.views.seat_view import SeatView
from app.engine.views.sections import SECTIONS
from app.locales import words
from app.play.links import INVITE, Unknown, claim_of
from app.play.lobby import Lobby
from app.play.locking import in_thread
from app.play.room import Room
from app.web.errors import explain, field_messages
from app.web.language import language_of
from app.web.pacing import pace
from app.web.rendering import Renderer
from app.web.submissions import Submission
from app.web.visits import ROLES, SEAT_COOKIE, AnyLobby, Rendering, door_of, keep_token, visit_with

site = APIRouter(prefix="/c/{campaign}")
api = APIRouter()


class Joining(BaseModel):
    invite: str
    name: Name
    character: Key | None = None


def seat_in(response: Response, request: Request, door: str, token: str) -> None:
    keep_token(response, request, SEAT_COOKIE, token, f"/c/{claim_of(token).campaign}/{door}/")


def _through(request: Request, door: str, token: str) -> Response:
    """The token becomes a cookie and leaves the address bar."""
    response = RedirectResponse(f"{request.scope['root_path']}/c/{claim_of(token).campaign}/{door}/", 303)
    seat_in(response, request, door, token)
    if door == "play":
        # So that the invite link, opened again, leads back to this seat and not to a second one.
        seat_in(response, request, "join", token)
    return response


@site.get("/gm/enter/{token}")
@site.get("/play/enter/{token}")
async def enter(request: Request, token: str) -> Response:
    door = door_of(request)
    if (await visit_with(request, token)).seat.role != ROLES[door]:
        raise Unknown("bad_link")
    return _through(request, door, token)


async def _invited(request: Request, lobby: Lobby, invite: str) -> Room:
    room = await lobby.invited_to(invite)
    await pace(request, room, INVITE)
    return room


async def _invitation(
    request: Request, renderer: Renderer, room: Room, name: str = "", error: str = ""
) -> str:
    async with room.lock.held_for(INVITE):
        return await in_thread(lambda: _join_page(request, renderer, room, name, error))


def _join_page(request: Request, renderer: Renderer, room: Room, name: str, error: str) -> str:
    view, token = SeatView(room.world, SPECTATOR), request.cookies.get(SEAT_COOKIE)
    try:
        seated = room.links.seat(claim_of(token).seat).name if token and room.links.admits(token) else None
    except Unknown:
        seated = None
    shown = {
        "campaign": SECTIONS["campaign"](view),
        "heroes": SECTIONS["ready_heroes"](view),
        "seated": seated,
    }
    return renderer.page("join", language_of(request), **shown, name=name, error=error)


@site.get("/join/{invite}", response_class=HTMLResponse)
async def invitation(request: Request, lobby: AnyLobby, renderer: Rendering, invite: str) -> str:
    return await _invitation(request, renderer, await _invited(request, lobby, invite))


@site.post("/join/{invite}")
async def join_by_form(
    request: Request,
    lobby: AnyLobby,
    renderer: Rendering,
    invite: str,
    submission: Submission,
    name: Annotated[str, Form()] = "",
    character: Annotated[str, Form()] = "",
) -> Response:
    room, say = await _invited(request, lobby, invite), words(language_of(request))
    try:
        _, seat = await lobby.join(invite, name, character or None, submission)
    except ValidationError as error:
        message = " ".join(field_messages(say, few_errors(error)).values())
        return HTMLResponse(await _invitation(request, renderer, room, name, message), 422)
    except Refusal as refusal:
        return HTMLResponse(await _invitation(request, renderer, room, name, explain(say, refusal)), 409)
    return _through(request, "play", room.links.token(seat.key))


@api.post("/join")
async def join_by_api(request: Request, lobby: AnyLobby, joining: Joining) -> Json:
    """Take a new player's seat, with a free hero if one is named."""
    await _invited(request, lobby, joining.invite)
    room, seat = await lobby.join(joining.invite, joining.name, joining.character)
    return {"token": room.links.token(seat.key), "seat": seat.key, "id": room.id}
