"""Who is asking. Each role has its own path (its door) and cookie, so that one browser can hold several."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.engine.kernel.refusal import Forbidden
from app.engine.kernel.seats import GM, Role, Seat
from app.engine.kernel.text import Language, json_in
from app.engine.views.seat_view import SeatView
from app.play.links import Unknown, without_tokens
from app.play.lobby import Lobby
from app.play.room import Room
from app.web.bodies import ADMITTED_BY
from app.web.language import language_of
from app.web.pacing import HAS_TOKEN, pace
from app.web.rendering import Renderer

SEAT_COOKIE = "waytable_seat"
OWNER_COOKIE = "waytable_owner"
# As long as a browser will keep a cookie.
COOKIE_SECONDS = 400 * 24 * 3600

# The GM's second door shows the table as another seat sees it.
DOORS = (
    "/c/{campaign}/gm",
    "/c/{campaign}/gm/as/{as_seat}",
    "/c/{campaign}/play",
    "/c/{campaign}/watch/{token}",
)
ROLES: dict[str, Role] = {"gm": "gm", "play": "player", "watch": "spectator"}


class BorrowedSeat(Seat):
    """A player's seat as the GM views it: without what is kept from the GM."""

    def is_among(self, keys: Collection[str]) -> bool:
        return self.key in keys and GM.key in keys


@dataclass(frozen=True)
class Visit:
    room: Room
    seat: Seat
    token: str
    language: Language
    # The GM is only looking through this seat's eyes.
    borrowed: bool = False

    def view(self, subject: str = "") -> SeatView:
        return SeatView(self.room.world, self.seat, subject)

    def redact_links(self, text: str, but: str = "") -> str:
        """People paste their links into chat and notes, and a spectator could take a seat with one."""
        return without_tokens(text, but) if self.seat.role == "spectator" else text

    def as_json(self, data: object) -> str:
        return self.redact_links(json_in(self.language, data).decode())


async def lobby_of(connection: HTTPConnection) -> Lobby:
    lobby: Lobby = connection.app.state.lobby
    return lobby


async def renderer_of(connection: HTTPConnection) -> Renderer:
    renderer: Renderer = connection.app.state.renderer
    return renderer


def bearer(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    # A browser cannot put a header on a websocket.
    return connection.query_params.get("token") if connection.scope["type"] == "websocket" else None


async def visit_with(connection: HTTPConnection, token: str | None) -> Visit:
    room, key = await (await lobby_of(connection)).admit(token)
    connection.scope[HAS_TOKEN] = True
    if room.id != connection.path_params["campaign"]:
        raise Forbidden("other_campaign")
    connection.scope[ADMITTED_BY] = token
    await pace(connection, room, key)
    return Visit(room, room.links.seat(key), token or "", language_of(connection))


async def api_visit(connection: HTTPConnection) -> Visit:
    return await visit_with(connection, bearer(connection))


def door_of(connection: HTTPConnection) -> str:
    return str(connection.scope["path"]).removeprefix(connection.scope["root_path"]).split("/")[3]


async def table_visit(connection: HTTPConnection) -> Visit:
    door, params = door_of(connection), connection.path_params
    visit = await visit_with(
        connection, params["token"] if door == "watch" else connection.cookies.get(SEAT_COOKIE)
    )
    if visit.seat.role != ROLES[door]:
        raise Unknown("bad_link")
    if "as_seat" in params:
        seat = visit.room.links.seat(params["as_seat"])
        seat = BorrowedSeat(**dict(seat)) if seat.role == "player" else seat
        return replace(visit, seat=seat, borrowed=True)
    return visit


async def acting_visit(connection: HTTPConnection) -> Visit:
    visit = await table_visit(connection)
    if visit.borrowed:
        raise Forbidden("only_looking")
    return refuse_spectator(visit)


def refuse_spectator(visit: Visit) -> Visit:
    if visit.seat.role == "spectator":
        raise Forbidden("spectators_only_watch")
    return visit


def require_gm(visit: Visit) -> Visit:
    if not visit.seat.is_gm:
        raise Forbidden("gm_only")
    return visit


async def gm_visit(connection: HTTPConnection) -> Visit:
    return require_gm(await acting_visit(connection))


async def api_gm_visit(connection: HTTPConnection) -> Visit:
    return require_gm(await api_visit(connection))


async def is_owner(connection: HTTPConnection) -> bool:
    """The API goes by its header and pages by their cookie, never the other way round."""
    is_api = connection.scope["path"].startswith(f"{connection.scope['root_path']}/api/")
    token = bearer(connection) if is_api else connection.cookies.get(OWNER_COOKIE)
    is_known = await (await lobby_of(connection)).is_owner(token)
    connection.scope[HAS_TOKEN] = is_known or connection.scope.get(HAS_TOKEN)
    return is_known


async def owners_lobby(connection: HTTPConnection) -> Lobby:
    if not await is_owner(connection):
        raise Unknown("owner_only")
    return await lobby_of(connection)


def keep_token(response: Response, connection: HTTPConnection, cookie: str, token: str, path: str) -> None:
    lobby, url = connection.app.state.lobby, connection.url
    secure = url.scheme == "https" or lobby.public_url.startswith(f"https://{url.netloc}")
    response.set_cookie(
        cookie,
        token,
        max_age=COOKIE_SECONDS,
        path=lobby.settings.prefix + path,
        secure=secure,
        httponly=True,
        samesite="lax",
    )


AnyLobby = Annotated[Lobby, Depends(lobby_of)]
OwnersLobby = Annotated[Lobby, Depends(owners_lobby)]
Rendering = Annotated[Renderer, Depends(renderer_of)]
ApiVisit = Annotated[Visit, Depends(api_visit)]
ApiGmVisit = Annotated[Visit, Depends(api_gm_visit)]
TableVisit = Annotated[Visit, Depends(table_visit)]
ActingVisit = Annotated[Visit, Depends(acting_visit)]
GmVisit = Annotated[Visit, Depends(gm_visit)]
