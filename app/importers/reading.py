"""Any file in. What it is, is told by what is in it: a pasted table has no name, and names mislead."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import PurePosixPath

from app.engine.kernel.refusal import Invalid
from app.importers.cards.header import header_of
from app.importers.cards.reading import CardReader, ImportedCards
from app.importers.decoding import clean, decode, load_json
from app.importers.limits import MOST_CHARACTERS, MOST_LINES, require_at_most, require_size
from app.importers.maps.foreign import refuse_foreign_map
from app.importers.maps.plans import ImportedMap
from app.importers.maps.reading import map_in_json, map_in_text
from app.importers.notes import Note, listed, note
from app.importers.shelf import Shelf
from app.importers.sources.delimited import delimited_lines, sample_lines, separators_for
from app.importers.sources.markdown import has_tables, markdown_sheets
from app.importers.sources.sheet import Line, Sheet
from app.importers.sources.typed import typed_sheets
from app.importers.sources.workbook import workbook_sheets
from app.importers.tables.foundry import foundry_drafts
from app.importers.tables.headers import role_of
from app.importers.tables.ranges import read_range
from app.importers.tables.reading import ImportedTables, drafts_in, tables_from

Imported = ImportedMap | ImportedTables | ImportedCards

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = (b"%PDF", b"{\\rtf", b"<?xml", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"\x1f\x8b")
_JSON = re.compile(r'\s*(?:\[\s*)?(?:\{\s*["}]|\]\s*$)')
_FENCED = re.compile(r"\s*```\w*\r?\n(.*)\n```\s*", re.DOTALL)


def read_file(data: bytes, file_name: str, shelf: Shelf) -> Imported:
    """It can take seconds on a large file, so call it away from the event loop."""
    require_size(len(data))
    refuse_foreign_map(data)
    path = PurePosixPath(clean(file_name))
    name = path.stem.strip() or "…"
    if data.startswith(_OLD_OFFICE):
        raise Invalid("import_old_workbook")
    if data.startswith(_OTHER_FORMATS):
        raise Invalid("import_unknown_format")
    if data.startswith(b"PK\x03\x04"):
        return _from_sheets(*workbook_sheets(data), name, shelf)
    text, warnings = decode(data)
    if (fenced := _FENCED.fullmatch(text)) and "```" not in fenced[1]:
        text = fenced[1]
    if _JSON.match(text) or path.suffix.lower() == ".json":
        document = load_json(text)
        return map_in_json(document) or _some(tables_from(foundry_drafts(document), name, shelf, warnings))
    require_at_most(len(text), MOST_CHARACTERS, "characters")
    require_at_most(max(text.count("\n"), text.count("\r")), MOST_LINES, "lines")
    if world := map_in_text(text):
        return world
    return _from_sheets(_sheets_in(clean(text), path.suffix.lower(), shelf), warnings, name, shelf)


def _sheets_in(text: str, suffix: str, shelf: Shelf) -> list[Sheet]:
    samples = {separator: sample_lines(text, separator) for separator in separators_for(text)}
    headers = {separator: found for separator, lines in samples.items() if (found := header_of(lines, shelf))}
    in_cells = suffix in (".csv", ".tsv")
    if headers.keys() - {"|"}:
        return [Sheet(delimited_lines(text, max(headers, key=lambda separator: headers[separator].weight)))]
    scores = {separator: _rolls_in_cells(lines) for separator, lines in samples.items()}
    separator = max(scores, key=scores.__getitem__)
    if has_tables(text) and not (in_cells and separator != "|" and scores[separator] > 1):
        return markdown_sheets(text)
    if suffix in (".md", ".markdown") and separator != "\t" and (sheets := markdown_sheets(text)):
        return sheets
    typed = typed_sheets(text)
    numbered = sum(bool(line.cell(0)) for sheet in typed for line in sheet.lines if line.number <= 500)
    if scores[separator] > 1 and scores[separator] >= 0.8 * numbered:
        return [Sheet(delimited_lines(text, separator))]
    if not numbered:
        for separator, lines in samples.items():
            if separator in headers or _has_columns(lines, separator == "\t" or in_cells):
                return [Sheet(delimited_lines(text, separator))]
    return [Sheet(delimited_lines(text, "\t"))] if in_cells and not numbered else typed


def _rolls_in_cells(lines: list[Line]) -> float:
    """How many lines have a roll alone in one and the same column. The first column is the likeliest."""
    rows = [line.cells[:50] for line in lines if len(line.cells) > 1]
    columns = Counter(at for cells in rows for at, cell in enumerate(cells) if read_range(cell))
    return max((count * (0.75 if at else 1) for at, count in columns.items()), default=0)


def _has_columns(lines: list[Line], expected: bool) -> bool:
    """With no numbers to go by, commas may be only the commas of sentences."""
    rows = [line for line in lines if len(line.cells) > 1]
    filled = sum(bool(line.cells) for line in lines)
    if not rows or len(rows) * 3 < filled * 2:
        return False
    return (expected and len(rows) == filled) or any(all(map(role_of, row.filled)) for row in rows[:3])


def _from_sheets(sheets: list[Sheet], warnings: list[Note], name: str, shelf: Shelf) -> Imported:
    reader, others = CardReader(shelf, warnings), []
    for sheet in sheets:
        header = None if sheet.typed else header_of(sheet.lines, shelf)
        # "Range, Name" may head an encounter table as well as a list of weapons.
        if not (header and reader.read(sheet.lines, header)):
            others.append(sheet)
    cards = reader.result()
    drafts, notes = drafts_in(others)
    sure = [draft.name or name for draft in drafts if not draft.doubtful]
    # A rulebook with a price list in it is brought for its tables.
    if sure and (not cards.cards or any(sheet.headed for sheet in sheets)):
        return _some(tables_from(drafts, name, shelf, warnings + notes))
    if sure:
        return replace(cards, warnings=(*cards.warnings, note("tables_among_cards", tables=listed(sure))))
    if cards.cards or len(cards.warnings) > len(warnings):
        return cards
    return _some(tables_from(drafts, name, shelf, warnings + notes))


def _some(imported: ImportedTables) -> ImportedTables:
    if not imported.tables:
        raise Invalid("import_nothing_found")
    return imported
