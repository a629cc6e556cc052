"""XLSX workbooks. The archive is weighed before any of its XML is parsed."""

import re
from datetime import date
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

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
from app.importers.sources.sheet import Line, Sheet, line_of

_PICTURES = (b"\x89PNG", b"\xff\xd8", b"GIF8")
_MOST_PARTS = 10_000
_EXCEL_ROWS = 1_048_576
_UNSAVED_FORMULA = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_UNNAMED = re.compile(r"(sheet|лист|table|таблица) ?[0-9]*", re.IGNORECASE)


def workbook_sheets(data: bytes) -> tuple[list[Sheet], list[Note]]:
    try:
        notes = _weigh(data)
        workbook = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        require_at_most(len(workbook.worksheets), MOST_TABLES, "tables")
        reader = _Reader()
        return [reader.sheet(worksheet) for worksheet in workbook.worksheets], notes
    except Invalid:
        raise
    except Exception as error:
        # zipfile and openpyxl answer a damaged file with a dozen unrelated exceptions.
        raise Invalid("import_bad_workbook") from error


def _weigh(data: bytes) -> list[Note]:
    if data.count(b"PK\x01\x02") > _MOST_PARTS:
        raise Invalid("import_bad_workbook")
    unpacked = tags = 0
    unsaved = False
    with ZipFile(BytesIO(data)) as archive:
        if not any(name.startswith("xl/") for name in archive.namelist()):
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


class _Reader:
    """Counts across sheets, since any number of them can point at one part of the archive."""

    def __init__(self) -> None:
        self._lines = self._cells = self._visited = self._characters = 0

    def sheet(self, worksheet: Any) -> Sheet:
        # The size that a sheet claims is often wrong, and openpyxl would cut the rows to it.
        worksheet.reset_dimensions()
        lines: list[Line] = []
        for number, values in enumerate(worksheet.iter_rows(values_only=True), 1):
            self._visited += 1 + len(values) // 8
            if self._visited > 3 * _EXCEL_ROWS:
                raise Invalid("import_too_many_cells", most=MOST_CELLS)
            if values.count(None) < len(values):
                lines.append(self._line(number, values))
            elif lines and lines[-1].cells:
                lines.append(Line(number, ()))
        return Sheet(lines, title="" if _UNNAMED.fullmatch(worksheet.title) else clean(worksheet.title))

    def _line(self, number: int, values: tuple[Any, ...]) -> Line:
        self._characters += sum(len(value) for value in values if isinstance(value, str))
        require_at_most(self._characters, MOST_CHARACTERS, "characters")
        line = line_of(number, [_as_text(value) for value in values])
        self._lines += 1
        self._cells += len(line.cells)
        require_at_most(len(line.cells), MOST_COLUMNS, "columns")
        require_at_most(self._lines, MOST_LINES, "lines")
        require_at_most(self._cells, MOST_CELLS, "cells")
        return line


def _as_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return clean(unescape(str(value)))
