"""Ways in which GMs lay tables out, what is no table at all, and correcting a wrong guess."""

import csv
import json
from io import StringIO

import pytest

from tests.support.sheets import codes, ods, read, refusal, rows_of, xls, xlsx

DAY = ("Day", "1d4", [(1, 3, "Sun"), (4, 4, "Туман, густой")])
NIGHT = ("Night", "1d4", [(1, 1, "Sun"), (2, 4, "Туман, густой")])
BY_ROLL = [
    ("Forest", "1d2", [(1, 1, "Сова на ветке"), (2, 2, "Fog")]),
    ("Болото", "1d2", [(1, 1, "Цапля в камышах"), (2, 2, "Rain")]),
]
LAYOUTS = {
    "a text for each": ("d2|Forest|Болото/1|Сова на ветке|Цапля в камышах/2|Fog|Rain", BY_ROLL),
    "a list for each": ("Forest|Болото/Сова на ветке|Цапля в камышах/Fog|Rain", BY_ROLL),
    "a range for each": ("Event|Day|Night/Sun|1-3|1/Туман, густой|4|2-4", [DAY, NIGHT]),
    "a weight for each": ("Event|Day|Night/Sun|3|1/Туман, густой|1|3", [DAY, NIGHT]),
    "rolls by region": (
        "When|d4|Event/Day|1-3|Sun/|4|Туман, густой/Night|1|Sun/|2-4|Туман, густой",
        [DAY, NIGHT],
    ),
    "weights by region": (
        "Region|Weight|Event/Day|3|Sun/Night|1|Sun/Day|1|Туман, густой/Night|3|Туман, густой",
        [DAY, NIGHT],
    ),
    "results in the header": (
        "When|Sun|Туман, густой|Hail/Day|1-3|4|5-6/Night|1|2-4|5-6",
        [(name, "1d6", [*rows, (5, 6, "Hail")]) for name, _, rows in (DAY, NIGHT)],
    ),
    "across": (
        "d3|1|2|3/Day|Sun|Туман, густой|Hail",
        [("Day", "1d3", [(1, 1, "Sun"), (2, 2, "Туман, густой"), (3, 3, "Hail")])],
    ),
}


def saved_as(way, lines):
    if callable(way):
        return way([[cell or None for cell in line] for line in lines])
    text = StringIO()
    width = max(map(len, lines))
    csv.writer(text, delimiter=way[0]).writerows([*line, *[""] * (width - len(line))] for line in lines)
    return text.getvalue().encode(way[1])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_reads_the_same_with_any_separator_encoding_title_and_empty_rows(layout):
    written, expected = LAYOUTS[layout]
    header, *body = (line.split("|") for line in written.split("/"))
    spaced = [[], header, *(line for row in body for line in (row, []))]
    for way in ((",", "utf-8"), (";", "cp1251"), ("\t", "utf-16"), (";", "utf-8-sig"), xlsx, xls, ods):
        for title, lines in (
            ("", [header, *body]),
            ("", spaced),
            ("Тракт: ", [["Тракт"], [], header, *body]),
        ):
            tables = read(saved_as(way, lines), "file.csv").tables
            found = [(it.table.name.removeprefix(title), it.table.die, rows_of(it)) for it in tables]
            named = [(name if len(expected) > 1 else found[0][0], *rest) for name, *rest in expected]
            assert found == named, (way, lines)


def links_of(imported):
    names = {it.table.key: it.table.name for it in imported.tables}
    return [names.get(row.table) or row.text for row in imported.tables[0].table.rows]


def test_a_second_column_of_dice_makes_tables_that_the_first_leads_to():
    imported = read("Sights\nd3;d2;Sight\n1;-;A farm\n2;1;A mill\n;2;A forge\n3;1;A cave\n3;2;A pit")
    assert links_of(imported) == ["A farm", "Sights: 2", "Sights: 3"]
    assert (imported.tables[2].table.die, rows_of(imported.tables[2])) == (
        "1d2",
        [(1, 1, "A cave"), (2, 2, "A pit")],
    )
    assert not [table for table in imported.tables if codes(table)]


