import json

import pytest
from bs4 import BeautifulSoup

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.kernel.text import localise
from app.engine.model.note import Note
from tests.support.table import Table


@pytest.fixture
def table():
    table = Table()
    table.add("ada", melee=4)
    table.anna = table.seat("Anna", "ada")
    table.map, here = table.view()["party"]["map"], table.view()["party"]["cell"]
    table.do("save_place", map=table.map, place="mill", cell=here, name="Old Mill", secret="Haunted")
    table.do("save_place", map=table.map, place="lair", cell=[here[0] + 6, here[1]], name="Lair")
    return table


def write(table, text, by=GM, title="Note", everyone=True, **fields):
    key = table.do("write_note", by=by, title=title, text=text, **fields)[0]["note"]
    table.do("show_note", by=by, note=key, everyone=everyone)
    return key


def read(table, key, seat=GM, language="en"):
    return localise(table.section("open_note", seat, key), language)


def page(table, key, seat=GM):
    return BeautifulSoup(read(table, key, seat)["html"], "html.parser")


def links(table, key, seat=GM):
    return [(it.text, it.get("data-opens") or it["href"]) for it in page(table, key, seat).select(".link")]


def rolls(table, key, seat=GM):
    return [json.loads(it["data-command"]) for it in page(table, key, seat).select(".roll")]


def test_links_are_typed_by_name_and_survive_a_rename(table):
    other = write(table, "", title="Rumours")
    key = write(table, "[[old  mill]], [[Ada|she]] and [[Rumours]]")
    table.do("save_place", map=table.map, place="mill", name="New *Mill*")
    table.do("edit_profile", character="ada", name="Adele")
    write(table, "", title="Facts", note=other)
    assert read(table, key)["text"] == "[[New *Mill*]], [[Adele|she]] and [[Facts]]"
    assert links(table, key, table.anna) == [
        ("New *Mill*", "dialog/link?subject=place:mill"),
        ("she", "dialog/link?subject=person:ada"),
        ("Facts", f"journal?subject={other}"),
    ]


@pytest.mark.parametrize("name", ["Old Mill", "a|b", "[x]", "place:mill", "<b>", "2d6"])
def test_saving_what_the_editor_shows_keeps_the_link_whatever_the_name(table, name):
    table.do("edit_profile", character="ada", name=name)
    key = write(table, "[[person:ada]]")
    write(table, read(table, key)["text"], note=key)
    assert table.world.get(Note, key).text == "[[person:ada]]"
    assert links(table, key) == [(name, "dialog/link?subject=person:ada")]


def test_a_name_that_ships_in_two_languages_is_read_in_each():
    table = Table(start="demo")
    key = write(table, "[[Copperford]]")
    russian = read(table, key, language="ru")["text"]
    assert russian == f"[[{table.world.lookup('place', 'copperford').name['ru']}]]"
    assert read(table, write(table, russian))["text"] == "[[Copperford]]"


def test_a_link_opens_up_when_its_place_is_found_and_closes_on_undo(table):
    key = write(table, "Go to [[Lair|the lair]]")
    assert read(table, key)["has_secret_links"]
    assert read(table, key, table.anna)["text"] == "Go to [[???]]"
    table.do("place_party", map=table.map, cell=table.world.lookup("place", "lair").cell)
    assert links(table, key, table.anna) == [("the lair", "dialog/link?subject=place:lair")]
    assert not read(table, key)["has_secret_links"]
    table.do("undo")
    assert page(table, key, table.anna).text.strip() == "Go to ???"


def test_a_link_to_a_hidden_place_on_explored_land_stays_shut_until_it_is_found(table):
    table.do("save_place", map=table.map, place="mill", hidden=True)
    key = write(table, "[[Old Mill]]")
    assert read(table, key, table.anna)["text"] == "[[???]]"
    table.do("set_place_found", place="mill", found=True)
    assert read(table, key, table.anna)["text"] == "[[Old Mill]]"


def test_a_map_that_the_party_never_saw_keeps_its_places_though_its_fog_is_lifted(table):
    table.do("create_map", name="Beyond", width=9, height=9)
    beyond = next(it["key"] for it in table.view()["maps"] if it["name"] == "Beyond")
    table.do("save_place", map=beyond, cell=[0, 0], name="Tower")
    table.do("paint_map", map=beyond, fog=[{"cell": [0, 0], "letters": "1"}])
    assert read(table, write(table, "[[Tower]]"), table.anna)["text"] == "[[???]]"


