"""Pointing at a cell for everyone to see. A ping is not kept, and says only who pointed and where."""

from typing import Literal

from fastapi import APIRouter, Request

from app.engine.geometry.cells import Cell
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.values import Json, Value
from app.engine.model.battle_map import current_map
from app.engine.model.party import party_map
from app.web.bodies import read_json
from app.web.visits import ActingVisit

table = APIRouter()


class Ping(Value):
    stage: Literal["world", "fight"]
    cell: Cell


@table.post("/pings")
async def ping(request: Request, visit: ActingVisit) -> Json:
    room, seat = visit.room, visit.seat
    await room.require_rate(seat, "pings", room.services.settings.pings_per_minute)
    asked = Ping.model_validate(await read_json(request))
    ground = party_map(room.world) if asked.stage == "world" else current_map(room.world)
    if not (0 <= asked.cell[0] < ground.width and 0 <= asked.cell[1] < ground.height):
        raise Refusal("off_the_map")
    room.broadcast.signal({"type": "ping", **asked.model_dump(), "seat": seat.key, "name": seat.name})
    return {}
