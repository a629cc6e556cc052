"""Two tabs that edit one thing."""

import pytest

from app.engine.kernel.rebasing import Collided
from app.engine.model.encounter_table import Table as EncounterTable
from app.engine.model.note import Note
from tests.support.stage import save
from tests.support.table import Table


@pytest.mark.parametrize(
    ("theirs", "mine", "merged"),
    [
        ("A b c", "a b C", "A b C"),
        ("A b c", "a B c", "A B c"),
        ("a b c x", "a b c y", "a b c x y"),
        ("b c", "a b c y", "b c y"),
        ("a X c", "a X c y", "a X c y"),
        ("a c", "x a b c", "x a c"),
    ],
)
def test_two_saves_of_a_note_are_merged_line_by_line(theirs, mine, merged):
    table = Table()
    note, opened = table.do("write_note", title="Plan", text="a\nb\nc")[0]["note"], table.world.seq
    table.do("write_note", note=note, title="The plan", text=theirs.replace(" ", "\n"), expect=opened)
    table.do("write_note", note=note, title="Plan", text=mine.replace(" ", "\n"), expect=opened)
    stored = table.world.get(Note, note)
    assert (stored.title, stored.text.split()) == ("The plan", merged.split())


def test_a_collision_shows_their_side_and_a_second_save_overwrites_only_what_was_shown():
    table = Table()
    note, opened = table.do("write_note", title="Plan", text="a\nb")[0]["note"], table.world.seq
    mine = {"note": note, "title": "Plan", "text": "mine\nb", "expect": opened}
    table.do("write_note", note=note, title="Plan", text="theirs\nB")
    with pytest.raises(Collided) as collided:
        table.do("write_note", **mine)
    assert collided.value.theirs == {"text.0": ["theirs"]}
    table.do("write_note", note=note, title="Plan", text="newer\nB")
    assert table.refuses("write_note", **mine, overwrite=collided.value.seq) == "edit_collides"
    table.do("write_note", **mine, overwrite=table.world.seq)
    assert table.world.get(Note, note).text == "mine\nB"


def test_a_tables_rows_are_merged_row_by_row_and_field_by_field():
    table = Table()
    rows = [{"low": n, "high": n, "text": text} for n, text in enumerate(("Fog", "Rain", "Sun"), 1)]
    save(table, "table", "sky", name="Sky", die="1d4", rows=rows)
    opened = table.world.seq

    def send(rows):
        table.do(
            "save_to_library",
            things=[{"kind": "table", "key": "sky", "fields": {"rows": rows}}],
            expect=opened,
        )

    send([{**rows[0], "secret": "Ghosts"}, rows[1], {**rows[2], "text": "Heat"}])
    send([{**rows[0], "text": "Mist"}, *rows[1:], {"low": 4, "high": 4, "text": "Hail"}])
    merged = table.world.get(EncounterTable, "sky").rows
    assert ([row.text for row in merged], merged[0].secret) == (["Mist", "Rain", "Heat", "Hail"], "Ghosts")
    with pytest.raises(Collided):
        send(rows[:2])


def test_a_deletion_does_not_swallow_an_edit_that_its_sender_has_not_seen():
    table = Table()
    save(table, "monster", "imp", name="Imp")
    opened = table.world.seq
    save(table, "monster", "imp", text="Long lore")
    assert (
        table.refuses("delete_from_library", things=[{"kind": "monster", "key": "imp"}], expect=opened)
        == "edit_collides"
    )


def test_two_edits_that_are_each_sound_are_refused_if_together_they_are_not():
    table = Table()
    save(table, "card", "orb", name="Orb", type="goods")
    opened = table.world.seq
    save(table, "card", "orb", hands=1)
    things = [{"kind": "card", "key": "orb", "fields": {"hands": 0, "slot": "ring"}}]
    assert table.refuses("save_to_library", things=things, expect=opened) == "needed_by"


def test_two_tabs_that_rewrite_a_heros_line_collide():
    table = Table()
    table.add("ada")
    edit = {"character": "ada", "was": {"about": ""}, "expect": table.world.seq}
    table.do("edit_profile", **edit, about="A thief")
    assert table.refuses("edit_profile", **edit, about="A monk") == "edit_collides"
