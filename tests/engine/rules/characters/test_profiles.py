import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.model.character import Character, Profile
from app.engine.rules.characters.profiles import merged
from tests.support.table import Table


@pytest.fixture
def table():
    table = Table()
    table.add("ada", equip=["sword"], pack=["dagger"], luck=8)
    table.add("bo", pack=["dagger"], luck=4)
    return table


@pytest.mark.parametrize(
    ("was", "theirs", "mine", "result"),
    [
        ("a", "a", "b", "b"),
        ("", "x", "y", "x\ny"),
        ("a\nb\nc", "A\nb\nc", "a\nb\nC", "A\nb\nC"),
        ("a\nb", "a\nB", "a\nbee", "a\nB\nbee"),
        ("a\nb", "b", "a\r\nb\r\nc", "b\nc"),
        ("a", "a\nb", "a\nb\nc", "a\nb\nc"),
    ],
)
def test_two_edits_of_the_notes_are_both_kept(was, theirs, mine, result):
    assert merged(was, theirs, mine) == result


def test_a_form_opened_earlier_does_not_put_back_what_another_has_changed(table):
    player, was = table.seat("Kim", "ada"), {"name": "Ada", "about": "", "notes": ""}
    table.do("edit_profile", character="ada", name="Adela", notes="cursed")
    table.do("edit_profile", by=player, character="ada", name="Ada", about="Scout", notes="owes Bo", was=was)
    profile = table.world.get(Profile, "ada")
    assert (profile.name, profile.about, profile.notes) == ("Adela", "Scout", "cursed\nowes Bo")


def test_notes_are_for_the_owner_and_the_gm_alone(table):
    owner, other = table.seat("Kim", "ada"), table.seat("Lev", "bo")
    table.do("edit_profile", by=owner, character="ada", notes="a spy")
    notes = [table.section("sheet", seat, "ada")["notes"] for seat in (owner, GM, other, SPECTATOR)]
    assert notes == ["a spy", "a spy", None, None]
    assert table.refuses("edit_profile", by=other, character="ada", notes="") == "not_your_character"


def test_a_foes_sheet_is_not_shown_to_a_player_even_in_a_fight(table):
    table.add("orc", side="foes")
    table.do("start_fight", foes=["orc"])
    assert table.section("sheet", table.seat("Kim", "bo"), "orc")["character"]["key"] == "bo"


def test_a_companion_eats_without_luck_and_an_absent_hero_does_neither(table):
    ways = {way["name"]: (way["food"], way["luck"]) for way in table.section("presences", GM, "ada")["ways"]}
    assert ways == {"hero": (10, 12), "companion": (10, 4), "absent": (5, 4)}
    table.do("set_presence", character="ada", absent=True)
    assert table.view()["party"]["food_per_cell"] == 5


def test_a_removed_character_comes_back_whole_with_undo(table):
    before = table.view()["characters"]
    table.do("remove_character", character="ada")
    assert list(table.view()["characters"]) == ["bo"]
    table.do("undo")
    assert table.view()["characters"] == before


def test_a_fighter_is_not_removed_from_the_campaign(table):
    table.add("orc", side="foes")
    table.do("start_fight", foes=["orc"])
    assert table.refuses("remove_character", character="ada") == "not_while_fighting"


def test_a_dead_heros_gear_and_coins_are_passed_on_once(table):
    table.do("add_character", key="cy", name="Cy", equip=["sword"], pack=["dagger"], purse={"silver": 3})
    player = table.seat("Kim", "cy")
    assert table.refuses("pass_on_gear", by=player, character="cy", to="bo") == "still_alive"
    table.do("set_stat", character="cy", name="hp", value=0)
    table.do("pass_on_gear", by=player, character="cy", to="bo")
    heir = table.world.get(Character, "bo")
    assert ({item.card: item.count for item in heir.pack}, heir.purse.silver) == (
        {"dagger": 2, "sword": 1},
        3,
    )
    assert table.refuses("pass_on_gear", character="cy", to="ada") == "nothing_left"


@pytest.mark.parametrize(("kind", "option"), [("en", "dodge"), ("dodge", "block"), ("avoid", "face")])
def test_a_standing_answer_must_be_one_that_a_character_can_give(table, kind, option):
    assert table.refuses("set_standing", character="ada", kind=kind, option=option) == "no_option"


def test_a_fallen_fighter_is_not_revived_under_anothers_feet(table):
    table.add("orc", side="foes")
    table.do("start_fight", foes=["orc"])
    table.do("set_stat", character="bo", name="hp", value=0)
    table.do("place_fighter", character="orc", cell=table.view()["fight"]["cells"]["bo"])
    assert table.refuses("set_stat", character="bo", name="hp", value=1) == "cell_taken"
