"""XLSX, XLS and ODS workbooks. An archive's size is checked before any of its XML is parsed."""

import re
from collections.abc import Iterator
from datetime import date
from io import BytesIO
from itertools import product
from zipfile import ZipFile

from app.engine.kernel.refusal import Invalid
from app.importers.decoding import clean
from app.importers.limits import (
    MEGABYTE,
    MOST_CELLS,
    MOST_CHARACTERS,
    MOST_COLUMNS,
    MOST_LINES,
    MOST_TABLES,
    MOST_UNPACKED,
    require_at_most,
)
from app.importers.notes import Note, note
from app.importers.sources.sheet import Sheet, line_of
from app.importers.sources.worksheets import Worksheet, ods_sheets, xls_sheets, xlsx_sheets
from app.importers.tables.ranges import read_range

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_PICTURES = (b"\x89PNG", b"\xff\xd8", b"GIF8")
_MOST_PARTS = 10_000
_UNSAVED_FORMULA = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_UNNAMED = re.compile(r"(sheet|лист|table|таблица) ?[0-9]*", re.IGNORECASE)


def workbook_sheets(data: bytes) -> tuple[list[Sheet], list[Note]]:
    is_old = data.startswith(OLD_OFFICE)
    try:
        notes = [] if is_old else _check_archive(data)
        read = xls_sheets if is_old else ods_sheets if _is_ods(data) else xlsx_sheets
        return list(_sheets(read(data))), notes
    except Invalid:
        raise
    except Exception as error:
        # The libraries answer a damaged file with a dozen unrelated exceptions.
        raise Invalid("import_old_workbook" if is_old else "import_bad_workbook") from error


def _is_ods(data: bytes) -> bool:
    with ZipFile(BytesIO(data)) as archive:
        return "mimetype" in archive.namelist() and b"spreadsheet" in archive.open("mimetype").read(100)


def _check_archive(data: bytes) -> list[Note]:
    if data.count(b"PK\x01\x02") > _MOST_PARTS:
        raise Invalid("import_bad_workbook")
    unpacked = tags = 0
    unsaved = False
    with ZipFile(BytesIO(data)) as archive:
        if not any(name.startswith("xl/") for name in archive.namelist()) and not _is_ods(data):
            raise Invalid("import_unknown_format")
        for part in archive.infolist():
            with archive.open(part) as file:
                if (start := file.read(4)).startswith(_PICTURES):
                    continue
                unpacked += part.file_size
                require_at_most(unpacked // MEGABYTE, MOST_UNPACKED // MEGABYTE, "megabytes_unpacked")
                content = start + file.read(part.file_size)
            # No spreadsheet declares entities, and a few lines of them can expand without end.
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise Invalid("import_bad_workbook")
            tags += content.count(b"<")
            if tags > 5 * MOST_CELLS:
                raise Invalid("import_too_many_cells", most=MOST_CELLS)
            unsaved = unsaved or bool(_UNSAVED_FORMULA.search(content))
    return [note("formulas_without_values")] if unsaved else []


def _sheets(worksheets: Iterator[Worksheet]) -> Iterator[Sheet]:
    """Counts across sheets, since any number of them can point at one part of the archive."""
    lines = cells = characters = 0
    for count, worksheet in enumerate(worksheets, 1):
        require_at_most(count, MOST_TABLES, "tables")
        rows: dict[int, list[str]] = {}
        for number, values in worksheet.rows:
            rows[number] = row = [*line_of(number, [*map(_as_text, values)]).cells]
            lines, cells, characters = lines + 1, cells + len(row), characters + sum(map(len, row))
            require_at_most(len(row), MOST_COLUMNS, "columns")
            require_at_most(lines, MOST_LINES, "lines")
            require_at_most(cells, MOST_CELLS, "cells")
            require_at_most(characters, MOST_CHARACTERS, "characters")
        for top, left, bottom, right in worksheet.merged:
            require_at_most(cells := cells + (bottom - top + 1) * (right - left + 1), MOST_CELLS, "cells")
            _unmerge(rows, top, left, bottom, right)
        # One blank line stands for all those between two rows.
        numbers = sorted({*rows, *(number + 1 for number in rows)})
        title = "" if _UNNAMED.fullmatch(worksheet.title) else clean(worksheet.title)
        yield Sheet([line_of(number, rows.get(number, [])) for number in numbers], title)


def _unmerge(rows: dict[int, list[str]], top: int, left: int, bottom: int, right: int) -> None:
    """Each cell gets the value, unless that is a roll, or a title alone on its line."""
    first = rows.get(top, [])
    if left < len(first) and not read_range(value := first[left]) and sum(map(bool, first)) > 1:
        for number, column in product(range(top, bottom + 1), range(left, right + 1)):
            if row := rows.get(number):
                row += [""] * (column + 1 - len(row))
                row[column] = value


def _as_text(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else clean(str(value))
