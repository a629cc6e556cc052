"""T21: places that are found by entering or searching their cell."""

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.rules.travel.commands import Travel
from app.engine.rules.travel.previews import foretell
from app.engine.views.sections import SECTIONS
from tests.support.stage import east, party_of, save, walk
from tests.support.table import GAMES, Table, of_type, section


def hide(table, cell, **fields):
    table.do(
        "save_place",
        **{"map": "world", "place": "cave", "cell": cell, "name": "Cave", "hidden": True, **fields},
    )
    return table


def on_the_map(table, seat=SPECTATOR):
    return [it.get("name", it["text"]) for it in table.section("atlas", seat).get("places:0,0", [])]


def test_entering_finds_it_and_stops_the_march_as_the_preview_said_and_undo_hides_it_again():
    table = hide(party_of(1), [2, 0])
    assert (on_the_map(table), on_the_map(table, GM)) == ([], ["Cave"])
    preview = foretell(table.world, Travel(path=east(table, 3)))
    assert [cell["found"] for cell in preview["cells"]] == [None, "Cave", None]
    events = walk(table, 3)
    assert [event["type"] for event in events] == ["marched", "place_found", "arrived"]
    assert (on_the_map(table), table.view()["party"]["route"]) == (["Cave"], [[3, 0]])
    table.do("undo")
    assert on_the_map(table) == []


def test_placing_the_party_on_it_finds_it_too():
    table = hide(party_of(1), [9, 9])
    table.do("place_party", cell=[9, 9])
    assert table.view(SPECTATOR)["party"]["place"]["name"] == "Cave"


def test_a_search_is_rolled_in_secret_once_a_day_by_the_best_at_it():
    table = hide(party_of(1, perception=2), [0, 0], search_only=True, find_harder=2)
    table.add("bo", perception=8)
    events = table.do("search_cell", dice=[5])
    assert [event["type"] for event in events] == ["cell_searched", "check", "place_overlooked"]
    assert events[0]["character"]["key"] == "bo"
    assert table.log(SPECTATOR)[-1]["type"] == "cell_searched"
    assert table.refuses("search_cell") == "searched_today"
    table.do("new_day")
    assert of_type(table.do("search_cell", dice=[6]), "place_found")
    assert on_the_map(table) == ["Cave"]


def test_a_player_cannot_enter_the_die_of_a_search():
    table = party_of(1)
    table.do("edit_campaign", players_enter_dice=True)
    table.do("search_cell", by=table.seat("Anna", "ada"), dice=[12])
    assert [roll.entered for roll in table.journal[-1].rolls] == [False]


def test_what_a_search_finds_brings_its_scene_once_and_opens_its_shop():
    table = party_of(1)
    save(table, "table", "scene", name="Scene", die="1", rows=[{"low": 1, "high": 1, "text": "Bats"}])
    hide(table, [1, 0], search_only=True, encounter="scene", vendor="inn")
    walk(table, 1)
    assert not table.view()["pending"] and not table.view()["vendors"]
    table.do("search_cell", dice=[12])
    assert of_type(table.answer("accept"), "story")[0]["text"] == "Bats"
    assert len(table.view()["vendors"]) == 1
    table.do("travel", path=[[0, 0], [1, 0]])
    assert not table.view()["pending"]


def test_a_game_with_nothing_to_search_with_finds_without_a_check():
    table = hide(party_of(1, system="custom"), [0, 0], search_only=True, find_harder=30)
    table.do("search_cell")
    assert on_the_map(table) == ["Cave"]


def test_nobody_searches_in_a_fight_or_with_nobody_to_do_it():
    table = Table()
    assert table.refuses("search_cell") == "nobody_travels"
    table.add("ada")
    table.do("start_fight", monsters={"wolf": 1})
    assert table.refuses("search_cell") == "not_during_a_fight"


def test_the_gm_shows_it_and_hides_it_again_and_under_the_fog_nobody_is_told():
    table = hide(party_of(1), [1, 1])
    for found, shown in ((True, ["Cave"]), (False, [])):
        table.do("set_place_found", place="cave", found=found)
        assert on_the_map(table) == shown
    hide(table, [9, 9])
    assert table.do("set_place_found", place="cave", found=True)[0]["private"]
    assert on_the_map(table) == []


