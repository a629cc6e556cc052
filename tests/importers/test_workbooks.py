"""What spreadsheets do to a table, in each of their three formats."""

from datetime import datetime

import pytest

from tests.support.sheets import codes, ods, read, refusal, rows_of, xls, xlsx

pytestmark = pytest.mark.parametrize("saved", [xlsx, xls, ods])


def test_per_cent_cells_weigh_the_rows_and_read_as_they_are_shown(saved):
    rows = [
        ["Chance", "Encounter", "In lair"],
        *([(share, "0%"), "Туман", (0.25, "0%")] for share in (0.5, 0.35, 0.15)),
    ]
    [table] = read(saved(rows)).tables
    assert (table.table.die, [row[:2] for row in rows_of(table)]) == ("1d100", [(1, 50), (51, 85), (86, 100)])
    assert (table.table.rows[0].text, table.table.rows[0].secret) == ("Туман", "In lair: 25%")


def test_a_merged_cell_holds_for_each_row_and_column_that_it_covers(saved):
    rows = [
        ["The road"],
        ["d3", "Day", "Night", "GM"],
        [1, "Sun", "Owl", "Shh"],
        [2, None, "Bat", "Hush"],
        [3, "Fog", None, None],
    ]
    merged = [(0, 0, 0, 3), (2, 3, 1, 1), (4, 4, 1, 2), (3, 4, 3, 3)]
    day, night = read(saved(rows, merged)).tables
    assert (day.table.name, [row.text for row in day.table.rows]) == ("The road: Day", ["Sun", "Sun", "Fog"])
    assert [(row.text, row.secret) for row in night.table.rows] == [
        ("Owl", "Shh"),
        ("Bat", "Hush"),
        ("Fog", "Hush"),
    ]


def test_a_roll_merged_over_two_lines_is_one_row(saved):
    rows = [["d4", "Event"], ["1-3", "A long"], [None, "story"], [4, "Fog"]]
    [table] = read(saved(rows, [(1, 2, 0, 0)])).tables
    assert rows_of(table) == [(1, 3, "A long story"), (4, 4, "Fog")]


def test_a_count_that_became_a_date_is_put_back_with_a_warning(saved):
    rows = [["d2", "Encounter", "Number"], [1, "Wolf", (datetime(2025, 2, 5), "d-mmm")], [2, "Bear", 1]]
    [table] = read(saved(rows)).tables
    assert [row.foes[0].count for row in table.table.rows] == ["1d4+1", "1"]
    assert (table.table.rows[0].secret, codes(table)) == ("Number: 2–5", ["dates_repaired"])


def test_one_that_is_cut_off_is_refused_as_damaged(saved):
    assert refusal(saved([["1-2", "Sun"], ["3-4", "Rain"]])[:300]).endswith("_workbook")
