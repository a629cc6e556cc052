"""Files made in memory, and a starter campaign's shelf to read them against."""

from functools import cache
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZipFile

import pytest
import xlwt
from hypothesis import settings
from openpyxl import Workbook

from app.engine.kernel.refusal import Invalid
from app.importers.grid import Corrections
from app.importers.reading import read_file, require_found
from app.importers.shelf import Shelf
from app.locales.synonyms import synonyms
from tests.support.table import Table

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


@cache
def shelf(system="d12"):
    return Shelf(Table(system).world, synonyms())


def read(content, name="pasted", system="d12", **corrections):
    data = content.encode() if isinstance(content, str) else content
    return require_found(read_file(data, name, shelf(system), Corrections.model_validate(corrections)))


def refusal(content, name="pasted"):
    with pytest.raises(Invalid) as refused:
        read(content, name)
    return refused.value.code


def codes(imported):
    return [warning.code for warning in imported.warnings]


def rows_of(imported):
    return [(row.low, row.high, row.text) for row in imported.table.rows]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


def xls(rows, merged=()):
    """A cell may be a pair of its value and its number format. `merged` is as xlwt takes it."""
    book, saved = xlwt.Workbook(), BytesIO()
    sheet = book.add_sheet("Sheet1")
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            value, format = cell if isinstance(cell, tuple) else (cell, "General")
            if value is not None:
                sheet.write(y, x, value, xlwt.easyxf(num_format_str=format))
    sheet.merged_ranges.extend(merged)
    book.save(saved)
    return saved.getvalue()


def xlsx(rows, merged=()):
    book, saved = Workbook(), BytesIO()
    for y, row in enumerate(rows, 1):
        for x, cell in enumerate(row, 1):
            value, format = cell if isinstance(cell, tuple) else (cell, "General")
            book.active.cell(y, x, value).number_format = format
    for top, bottom, left, right in merged:
        book.active.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(saved)
    return saved.getvalue()


def ods(rows, merged=(), repeated=1):
    """With the empty cells and rows to the sheet's edge that LibreOffice writes."""
    spans = {(y, x): (v - y + 1, u - x + 1) for y, v, x, u in merged}

    def cell(value, at):
        if isinstance(value, tuple):
            value = f"{value[0]:.0%}" if "%" in value[1] else f"{value[0]:%d.%m.%y}"
        down, across = spans.get(at, (1, 1))
        text = "" if value is None else f"<x:p>{escape(str(value))}</x:p>"
        spanned = f't:number-rows-spanned="{down}" t:number-columns-spanned="{across}"'
        return f'<t:table-cell {spanned} t:number-columns-repeated="{repeated}">{text}</t:table-cell>'

    lines = ["".join(cell(value, (y, x)) for x, value in enumerate(row)) for y, row in enumerate(rows)]
    rest = '<t:table-cell t:number-columns-repeated="16000"/></t:table-row>'
    times = [*[repeated] * len(lines), 1_048_000]
    table = "".join(
        f'<t:table-row t:number-rows-repeated="{n}">{it}{rest}'
        for it, n in zip([*lines, ""], times, strict=True)
    )
    space, saved = "urn:oasis:names:tc:opendocument:xmlns", BytesIO()
    with ZipFile(saved, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        names = f'xmlns:t="{space}:table:1.0" xmlns:x="{space}:text:1.0"'
        archive.writestr("content.xml", f'<doc {names}><t:table t:name="Sheet1">{table}</t:table></doc>')
    return saved.getvalue()
