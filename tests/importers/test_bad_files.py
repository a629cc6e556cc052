import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.kernel.refusal import Invalid
from app.importers.limits import LARGEST_FILE, MOST_UNPACKED
from tests.support.sheets import codes, read, refusal, seeded, workbook

BOOK = workbook(Road=[["d4", "Event"], ["1-2", "Sun"], ["3-4", "Rain"]])
SHEET = "xl/worksheets/sheet1.xml"


def with_sheet(change):
    saved = BytesIO()
    with ZipFile(BytesIO(BOOK)) as source, ZipFile(saved, "w", ZIP_DEFLATED, compresslevel=1) as changed:
        for name in source.namelist():
            changed.writestr(name, change(source.read(name)) if name == SHEET else source.read(name))
    return saved.getvalue()


BAD_FILES = {
    "too_large": lambda: bytes(LARGEST_FILE + 1),
    "nothing_found": lambda: b"d6,Encounter\n",
    "unknown_format": lambda: b"%PDF-1.7\n1 0 obj\n2 0 obj",
    "old_workbook": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1",
    "bad_json": lambda: b'{"results": [{"text": "Fog"',
    "bad_foundry": lambda: b'{"results": [{"range": "all"}]}',
    "bad_workbook": lambda: BOOK[:-40],
    "bad_workbook entities": lambda: with_sheet(lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml),
    "too_many_megabytes_unpacked": lambda: with_sheet(lambda xml: xml + bytes(MOST_UNPACKED * 11 // 10)),
    "too_many_cells": lambda: with_sheet(lambda xml: xml.replace(b"</row>", b"<c/>" * 2_000_000 + b"</row>")),
    "too_many_lines": lambda: b"1 Fog\n" * 200_000,
    "too_many_rows": lambda: "".join(f"{n};Fog\n" for n in range(1, 2100)),
    "too_many_values": lambda: b'{"a":[' + b"1," * 3_000_000 + b"1]}",
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(cause):
    assert refusal(BAD_FILES[cause]()) == f"import_{cause.split()[0]}"


def test_text_that_is_cut_off_in_a_letter_is_read_with_a_warning():
    assert codes(read("1 Sun\n2 Rain".encode("utf-16")[:-1])) == ["damaged_letters"]


def test_a_sheet_that_misstates_its_size_is_read_whole():
    misstated = with_sheet(lambda xml: re.sub(rb'<dimension ref="[^"]*"', b'<dimension ref="A1"', xml))
    assert len(read(misstated).tables[0].table.rows) == 2


def test_formulas_without_saved_results_are_not_dropped_in_silence():
    assert codes(read(workbook(Road=[["1-2", "Sun"], ["3-4", "=B1"]]))) == ["formulas_without_values"]


PIECES = [
    *"\n\n\n\n;;,|\t\" -#*+", "1", "2", "3-4", "00", "9999999", "-5", "d6", "d0", "2к6", "3-Jan",
    "|-|-|\n", "Wolf", "1. ", "name", "type", "weight", "min", "max", "<table>", "<tr><td>", "json:",
    "²", "gem", "key",
]  # fmt: skip


@pytest.mark.slow
@settings(seeded, max_examples=500)
@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.binary(max_size=40),
    st.sampled_from(["a.csv", "a.md", "a.txt"]),
)
def test_anything_at_all_is_refused_or_read_as_valid_tables(content, name):
    try:
        imported = read(content, name)
    except Invalid as refused:
        assert refused.code.startswith("import_")
        return
    for found in getattr(imported, "tables", ()):
        assert found.table.rows and all(row.low <= row.high for row in found.table.rows)