def test_a_player_cannot_learn_of_a_secret_by_guessing_its_name_or_key(table):
    key = write(table, "[[Lair]] [[Nowhere]] [[place:lair]] [[place:nowhere]]", by=table.anna)
    assert page(table, key, table.anna).text.strip() == "[[Lair]] [[Nowhere]] ??? ???"
    assert read(table, key, table.anna)["unlinked"] == ["Lair", "Nowhere"]
    assert [it["name"] for it in table.section("link_choices", table.anna, key)] == ["Old Mill", "Ada"]
    for address in ("place:lair", "place:nowhere"):
        with pytest.raises(Refusal, match="no_link"):
            table.section("linked", table.anna, address)


def test_a_name_typed_before_its_place_exists_is_pointed_out_until_it_is_saved_again(table):
    key = write(table, "[[Tower]]")
    table.do("save_place", map=table.map, cell=[7, 7], name="Tower")
    assert (read(table, key)["unlinked"], links(table, key)) == (["Tower"], [])
    write(table, "[[Tower]]", note=key)
    assert (read(table, key)["unlinked"], len(links(table, key))) == ([], 1)


def test_a_card_has_the_secret_for_the_gm_alone_and_lists_the_notes_that_one_reads(table):
    write(table, "[[Old Mill]]", title="Open")
    write(table, "[[Old Mill]]", title="Closed", everyone=False)
    cards = [table.section("linked", seat, "place:mill") for seat in (GM, table.anna)]
    assert [(it["secret"], [note["name"] for note in it["notes"]]) for it in cards] == [
        ("Haunted", ["Open", "Closed"]),
        ("", ["Open"]),
    ]


def test_a_link_works_in_a_table_and_other_brackets_stay_markdown(table):
    key = write(table, "|a|\n|-|\n|[[Old Mill\\|there]]|\n\n[[1]](https://example.org/) `2d6`")
    assert links(table, key) == [("there", "dialog/link?subject=place:mill")]
    assert page(table, key).select_one("a[target=_blank]").text == "[1]"
    assert rolls(table, key) == []


def test_dice_in_a_note_are_rolled_with_the_readers_own_numbers(table):
    key = write(table, 'Take 2d6+1 <i>. [[1d12 + @melee|"Strike" <b>]] [[1d0]]')
    plain, strike = rolls(table, key, table.anna)
    assert (plain["expression"], strike["label"]) == ("2d6+1", '"Strike" <b>')
    assert page(table, key).select("i, b") == []
    table.do("edit_campaign", players_enter_dice=True)
    assert table.attempt(table.anna.key, {**strike, "dice": [5]})[0]["total"] == 9
    assert rolls(table, key, SPECTATOR) == []


def test_a_roll_does_not_tell_the_table_what_a_private_note_says(table):
    key = write(table, "[[1d6|Poison]]", everyone=False)
    table.do("show_note", note=key, seats=[table.anna.key])
    for seat in (GM, table.anna):
        table.attempt(seat.key, rolls(table, key, seat)[0])
    assert [it.get("label") for it in table.log(SPECTATOR) if "total" in it] == [""]


def test_a_secret_name_that_the_gm_mistyped_or_typed_too_early_reaches_no_reader(table):
    typed = "[[Lairr|the lair]], [[Tower]], [[1d6|Dice]], [[1]](https://example.org/)"
    key = write(table, typed)
    table.do("save_place", map=table.map, cell=[7, 7], name="Tower", hidden=True)
    assert (read(table, key)["text"], read(table, key)["unlinked"]) == (typed, ["Lairr", "Tower"])
    for seat in (table.anna, SPECTATOR):
        assert read(table, key, seat)["text"] == "[[???]], [[???]], [[1d6|Dice]], [[1]](https://example.org/)"
        assert "air" not in str(read(table, key, seat))


def test_brackets_in_a_players_note_or_in_one_from_before_links_are_read_as_typed(table):
    table.put(Note(key="old", author=GM.key, title="Old", text="[[Tower]]", everyone=True))
    for key in ("old", write(table, "[[Tower]]", by=table.anna)):
        assert read(table, key, SPECTATOR)["text"] == "[[Tower]]"
