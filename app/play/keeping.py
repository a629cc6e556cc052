"""Looking after campaigns: export and import, deleting and bringing back, and backups."""

import asyncio
import logging
import shutil
from collections.abc import AsyncIterable, Iterator
from functools import partial
from pathlib import Path

from sqlalchemy import Engine

from app.engine.kernel.refusal import Invalid
from app.engine.model.system import System
from app.play.links import BARE_OWNER_TOKEN, MASK, without_tokens
from app.play.lobby import Lobby
from app.play.rates import require_rate
from app.play.room import Room
from app.store import campaigns
from app.store.archives import Limits, open_archive
from app.store.assets import Assets
from app.store.backups import Backup, Backups, unpacked
from app.store.campaigns import Origin, made_once
from app.store.connections import connected
from app.store.errors import storage_error
from app.store.exporting import Source, zipped
from app.store.files import assets_in, copy_file
from app.store.importing import adopt
from app.store.redacting import RedactedSource
from app.store.scratch import spooled
from app.systems import SYSTEMS

logger = logging.getLogger(__name__)

# How often to look whether a backup is due.
CHECK_SECONDS = 60.0


def _system(key: str) -> System:
    if key not in SYSTEMS:
        raise Invalid("no_system", systems=list(SYSTEMS))
    return SYSTEMS[key]


def scrubbed(lobby: Lobby, data: bytes) -> bytes:
    """Without the links and tokens that people have pasted. It may read the database."""
    text = without_tokens(data.decode())
    return BARE_OWNER_TOKEN.sub(lambda it: MASK if lobby.owner.has(it[0]) else it[0], text).encode()


async def export(lobby: Lobby, room: Room, *, whole: bool) -> Iterator[bytes]:
    """The zip's parts. Taking each one reads the disk, so do that away from the event loop."""
    source = await asyncio.to_thread(Source if whole else RedactedSource, lobby.database, room.id)
    return zipped(source, room.assets.folder, partial(scrubbed, lobby))


async def import_archive(lobby: Lobby, parts: AsyncIterable[bytes]) -> Room:
    """Whoever sends the parts bounds their size."""
    settings = lobby.settings
    limits = Limits(settings.archive_megabytes, settings.archive_files, settings.upload_megabytes)
    await require_rate(lobby.services.bus, "campaigns", settings.campaigns_per_minute)

    def take_in(file: Path) -> str:
        work = file.parent
        with open_archive(file, limits) as archive:
            system = _system(archive.manifest.system)
            archive.unpack_assets(work / "assets")
            return adopt(archive, system, work, lobby.database, settings.data)

    async with spooled(settings.data, parts) as file:
        campaign = await asyncio.to_thread(take_in, file)
    return await lobby.room(campaign)


def restore_campaign(
    backup: Backup, campaign: str, database: Engine, data: Path, submission: str | None = None
) -> str:
    """As a new campaign beside the present one, so that nothing played since is lost. Returns its id."""
    if campaign not in (held.id for held in backup.label.campaigns):
        raise Invalid("not_in_backup")
    with unpacked(backup, data) as work, connected(work) as copy:
        assets = Assets(backup.folder, campaign).folder
        for name in assets_in(assets):
            copy_file(assets / name, work / "assets" / name)
        source = Source(copy, campaign)
        system, origin = _system(source.manifest.system), Origin(submission, backup.label.made_at.timestamp())
        return made_once(database, origin, lambda: adopt(source, system, work, database, data, origin))


async def set_deleted(lobby: Lobby, campaign: str, deleted: bool) -> bool:
    """False if there is no such campaign. One that is brought back has the links that it had."""
    found = await asyncio.to_thread(campaigns.set_deleted, lobby.database, campaign, deleted)
    if found and deleted:
        lobby.close_room(campaign)
    return found


async def erase(lobby: Lobby, campaign: str) -> bool:
    """Free the room that a deleted campaign takes. Backups keep it for as long as they last."""
    found = await asyncio.to_thread(campaigns.erase_campaign, lobby.database, campaign)
    if found:
        await asyncio.to_thread(
            shutil.rmtree, Assets(lobby.settings.data, campaign).folder, ignore_errors=True
        )
    return found


class BackupTimer:
    def __init__(self, backups: Backups, minutes: float) -> None:
        self.backups = backups
        self.minutes = minutes
        # The refusal's code for why the last attempt failed, which the owner's page shows.
        self.failure: str | None = None

    async def run(self) -> None:
        while self.minutes:
            await asyncio.sleep(min(CHECK_SECONDS, self.minutes * 60))
            await asyncio.to_thread(self.back_up_if_due)

    def back_up_if_due(self) -> None:
        try:
            self.backups.make_if_due(self.minutes)
        except Exception as error:
            cause = storage_error(error)
            code = cause.code if cause else "backup_failed"
            if code != self.failure:
                logger.error("No automatic backup could be made: %s", code, exc_info=cause is None)
            self.failure = code
        else:
            self.failure = None
