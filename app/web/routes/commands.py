"""Taking a command, from a page or from a bot: two thin ways into the same step."""

import asyncio
from functools import cache

from fastapi import APIRouter, Request, Response

from app.engine.kernel.values import Json
from app.engine.model.system import System
from app.web.bodies import read_json
from app.web.replies import json_reply, view_reply
from app.web.visits import ApiVisit, Visit, acting_visit, refuse_spectator

api = APIRouter()

_COMMAND = {"type": "object", "required": ["type"], "properties": {"type": {"type": "string"}}}


async def submit(visit: Visit, command: Json) -> Response:
    entry = await visit.room.submit(visit.seat, command)
    entered = sum(roll.entered for roll in entry.rolls)
    return view_reply(visit, {"seq": entry.seq, "events": entry.told_to(visit.seat), "dice_used": entered})


@api.post(
    "/campaigns/{campaign}/commands",
    openapi_extra={"requestBody": {"required": True, "content": {"application/json": {"schema": _COMMAND}}}},
)
async def api_command(request: Request, campaign: str, visit: ApiVisit) -> Response:
    """Run one command."""
    return await submit(refuse_spectator(visit), await read_json(request))


async def page_command(request: Request) -> Response:
    """It has no decorator, because `routing` adds it by hand under each seat's address."""
    return await submit(await acting_visit(request), await read_json(request))


@api.get("/campaigns/{campaign}/commands")
async def command_schemas(campaign: str, visit: ApiVisit) -> Response:
    """The commands of this campaign's system, each with the JSON Schema of its fields."""
    return json_reply(await asyncio.to_thread(_schemas, visit.room.world.system))


@cache
def _schemas(system: System) -> Json:
    return {name: command.model_json_schema() for name, command in sorted(system.registry.commands.items())}
