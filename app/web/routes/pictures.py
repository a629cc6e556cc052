"""Portraits and handouts' pictures: uploading one, and showing it to those who know its key."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from app.engine.values import Json
from app.web.bodies import read_body
from app.web.errors import Missing
from app.web.visits import ActingVisit, TableVisit

table = APIRouter()

MOST_MEGABYTES = 25
LONGEST_SIDES = {"portrait": 384, "handout": 2048}


@table.post("/pictures")
async def upload(
    request: Request, visit: ActingVisit, use: Literal["portrait", "handout"] = "portrait"
) -> Json:
    data = await read_body(request, MOST_MEGABYTES)
    return {"picture": await asyncio.to_thread(visit.room.assets.add_picture, data, LONGEST_SIDES[use])}


@table.get("/pictures/{key}")
async def picture(visit: TableVisit, key: str) -> Response:
    path = visit.room.assets.picture(key)
    if path is None:
        raise Missing("not_found")
    return FileResponse(
        path, media_type="image/webp", headers={"Cache-Control": "private, max-age=31536000, immutable"}
    )
