"""Cutting an uploaded map into tiles and handing them out, all away from the event loop."""

import asyncio
import hashlib
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from fastapi import Request, Response
from PIL.Image import Image

from app.engine.kernel.values import Json
from app.engine.model.backdrop import Veil
from app.engine.model.fog import explored_now
from app.engine.model.party import party_map
from app.engine.views.seat_view import SeatView
from app.store.pyramids import Pyramids, Tile
from app.store.veiling import as_jpeg, opening_in
from app.web.errors import Missing
from app.web.replies import CACHED_FOR_GOOD
from app.web.visits import Visit

logger = logging.getLogger(__name__)

T = TypeVar("T")

# One picture at a time, since a decoded one takes up to a gigabyte.
_cutter = ThreadPoolExecutor(1, "cutter")
# Apart from the default pool, where a crowd's tiles would queue ahead of the database.
_painters = ThreadPoolExecutor(2, "painter")


async def after_tiling(work: Callable[..., T], *arguments: Any) -> T:
    """Read a map's file once the last picture has been cut, and its memory is free."""
    return await asyncio.wrap_future(_cutter.submit(work, *arguments))


async def start_tiling(visit: Visit, picture: Image) -> Json:
    """Returns at once. Call it with the queue of maps held, so that no other picture is decoded first."""
    pyramids = visit.room.assets.pyramids
    key = await asyncio.to_thread(pyramids.begin, picture.size)
    _cutter.submit(_cut, pyramids, key, picture)
    return {"picture": key, "width": picture.width, "height": picture.height}


def _cut(pyramids: Pyramids, key: str, picture: Image) -> None:
    try:
        pyramids.cut(key, picture)
    except Exception:
        logger.exception("A map's picture could not be cut into tiles")
    finally:
        # Whoever sent it may hold the object for a while yet.
        picture.close()


def _stored(visit: Visit, picture: str, tile: Tile) -> Path:
    path = visit.room.assets.pyramids.path(picture, tile)
    if path is None:
        raise Missing("not_found")
    return path


async def bare_tile(visit: Visit, picture: str, tile: Tile) -> Response:
    """For the GM alone. It never changes."""
    jpeg = await asyncio.wrap_future(_painters.submit(lambda: as_jpeg(_stored(visit, picture, tile))))
    return Response(jpeg, media_type="image/jpeg", headers=CACHED_FOR_GOOD)


async def veiled_tile(request: Request, visit: Visit, veil: Veil, tile: Tile) -> Response:
    """A browser asks each time, and is sent the tile only if the fog on it has changed."""

    def reply() -> Response:
        path, opening = _stored(visit, veil.backdrop.picture, tile), opening_in(veil, tile)
        tag = f'"{hashlib.sha256(repr(opening).encode()).hexdigest()[:32]}"'
        headers = {"Cache-Control": "private, no-cache", "ETag": tag}
        if tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return Response(as_jpeg(path, opening), media_type="image/jpeg", headers=headers)

    return await asyncio.wrap_future(_painters.submit(reply))


async def tile_of_world(request: Request, visit: Visit, view: SeatView, picture: str, tile: Tile) -> Response:
    """A tile of the party's map as this view has it, be that now or in a replay."""
    world_map = party_map(view.world)
    if world_map.backdrop is None or world_map.backdrop.picture != picture:
        raise Missing("not_found")
    if view.seat.is_gm:
        return await bare_tile(visit, picture, tile)
    veil = Veil(world_map.backdrop, world_map.grid, explored_now(view.world, world_map))
    return await veiled_tile(request, visit, veil, tile)
