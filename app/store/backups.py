"""Dated backups. Each is a folder that stands alone: the database, the uploads and a label."""

import gzip
import hashlib
import json
import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import AwareDatetime, BaseModel
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from app.engine.kernel.refusal import Invalid
from app.engine.kernel.text import Text
from app.store import schema
from app.store.connections import DATABASE_FILE, connected
from app.store.copying import copy_out
from app.store.errors import StorageError, storage_error
from app.store.files import MEGABYTE, assets_in, copy_file, durably, move_in
from app.store.formats import NewerFormat, load_name
from app.store.locks import take_lock
from app.store.scratch import scratch, sweep

Reason = Literal["auto", "manual", "upgrade", "restore"]

LABEL = "backup.json"
PACKED_DATABASE = f"{DATABASE_FILE}.gz"
JUST_NOW = timedelta(minutes=1)
WAITING_SECONDS = 600
# Of automatic backups, the last one in each of so many periods is kept. Only periods that have a backup
# count, so a summer without play pushes nothing out.
KEPT = {"%Y-%m-%d %H:%M:%S": 6, "%Y-%m-%d": 14, "%G-%V": 8, "%Y-%m": 6}

# In plain SQL, since it must also read the tables of earlier versions.
_CAMPAIGNS = """
    SELECT id, name, system, deleted_at,
        (SELECT max(seq) FROM entry WHERE entry.campaign = campaign.id) AS seq,
        (SELECT at FROM entry WHERE entry.campaign = campaign.id ORDER BY entry.seq DESC LIMIT 1) AS at,
        (SELECT sum(generation) FROM link WHERE link.campaign = campaign.id) AS reissues
    FROM campaign ORDER BY created_at DESC, id
"""


class Held(BaseModel):
    """A campaign that a backup holds."""

    id: str
    name: Text
    system: str
    seq: int


class Label(BaseModel):
    made_at: AwareDatetime
    reason: Reason
    campaigns: list[Held] = []
    # Equal for two backups between which nothing happened.
    fingerprint: str = ""


class Backup(NamedTuple):
    folder: Path
    label: Label

    @property
    def name(self) -> str:
        return self.folder.name


def now() -> datetime:
    return datetime.now(UTC)


def read_backup(folder: Path) -> Backup | None:
    try:
        return Backup(folder, Label.model_validate_json((folder / LABEL).read_bytes()))
    except (OSError, ValueError):
        return None


def list_backups(data: Path) -> list[Backup]:
    """The latest first."""
    found = filter(None, map(read_backup, (data / "backups").glob("[!.]*")))
    return sorted(found, key=lambda backup: backup.label.made_at, reverse=True)


def worth_keeping(latest_first: Sequence[datetime]) -> set[datetime]:
    kept: set[datetime] = set()
    for period, most in KEPT.items():
        last_of_each: dict[str, datetime] = {}
        for time in latest_first:
            last_of_each.setdefault(time.strftime(period), time)
        kept.update(list(last_of_each.values())[:most])
    return kept


@contextmanager
def unpacked(backup: Backup, data: Path) -> Iterator[Path]:
    """A scratch folder with the backup's database, checked and up to date. The backup is only read."""
    with scratch(data) as folder:
        try:
            with (
                gzip.open(backup.folder / PACKED_DATABASE) as packed,
                durably(folder / DATABASE_FILE) as file,
            ):
                shutil.copyfileobj(packed, file, MEGABYTE)
        except (FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error):
            raise Invalid("backup_damaged") from None
        with connected(folder) as copy, schema.altering(copy) as connection:
            if schema.is_newer(connection):
                raise NewerFormat
            is_sound = connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
            if not is_sound or schema.revision_of(connection) is None:
                raise Invalid("backup_damaged")
            schema.upgrade(connection)
        yield folder


