"""Showing and reissuing links. They are not in the world, so no view or export can carry one."""

import asyncio
from typing import Annotated
from urllib.parse import urlsplit

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from pydantic import BaseModel, StringConstraints

from app.engine.kernel.seats import GM, SPECTATOR, Seat
from app.engine.kernel.values import Json
from app.engine.model.former_seat import FormerSeat
from app.engine.rules.seats.commands import RestoreSeat
from app.play.links import INVITE
from app.play.room import Room
from app.web import addresses
from app.web.bodies import read_json
from app.web.locked import in_locked_thread, rendered
from app.web.rendering import Renderer
from app.web.replies import json_reply
from app.web.routes.doors import seat_in
from app.web.scenes import Scene
from app.web.visits import ActingVisit, AnyLobby, ApiGmVisit, GmVisit, OwnersLobby, Rendering, Visit, is_owner

site = APIRouter()
table = APIRouter()
api = APIRouter(prefix="/campaigns/{campaign}")

SHARED = (INVITE, SPECTATOR.key, GM.key)


def qr_code(link: str) -> Markup:
    return Markup(
        segno.make(link, error="m").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr")
    )


def _links(request: Request, room: Room) -> dict[str, str]:
    """No player's: it would open what they keep from the GM."""
    return {seat: addresses.link(request, room.links.token(seat)) for seat in SHARED}


async def _reissue(room: Room, seat: str) -> str:
    if room.world.find(FormerSeat, seat):
        await room.submit(GM, {"type": RestoreSeat.type, "seat": seat})
    return await room.reissue(seat if seat in SHARED else room.world.get(Seat, seat).key)


@table.get("/links/all", response_class=HTMLResponse)
async def seats_dialog(request: Request, visit: GmVisit, lobby: AnyLobby, renderer: Rendering) -> str:
    links, host = _links(request, visit.room), urlsplit(addresses.site(request)).hostname or ""
    on_the_lan = addresses.lan_addresses() if lobby.settings.bind == "0.0.0.0" else []
    return await rendered(
        visit,
        renderer,
        "fragments/seats.html",
        links=links,
        qr=await asyncio.to_thread(qr_code, links[INVITE]),
        private=addresses.is_loopback(host),
        other_addresses=[it for it in on_the_lan if it != host] if host in on_the_lan else [],
        may_paste=not lobby.settings.public_url and await is_owner(request),
        pasted=lobby.pasted_url,
    )


class PublicAddress(BaseModel):
    address: Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)]


@site.post("/public-address")
async def paste_public_address(request: Request, lobby: OwnersLobby) -> Json:
    typed = PublicAddress.model_validate(await read_json(request)).address
    lobby.pasted_url = addresses.origin_of(typed) if typed else None
    return {}


@in_locked_thread
def _own_link(visit: Visit, renderer: Renderer, link: str, player: str | None) -> str:
    scene = Scene(renderer, visit, visit.view())
    return scene.render("fragments/own_link.html", link=link, qr=qr_code(link), player=player)


@table.get("/links/mine", response_class=HTMLResponse)
async def own_link_dialog(request: Request, visit: ActingVisit, renderer: Rendering) -> str:
    return await _own_link(visit, renderer, addresses.link(request, visit.token), None)


@table.post("/links/{seat}/reissue")
async def reissue_by_page(request: Request, visit: GmVisit, renderer: Rendering, seat: str) -> Response:
    token, response = await _reissue(visit.room, seat), json_reply({})
    if player := visit.room.world.find(Seat, seat):
        html = await _own_link(visit, renderer, addresses.link(request, token), player.name)
        return json_reply({"html": str(html)})
    if seat == GM.key:
        # This browser stays the GM's; every other is shut out.
        seat_in(response, request, "gm", token)
    return response


@api.get("/links")
async def links_by_api(request: Request, campaign: str, visit: ApiGmVisit) -> dict[str, str]:
    """The links `gm`, `invite` and `watch`. A player's is given only when it is reissued."""
    return _links(request, visit.room)


@api.post("/links/{seat}/reissue")
async def reissue_by_api(request: Request, campaign: str, visit: ApiGmVisit, seat: str) -> Json:
    """Revoke a seat's link and give it a new one. A removed player gets their seat back with it."""
    token = await _reissue(visit.room, seat)
    return {"token": token, "link": addresses.link(request, token)}
