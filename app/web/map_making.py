"""Making a map of an uploaded file: its picture is cut into tiles, and the rest is one command."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from fastapi import Request
from PIL.Image import Image

from app.engine.geometry.walls import Point
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.values import Json
from app.importers.maps.plans import BattlePlan, ImportedMap, OpenPortals
from app.importers.maps.reading import read_map
from app.importers.report import worded
from app.locales import words
from app.store.pictures import open_picture
from app.web.bodies import uploaded
from app.web.map_tiles import after_tiling, start_tiling
from app.web.visits import Visit

Read = tuple[ImportedMap, Image | None]


def read_with_picture(file: Path) -> Read:
    plan = read_map(file.read_bytes())
    if isinstance(plan, BattlePlan) and plan.picture:
        return replace(plan, picture=None), open_picture(plan.picture.data)
    return plan, None


async def make_map(
    request: Request,
    visit: Visit,
    read: Callable[[Path], Read],
    name: str,
    open_portals: OpenPortals,
    supplied: Json | None = None,
) -> Json:
    """`supplied` is the reply to an upload of a picture, for a battle map whose file has none."""
    visit.room.services.allowance.require_disk()
    backdrop: Json = {}
    async with uploaded(request, "maps") as file:
        plan, picture = await after_tiling(read, file)
        if not isinstance(plan, BattlePlan):
            command = plan.command()
        else:
            command = await asyncio.to_thread(plan.command, open_portals)
            if picture:
                backdrop = {"scale": _scale(picture.size, plan.extent), **await start_tiling(visit, picture)}
            elif supplied:
                backdrop = {"scale": _scale((supplied["width"], supplied["height"]), plan.extent), **supplied}
    entry = await visit.room.submit(visit.seat, {**command, "name": name, "backdrop": backdrop or None})
    warnings = worded(plan.warnings, words(visit.language))
    made = entry.events[0].event.whole()
    return {**made, "seq": entry.seq, "picture": backdrop.get("picture"), "warnings": warnings}


def _scale(size: tuple[int, int], extent: Point) -> Point:
    across, down = size
    if across < extent[0] or down < extent[1]:
        raise Invalid("picture_too_coarse", field="width")
    return across / extent[0], down / extent[1]
