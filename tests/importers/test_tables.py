import csv
from datetime import datetime
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.sheets import codes, read, rows_of, seeded, workbook

ROAD = [(1, 3, "Rain, then hail"), (4, 4, "A pedlar"), (5, 6, "1d4 goats")]


@pytest.mark.parametrize(
    "text",
    [
        'd6,Encounter\n1-3,"Rain, then hail"\n4,A pedlar\n5-6,1d4 goats\n',
        "d6,Encounter\n1-3,Rain, then hail\n4,A pedlar\n5-6,1d4 goats\n",
        "sep=;\r\nThe road;\r\n;\r\nROLL;RESULT;\r\n"
        "01–03;Rain, then hail;\r\n\r\n4.0;A pedlar;\r\n5 - 6;1d4 goats;\r\n;;",
        'Event, Roll\n"Rain, then hail" , 1 to 3\nA pedlar, 4\n1d4 goats, ５-６',
        "1-3\tRain, then hail\r4\tA pedlar\r5,6\t1d4 goats",
        "Range;Name\n1-3;Rain, then hail\n4E+00;A\xa0pedlar\n5-6;1d4 goats",
        "5-6|1d4 goats\n4|A pedlar\n1-3|Rain, then hail",
        "From;To;Event\n1;3;Rain, then hail\n4;4;A pedlar\n5;6;1d4 goats",
        "1;3;Rain, then hail\n4;4;A pedlar\n5;6;1d4 goats",
        "d6 The road\n1-3 Rain, then hail\n4. A pedlar\n5–6: 1d4 goats",
        "1-3 - Rain, then hail\n4 - A pedlar\n5-6 - 1d4 goats",
        "к6\n1-3\nRain, then hail\n4\nA pedlar\n5+\n1d4 goats",
        "| | |\n|--|--|\n| **d6** | **Event** |\n"
        "| **1-3** | Rain, *then* hail |\n4 | A [pedlar](x) |\n| 5+ | `dice: 1d4` goats |",
        "> d6 | Event\n> :-:|---\n"
        "> 3 or less | Rain, then hail\n> 4 | A [[People|pedlar]]\n> 5-6 | 1d4 goats",
        "<table><tr><th>d6<th>Event<tr><td>1-3<td>Rain, then hail"
        "<tr><td>4<td>A <b>pedlar</b>\n<tr><td>5-6<td>1d4 goats</table>",
        "```csv\n1-3;Rain, then hail\n4;A pedlar\n5-6;1d4 goats\n```",
    ],
)
def test_a_table_reads_the_same_however_it_is_typed(text):
    [table] = read(text).tables
    assert (table.table.die, rows_of(table), codes(table)) == ("1d6", ROAD, [])


@pytest.mark.parametrize(
    "encoding",
    ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "koi8-r", "cp866", "mac-cyrillic"],
)
def test_russian_is_read_in_any_encoding(encoding):
    [table] = read("Тракт\nк4;Встреча\n1-3;Ёж у дороги\n4;Пустая телега".encode(encoding)).tables
    assert (table.table.name, rows_of(table)) == ("Тракт", [(1, 3, "Ёж у дороги"), (4, 4, "Пустая телега")])


def test_western_accents_are_not_taken_for_russian():
    [table] = read("1-3;A café\n4;Señor Müller’s épée".encode("cp1252")).tables
    assert rows_of(table) == [(1, 3, "A café"), (4, 4, "Señor Müller’s épée")]


@pytest.mark.parametrize(
    "cells",
    [
        ["3-Jan", "9-Apr", "Oct-45"],
        ["01.мар", "04.сен", "окт.45"],
        ["1/3/2025", "4/9/2025", "10/1/1945"],
        ["01.03.2025", "04.09.2025", "01.10.1945"],
        ["45660", "45756", "16711"],
        [datetime(2025, 3, 1), datetime(2025, 9, 4), datetime(1945, 10, 1)],
    ],
)
def test_ranges_that_became_dates_are_put_back_with_a_warning(cells):
    rows = [["d100", "Event"], *([cell, "Fog"] for cell in [*cells, "46-00"])]
    content = "\n".join(map(";".join, rows)) if isinstance(cells[0], str) else workbook(Road=rows)
    [table] = read(content).tables
    assert [row[:2] for row in rows_of(table)] == [(1, 3), (4, 9), (10, 45), (46, 100)]
    assert codes(table) == ["dates_repaired"]


