"""A campaign as one zip: sending it out, and taking one in."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from app.engine.kernel.values import Json
from app.play import keeping
from app.play.room import Room
from app.web.bodies import allow
from app.web.language import language_of
from app.web.replies import named_after_campaign
from app.web.routes.campaigns import tokens_and_links
from app.web.visits import AnyLobby, GmVisit, OwnersLobby, api_gm_visit, is_owner

site = APIRouter()
api = APIRouter()
table = APIRouter()

ZIP = {"application/zip": {"schema": {"type": "string", "format": "binary"}}}


async def download(request: Request, room: Room, *, whole: bool) -> Response:
    headers = named_after_campaign(room.world, language_of(request), f"waytable-{room.id}.zip")
    parts = await keeping.export(request.app.state.lobby, room, whole=whole)
    return StreamingResponse(parts, media_type="application/zip", headers=headers)


@api.get("/campaigns/{campaign}/export", response_class=Response, responses={200: {"content": ZIP}})
async def export_by_api(request: Request, lobby: AnyLobby, campaign: str) -> Response:
    """The campaign as one zip, without any token. The GM's lacks what players keep from the GM."""
    if await is_owner(request):
        return await download(request, await lobby.room(campaign), whole=True)
    return await download(request, (await api_gm_visit(request)).room, whole=False)


@table.get("/export")
async def export_from_the_menu(request: Request, visit: GmVisit) -> Response:
    return await download(request, visit.room, whole=False)


@site.get("/campaigns/{campaign}/export")
async def export_by_the_owner(request: Request, lobby: OwnersLobby, campaign: str) -> Response:
    return await download(request, await lobby.room(campaign), whole=True)


@site.post("/campaigns/import")
@api.post("/campaigns/import", openapi_extra={"requestBody": {"required": True, "content": ZIP}})
async def import_campaign(request: Request, lobby: OwnersLobby) -> Json:
    """Make a new campaign of an exported zip, sent as the raw body."""
    allow(request, lobby.settings.archive_megabytes)
    return tokens_and_links(request, await keeping.import_archive(lobby, request.stream()))
