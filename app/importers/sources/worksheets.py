"""The rows and merged cells of each format of workbook.

python-calamine would read all three, but it lays every sheet out in full: 500 bytes can take gigabytes.
"""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO, StringIO
from typing import Any, NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

import xlrd
from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from app.engine.kernel.refusal import Invalid
from app.importers.limits import MOST_CELLS, MOST_COLUMNS

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+[0-9]+:[A-Z]+[0-9]+)"')
# Three sheets of empty rows that someone has formatted.
_MOST_VISITED = 3 * 1_048_576
_TABLE, _TEXT = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "text"))


class Worksheet(NamedTuple):
    title: str
    # Those that hold something, by their numbers from 1.
    rows: Iterator[tuple[int, Sequence[object]]]
    # The top row, the left column from 0, the bottom row and the right column. Read once the rows have been.
    merged: list[tuple[int, int, int, int]]


def _shown(value: object, format: str | None) -> object:
    if isinstance(value, int | float) and "%" in (format or ""):
        return f"{value * 100:.6g}%"
    return unescape(value) if isinstance(value, str) else value


def xlsx_sheets(data: bytes) -> Iterator[Worksheet]:
    visited = 0

    def rows(sheet: Any) -> Iterator[tuple[int, Sequence[object]]]:
        nonlocal visited
        # The size that a sheet claims is often wrong, and openpyxl would cut the rows to it.
        sheet.reset_dimensions()
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if (visited := visited + 1 + len(cells) // 4) > _MOST_VISITED:
                raise Invalid("import_too_many_cells", most=MOST_CELLS)
            if any(cell.value is not None for cell in cells):
                yield number, [_shown(cell.value, cell.number_format) for cell in cells]

    sheet: Any
    for sheet in load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False).worksheets:
        # A sheet that is read as a stream does not give its merged cells.
        boxes: list[Any] = [
            range_boundaries(it.decode()) for it in _MERGED.findall(sheet._get_source().read())
        ]
        yield Worksheet(sheet.title, rows(sheet), [(y, x - 1, v, u - 1) for x, y, u, v in boxes])


def xls_sheets(data: bytes) -> Iterator[Worksheet]:
    book: Any = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, on_demand=True, logfile=StringIO()
    )

    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        return _shown(cell.value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str)

    for sheet in book:
        rows = (
            (at + 1, [*map(value, sheet.row(at))])
            for at in range(sheet.nrows)
            if any(it != "" for it in sheet.row_values(at))
        )
        yield Worksheet(sheet.name, rows, [(y + 1, x, v, u - 1) for y, v, x, u in sheet.merged_cells])
        book.unload_sheet(sheet.name)


def ods_sheets(data: bytes) -> Iterator[Worksheet]:
    """A cell holds its text as it is shown, and a row or a cell may say that it is repeated."""

    def times(element: ElementTree.Element, what: str) -> int:
        return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))

    def rows(
        table: ElementTree.Element, merged: list[tuple[int, int, int, int]]
    ) -> Iterator[tuple[int, Sequence[object]]]:
        number = 1
        for row in table.iter(f"{_TABLE}table-row"):
            cells: list[str] = []
            for cell in row:
                down, across = times(cell, "rows-spanned"), times(cell, "columns-spanned")
                if down * across > 1:
                    merged.append((number, len(cells), number + down - 1, len(cells) + across - 1))
                text = "\n".join("".join(line.itertext()) for line in cell.findall(f"{_TEXT}p"))
                cells += [text] * min(
                    times(cell, "columns-repeated"), max(bool(text), MOST_COLUMNS + 1 - len(cells))
                )
            yield from (
                (number + at, cells) for at in range(times(row, "rows-repeated") if any(cells) else 0)
            )
            number += times(row, "rows-repeated")

    with ZipFile(BytesIO(data)) as archive:
        content = ElementTree.fromstring(archive.read("content.xml"))
    for space in (
        *content.iter(f"{_TEXT}s"),
        *content.iter(f"{_TEXT}tab"),
        *content.iter(f"{_TEXT}line-break"),
    ):
        space.text = " "
    for table in content.iter(f"{_TABLE}table"):
        merged: list[tuple[int, int, int, int]] = []
        yield Worksheet(table.get(f"{_TABLE}name", ""), rows(table, merged), merged)