@pytest.mark.parametrize(
    ("header", "rolls", "die", "last", "warnings"),
    [
        ("Roll", "2-6 7 8-12", "2d6", (8, 12), []),
        ("Roll", "2-6 7-9 10+", "2d6", (10, 12), ["die_guessed"]),
        ("Roll", "3-10 11-18", "3d6", (11, 18), []),
        ("Roll", "1-3 4-7", "1d7", (4, 7), ["die_guessed"]),
        ("d12+d8", "2-10 11-20", "1d12+1d8", (11, 20), []),
        ("d%", "01-99 00", "1d100", (100, 100), []),
        ("d10", "1-8 9 0", "1d10", (10, 10), []),
        ("d100", "00-49 50-99", "1d100", (51, 100), ["counted_from_zero"]),
        ("d66", "11-36 41-66", "d66", (41, 66), []),
        ("d66", "1-30 31-66", "1d66", (31, 66), []),
        ("d8", "1-3 5-6", "1d8", (5, 6), ["gaps"]),
        ("d6", "1-3 3-6", "1d6", (3, 6), ["overlaps"]),
        ("d6", "1-6 7-8", "1d6", (7, 8), ["beyond_die"]),
        ("d6", "1-2 #REF! 5-6", "1d6", (5, 6), ["lines_unread", "gaps"]),
        ("d6", "4-1 5 6", "1d6", (6, 6), ["lines_unread", "gaps"]),
        ("Weight", "3 1 2", "1d6", (5, 6), ["weights_used"]),
        ("Weight", "NaN 3 １ 2", "1d6", (5, 6), ["lines_unread", "weights_used"]),
        ("d6", "n/a 2-5 6", "1d6", (6, 6), ["lines_unread", "gaps"]),
        ("Chance", "25% 75%", "1d100", (26, 100), ["weights_used"]),
    ],
)
def test_the_die_comes_from_the_header_or_the_rows(header, rolls, die, last, warnings):
    [table] = read(f"{header};Event\n" + "".join(f"{roll};Fog\n" for roll in rolls.split())).tables
    assert (table.table.die, rows_of(table)[-1][:2], codes(table)) == (die, last, warnings)


@pytest.mark.parametrize(
    "text",
    [
        "2 goats\nA pedlar, lost\n6 crows",
        "Rumours:\n- 2 goats\n- A pedlar, lost\n- 6 crows",
        "|Encounter|\n|-|\n|2 goats|\n|A pedlar, lost|\n|6 crows|",
    ],
)
def test_rows_with_no_numbers_are_equally_likely(text):
    [table] = read(text).tables
    assert rows_of(table) == [(1, 1, "2 goats"), (2, 2, "A pedlar, lost"), (3, 3, "6 crows")]
    assert (table.table.die, codes(table)) == ("1d3", ["no_numbers"])


def test_a_document_gives_its_rollable_tables_in_order_and_names_those_it_skips():
    document = read(
        "# Moor\n\nTo travel:\n\n1. Pack\n2. Walk\n\n"
        "## Fatigue\n\n|Level|Effect|\n|-|-|\n|1|Slow|\n|2|Dead|\n\n"
        "**Weather **\n\n|к4|Погода (на 1к10 часов)|\n|-|-|\n|1-3|Rain|\n|4|2d6*10 or 1d4*10 hailstones|\n\n"
        "## Finds\n\nRoll a d2.\n\n1. A boot\n1. A bell\n",
        "moor.md",
    )
    assert [(table.table.name, table.table.die, rows_of(table)[-1]) for table in document.tables] == [
        ("Weather", "1d4", (4, 4, "2d6*10 or 1d4*10 hailstones")),
        ("Finds", "1d2", (2, 2, "A bell")),
    ]
    assert document.warnings == (("tables_skipped", {"tables": "Fatigue"}),)


