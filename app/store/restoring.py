"""Putting a whole backup in the place of the present data, which is itself kept first."""

import filecmp
import json
from contextlib import closing
from pathlib import Path

from sqlalchemy import Engine, delete, text
from sqlmodel import Session, col, func, select

from app.engine.kernel.seats import Seat
from app.store import schema
from app.store.backups import Backup, Backups, free_name, now, unpacked
from app.store.connections import APPLICATION, connected, sqlite_file
from app.store.copying import copy_in
from app.store.errors import FAILURES, StorageError, storage_error
from app.store.files import assets_in, copy_file, move_in
from app.store.keys import REPLAY_LINK
from app.store.locks import take_lock
from app.store.scratch import scratch
from app.store.tables import CampaignRow, EntryRow, LinkRow, OwnerTokenRow


def restore_all(backup: Backup, data: Path, url: str | None = None) -> Path | None:
    """Returns where the data that was there has been kept, if there was any."""
    with (
        closing(take_lock(data, "in-use", seconds=1, busy="server_running")),
        connected(data, url) as database,
        unpacked(backup, data) as folder,
    ):
        _require_no_other_server(database)
        kept = _keep_the_present(database, data, folder)
        # Uploads are only added, so whichever database an interruption leaves has all of its own.
        _add_assets(backup, data)
        copy_in(folder, database)
    return kept


def _require_no_other_server(database: Engine) -> None:
    """A server that shares the database may not share the folder, nor therefore its lock."""
    others = text(
        "SELECT count(*) FROM pg_stat_activity "
        "WHERE datname = current_database() AND application_name = :name AND pid <> pg_backend_pid()"
    )
    if database.dialect.name == "postgresql":
        with database.connect() as connection:
            if connection.scalar(others, {"name": APPLICATION}):
                raise StorageError("server_running")


def _keep_the_present(database: Engine, data: Path, restored: Path) -> Path | None:
    try:
        with database.connect() as connection:
            revision = schema.revision_of(connection)
        if revision is None:
            return None
        kept = Backups(data, database).make("restore")
    except (*FAILURES, StorageError) as error:
        failure, path = storage_error(error), sqlite_file(database)
        if failure is None or failure.code != "database_damaged" or path is None:
            raise
        database.dispose()
        return _set_aside(path, data)
    if revision == schema.revisions()[0]:
        with connected(restored) as copy, Session(database) as present, Session(copy) as past:
            _keep_revoked(present, past)
    return kept.folder


def _set_aside(path: Path, data: Path) -> Path:
    """A damaged file cannot be backed up, but an expert may yet get something out of it."""
    folder = free_name(data, f"damaged_{now():%Y-%m-%d_%H-%M-%S}")
    for part in (path.with_name(path.name + ending) for ending in ("-wal", "-shm", "")):
        if part.exists():
            move_in(part, folder / part.name)
    return folder


def _keep_revoked(present: Session, past: Session) -> None:
    """Going back in time must not let in anyone who has been shut out since."""
    if tokens := present.exec(select(OwnerTokenRow)).all():
        past.connection().execute(delete(OwnerTokenRow))
        past.add_all(OwnerTokenRow(**token.model_dump()) for token in tokens)
    for campaign in past.exec(select(CampaignRow.id)).all():
        links = present.exec(select(LinkRow).where(LinkRow.campaign == campaign))
        generations = {link.seat: link.generation for link in links}
        head = past.exec(select(func.max(EntryRow.seq)).where(EntryRow.campaign == campaign)).one() or 0
        later = select(EntryRow.body).where(EntryRow.campaign == campaign, EntryRow.seq > head)
        # A seat removed since is about to exist again, and the key of one added since may go to someone else.
        for body in present.exec(later.where(col(EntryRow.body).contains(f'["{Seat.entity}",'))):
            for kind, key, before, after in json.loads(body)["changes"]:
                if kind == Seat.entity and None in (before, after):
                    generations[key] = generations.get(key, 0) + 1
        for seat, generation in generations.items():
            known = past.get(LinkRow, (campaign, seat))
            if known is None or known.generation < generation:
                # A replay shared since may name entries that other play is about to fill.
                generation += generation % 2 if seat.startswith(REPLAY_LINK) else 0
                past.merge(LinkRow(campaign=campaign, seat=seat, generation=generation))
    past.commit()


def _add_assets(backup: Backup, data: Path) -> None:
    with scratch(data) as work:
        for name in assets_in(backup.folder / "assets"):
            asset, target = backup.folder / "assets" / name, data / "assets" / name
            if not (target.is_file() and filecmp.cmp(asset, target, shallow=False)):
                copy_file(asset, work / "asset")
                move_in(work / "asset", target)
