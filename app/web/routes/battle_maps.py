"""A battle map from a picture or a Universal VTT file, and its picture's tiles under the fog."""

import asyncio
import math
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from PIL.Image import Image

from app.engine.geometry.walls import LARGEST_SIDE, Kind, Point, Wall
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.text import Name
from app.engine.kernel.values import Json
from app.engine.rules.battle_maps.editing import checked_walls
from app.engine.views.battle_maps import field_veil
from app.engine.views.seat_view import SeatView
from app.engine.views.sections import SECTIONS
from app.importers.uvtt import ImportedMap, read_uvtt
from app.locales import words
from app.store.pictures import open_picture
from app.store.pyramids import Tile
from app.web.bodies import uploaded
from app.web.errors import Missing
from app.web.map_tiles import in_turn, start_tiling, veiled_tile
from app.web.replies import view_reply
from app.web.visits import ApiGmVisit, ApiVisit, GmVisit, TableVisit

table = APIRouter()
api = APIRouter(prefix="/campaigns/{campaign}")

MapName = Annotated[Name, Query()]
Cells = Annotated[int | None, Query(ge=1, le=LARGEST_SIDE)]


@api.get("/field")
async def field(campaign: str, visit: ApiVisit) -> Response:
    """The field as far as this seat may see it, with its doors, its fixtures and the cells in sight now."""
    view = visit.view()
    return view_reply(
        visit,
        {
            "seq": view.world.seq,
            "field": SECTIONS["field"](view),
            "field_sight": SECTIONS["field_sight"](view),
            "fixtures": SECTIONS["fixtures"](view),
            "at_hand": SECTIONS["at_hand"](view),
        },
    )


@api.post("/battle-maps", status_code=202)
async def import_battle_map(
    campaign: str,
    request: Request,
    visit: ApiGmVisit,
    name: MapName,
    width: Cells = None,
    height: Cells = None,
) -> Json:
    """Make a battle map of the raw body: a Universal VTT file, or a picture that is `width` cells across."""
    return await upload(request, visit, name, width, height)


@table.post("/battle-maps", status_code=202)
async def upload(
    request: Request, visit: GmVisit, name: MapName, width: Cells = None, height: Cells = None
) -> Json:
    visit.room.services.allowance.require_disk()
    async with uploaded(request, "maps") as file:
        imported, picture = await in_turn(_read, file, width, height)
        columns, rows = imported.grid
        if max(columns, rows) > LARGEST_SIDE:
            raise Invalid("battle_map_too_large", width=columns, height=rows, most=LARGEST_SIDE)
        # Whatever can be refused is refused before a tile is written.
        walls = await asyncio.to_thread(lambda: sorted(checked_walls(_walls(imported), columns, rows)))
        command: Json = {"name": name, "width": columns, "height": rows, "ground": "o", "walls": walls}
        command["lights"] = [{"cell": cell, "radius": radius} for cell, radius in imported.lights]
        tiling: Json = {}
        if picture:
            scale = _scale(picture, imported.extent)
            tiling = await start_tiling(visit, picture)
            command["backdrop"] = {**tiling, "scale": scale}
    entry = await visit.room.submit(visit.seat, {"type": "create_battle_map", **command})
    warnings = [words(visit.language)(note.key, **note.values) for note in imported.warnings]
    return {**entry.events[0].event.whole(), "picture": tiling.get("picture"), "warnings": warnings}


def _read(file: Path, width: int | None, height: int | None) -> tuple[ImportedMap, Image | None]:
    try:
        picture = open_picture(file)
    except Invalid as refusal:
        with file.open("rb") as opened:
            if refusal.code != "not_a_picture" or b"{" not in opened.read(64):
                raise
        imported = read_uvtt(file.read_bytes())
        return replace(imported, picture=None), imported.picture and open_picture(imported.picture.data)
    if width is None:
        raise Invalid("picture_needs_grid", field="width")
    # With no rows given, cells are square. A sliver left over at the bottom is not a row.
    rows = height or width * picture.height / picture.width
    extent = width, round(rows) if math.isclose(rows, round(rows), abs_tol=0.05) and round(rows) else rows
    return ImportedMap(extent, (), (), (), (), (), None, ()), picture


def _scale(picture: Image, extent: Point) -> Point:
    across, down = picture.size
    if across < extent[0] or down < extent[1]:
        raise Invalid("picture_too_coarse", field="width")
    return across / extent[0], down / extent[1]


def _walls(imported: ImportedMap) -> list[Wall]:
    kinds: dict[Kind, tuple[tuple[Point, Point], ...]] = {
        "wall": imported.walls + imported.object_walls,
        "door": imported.doors,
        "window": imported.windows,
    }
    return [(kind, (*start, *end)) for kind, segments in kinds.items() for start, end in segments]


async def tile_of_field(
    request: Request, visit: TableVisit, view: SeatView, picture: str, tile: Tile
) -> Response:
    """A tile of the field that the party is on as this view has it, be that now or in a replay."""
    veil = field_veil(view.world)
    if veil is None or veil.backdrop.picture != picture:
        raise Missing("not_found")
    return await veiled_tile(request, visit, veil, tile)


@table.get("/field-tiles/{picture}/{level}/{x}/{y}")
async def field_tile(
    request: Request, visit: TableVisit, picture: str, level: int, x: int, y: int
) -> Response:
    return await tile_of_field(request, visit, visit.view(), picture, Tile(level, x, y))
