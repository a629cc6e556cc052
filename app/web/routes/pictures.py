"""Portraits and handouts' pictures: uploading one, and showing it to those who know its key."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Request, Response

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.values import Json
from app.store.assets import LONGEST_SIDES
from app.store.pictures import MOST_PIXELS
from app.web.bodies import uploaded
from app.web.replies import asset_reply
from app.web.visits import ActingVisit, ApiGmVisit, TableVisit, Visit

table = APIRouter()
api = APIRouter(prefix="/campaigns/{campaign}")


def _charge(visit: Visit, key: str) -> None:
    """By what was stored, which is far less than a phone's photograph."""
    if path := visit.room.assets.picture(key):
        try:
            visit.room.services.allowance.spend(visit.room.id, visit.seat, path.stat().st_size)
        except Refusal:
            path.unlink()
            raise


@api.post("/pictures")
async def upload_picture(campaign: str, request: Request, visit: ApiGmVisit) -> Json:
    """Take a picture as the raw body, and give its key for `show_picture`, a note or a place."""
    return await upload(request, visit, "handout")


@table.post("/pictures")
async def upload(
    request: Request, visit: ActingVisit, use: Literal["portrait", "handout"] = "portrait"
) -> Json:
    settings = visit.room.services.settings
    visit.room.services.allowance.require_disk()
    async with uploaded(request, "pictures", settings.picture_megabytes) as file:
        most = min(settings.picture_megapixels * 1_000_000, MOST_PIXELS)
        key = await asyncio.to_thread(visit.room.assets.add_picture, file, LONGEST_SIDES[use], most)
    _charge(visit, key)
    return {"picture": key}


@table.get("/pictures/{key}")
async def picture(visit: TableVisit, key: str) -> Response:
    return asset_reply(visit.room.assets.picture(key))
