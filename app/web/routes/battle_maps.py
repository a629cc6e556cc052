"""A battle map from a picture or a map's file, and its picture's tiles under the fog."""

import math
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.engine.geometry.walls import LARGEST_SIDE
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.text import Name
from app.engine.kernel.values import Json
from app.engine.views.battle_maps import field_veil
from app.engine.views.seat_view import SeatView
from app.engine.views.sections import SECTIONS
from app.importers.maps.foreign import refuse_foreign_map
from app.importers.maps.plans import BattlePlan, OpenPortals
from app.play.locking import in_thread
from app.store.pictures import open_picture
from app.store.pyramids import Tile
from app.web.errors import Missing
from app.web.locked import in_locked_thread
from app.web.map_making import Read, make_map, read_with_picture
from app.web.map_tiles import veiled_tile
from app.web.replies import view_reply
from app.web.visits import ApiGmVisit, ApiVisit, GmVisit, TableVisit

table = APIRouter()
api = APIRouter(prefix="/campaigns/{campaign}")

MapName = Annotated[Name, Query()]
Cells = Annotated[int | None, Query(ge=1, le=LARGEST_SIDE)]


@api.get("/field")
@in_locked_thread
def field(visit: ApiVisit, campaign: str) -> Response:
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
    open_portals: OpenPortals = "windows",
) -> Json:
    """Make a battle map of the raw body: a map's file, or a picture that is `width` cells across."""
    return await upload(request, visit, name, width, height, open_portals)


@table.post("/battle-maps", status_code=202)
async def upload(
    request: Request,
    visit: GmVisit,
    name: MapName,
    width: Cells = None,
    height: Cells = None,
    open_portals: OpenPortals = "windows",
) -> Json:
    return await make_map(request, visit, lambda file: _read(file, width, height), name, open_portals)


def _read(file: Path, width: int | None, height: int | None) -> Read:
    try:
        picture = open_picture(file)
    except Invalid as refusal:
        with file.open("rb") as opened:
            head = opened.read(8192)
        refuse_foreign_map(head)
        if refusal.code != "not_a_picture" or b"{" not in head[:64]:
            raise
        return read_with_picture(file)
    if width is None:
        raise Invalid("picture_needs_grid", field="width")
    # With no rows given, cells are square. A sliver left over at the bottom is not a row.
    rows = height or width * picture.height / picture.width
    extent = width, round(rows) if math.isclose(rows, round(rows), abs_tol=0.05) and round(rows) else rows
    return BattlePlan(extent), picture


async def tile_of_field(
    request: Request, visit: TableVisit, view: SeatView, picture: str, tile: Tile
) -> Response:
    """A tile of the field that the party is on as this view has it, be that now or in a replay."""
    async with visit.room.lock.held_for(visit.seat.key):
        veil = await in_thread(lambda: field_veil(view.world))
    if veil is None or veil.backdrop.picture != picture:
        raise Missing("not_found")
    return await veiled_tile(request, visit, veil, tile)


@table.get("/field-tiles/{picture}/{level}/{x}/{y}")
async def field_tile(
    request: Request, visit: TableVisit, picture: str, level: int, x: int, y: int
) -> Response:
    return await tile_of_field(request, visit, visit.view(), picture, Tile(level, x, y))
