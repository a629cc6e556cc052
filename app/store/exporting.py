"""A campaign as one zip: its first state, every entry since, and its files. No key or link is in it."""

import io
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pydantic import BaseModel, Field
from sqlalchemy import Engine
from sqlmodel import Session, col, func, select

from app.store.files import MEGABYTE, assets_in
from app.store.formats import FORMAT
from app.store.tables import CampaignRow, CheckpointRow, EntryRow

MANIFEST = "waytable.json"
START = "start.json"
JOURNAL = "journal.jsonl"
ASSETS = "assets/"
ENTRIES_AT_A_TIME = 200


class Versioned(BaseModel):
    format: int = Field(ge=1)


class Manifest(Versioned):
    """Its format is that of the Waytable that wrote it. No record inside has a later one."""

    system: str
    # The last entry, and how many pictures and sounds there are, so that a loss is noticed.
    seq: int
    pictures: int = 0
    # In words, what the GM's export lacks. The owner's lacks nothing.
    left_out: str | None = None


class Source:
    """A campaign as of now. Entries are only ever appended, so it can be read slowly while play goes on."""

    def __init__(self, database: Engine, campaign: str) -> None:
        self.database = database
        self.campaign = campaign
        first = (
            select(CheckpointRow).where(CheckpointRow.campaign == campaign).order_by(col(CheckpointRow.seq))
        )
        with Session(database) as session:
            self._start = session.exec(first.limit(1)).one()
            head = session.exec(select(func.max(EntryRow.seq)).where(EntryRow.campaign == campaign)).one()
            system = session.get_one(CampaignRow, campaign).system
        self.manifest = Manifest(format=FORMAT, system=system, seq=head or self._start.seq)

    def start(self) -> bytes:
        return f'{{"format":{self._start.format},"body":{self._start.body}}}'.encode()

    def lines(self) -> Iterator[bytes]:
        for after in range(self._start.seq, self.manifest.seq, ENTRIES_AT_A_TIME):
            until = min(after + ENTRIES_AT_A_TIME, self.manifest.seq)
            query = select(EntryRow.format, EntryRow.at, EntryRow.body).where(
                EntryRow.campaign == self.campaign, EntryRow.seq > after, EntryRow.seq <= until
            )
            with Session(self.database) as session:
                rows = session.exec(query.order_by(col(EntryRow.seq))).all()
            for format, at, body in rows:
                yield f'{{"format":{format},"at":{at},"body":{body}}}\n'.encode()

    def has_asset(self, name: str) -> bool:
        return True


class _Outlet(io.RawIOBase):
    """What has been zipped and not yet sent."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: Any) -> int:
        self.waiting += data
        return len(data)

    def take(self) -> bytes:
        taken, self.waiting = bytes(self.waiting), bytearray()
        return taken


def zipped(source: Source, assets: Path, scrub: Callable[[bytes], bytes]) -> Iterator[bytes]:
    """Made as it is sent, so that it takes little memory and works on a full disk."""
    outlet = _Outlet()
    with ZipFile(outlet, "w") as archive:
        for name, parts in _members(source, assets, scrub):
            member = ZipInfo(name, time.gmtime()[:6])
            member.compress_type, member.external_attr = ZIP_DEFLATED, 0o644 << 16
            with archive.open(member, "w", force_zip64=name == JOURNAL) as file:
                for part in parts:
                    file.write(part)
                    if len(outlet.waiting) >= MEGABYTE:
                        yield outlet.take()
    yield outlet.take()


def _members(
    source: Source, assets: Path, scrub: Callable[[bytes], bytes]
) -> Iterator[tuple[str, Iterable[bytes]]]:
    manifest = source.manifest.model_copy()
    yield START, [scrub(source.start())]
    yield JOURNAL, map(scrub, source.lines())
    for name in filter(source.has_asset, assets_in(assets)):
        try:
            file = (assets / name).open("rb")
        except FileNotFoundError:
            # An upload's working file, gone since the folder was listed.
            continue
        with file:
            yield ASSETS + name, iter(partial(file.read, MEGABYTE), b"")
        manifest.pictures += 1
    yield MANIFEST, [manifest.model_dump_json(indent=1).encode()]
