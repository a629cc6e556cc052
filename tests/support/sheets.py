"""Files made in memory, and a starter campaign's shelf to read them against."""

from functools import cache
from io import BytesIO

import pytest
from hypothesis import settings
from openpyxl import Workbook

from app.engine.kernel.refusal import Invalid
from app.importers.reading import read_file
from app.importers.shelf import Shelf
from app.locales.synonyms import synonyms
from tests.support.table import Table

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


@cache
def shelf(system="d12"):
    return Shelf(Table(system).world, synonyms())


def read(content, name="pasted", system="d12"):
    return read_file(content.encode() if isinstance(content, str) else content, name, shelf(system))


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
