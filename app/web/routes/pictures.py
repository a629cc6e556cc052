"""Portraits and handouts' pictures: uploading one, and showing it to those who know its key."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from app.engine.refusal import Invalid, Refusal
from app.engine.values import Json
from app.store.assets import peek_picture
from app.web.bodies import read_body
from app.web.errors import Missing
from app.web.visits import ActingVisit, TableVisit, Visit

table = APIRouter()

LONGEST_SIDES = {"portrait": 384, "handout": 2048}


def _charge(visit: Visit, key: str) -> None:
    """By what was stored, which is far less than a phone's photograph."""
    if path := visit.room.assets.picture(key):
        try:
            visit.room.services.allowance.spend(visit.room.id, visit.seat, path.stat().st_size)
        except Refusal:
            path.unlink()
            raise


@table.post("/pictures")
async def upload(
    request: Request, visit: ActingVisit, use: Literal["portrait", "handout"] = "portrait"
) -> Json:
    settings = visit.room.services.settings
    visit.room.services.allowance.require_disk()
    data = await read_body(request, settings.picture_megabytes)
    width, height = (await asyncio.to_thread(peek_picture, data)).size
    if width * height > settings.picture_megapixels * 1_000_000:
        raise Invalid("picture_too_large", megapixels=settings.picture_megapixels)
    # One at a time: a decoded picture is large, and commands need the other threads.
    async with request.app.state.darkroom:
        key = await asyncio.to_thread(visit.room.assets.add_picture, data, LONGEST_SIDES[use])
    _charge(visit, key)
    return {"picture": key}


@table.get("/pictures/{key}")
async def picture(visit: TableVisit, key: str) -> Response:
    path = visit.room.assets.picture(key)
    if path is None:
        raise Missing("not_found")
    return FileResponse(
        path, media_type="image/webp", headers={"Cache-Control": "private, max-age=31536000, immutable"}
    )
