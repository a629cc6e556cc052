"""A map's picture: uploading it, following its tiling, and its tiles with and without fog."""

import asyncio

from fastapi import APIRouter, Request, Response

from app.engine.kernel.values import Json
from app.store.pictures import open_picture
from app.store.pyramids import Tile
from app.web.bodies import uploaded
from app.web.errors import Missing
from app.web.map_tiles import after_tiling, bare_tile, start_tiling, tile_of_world
from app.web.visits import ApiGmVisit, GmVisit, TableVisit

table = APIRouter()
api = APIRouter(prefix="/campaigns/{campaign}")


@api.post("/map-pictures", status_code=202)
async def upload_map_picture(campaign: str, request: Request, visit: ApiGmVisit) -> Json:
    """Take a picture as the raw body and start cutting it into tiles, for a `backdrop`."""
    return await upload(request, visit)


@api.get("/map-pictures/{picture}")
async def map_picture_progress(campaign: str, picture: str, visit: ApiGmVisit) -> Json:
    """How far the cutting has got: `done` from 0 to 1, and `ready`."""
    return await progress(picture, visit)


@table.post("/map-pictures", status_code=202)
async def upload(request: Request, visit: GmVisit) -> Json:
    visit.room.services.allowance.require_disk()
    async with uploaded(request, "maps") as file:
        return await start_tiling(visit, await after_tiling(open_picture, file))


@table.get("/map-pictures/{picture}")
async def progress(picture: str, visit: GmVisit) -> Json:
    done = await asyncio.to_thread(visit.room.assets.pyramids.progress, picture)
    if done is None:
        raise Missing("picture_lost")
    return {"done": done, "ready": done == 1}


@table.get("/map-pictures/{picture}/{level}/{x}/{y}")
async def gm_tile(visit: GmVisit, picture: str, level: int, x: int, y: int) -> Response:
    return await bare_tile(visit, picture, Tile(level, x, y))


@table.get("/world-tiles/{picture}/{level}/{x}/{y}")
async def world_tile(
    request: Request, visit: TableVisit, picture: str, level: int, x: int, y: int
) -> Response:
    return await tile_of_world(request, visit, visit.view(), picture, Tile(level, x, y))
