"""Generating a map. It can take seconds, so it is done in a thread and then sent as a `create_map`."""

import asyncio
import tomllib
from functools import cache
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field, StringConstraints

from app.engine.geometry.grid import Grid
from app.engine.kernel.text import Title
from app.engine.kernel.values import Value
from app.engine.model.vendor import Vendor
from app.engine.model.world_map import LARGEST_SIDE, WorldMap
from app.engine.rules.maps.editing import CreateMap
from app.engine.rules.maps.generator.names import Lore
from app.engine.rules.maps.generator.world import SMALLEST_SIDE, generate
from app.engine.rules.maps.moving_in import is_on_a_blank_sheet, starting_cell
from app.engine.rules.travel.commands import PlaceParty
from app.resources import resource
from app.web.bodies import read_json
from app.web.replies import view_reply
from app.web.visits import ApiGmVisit, GmVisit

table = APIRouter()
api = APIRouter(prefix="/campaigns/{campaign}")

Side = Annotated[int, Field(strict=True, ge=SMALLEST_SIDE, le=LARGEST_SIDE)]


class MapRequest(Value):
    name: Title
    grid: Grid = "square"
    width: Side
    height: Side
    seed: Annotated[str, StringConstraints(max_length=100)]


@cache
def lore() -> Lore:
    text = (resource("rules") / "generator" / "names.toml").read_text(encoding="utf-8-sig")
    return Lore.model_validate(tomllib.loads(text))


@api.post("/generated-maps")
async def generate_map(campaign: str, request: Request, visit: ApiGmVisit) -> Response:
    """Add a generated map from `{name, grid, width, height, seed}`. It replies as `create_map` does.

    A party that has not yet left a blank map is moved there.
    """
    return await generated(request, visit)


@table.post("/generated-maps")
async def generated(request: Request, visit: GmVisit) -> Response:
    asked, vendors = (
        MapRequest.model_validate(await read_json(request)),
        set(visit.room.world.by_key(Vendor.entity)),
    )
    fields = await asyncio.to_thread(
        generate, asked.grid, asked.width, asked.height, asked.seed, lore(), vendors
    )
    entry = await visit.room.submit(visit.seat, {"type": CreateMap.type, "name": asked.name, **fields})
    world, events = visit.room.world, entry.told_to(visit.seat)
    made = world.get(WorldMap, events[0]["map"])
    if is_on_a_blank_sheet(world) and (cell := starting_cell(world, made)):
        entry = await visit.room.submit(visit.seat, {"type": PlaceParty.type, "map": made.key, "cell": cell})
        events = [*events, *entry.told_to(visit.seat)]
    return view_reply(visit, {"seq": entry.seq, "events": events})
