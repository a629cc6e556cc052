"""Reading any file. Its contents decide what it is: a pasted table has no name, and names mislead."""

import re
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from app.engine.kernel.refusal import Invalid
from app.importers.cards.reading import CardReader, ImportedCard
from app.importers.decoding import clean, decode, encoding_of, load_json, unfenced
from app.importers.grid import Corrections, Grid, Separator
from app.importers.guessing.doubts import doubts_about
from app.importers.guessing.grids import guess_grids
from app.importers.guessing.separator import guess_separator
from app.importers.headings import without_die
from app.importers.limits import (
    MOST_ROWS_IN_ALL,
    MOST_TABLES,
    require_at_most,
    require_size,
    require_text_size,
)
from app.importers.maps.foreign import refuse_foreign_map
from app.importers.maps.plans import ImportedMap
from app.importers.maps.reading import map_in_json, map_in_text
from app.importers.notes import Note, listed, note
from app.importers.shelf import Shelf
from app.importers.sources.delimited import delimited_lines
from app.importers.sources.markdown import markdown_sheets
from app.importers.sources.programs import json_sheets, roll20_sheets
from app.importers.sources.sheet import Sheet
from app.importers.sources.typed import typed_sheets
from app.importers.sources.workbook import OLD_OFFICE, ZIP, workbook_sheets
from app.importers.tables.draft import Draft
from app.importers.tables.foundry import foundry_drafts
from app.importers.tables.grids import drafts_of
from app.importers.tables.reading import ImportedTable, tables_from

_OTHER_FORMATS = (b"%PDF", b"{\\rtf", b"<?xml", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"\x1f\x8b")
_JSON = re.compile(r'\s*(?:\[\s*)?(?:\{\s*["}]|\]\s*$)')
# A short file in one of these is easily taken for another.
_RARE_ENCODINGS = ("koi8-r", "cp866", "mac-cyrillic", "mac-roman")
AS_GUESSED = Corrections()


@dataclass(frozen=True)
class ImportedLibrary:
    tables: tuple[ImportedTable, ...] = ()
    cards: tuple[ImportedCard, ...] = ()
    warnings: tuple[Note, ...] = ()
    # How it was read, where that can be corrected.
    grids: tuple[Grid, ...] = ()
    encoding: str | None = None
    separator: Separator | None = None

    @property
    def has_rows(self) -> bool:
        return any(len(grid.body) > 1 for grid in self.grids)

    @property
    def is_empty(self) -> bool:
        """A list of cards whose every row is wrong is not: its warnings say why."""
        return not (self.tables or any(grid.kind in ("card", "monster") for grid in self.grids))


Imported = ImportedMap | ImportedLibrary


def read_file(data: bytes, file_name: str, shelf: Shelf, corrections: Corrections = AS_GUESSED) -> Imported:
    """It can take seconds on a large file, so call it away from the event loop."""
    require_size(len(data))
    refuse_foreign_map(data)
    path = PurePosixPath(clean(file_name))
    name, suffix = path.stem.strip() or "…", path.suffix.lower()
    if data.startswith((ZIP, OLD_OFFICE)):
        return _from_sheets(*workbook_sheets(data), name, shelf, corrections)
    if data.startswith(_OTHER_FORMATS):
        raise Invalid("import_unknown_format")
    encoding = corrections.encoding or encoding_of(data)
    text, separator = unfenced(decode(data, encoding)), None
    is_doubtful = encoding in _RARE_ENCODINGS and not corrections.encoding
    notes = [note("encoding_guessed", encoding=encoding)] if is_doubtful else []
    notes += [note("damaged_letters")] if "\ufffd" in text else []
    if _JSON.match(text) or suffix == ".json":
        if plan := map_in_json(document := load_json(text)):
            return plan
        if drafts := foundry_drafts(document):
            return replace(_with_tables(drafts, notes, name, shelf), encoding=encoding)
        sheets = json_sheets(document)
    else:
        require_text_size(text)
        if world := map_in_text(text):
            return world
        if not (sheets := roll20_sheets(text := clean(text))):
            separator = corrections.separator or guess_separator(text, suffix, shelf)
            sheets = _sheets_in(text, separator)
    return replace(
        _from_sheets(sheets, notes, name, shelf, corrections), encoding=encoding, separator=separator
    )


def require_found(imported: Imported) -> Imported:
    """Refuses a file that gave nothing. The preview may show its grids instead, for the GM to correct."""
    if isinstance(imported, ImportedLibrary):
        if twice := next((it for it in imported.warnings if it.code == "column_twice"), None):
            raise Invalid("import_column_twice", **twice.values)
        if imported.is_empty:
            raise Invalid("import_not_sure" if imported.has_rows else "import_nothing_found")
    return imported


def _sheets_in(text: str, separator: Separator | None) -> list[Sheet]:
    if separator is None:
        return markdown_sheets(text)
    if separator == "none":
        return typed_sheets(text)
    return [Sheet(delimited_lines(text, separator), spills=separator == ",")]


def _from_sheets(
    sheets: list[Sheet], notes: list[Note], name: str, shelf: Shelf, corrections: Corrections
) -> ImportedLibrary:
    guessed = guess_grids(sheets, shelf, corrections.grids)
    reader, drafts, skipped = CardReader(shelf), list[Draft](), []
    for at, (grid, verdict) in enumerate(guessed):
        is_guess = at not in corrections.grids
        if grid.kind in shelf.models:
            reader.read(grid)
        elif grid.kind == "skip" and is_guess and not grid.sheet.incidental and len(grid.body) > 1:
            skipped.append(next(filter(None, map(without_die, grid.titles)), grid.body[0].filled[0]))
        for draft in drafts_of(grid) if grid.kind == "table" else ():
            draft.grid = at
            draft.notes += doubts_about(grid, verdict) if is_guess else []
            drafts.append(draft)
            require_at_most(len(drafts), MOST_TABLES, "tables")
    cards = reader.result()
    notes += [note("tables_skipped", tables=listed(skipped))] if skipped and (drafts or cards) else []
    return replace(
        _with_tables(drafts, notes + reader.warnings, name, shelf),
        cards=cards,
        grids=tuple(grid for grid, _ in guessed),
    )


def _with_tables(drafts: list[Draft], notes: list[Note], name: str, shelf: Shelf) -> ImportedLibrary:
    require_at_most(sum(len(draft.rows) for draft in drafts), MOST_ROWS_IN_ALL, "rows_in_all")
    if empty := [draft.name or name for draft in drafts if not draft.has_words]:
        notes = [*notes, note("tables_empty", tables=listed(empty))]
    return ImportedLibrary(
        tables_from([it for it in drafts if it.has_words], name, shelf), warnings=tuple(notes)
    )
