"""Neutrals, talking first, and towns."""

import pytest

from app.engine.kernel.seats import SPECTATOR
from app.engine.model.character import Character
from app.engine.model.coins import Coins
from tests.support.stage import east, party_of, save
from tests.support.table import of_type


def known(table):
    return list(table.view(SPECTATOR)["characters"])


@pytest.fixture
def town():
    """One cell east of the party, with Marta and two vendors."""
    table = party_of(1)
    for key in ("smith", "baker"):
        save(
            table,
            "vendor",
            key,
            name=key.title(),
            stock=[{"card": "sword", "price": 101}],
            food_price=1,
            pays_percent=90,
        )
    place = {
        "name": "Ford",
        "text": "Wet",
        "vendor": "smith",
        "other_vendors": ["baker"],
        "picture": "a" * 32,
    }
    table.do("save_place", map="world", place="ford", cell=east(table, 1)[0], **place)
    table.do("add_character", key="marta", name="Marta", about="Deaf", side="neutral", home="ford")
    table.do("edit_profile", character="marta", notes="She did it")
    return table


def ambush(table):
    foes = [{"monster": "bandit", "count": "2"}, {"monster": "wolf", "count": "1", "hidden": True}]
    save(
        table,
        "table",
        "road",
        name="Road",
        die="1",
        rows=[{"low": 1, "high": 1, "foes": foes, "distance": 7}],
    )
    table.do("start_encounter", table="road")
    return table.do("talk_first", decision=table.view()["pending"]["id"])


def test_a_town_and_its_people_are_unseen_until_the_party_arrives_and_their_notes_for_ever(town):
    assert (known(town), town.section("town", SPECTATOR)) == (["ada"], None)
    assert "Marta" not in str(town.log(SPECTATOR))
    town.do("travel", path=east(town, 1))
    shown = town.section("town", SPECTATOR)
    assert (shown["picture"], [it["name"] for it in shown["vendors"]]) == ("a" * 32, ["Smith", "Baker"])
    assert [(it["name"], it["about"]) for it in shown["people"]] == [("Marta", "Deaf")]
    town.do("travel", path=east(town, 1))
    assert (known(town), town.section("people", SPECTATOR)) == (["ada", "marta"], [])
    assert "She did it" not in str([town.view(SPECTATOR), town.section("sheet", SPECTATOR, "marta")])
    assert town.view()["party"]["food"] == 1000 - 2 * 5


def test_haggling_changes_one_vendors_prices_until_the_party_moves_on_and_allows_no_profit(town):
    town.do("travel", path=east(town, 1))
    town.do("deal_coins", to="ada", coins={"copper": 60})
    town.do("set_prices", vendor="smith", percent=50)
    assert [it["stock"][0]["price"] for it in town.view()["vendors"]] == [51, 101]
    town.do("buy", actor="ada", vendor="smith", card="sword")
    town.do("buy_food", actor="ada", vendor="smith", food=17)
    assert town.world.get(Character, "ada").purse == Coins()
    assert town.do("sell", actor="ada", vendor="smith", card="sword")[0]["percent"] == 50
    here = town.view()["party"]["cell"]
    town.do("travel", path=[*east(town, 1), here])
    assert [it["price_percent"] for it in town.view()["vendors"]] == [100, 100]


def test_the_gm_speaks_as_a_neutral_who_is_then_met_and_a_hidden_one_is_only_a_voice(town):
    town.add("lurker", side="foes", hidden=True)
    town.do("say", text="Boo", character="lurker")
    assert town.log(SPECTATOR)[-1]["character"] == {"key": "", "name": "A voice", "side": "neutral"}
    town.do("say", text="Psst", character="marta", to="gm")
    assert known(town) == ["ada"]
    said = town.do("say", text="/me nods", character="marta")[-1]
    assert (said["character"]["name"], said["text"], said["is_deed"]) == ("Marta", "nods", True)
    assert known(town) == ["ada", "marta"]


@pytest.mark.parametrize("command", ["/me", "/ME", "/я", ".ьу"])
def test_a_players_deed_is_their_heros_and_they_speak_as_nobody_else(town, command):
    anna = town.seat("Anna", "ada")
    (said,) = town.do("say", by=anna, text=f"{command} bows")
    assert (said["character"]["key"], said["text"]) == ("ada", "bows")
    assert {town.refuses("say", by=anna, text="Hi", character=key) for key in ("marta", "x")} == {
        "not_your_character"
    }


def test_talking_first_brings_neutrals_and_can_still_come_to_the_rows_fight():
    table = party_of(1)
    assert [it["name"] for it in of_type(ambush(table), "parley_began")[0]["characters"]] == [
        "Bandit",
        "Bandit 2",
    ]
    assert (table.view()["fight"], len(known(table))) == (None, 3)
    assert of_type(table.do("end_parley", fight=True), "fight_started")[0]["distance"] == 7
    assert (len(table.view()["fight"]["order"]), len(known(table))) == (4, 3)


@pytest.mark.parametrize("marches", [False, True])
def test_those_who_were_talked_to_go_their_way_unless_kept(marches):
    table = party_of(1)
    ambush(table)
    friend = known(table)[1]
    table.do("set_side", character=friend, side="neutral")
    table.do("travel", path=east(table, 1)) if marches else table.do("end_parley")
    assert (list(table.view()["characters"]), table.section("parley")) == (["ada", friend], [])


def test_one_who_turns_foe_during_the_talk_is_in_its_fight():
    table = party_of(1)
    ambush(table)
    table.do("set_side", characters=known(table)[1:], side="foes")
    table.do("end_parley", fight=True)
    assert len(table.view()["fight"]["order"]) == 4


def test_a_beaten_foe_made_by_hand_is_left_lying_and_not_lost():
    table = party_of(1)
    table.do("set_rule", name="at_zero", value="down")
    table.add("boss", side="foes")
    table.do("start_fight", foes=["boss"], distance=0)
    table.do("set_stat", character="boss", name="hp", value=0)
    assert [it["key"] for it in table.section("people", SPECTATOR)] == ["boss"]
    table.do("travel", path=east(table, 1))
    assert (table.section("people", SPECTATOR), known(table)) == ([], ["ada", "boss"])


def test_a_monster_who_gets_up_and_falls_again_is_looted_once():
    table = party_of(1)
    table.do("set_rule", name="at_zero", value="down")
    table.do("start_fight", monsters={"bandit": 1}, distance=0)
    bandit = known(table)[1]
    assert of_type(table.do("set_stat", character=bandit, name="hp", value=0), "looted")
    table.do("set_stat", character=bandit, name="hp", value=1)
    table.do("start_fight", foes=[bandit], distance=0)
    events = table.do("set_stat", character=bandit, name="hp", value=0)
    assert of_type(events, "fight_ended") and not of_type(events, "looted")


def test_a_hero_who_changes_sides_leaves_its_player_a_notice_and_the_others_their_colours():
    table = party_of(2)
    anna, other = table.seat("Anna", "ada"), known(table)[1]
    table.do("set_side", character="ada", side="foes")
    assert table.section("heroless", anna)["turned"] == "Ada"
    assert table.view(anna)["characters"][other]["colour"] == 2