def test_an_obsidian_roll_on_another_table_is_a_link_and_a_missing_one_is_named():
    note = (
        "|dice: 1d3|Way|\n|-|-|\n|1|`dice: [[Moor#^b-1]]`|\n|2|`dice: [](Moor.md#^b-1)`|\n"
        "|3|`dice: [[Far#^gone]]`|\n\n"
        "|d2|Beasts|\n|-|-|\n|1|Owl|\n|2|Bat|\n\n^b-1\n"
    )
    assert (links_of(imported := read(note)), codes(imported.tables[0])) == (
        ["Beasts", "Beasts", "gone"],
        ["links_missing"],
    )


@pytest.mark.parametrize(
    ("text", "die", "spans"),
    [
        ("4dF;Mood\n-4 to -1;Sour\n0;Calm\n+1 to +4;Glad", "4dF", [(-4, -1), (0, 0), (1, 4)]),
        ("Mood (4dF)\n-4 to -1 Sour\n0 Calm\n+1 to +4 Glad", "4dF", [(-4, -1), (0, 0), (1, 4)]),
        ("d100;Event\n1;Sun\n2-97;Rain\n98-0;Fog", "1d100", [(1, 1), (2, 97), (98, 100)]),
        ("Roll;Event\n1-50;Sun\n51-99;Rain\n0;Fog", "1d100", [(1, 50), (51, 99), (100, 100)]),
        ("Chance;Event\n0,5;Sun\n0,375;Rain\n0,125;Fog", "1d200", [(1, 100), (101, 175), (176, 200)]),
        ("Chance;Event\n7.5E+01;Sun\n2.5E+01;Rain", "1d100", [(1, 75), (76, 100)]),
        ("Odds;Event\n1/2;Sun\n1/3;Rain\n1/6;Fog", "1d6", [(1, 3), (4, 5), (6, 6)]),
        (
            "He has a club (d6).\n\nWhy so sad?\n1. Debts\n2. Love\n3. Rain\n4. Gout",
            "1d4",
            [(1, 1), (2, 2), (3, 3), (4, 4)],
        ),
        (
            "!import-table --A --show\n!import-table-item --A --Sun --3 --\n!import-table-item --A --Fog",
            "1d4",
            [(1, 3), (4, 4)],
        ),
    ],
)
def test_the_rolls_are_those_that_were_meant(text, die, spans):
    [table] = read(text).tables
    assert (table.table.die, [row[:2] for row in rows_of(table)]) == (die, spans)


def test_tables_under_one_heading_are_named_for_their_columns():
    note = "# Monk\n\n|d2|Vow|\n|-|-|\n|1|Fast|\n|2|Walk|\n\n|d2|Vice|\n|-|-|\n|1|Ale|\n|2|Dice|"
    assert [it.table.name for it in read(note).tables] == ["Monk: Vow", "Monk: Vice"]


@pytest.mark.parametrize(
    "text",
    [
        ";For players;GM only\nd2;Encounter;Description\n1;A maid;A spy\n2;A dog;A fox",
        ";Players;Backstage\nd2;Sight;Description\n1;A maid;A spy\n2;A dog;A fox",
        "||Public|Private|\n|-|-|-|\n|d2|Event|Description|\n|1|A maid|A spy|\n|2|A dog|A fox|",
        ";Say this;Keep to yourself\nd2;Event;Description\n1;A maid;A spy\n2;A dog;A fox",
        "d2;Twist;Sight\n1;A spy;A maid\n2;A fox;A dog",
        "d2;Encounter;Outcome\n1;A maid;A spy\n2;A dog;A fox",
        "d2;What players see;Creature\n1;A maid;A spy\n2;A dog;A fox",
        "|d2|Event|\n|-|-|\n|1|A maid %%A spy%%|\n|2|A dog|",
        "d2;Forest;Mire;Description\n1;An owl;A maid;A spy\n2;An elk;A dog;A fox",
        "1;A maid;A spy\n2;A dog;A fox",
        "d2;Encounter;Twist\n1;Sun;Moon\n2;Rain;Snow\n\nIn town\n1;A maid;A spy\n2;A dog;A fox",
    ],
)
def test_a_column_that_is_not_plainly_public_is_secret(text):
    rows = read(text).tables[-1].table.rows
    assert [row.text for row in rows] == ["A maid", "A dog"] and "A spy" in rows[0].secret


