"""Taking a command, from a page or from a bot: two thin faces on the same step."""

from fastapi import APIRouter, Request, Response

from app.engine.refusal import Forbidden
from app.engine.values import localise
from app.web.bodies import read_json
from app.web.replies import json_reply
from app.web.visits import ActingVisit, ApiVisit, Visit

api = APIRouter()
table = APIRouter()

_COMMAND = {"type": "object", "required": ["type"], "properties": {"type": {"type": "string"}}}


async def _submit(request: Request, visit: Visit) -> Response:
    entry = await visit.room.submit(visit.seat, await read_json(request))
    return json_reply({"seq": entry.seq, "events": localise(entry.told_to(visit.seat), visit.language)})


@api.post(
    "/campaigns/{campaign}/commands",
    openapi_extra={"requestBody": {"required": True, "content": {"application/json": {"schema": _COMMAND}}}},
)
async def api_command(request: Request, campaign: str, visit: ApiVisit) -> Response:
    """Run one command."""
    if visit.seat.role == "spectator":
        raise Forbidden("spectators_only_watch")
    return await _submit(request, visit)


@table.post("/commands")
async def page_command(request: Request, visit: ActingVisit) -> Response:
    return await _submit(request, visit)