@pytest.mark.parametrize(
    "content",
    [
        "Day\nd4;Event\n1-2;Sun\n3-4;Rain\n\nNight\nd4;Event\n1;Owl\n2-4;Bat",
        "d4 Day\n1-2 Sun\n3-4 Rain\n\nd4 Night\n1 Owl\n2-4 Bat",
        "Day;Night;Event\n1-2;—;Sun\n3-4;—;Rain\n—;1;Owl\n—;2-4;Bat",
        "d4;Day;d4;Night\n1-2;Sun;1;Owl\n3-4;Rain;2-4;Bat",
        workbook(Day=[[], [None, "1-2", "Sun"], [None, "3-4", "Rain"]], Night=[[1, "Owl"], ["2-4", "Bat"]]),
    ],
    ids=["stacked", "typed", "two rolls", "side by side", "sheets"],
)
def test_one_file_can_hold_several_tables(content):
    assert [(table.table.name, rows_of(table)) for table in read(content).tables] == [
        ("Day", [(1, 2, "Sun"), (3, 4, "Rain")]),
        ("Night", [(1, 1, "Owl"), (2, 4, "Bat")]),
    ]


def test_a_table_printed_in_two_halves_is_one_table():
    [table] = read("|d4|Find|d4|Find|\n|-|-|-|-|\n|1|Axe|3|Cup|\n|2|Bow|4|Dye|").tables
    assert [row[2] for row in rows_of(table)] == ["Axe", "Bow", "Cup", "Dye"]


def test_other_columns_stay_with_the_gm_and_a_count_column_counts_the_foes():
    [table] = read("d4;Encounter;No. appearing;Notes\n1-3;Wolf;2d4;Rabid\n4;Fog;;").tables
    row = table.table.rows[0]
    assert (row.text, row.secret) == ("Wolf", "No. appearing: 2d4\nRabid")
    assert [(foes.monster, foes.count) for foes in row.foes] == [("wolf", "2d4")]


def test_speech_marks_and_wrapped_lines_lose_no_row():
    [table] = read('1;"Halt," says a voice\n2;"Unclosed\n3;A long\n;story\n4;"Two\nlines"').tables
    texts = ['"Halt," says a voice', '"Unclosed', "A long story", "Two\nlines"]
    assert ([row[2] for row in rows_of(table)], codes(table)) == (texts, ["lines_joined"])


sentences = st.from_regex(r'(Fog|Туман|Ёж)( [a-z0-9,;|"]{1,6}| [а-яё]{1,6}){0,3}\.', fullmatch=True)


@pytest.mark.slow
@seeded
@given(
    st.lists(st.tuples(st.integers(1, 9), sentences), min_size=2, max_size=8),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-16", "cp1251"]),
    st.sampled_from(["{}-{}", "{:02}–{:02}", "{} - {}"]),
    st.sets(st.sampled_from(["title", "header", "blank", "reversed", "xlsx"])),
)
def test_any_table_survives_any_way_of_saving_it(entries, separator, encoding, form, habits):
    rows, end = [], 0
    for width, text in entries:
        rows.append((end + 1, end := end + width, text))
    lines = [[form.format(low, high), text] for low, high, text in rows]
    lines[1:1] = [[]] * ("blank" in habits)
    lines[:0] = [[f"к{end}", "Встреча"]] * ("header" in habits)
    lines = [line[::-1] if "reversed" in habits else line for line in lines]
    lines[:0] = [["Дорога на север"], []] * ("title" in habits)
    saved = StringIO()
    csv.writer(saved, delimiter=separator).writerows(lines)
    [table] = read(workbook(Sheet1=lines) if "xlsx" in habits else saved.getvalue().encode(encoding)).tables
    assert (table.table.die, rows_of(table)) == (f"1d{end}", rows)


