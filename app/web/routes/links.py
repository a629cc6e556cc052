"""Showing and reissuing links. They are not in the world, so no view or export can carry one."""

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.engine.seats import GM, SPECTATOR, Seat
from app.engine.values import Json
from app.play.links import INVITE
from app.play.lobby import Lobby
from app.play.room import Room
from app.web import addresses
from app.web.replies import json_reply
from app.web.routes.doors import seat_in
from app.web.screens import Scene
from app.web.visits import ActingVisit, AnyLobby, ApiGmVisit, GmVisit, Rendering

table = APIRouter()
api = APIRouter(prefix="/campaigns/{campaign}")

SHARED = (INVITE, SPECTATOR.key, GM.key)


def qr_code(link: str) -> Markup:
    return Markup(
        segno.make(link, error="m").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr")
    )


def _link(request: Request, lobby: Lobby, room: Room, seat: str) -> str:
    return addresses.site(request, lobby.settings) + addresses.link_path(room.token(seat))


def _links(request: Request, lobby: Lobby, room: Room) -> dict[str, str]:
    return {seat: _link(request, lobby, room, seat) for seat in (*SHARED, *room.world.by_key(Seat.entity))}


def _is_private(lobby: Lobby) -> bool:
    return not lobby.settings.public_url and addresses.is_loopback(lobby.settings.bind)


async def _reissue(room: Room, seat: str) -> str:
    return await room.reissue(seat if seat in SHARED else room.world.get(Seat, seat).key)


@table.get("/links/all", response_class=HTMLResponse)
async def seats_dialog(request: Request, visit: GmVisit, lobby: AnyLobby, renderer: Rendering) -> str:
    links = _links(request, lobby, visit.room)
    scene = Scene(renderer, visit, visit.look())
    return scene.render(
        "fragments/seats.html", links=links, qr=qr_code(links[INVITE]), private=_is_private(lobby)
    )


@table.get("/links/mine", response_class=HTMLResponse)
async def own_link_dialog(request: Request, visit: ActingVisit, lobby: AnyLobby, renderer: Rendering) -> str:
    link = _link(request, lobby, visit.room, visit.seat.key)
    return Scene(renderer, visit, visit.look()).render("fragments/own_link.html", link=link, qr=qr_code(link))


@table.post("/links/{seat}/reissue")
async def reissue_by_page(request: Request, visit: GmVisit, seat: str) -> Response:
    token, response = await _reissue(visit.room, seat), json_reply({})
    if seat == GM.key:
        # This browser stays the GM's; every other is shut out.
        seat_in(response, request, "gm", token)
    return response


@api.get("/links")
async def links_by_api(request: Request, campaign: str, visit: ApiGmVisit, lobby: AnyLobby) -> dict[str, str]:
    """Every link, by seat: `gm`, `invite`, `watch` and each player's."""
    return _links(request, lobby, visit.room)


@api.post("/links/{seat}/reissue")
async def reissue_by_api(
    request: Request, campaign: str, visit: ApiGmVisit, lobby: AnyLobby, seat: str
) -> Json:
    """Revoke a seat's link and give it a new one."""
    return {"token": await _reissue(visit.room, seat), "link": _link(request, lobby, visit.room, seat)}
