"""Music and ambience: uploading a file, and serving it to those who are to hear it."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.text import Name
from app.engine.kernel.values import Json
from app.engine.model.atmosphere import Channel
from app.engine.rules.atmosphere.sounds import require_room_for_a_sound
from app.engine.views.atmosphere import playing
from app.play.locking import in_thread
from app.play.room import Room
from app.play.sound_files import make_room
from app.settings import MEGABYTE
from app.store.errors import StorageError
from app.web.bodies import uploaded
from app.web.errors import TooLarge
from app.web.replies import asset_reply
from app.web.visits import ApiGmVisit, ApiVisit, GmVisit, TableVisit

table = APIRouter()
api = APIRouter(prefix="/campaigns/{campaign}")

SoundName = Annotated[Name, Query()]


@api.post("/sounds")
async def upload_sound(
    campaign: str, request: Request, visit: ApiGmVisit, name: SoundName, channel: Channel = "music"
) -> Json:
    """Take an MP3, Ogg, M4A, FLAC or WAV file as the raw body, and add it to the campaign's sounds."""
    return await upload(request, visit, name, channel)


@api.get("/sounds/{key}")
async def sound_file(campaign: str, key: str, visit: ApiVisit) -> Response:
    """A sound's `file`, with ranges. Others than the GM get only one that is playing."""
    return await sound(visit, key)


async def _require_storage(room: Room) -> None:
    most = room.services.settings.campaign_sound_megabytes
    async with room.lock.held():
        if not await in_thread(lambda: make_room(room.world, room.journal, room.assets, most * MEGABYTE)):
            raise TooLarge("sounds_too_large", megabytes=most)


@table.post("/sounds")
async def upload(request: Request, visit: GmVisit, name: SoundName, channel: Channel = "music") -> Json:
    room, settings = visit.room, visit.room.services.settings
    room.services.allowance.require_disk()
    require_room_for_a_sound(room.world)
    async with uploaded(request, "sounds", settings.sound_megabytes) as file:
        stored, seconds = await asyncio.to_thread(room.assets.add_sound, file)
    adding = {"type": "add_sound", "name": name, "channel": channel, "file": stored.stem, "seconds": seconds}
    try:
        # Only now, so that nothing is erased for a file that is no sound.
        await _require_storage(room)
        entry = await room.submit(visit.seat, adding)
    except Refusal as refusal:
        # After a failure of storage the entry may have been kept, and then it needs its file.
        if not isinstance(refusal, StorageError):
            stored.unlink()
        raise
    return entry.events[0].event.whole()


@table.get("/sounds/{key}")
async def sound(visit: TableVisit, key: str) -> Response:
    may_hear = visit.seat.is_gm or any(it["file"] == key for it in playing(visit.view()).values())
    return asset_reply(visit.room.assets.sound(key) if may_hear else None)