def test_one_that_the_gm_shows_on_the_partys_cell_is_arrived_at():
    table = hide(party_of(1), [0, 0], search_only=True, encounter="upper_special")
    assert of_type(table.do("set_place_found", place="cave", found=True), "arrived")
    assert table.view()["pending"]["kind"] == "encounter"


def test_one_that_the_gm_shows_during_a_fight_does_not_bring_its_encounter_into_it():
    table = hide(party_of(1), [0, 0], search_only=True, encounter="upper_special")
    table.do("start_fight", monsters={"wolf": 1})
    assert of_type(table.do("set_place_found", place="cave", found=True), "place_found")
    assert table.view()["pending"] is None


def test_its_rumour_goes_with_the_fog_as_a_false_one_does():
    table = hide(party_of(1), [3, 0], rumour="Smoke")
    assert on_the_map(table) == ["Smoke"]
    walk(table, 1)
    assert on_the_map(table) == []


def test_it_keeps_its_cell_from_another_site_and_a_rumour_cannot_be_hidden():
    table = hide(party_of(1), [1, 0])
    place = {"map": "world", "cell": [1, 0], "name": "Mill"}
    assert table.refuses("save_place", **place) == "cell_has_a_site"
    assert table.refuses("save_place", **place, style="rumour", hidden=True) == "rumour_cannot_hide"


@pytest.mark.parametrize("game", GAMES)
def test_players_get_the_same_whether_or_not_the_party_stands_on_an_unfound_place(game):
    heard = []
    for cell in ([6, 11], [20, 13]):
        table = Table(game, "demo", seed=1)
        anna = table.seat("Anna", "pip")
        hide(
            table, cell, search_only=True, find_harder=30, vendor="inn", battle_map="undercroft", text="Dark"
        )
        table.do("set_rule", name="search_with", value="cooking")
        table.do("add_character", key="hermit", name="Hermit", side="neutral", home="cave")
        table.do(
            "save_place", map="world", name="Glade", style="area", cell=[cell[0], cell[1] - 1], hidden=True
        )
        told = []
        for seat, command in (
            (anna.key, {"type": "suggest_route", "to": [6, 11]}),
            ("gm", {"type": "travel", "path": [[6, 11]]}),
            (anna.key, {"type": "search_cell"}),
            (anna.key, {"type": "buy_food", "actor": "pip", "vendor": "inn", "food": 1}),
            (anna.key, {"type": "attempt", "actor": "pip", "text": "Knock", "target": "hermit"}),
            ("gm", {"type": "travel", "path": [[7, 11]]}),
            ("gm", {"type": "undo"}),
            ("gm", {"type": "start_fight", "monsters": {min(table.world.by_key("monster")): 1}}),
        ):
            reply = table.attempt(seat, command)
            assert seat != "gm" or isinstance(reply, list), reply
            told.append(None if seat == "gm" else reply)
            for who in (anna, SPECTATOR):
                told += [table.log(who), *(repr(section(table.world, who, name, "")) for name in SECTIONS)]
        heard.append((told, table.log()))
    assert heard[0][0] == heard[1][0]
    assert of_type(heard[0][1], "place_overlooked") and not of_type(heard[1][1], "place_overlooked")


@pytest.mark.parametrize(
    "between", [{"type": "delete_place"}, {"type": "save_place", "map": "world", "hidden": False}]
)
def test_a_place_that_is_made_hidden_anew_is_not_found_because_it_once_was(between):
    table = party_of(1)
    den = {
        "map": "world",
        "place": "den",
        "cell": table.view()["party"]["cell"],
        "name": "Den",
        "hidden": True,
    }
    table.do("save_place", **den)
    table.do("set_place_found", place="den", found=True)
    table.do("save_place", **den, text="Damp")
    assert table.view(SPECTATOR)["party"]["place"]["text"] == "Damp"
    table.attempt(GM.key, {**between, "place": "den"})
    table.do("save_place", **den)
    assert table.view(SPECTATOR)["party"]["place"] is None