def test_a_column_for_the_gm_is_not_read_out_for_want_of_another():
    [table] = read("d2;GM only\n1;A spy\n2;A fox").tables
    assert [(row.text, row.secret) for row in table.table.rows] == [("", "A spy"), ("", "A fox")]
    assert codes(table) == ["rows_empty"]


def test_an_unknown_column_among_terrains_is_a_table_with_a_warning():
    *_, last = read("d2;Forest;Hills;Old Realm\n1;Owl;Goat;Ghost\n2;Elk;Hawk;Knight").tables
    assert (last.table.name, codes(last)) == ("Old Realm", ["columns_made_tables"])


def test_a_first_row_with_no_range_for_one_terrain_is_no_header():
    tundra, glacier = read("Beast;Number;Tundra;Glacier\nWolves;1d6;1-4;\nTroll;1;5;1-2\nYeti;1;6;3-6").tables
    assert (tundra.table.name, tundra.table.rows[0].foes[0].count) == ("Tundra", "1d6")
    assert rows_of(glacier) == [(1, 2, "Troll"), (3, 6, "Yeti")]


def test_a_column_headed_no_that_is_not_the_rolls_is_the_count():
    [table] = read("d2;Monster;No.\n1;Wolf;2d4\n2;Troll;1").tables
    assert [row.foes[0].count for row in table.table.rows] == ["2d4", "1"]


def test_each_terrain_keeps_its_own_counts_and_a_column_headed_number_may_be_the_rolls():
    tables = read("d2;Day;No.;Night;No.\n1;Wolf;1d4;Troll;1\n2;Boar;2;Goblin;2d6").tables
    assert [[row.foes[0].count for row in it.table.rows] for it in tables] == [["1d4", "2"], ["1", "2d6"]]
    [table] = read("Number;Event\n1;Fog\n2;Rain\n3;Troll").tables
    assert table.table.rows[2].foes[0].count == "1"


def test_a_second_die_may_have_other_ranges_each_time():
    imported = read("d2;d6;Sight\n1;1;Mill\n1;2-6;Farm\n2;1-3;Cave\n2;4-6;Pit")
    assert links_of(imported) == ["Sight: 1", "Sight: 2"]


def test_a_bonus_is_no_roll():
    assert rows_of(*read("+1 sword\n+2 shield\nRope").tables)[1] == (2, 2, "+2 shield")


def test_two_columns_together_tell_tables_apart():
    rows = [
        f"{land};{time};{roll};Fog"
        for land in ("Vale", "Peak")
        for time in ("Day", "Night")
        for roll in (1, 2)
    ]
    tables = read("\n".join(["Land;Time;d2;Event", *rows])).tables
    assert [it.table.name for it in tables] == ["Vale, Day", "Vale, Night", "Peak, Day", "Peak, Night"]


def test_a_text_between_two_dice_names_the_inner_table():
    imported = read("d6;Sort;d2;Event\n1-3;Beasts;1;Deer\n;;2;Hare\n4-6;Folk;1;Monk\n;;2;Tinker", "Road.csv")
    assert links_of(imported) == ["Road: Beasts", "Road: Folk"]
    assert rows_of(imported.tables[2]) == [(1, 1, "Monk"), (2, 2, "Tinker")]


def test_double_brackets_hold_dice_or_lead_to_a_table():
    items = ("Road --[[1d6]] wolves", "Road --[[1t[Far-folk]]]", "Far-folk --A monk", "Far-folk --A nun")
    imported = read("\n".join(f"!import-table-item --{item} --1 --" for item in items))
    assert links_of(imported) == ["1d6 wolves", "Far folk"]
    note = (
        "|d2|Way|\n|-|-|\n|1|[[Moor#^b]]|\n|2|[[Bestiary#Hare]]|\n\n|d2|Birds|\n|-|-|\n|1|Owl|\n|2|Jay|\n^b"
    )
    assert links_of(read(note)) == ["Birds", "Hare"]


