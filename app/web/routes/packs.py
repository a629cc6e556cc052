"""Rule packs: a campaign's rules and library out as one file, and in again after a preview."""

import asyncio

from fastapi import APIRouter, Request, Response

from app.engine.kernel.refusal import Invalid
from app.engine.kernel.values import Json, Key
from app.engine.views.packs import pack_preview
from app.engine.views.rules import own_names
from app.importers.packs import LARGEST_PACK_MEGABYTES, Pack, read_pack, write_pack
from app.play.founding import ready_packs
from app.play.keeping import scrubbed
from app.web.bodies import uploaded
from app.web.locked import with_scene
from app.web.replies import json_reply, named_after_campaign, view_reply
from app.web.routes.commands import submit
from app.web.scenes import Scene
from app.web.visits import AnyLobby, ApiGmVisit, GmVisit, Rendering, Visit

table = APIRouter()
api = APIRouter(prefix="/campaigns/{campaign}")


async def _command(request: Request, visit: Visit, ready: str | None) -> tuple[Pack, Json]:
    """From the file in the body or, with `ready`, from one of the packs that Waytable ships."""
    system = visit.room.world.system.key
    if ready is None:
        async with uploaded(request, "imports", LARGEST_PACK_MEGABYTES) as file:
            pack = await asyncio.to_thread(lambda: read_pack(file.read_bytes()))
    elif ready in (shipped := await asyncio.to_thread(ready_packs, system)):
        pack = shipped[ready]
    else:
        raise Invalid("no_pack", field="ready")
    world = visit.room.world.copy()
    return pack, await asyncio.to_thread(lambda: pack.beside(world).command(system))


async def _previewed(request: Request, visit: Visit, ready: str | None) -> Json:
    pack, command = await _command(request, visit, ready)
    changes = await asyncio.to_thread(pack_preview, visit.room.world.copy(), command)
    return {"name": pack.heading.name, "text": pack.heading.text, **changes}


@api.post("/imports/rules/preview")
async def preview_rules(
    campaign: str, request: Request, visit: ApiGmVisit, ready: Key | None = None
) -> Response:
    """What the rule pack in the raw body would add and replace. It changes nothing."""
    return await asyncio.to_thread(view_reply, visit, await _previewed(request, visit, ready))


@table.post("/imports/rules/preview")
async def preview_for_page(
    request: Request, visit: GmVisit, renderer: Rendering, ready: Key | None = None
) -> Response:
    pack = await _previewed(request, visit, ready)

    def shown(scene: Scene) -> str:
        names = {**own_names(scene.view), **{f"stat.{key}": name for key, name in pack["stats"].items()}}
        return scene.render("fragments/pack.html", rule_pack=pack, own_names=names)

    return json_reply({"html": await with_scene(visit, renderer, shown)})


@api.post("/imports/rules")
async def import_rules(
    campaign: str, request: Request, visit: ApiGmVisit, ready: Key | None = None
) -> Response:
    """Import the rule pack in the raw body, as one step."""
    return await import_for_page(request, visit, ready)


@table.post("/imports/rules")
async def import_for_page(request: Request, visit: GmVisit, ready: Key | None = None) -> Response:
    return await submit(visit, (await _command(request, visit, ready))[1])


@api.get("/exports/rules.toml")
async def export_rules(campaign: str, visit: ApiGmVisit, lobby: AnyLobby) -> Response:
    """The campaign's rules and library, as a rule pack."""
    return await export_for_page(visit, lobby)


@table.get("/exports/rules.toml")
async def export_for_page(visit: GmVisit, lobby: AnyLobby) -> Response:
    world = visit.room.world.copy()
    exported = await asyncio.to_thread(lambda: scrubbed(lobby, write_pack(world)))
    headers = named_after_campaign(world, visit.language, "rules.toml")
    return Response(exported, media_type="application/toml; charset=utf-8", headers=headers)
