"""Notes, who reads them, and what their Markdown may become."""

import pytest
from bs4 import BeautifulSoup

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.rules.notes import commands
from app.engine.views.markdown import as_html
from tests.support.table import Table, of_type

PICTURE = "pictures/" + "0123456789abcdef" * 2


@pytest.fixture
def table():
    table = Table()
    table.anna, table.boris = table.seat("Anna"), table.seat("Boris")
    return table


def write(table, by=GM, **fields):
    return table.do("write_note", by=by, **{"title": "The letter", "text": "Burn it.", **fields})[0]["note"]


def everybody(table):
    return {"gm": GM, "anna": table.anna, "boris": table.boris, "watch": SPECTATOR}.items()


def readers(table):
    return [name for name, seat in everybody(table) if table.view(seat)["notes"]]


def times_told(table):
    return [len(of_type(table.log(seat), "note_shown")) for _, seat in everybody(table)]


def test_a_note_is_its_authors_alone_even_from_the_gm(table):
    write(table, by=table.anna)
    assert readers(table) == ["anna"]


def test_a_handout_is_announced_once_to_each_who_gets_it_and_can_be_taken_back(table):
    note = write(table)
    table.do("show_note", note=note, seats=[table.anna.key])
    assert (readers(table), times_told(table)) == (["gm", "anna"], [1, 1, 0, 0])
    table.do("show_note", note=note, seats=[table.anna.key, table.boris.key])
    assert (readers(table), times_told(table)) == (["gm", "anna", "boris"], [2, 1, 1, 0])
    assert table.view(table.anna)["notes"][0]["seats"] == []
    table.do("show_note", note=note, everyone=True)
    assert readers(table) == ["gm", "anna", "boris", "watch"]
    table.do("show_note", note=note)
    assert readers(table) == ["gm"]


@pytest.mark.parametrize(
    ("command", "fields"), [("write_note", {"title": "Mine"}), ("show_note", {}), ("delete_note", {})]
)
def test_only_the_author_changes_a_note_and_a_kept_one_seems_not_to_exist(table, command, fields):
    note = write(table)
    refusals = [
        table.attempt(table.anna.key, {"type": command, "note": key, **fields}) for key in (note, "n0")
    ]
    assert refusals == [("no_note", {})] * 2
    table.do("show_note", note=note, everyone=True)
    assert table.refuses(command, by=table.anna, note=note, **fields) == "not_your_note"


def test_the_gm_can_delete_a_players_note_once_it_is_shown(table):
    note = write(table, by=table.anna)
    assert table.refuses("delete_note", note=note) == "no_note"
    table.do("show_note", by=table.anna, note=note, seats=["gm"])
    table.do("delete_note", note=note)
    assert readers(table) == []


def test_rewriting_keeps_the_readers_and_undo_keeps_the_note(table):
    table.do("set_food", food=3)
    note = write(table)
    table.do("show_note", note=note, seats=[table.anna.key])
    write(table, note=note, title="The second letter")
    table.do("undo")
    assert [found["title"] for found in table.view(table.anna)["notes"]] == ["The second letter"]


def test_a_full_notebook_takes_no_new_note_but_can_be_edited(table, monkeypatch):
    monkeypatch.setitem(commands.MOST_NOTES, "player", 1)
    note = write(table, by=table.anna)
    assert table.refuses("write_note", by=table.anna, title="More") == "too_many_notes"
    assert write(table, by=table.anna, note=note) == note


def test_markdown_gives_headings_lists_tables_links_and_uploaded_pictures():
    text = f"# Map\n\n- **one**\n\n|a|\n|:-:|\n|b|\n\n[wiki](https://example.org) ![the pass]({PICTURE})"
    page = BeautifulSoup(as_html(text), "html.parser")
    assert [page.select_one(part).text for part in ("h3", "li strong", "td")] == ["Map", "one", "b"]
    assert page.img.attrs == {"src": PICTURE, "alt": "the pass"}
    assert "noreferrer" in page.a["rel"]
    assert not page.select("[style]")


@pytest.mark.parametrize(
    "typed",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        '<button data-command="{}">Go</button>',
        "[go](javascript:alert(1))",
        "![spy](https://example.org/a.png)",
        "![spy](//example.org/a.png)",
        f"![spy](https://example.org/{PICTURE})",
        f"![spy]({PICTURE}/../../commands)",
        "![spy](data:image/png;base64,AAAA)",
    ],
)
def test_html_scripts_and_outside_pictures_stay_text(typed):
    page = BeautifulSoup(as_html(typed), "html.parser")
    assert ([tag.name for tag in page.find_all()], page.text.strip()) == (["p"], typed)


def test_short_rows_are_filled_up_but_not_without_end():
    head = "|a" * 8 + "|\n" + "|-" * 8 + "|\n"
    assert as_html(head + "x\n" * 10).count("<td>") == 80
    html = as_html(head + "x\n" * 2000)
    assert html.count("<td>") < 4000 and html.count("x") == 2000
