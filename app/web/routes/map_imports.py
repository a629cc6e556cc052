"""Previewing a map's file, and making the battle map or the world map that it holds."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from app.engine.kernel.refusal import Invalid
from app.engine.kernel.text import Name
from app.engine.kernel.values import Json
from app.engine.model.backdrop import LONGEST_PICTURE_SIDE
from app.importers.limits import LARGEST_FILE, MEGABYTE
from app.importers.maps.plans import OpenPortals
from app.importers.maps.reading import read_map
from app.importers.report import report
from app.locales import words
from app.web.bodies import uploaded
from app.web.map_making import make_map, read_with_picture
from app.web.replies import json_reply
from app.web.visits import ApiGmVisit, GmVisit, Rendering

table = APIRouter()
api = APIRouter(prefix="/campaigns/{campaign}")


class MapChoices(BaseModel):
    name: Name
    open_portals: OpenPortals = "windows"
    # The reply of `map-pictures`, for a battle map whose file has no picture.
    picture: str | None = None
    width: Annotated[int, Field(ge=1, le=LONGEST_PICTURE_SIDE)] | None = None
    height: Annotated[int, Field(ge=1, le=LONGEST_PICTURE_SIDE)] | None = None

    def supplied(self) -> Json | None:
        picture = self.model_dump(include={"picture", "width", "height"}, exclude_none=True)
        if 0 < len(picture) < 3:
            raise Invalid("import_picture_needs_size", field="picture")
        return picture or None


Choices = Annotated[MapChoices, Query()]


@api.post("/imports/map")
async def import_map(campaign: str, request: Request, visit: ApiGmVisit, choices: Choices) -> Json:
    """Make a map of the raw body: a Universal VTT, One Page Dungeon or Text Mapper file."""
    return await make(request, visit, choices)


@table.post("/imports/map")
async def make(request: Request, visit: GmVisit, choices: Choices) -> Json:
    supplied = choices.supplied()
    return await make_map(request, visit, read_with_picture, choices.name, choices.open_portals, supplied)


@table.post("/imports/map/preview")
async def preview(request: Request, visit: GmVisit, renderer: Rendering) -> Response:
    async with uploaded(request, "imports", LARGEST_FILE // MEGABYTE) as file:
        read = await asyncio.to_thread(lambda: report(read_map(file.read_bytes()), words(visit.language)))
    html = renderer.render("fragments/map_import.html", visit.language, read=read, in_dialog=True)
    return json_reply({"html": str(html)})