def test_a_row_of_totals_and_a_sheet_of_remarks_are_not_taken_for_encounters():
    weights = [["Details", "Values"], ["Event", "Weight"], ["Sun", 3], ["Rain", 1], ["Total", 4]]
    imported = read(workbook(Road=weights, About=[["Made last spring"], ["Do not sort"]]))
    assert [rows_of(table) for table in imported.tables] == [[(1, 3, "Sun"), (4, 4, "Rain")]]
    assert (codes(imported), codes(imported.tables[0])) == (
        ["tables_skipped"],
        ["lines_unread", "weights_used"],
    )


def test_lists_under_their_dice_are_separate_tables_whether_numbered_or_not():
    text = (
        "Towers\n\nd3 Built by...\n### Long ago\nElves\nGiants\nNobody\n\n"
        "d4 Held by\n1-3 Owls\n4 A hag\n\nd2 Smell\nTar\nRot"
    )
    assert [(t.table.name, t.table.die, len(t.table.rows), codes(t)) for t in read(text).tables] == [
        ("Built by...", "1d3", 3, []),
        ("Held by", "1d4", 2, []),
        ("Smell", "1d2", 2, []),
    ]


@pytest.mark.parametrize(
    ("text", "texts"),
    [
        ("Fog\nBandits, tired\nA pedlar, lost", ["Fog", "Bandits, tired", "A pedlar, lost"]),
        ("1,Fog,3\n2,Rain,4\n3,Sun,5", ["Fog", "Rain", "Sun"]),
        ("1\t-\tFog\n2\t-\tRain", ["Fog", "Rain"]),
        ("1-2 A fire some\n30 feet away\n3-4 Fog", ["A fire some 30 feet away", "Fog"]),
        ("Result,Monster,HP\n1-3,Wolf,4\n4-6,Bear,9", ["Wolf", "Bear"]),
    ],
)
def test_what_only_looks_like_a_title_a_roll_or_a_monster_sheet_stays_in_its_row(text, texts):
    [table] = read(text, "road.csv").tables
    assert [row.text for row in table.table.rows] == texts


@pytest.mark.parametrize("text", ["Encounter", "Что видят игроки", "In the forest"])
@pytest.mark.parametrize(
    "secret",
    [
        *("Для мастера", "For the GM", "Description (GM only)", "DM's eyes only", "Что на самом деле"),
        *("Описание (не для игроков)", "Spoiler", "The truth"),
    ],
)
@pytest.mark.parametrize("is_first", [False, True])
def test_a_column_for_the_gm_is_never_read_out(text, secret, is_first):
    rows = [("d4", text, secret), ("1-2", "An old woman", "A witch"), ("3-4", "A bridge", "A troll")]
    [table] = read("\n".join(";".join((a, c, b) if is_first else (a, b, c)) for a, b, c in rows)).tables
    assert [row.text for row in table.table.rows] == ["An old woman", "A bridge"]
    assert "A witch" in table.table.rows[0].secret


def test_of_two_columns_that_say_nothing_of_their_readers_the_second_is_secret_with_a_warning():
    [table] = read("d4;Rumour;Behind it\n1-2;A ghost;The miller\n3-4;Gold;Pyrite").tables
    assert (rows_of(table)[0], codes(table)) == ((1, 2, "A ghost"), ["columns_kept_secret"])


def test_what_spills_out_of_a_secret_column_is_secret():
    [table] = read("d4,Event,GM\n1-2,An old woman,A witch, and hungry\n3-4,A bridge,A troll").tables
    assert (table.table.rows[0].text, "hungry" in table.table.rows[0].secret) == ("An old woman", True)


@pytest.mark.parametrize("header", ["For the GM,Secret", "Notes,Encounter (GM)"])
def test_when_every_column_is_the_gms_none_is_read_out(header):
    [table] = read(f"d4,{header}\n1-2,A witch,She lies\n3-4,A troll,He sleeps").tables
    assert [row.text for row in table.table.rows] == ["", ""]
    assert (table.table.rows[0].secret, codes(table)) == ("A witch\nShe lies", ["rows_empty"])