@pytest.mark.parametrize(
    "above", ["# Ferry\n\n#travel #river", "Ferry\n\nThe old man has a knife (1d4) and he hates the rain."]
)
def test_neither_tags_nor_a_sentence_name_a_table(above):
    assert read(f"{above}\n\n1. Eels\n2. Fog").tables[0].table.name == "Ferry"


def test_rows_of_several_sentences_are_not_taken_for_wrapped_prose():
    assert (
        len(
            read("A cart burns. Nobody is near\nA child cries.\nA bell rings. It is noon")
            .tables[0]
            .table.rows
        )
        == 3
    )


NO_TABLES = {
    "a note with properties": "---\ntags: npc\n---\n# Marta\n\n- Lives at the mill\n- Wants her son back",
    "a form": "Present: Ann, Bob\nXP: 300 each\nLoot: a ring\nThey burned the mill",
    "a recap": "May 3\nWe met Aldric\nThen we slept\nScenes\n1) The inn\n2) The spy",
    "directives": "Woods\n.. table::\n:min: 1\n:max: 2\nAn owl",
    "links with no labels": json.dumps(
        {"formula": "1d1", "results": [{"range": [1, 1], "text": "@UUID[Actor.q1W2e3R4t5Y6u7I8]"}]}
    ),
    "a note": "# Day two\n\nWe left at dawn.\n\nPip fell in the river.\n\nNobody laughed.",
    "paragraphs": "We left at dawn.\n\nPip fell in the river.\n\nNobody laughed.",
    "wrapped prose": "We left at dawn, and by noon the road\nhad turned to mud. Pip fell in the\nriver.",
    "a note with steps": "# Plan\n\nFirst.\n\n1. Pack\n2. Walk\n3. Sleep\n\nThen that.\n\n- Rope\n- Salt",
    "things to do": "# Friday\n\n- [ ] Print the map\n- [x] Buy crisps\n- [ ] Find the dice",
    "commands": "!token-mod --set bar1|5\n/roll 1d20\n/w gm Hello",
    "code": "import os\nx = os.getcwd()\nprint(x)\ny = {x: 1}",
    "ids": "q1W2e3R4t5Y6u7I8\nz9X8c7V6b5N4m3L2\np0O9i8U7y6T5r4E3",
    "hexes": "2101;ash\n2102;ash\n2103;salt\n2201;ash",
    "levels": "Level;Title\n1;Novice\n2;Adept\n3;Master",
    "goods": "Goods;Weight;Cost\nRope;10;1 pp\nTent;20;2 pp",
    "spells": "#;Spell;School;Casting;Duration\n1;Bless;Charm;Quick;A day\n2;Bane;Charm;Slow;A week",
    "a spell in JSON": json.dumps({"name": "Bless", "entries": ["You bless them.", "It ends at dawn."]}),
    "settings": json.dumps({"results": [{"ok": True}, {"ok": False}]}),
}


@pytest.mark.parametrize("kind", NO_TABLES)
def test_what_is_no_table_is_refused(kind):
    assert refusal(NO_TABLES[kind]) in ("import_not_sure", "import_nothing_found")


@pytest.mark.parametrize(
    "text", ["Step;Task\n1;Pack\n2;Walk", "# Install\n1. Fetch\n2. Unzip\n3. Copy\n4. Run\n\n# Licence\nMIT"]
)
def test_what_may_not_be_a_table_says_so(text):
    [table] = read(text).tables
    assert "not_sure" in codes(table)


RUMOURS = "Town;Odds;Told;Behind it;Heads\nAsh;3;Wolf;A dog;2\nAsh;1;Gold;Pyrite;\nElm;2;Fog;Smoke;"


def corrected(text, **correction):
    return read(text, grids={0: correction}).tables