class Backups:
    def __init__(self, data: Path, database: Engine) -> None:
        self.data = data
        self.database = database

    def make(self, reason: Reason, into: Path | None = None) -> Backup:
        with self._alone():
            return self._make(reason, into or self.data / "backups")

    def make_if_due(self, minutes: float) -> Backup | None:
        """An automatic backup, if the last of any kind is so old and something has happened since."""
        with self._alone():
            last = next(iter(list_backups(self.data)), None)
            # A backup dated in the future comes of a clock that was wrong, and must not stop the rest.
            if last and 0 <= (now() - last.label.made_at).total_seconds() < minutes * 60:
                return None
            present = _label(self.database, "auto")
            if not present.campaigns or (last and last.label.fingerprint == present.fingerprint):
                return None
            made = self._make("auto", self.data / "backups")
            self._thin_out()
            return made

    def make_unless_just_made(self) -> Backup:
        """By hand, from a button that may be pressed twice."""
        with self._alone():
            last = next(iter(list_backups(self.data)), None)
            is_recent = last and last.label.reason == "manual" and abs(now() - last.label.made_at) < JUST_NOW
            if last and is_recent and last.label.fingerprint == _label(self.database, "manual").fingerprint:
                return last
            return self._make("manual", self.data / "backups")

    def make_before_upgrade(self) -> None:
        """Once, however often a server starts before anything is written the new way."""
        with self._alone():
            made = {one.label.fingerprint for one in list_backups(self.data) if one.label.reason == "upgrade"}
            if _label(self.database, "upgrade").fingerprint not in made:
                self._make("upgrade", self.data / "backups")

    def _alone(self) -> closing[sqlite3.Connection]:
        return closing(take_lock(self.data, "backup", seconds=WAITING_SECONDS, busy="database_locked"))

    def _make(self, reason: Reason, into: Path) -> Backup:
        sweep(into)
        with scratch(into) as work:
            # The database first: a file is written before any command names it, so none can be missed.
            copy_out(self.database, work)
            with connected(work) as copy:
                label = _label(copy, reason)
                with copy.connect() as connection:
                    # Or copies of a damaged database would in time push out the sound ones.
                    if connection.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                        raise StorageError("database_damaged")
            new = work / "new"
            with (
                (work / DATABASE_FILE).open("rb") as plain,
                durably(new / PACKED_DATABASE) as file,
                gzip.GzipFile(fileobj=file, mode="wb", compresslevel=3) as packed,
            ):
                shutil.copyfileobj(plain, packed, MEGABYTE)
            self._copy_assets(new, last=max(into.glob("[0-9]*"), default=None))
            with durably(new / LABEL) as file:
                file.write(label.model_dump_json(indent=1).encode())
            folder = free_name(into, f"{label.made_at:%Y-%m-%d_%H-%M-%S}_{reason}")
            move_in(new, folder)
        return Backup(folder, label)

    def _copy_assets(self, new: Path, last: Path | None) -> None:
        """Uploads are never rewritten, so one that the last backup has is linked to, and takes no room."""
        for name in assets_in(self.data / "assets"):
            asset, target = self.data / "assets" / name, new / "assets" / name
            target.parent.mkdir(parents=True, exist_ok=True)
            # Not every file system has links.
            with suppress(OSError):
                if last and (last / "assets" / name).stat().st_size == asset.stat().st_size:
                    os.link(last / "assets" / name, target)
                    continue
            with suppress(FileNotFoundError):
                copy_file(asset, target)

    def _thin_out(self) -> None:
        automatic = [backup for backup in list_backups(self.data) if backup.label.reason == "auto"]
        kept = worth_keeping([backup.label.made_at for backup in automatic])
        for backup in automatic:
            if backup.label.made_at not in kept:
                # Moved away first, so that half a backup is never listed.
                with scratch(backup.folder.parent) as bin:
                    backup.folder.rename(bin / backup.name)


def free_name(parent: Path, name: str) -> Path:
    names = (parent / (name if number == 1 else f"{name}_{number}") for number in count(1))
    return next(path for path in names if not path.exists())


def _label(database: Engine, reason: Reason) -> Label:
    try:
        with database.connect() as connection:
            rows = connection.exec_driver_sql(_CAMPAIGNS).all()
            revision = schema.revision_of(connection)
    except DBAPIError as error:
        if storage_error(error):
            raise
        # A later version's tables, being set aside by a restore.
        return Label(made_at=now(), reason=reason)
    held = [Held(id=row.id, name=load_name(row.name), system=row.system, seq=row.seq or 0) for row in rows]
    facts = [revision, *((row.id, row.deleted_at is None, row.seq, row.at, row.reissues) for row in rows)]
    fingerprint = hashlib.sha256(json.dumps(facts).encode()).hexdigest()
    return Label(made_at=now(), reason=reason, campaigns=held, fingerprint=fingerprint)
