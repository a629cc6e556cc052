import json

import pytest

from tests.support.sheets import codes, read, refusal, rows_of


def exported(*results, **fields):
    return json.dumps({"name": "Moor", "formula": "1d4", "results": results, **fields})


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ({"type": 0, "text": "Fog"}, {"type": 1, "text": "Finds", "collection": "RollTable"}),
        (
            {"type": "text", "text": "<p>Fog</p>"},
            {"type": "document", "text": "Finds", "documentCollection": "RollTable"},
        ),
        (
            {"name": "", "description": "<p>Fog</p>"},
            {"name": "Finds", "description": "", "documentUuid": "RollTable.x1"},
        ),
    ],
    ids=["v9", "v12", "v13"],
)
def test_every_version_reads_alike_and_links_to_a_table_in_the_same_file(text, link):
    moor = exported({**link, "range": [4, 4], "weight": 9}, {**text, "range": [1, 3], "weight": 1})
    [alone] = read(moor).tables
    assert (rows_of(alone), codes(alone)) == ([(1, 3, "Fog"), (4, 4, "Finds")], ["links_missing"])
    linked, finds = read(moor + "\n" + exported({"text": "A boot", "range": [1, 4]}, name="Finds")).tables
    assert (linked.table.rows[1].table, codes(linked)) == (finds.table.key, [])


def test_markup_becomes_words_and_a_secret_section_stays_secret():
    text = (
        "<p>[[/r 1d4#wolves]] @UUID[Actor.x]{Wolves} &amp; [[/r 1d6 * 10]]{some} coins.</p><script>x</script>"
        '<section class="secret"><p>One is &amp;Reference[Charmed].</p></section>'
    )
    [row] = read(exported({"text": text, "range": [1, 4]})).tables[0].table.rows
    assert (row.text, row.secret) == ("1d4 Wolves & 1d6 * 10 some coins.", "One is Charmed.")
    assert [(foes.monster, foes.count) for foes in row.foes] == [("wolf", "1d4")]


@pytest.mark.parametrize(
    ("formula", "ranges", "die", "rows", "warnings"),
    [
        ("1d5", [[1, 2], [3, 4]], "1d4", 2, ["die_repaired"]),
        ("1d6", [[1, 2], [3, 4]], "1d6", 2, ["gaps"]),
        ("1d4+@luck", [[1, 2], [3, 4]], "1d4", 2, ["formula_unread"]),
        ("", [None, None, None, None], "1d4", 4, ["weights_used"]),
        ("d4", [[1, 4], [1, 4], [None, None]], "1d4", 1, ["results_merged", "results_without_range"]),
    ],
)
def test_a_faulty_table_is_read_with_a_warning(formula, ranges, die, rows, warnings):
    [table] = read(exported(*({"text": "Fog", "range": span} for span in ranges), formula=formula)).tables
    assert (table.table.die, len(table.table.rows), codes(table)) == (die, rows, warnings)


def test_raw_control_characters_are_let_through():
    [table] = read(exported({"text": "Thick fog", "range": [1, 4]}).replace("k f", "k\t\x02f")).tables
    assert rows_of(table) == [(1, 4, "Thick fog")]


def test_a_table_counted_from_zero_is_moved_up():
    [table] = read(exported(*({"text": "Fog", "range": [n, n]} for n in range(4)))).tables
    assert (table.table.die, rows_of(table)[0], codes(table)) == ("1d4", (1, 1, "Fog"), ["counted_from_zero"])


def test_one_that_holds_only_ids_is_refused():
    assert refusal(exported("aB3dE5fG7hI9jK1l", "zY2xW4vU6tS8rQ0p")) == "import_foundry_ids"


@pytest.mark.parametrize(
    "link",
    [
        {"documentUuid": "Compendium.better-rolltables.monsters.Actor.x1"},
        {"type": 2, "collection": "my-tables.beasts", "resultId": "x1"},
    ],
)
def test_a_link_to_anything_but_a_table_keeps_its_monster(link):
    [table] = read(exported({"text": "Wolf", "range": [1, 4], **link})).tables
    assert ([foes.monster for foes in table.table.rows[0].foes], codes(table)) == (["wolf"], [])


@pytest.mark.parametrize(
    "link",
    [
        {"text": "Old name", "type": 2, "collection": "world.pack", "resultId": "x1"},
        {"text": "<p>@UUID[Compendium.world.pack.RollTable.x9]{Finds}</p>"},
    ],
)
def test_a_link_into_a_compendium_finds_its_table_by_id_or_by_name(link):
    finds = exported({"text": "A boot", "range": [1, 4]}, name="Finds", _id="x1")
    moor, finds = read(exported({**link, "range": [1, 4]}) + finds).tables
    assert moor.table.rows[0].table == finds.table.key
