"""Reading a campaign's zip, which may be cut off, damaged or made to do harm."""

import io
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from app.engine.kernel.refusal import Invalid, Refusal
from app.store.assets import take_in
from app.store.exporting import ASSETS, JOURNAL, MANIFEST, START, Manifest, Versioned
from app.store.files import MEGABYTE, is_plain
from app.store.formats import FORMAT

# Room for one file's line in a zip's list of contents.
LISTING_BYTES = 256


class Oversized(Refusal):
    """The archive is past a limit that the owner can raise."""


class Limits(NamedTuple):
    megabytes: int
    files: int
    # For one picture or sound, the first state or one entry.
    piece_megabytes: int


class _Bounded(io.BufferedReader):
    """`zipfile` reads the whole list of contents at once, before anyone can count it."""

    most_files = 0

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > 2 * MEGABYTE + self.most_files * LISTING_BYTES:
            raise Oversized("archive_too_many", most=self.most_files)
        return super().read(size)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        if whence == io.SEEK_SET and not 0 <= offset < 2**48:
            raise BadZipFile
        return super().seek(offset, whence)


class Archive:
    def __init__(self, zip: ZipFile, limits: Limits) -> None:
        self._zip = zip
        self._limits = limits
        if MANIFEST not in zip.namelist():
            raise Invalid("not_an_archive")
        manifest = self._whole(MANIFEST)
        # The format alone at first: a later version may have changed all the rest.
        if Versioned.model_validate_json(manifest).format > FORMAT:
            raise Invalid("newer_archive")
        self.manifest = Manifest.model_validate_json(manifest)

    def check(self) -> None:
        """By the sizes that it declares, which `zipfile` never reads past."""
        members, limits = self._zip.infolist(), self._limits
        if len(members) > limits.files:
            raise Oversized("archive_too_many", most=limits.files)
        if sum(member.file_size for member in members) > limits.megabytes * MEGABYTE:
            raise Oversized("archive_too_large", megabytes=limits.megabytes)
        for member in members:
            name = member.filename.removesuffix("/")
            is_ours = name in (MANIFEST, START, JOURNAL) or member.filename.startswith(ASSETS)
            if not (is_ours and is_plain(name)):
                raise Invalid("archive_stray_file", name=ascii(name[:80]))
            if name != JOURNAL:
                self._require_a_piece(member.file_size)

    def start(self) -> bytes:
        return self._whole(START)

    def lines(self) -> Iterator[bytes]:
        with io.BufferedReader(self._open(JOURNAL)) as file:  # type: ignore[type-var]
            while line := file.readline(self._limits.piece_megabytes * MEGABYTE + 1):
                self._require_a_piece(len(line))
                yield line

    def unpack_assets(self, folder: Path) -> None:
        names = [name for name in self._zip.namelist() if name.startswith(ASSETS) and not name.endswith("/")]
        # A zip's list of contents has no checksum, and damage there can drop files without a word.
        if len(names) != self.manifest.pictures:
            raise BadZipFile
        for name in names:
            try:
                take_in(self._whole(name), folder / name.removeprefix(ASSETS))
            except Invalid:
                raise Invalid("archive_bad_picture", name=name[:120]) from None

    def _open(self, name: str) -> IO[bytes]:
        # The other methods unpack a whole block at once, however large it turns out.
        if self._zip.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile
        return self._zip.open(name)

    def _whole(self, name: str) -> bytes:
        self._require_a_piece(self._zip.getinfo(name).file_size)
        with self._open(name) as file:
            return b"".join(iter(lambda: file.read(MEGABYTE), b""))

    def _require_a_piece(self, size: int) -> None:
        if size > self._limits.piece_megabytes * MEGABYTE:
            raise Oversized("archive_piece_too_large", megabytes=self._limits.piece_megabytes)


@contextmanager
def open_archive(path: Path, limits: Limits) -> Iterator[Archive]:
    # RuntimeError is a password, and the two of the file system are two members that claim one name.
    damage = (BadZipFile, EOFError, zlib.error, KeyError, ValueError, RuntimeError, struct.error)
    with _Bounded(io.FileIO(path)) as file:
        file.most_files = limits.files
        try:
            with ZipFile(file) as zip:
                archive = Archive(zip, limits)
                archive.check()
                yield archive
        except (*damage, FileExistsError, NotADirectoryError):
            raise Invalid("archive_damaged") from None