def test_each_role_can_be_set_and_the_rows_follow():
    roles = {0: "split", 2: "text", 3: "ignore", 4: "count"}
    ash, elm = corrected(RUMOURS, roles=roles)
    assert (ash.table.name, rows_of(ash), rows_of(elm)) == (
        "Ash",
        [(1, 3, "Wolf"), (4, 4, "Gold")],
        [(1, 2, "Fog")],
    )
    assert (ash.table.rows[0].secret, ash.table.rows[0].foes[0].count) == ("Heads: 2", "2")
    told, behind = corrected(RUMOURS, roles={0: "ignore", 2: "each", 3: "each", 4: "ignore"})
    assert (told.table.name, [row.text for row in behind.table.rows]) == (
        "Told",
        ["A dog", "Pyrite", "Smoke"],
    )
    [rolled] = corrected(RUMOURS, roles={0: "ignore", 1: "roll", 2: "text"}, die="к4")
    assert (rolled.table.die, [row[2] for row in rows_of(rolled)], codes(rolled)) == (
        "1d4",
        ["Gold", "Fog", "Wolf"],
        ["gaps"],
    )


def test_the_header_the_direction_and_the_kind_can_be_set():
    assert [row[2] for row in rows_of(*corrected("Monster\nFog\nRain", header=0))] == [
        "Monster",
        "Fog",
        "Rain",
    ]
    [table] = corrected("Omens\nFog\nRain", header=1)
    assert (table.table.name, len(table.table.rows)) == ("Omens", 2)
    assert rows_of(*corrected("Fog;Rain;Sun", across=True)) == [(1, 1, "Fog"), (2, 2, "Rain"), (3, 3, "Sun")]
    assert rows_of(*corrected(NO_TABLES["levels"], kind="table"))[2] == (3, 3, "Master")


def test_a_die_that_cannot_be_rolled_is_named_and_the_rows_choose_one():
    [table] = corrected("1-3;Sun\n4;Fog", die="d")
    assert (table.table.die, codes(table)) == ("1d4", ["formula_unread"])


def test_the_encoding_and_the_separator_can_be_set():
    data = "1;Ёж, ёрш\n2;Уж".encode("cp866")
    assert rows_of(*read(data, encoding="cp866").tables)[0][2] == "Ёж, ёрш"
    assert rows_of(*read("1 Sun; hot\n2 Fog; wet", separator=";", grids={0: {}}).tables)[0][2] == "1 Sun"


def test_correcting_one_grid_leaves_the_others_as_they_were():
    note = "\n\n".join(
        f"|{header}|\n|-|-|\n|1|Ale|\n|2|Dice|" for header in ("d2|Vow", "Step|Task", "d2|Vice")
    )
    assert [it.table.name for it in read(note).tables] == ["Vow", "Vice"]
    assert [it.table.name for it in read(note, grids={0: {"kind": "skip"}, 1: {"kind": "table"}}).tables] == [
        "Task",
        "Vice",
    ]


def test_a_sheet_of_endlessly_repeated_cells_is_refused():
    assert refusal(ods([["x"]], repeated=10**9)) == "import_too_many_columns"


@pytest.mark.parametrize("end", [",", ", ", ',""'])
def test_a_list_that_a_spreadsheet_has_padded_is_clean_text(end):
    [table] = read(f'"Rope, long"{end}\n"Salt, fine"{end}\nA mule{end}').tables
    assert [row.text for row in table.table.rows] == ["Rope, long", "Salt, fine", "A mule"]


def test_a_column_for_the_gm_stays_secret_even_if_it_is_the_only_one():
    [table] = read("d2;GM only\n1;A spy\n2;A fox").tables
    assert ([row.secret for row in table.table.rows], codes(table)) == (["A spy", "A fox"], ["rows_empty"])


def test_a_line_that_is_lost_from_the_right_half_of_a_table_is_named():
    [table] = read("d6;Find;d6;Find\n1;Axe;4;Cup\n2;Bow;five;Dye\n3;Cap;6;Egg").tables
    assert "lines_unread" in codes(table)
