"""T20: a table of weather for each region."""

import pytest

from app.engine.kernel.seats import SPECTATOR
from app.engine.model.fight import Fight, Fighter
from app.engine.rules.travel.commands import Travel
from app.engine.rules.travel.previews import foretell
from tests.support.stage import CALM, QUIET, RAT, party_of, save, walk
from tests.support.table import ONE_OF_EACH, of_type

FAIR = {"text": "Fair", "secret": "The calm before"}
HAIL = {"text": "Hail", "effects": [{"kind": "damage", "amount": "3"}], "food": "-7"}
SOUTH = [[0, y] for y in range(7, 11)]


def give_weather(table, region, *rows, die=None):
    ranged = [{"low": face, "high": face, **row} for face, row in enumerate(rows, start=1)]
    key = f"skies_{region}"
    save(table, "table", key, name="Skies", die=die or (f"1d{len(rows)}" if rows[1:] else "1"), rows=ranged)
    table.do("set_region_table", map="world", region=region, encounter="weather", table=key)
    return table


def weather(table):
    return table.view(SPECTATOR)["party"]["weather"]


def near_the_border(*rows):
    table = give_weather(party_of(1), "l", *rows)
    table.do("place_party", cell=[0, 6])
    return table


def test_a_region_with_no_table_has_no_weather_and_rolls_no_die():
    table = party_of(1)
    table.do("rest")
    assert (weather(table), table.journal[-1].rolls) == (None, ())
    assert table.refuses("set_weather") == "no_weather_table"


@pytest.mark.parametrize("system", ONE_OF_EACH)
@pytest.mark.parametrize("command", ["rest", "new_day"])
def test_each_day_has_its_weather_whose_effects_fall_on_all_and_are_undone_with_it(system, command):
    table = give_weather(party_of(2, system=system), "u", FAIR, HAIL)
    table.do(command, dice=[1])
    assert weather(table) == "Fair"
    before = table.state()
    table.do(command, dice=[2])
    assert weather(table) == "Hail"
    assert [it["max_hp"] - it["hp"] for it in table.view()["characters"].values()] == [3, 3]
    table.do("undo")
    assert table.state() == before


def test_a_modifier_lasts_for_the_day_of_its_weather():
    fog = {"text": "Fog", "effects": [{"kind": "modifier", "stat": "traveller", "amount": "-1"}]}
    table = give_weather(party_of(1, traveller=4), "u", FAIR, fog)
    for face, expected in ((2, 3), (2, 3), (1, 4)):
        table.do("rest", dice=[face])
        assert traveller(table) == expected


def hindrance(name, amount):
    return {
        "text": name,
        "effects": [{"kind": "modifier", "stat": "traveller", "amount": amount, "name": name}],
    }


def traveller(table):
    return table.character("ada")["stats"]["traveller"]


def test_other_weather_by_the_gms_hand_ends_the_modifiers_of_the_last_and_no_others():
    table = give_weather(
        party_of(1, traveller=4), "u", hindrance("Fog", "-1"), hindrance("Sleet", "-2"), FAIR
    )
    save(table, "table", "omen", name="Omen", die="1", rows=[{"low": 1, "high": 1, **hindrance("Omen", "3")}])
    table.do("start_encounter", table="omen")
    table.answer("accept")
    for row, expected in ((0, 6), (1, 5), (1, 5), (2, 7)):
        table.do("set_weather", row=row)
        assert traveller(table) == expected
    table.do("undo")
    assert traveller(table) == 5


@pytest.mark.parametrize(
    ("south", "there"), [(hindrance("Sleet", "-2"), 2), (hindrance("Fog", "-1"), 3), (FAIR, 4)]
)
def test_a_modifier_stays_behind_at_the_border_and_is_met_again_on_the_same_day(south, there):
    table = give_weather(give_weather(party_of(1, traveller=4), "u", hindrance("Fog", "-1")), "l", south)
    table.do("place_party", cell=[0, 7])
    table.do("new_day")
    for y, expected in ((8, there), (7, 3), (8, there)):
        table.do("travel", path=[[0, y]], dice=CALM)
        assert traveller(table) == expected
    table.do("place_party", cell=[0, 0])
    assert traveller(table) == 3


def test_the_roll_and_the_rows_secret_stay_with_the_gm():
    table = give_weather(party_of(1), "u", FAIR, HAIL)
    assert of_type(table.do("new_day", dice=[1]), "weather")[0]["secret"] == "The calm before"
    heard = table.log(SPECTATOR)
    assert [event["text"] for event in of_type(heard, "weather")] == ["Fair"]
    assert "calm" not in str(heard) and not of_type(heard, "table_roll")


def test_dice_in_the_text_are_rolled_once_for_the_words_and_the_deed():
    table = give_weather(party_of(1, food=10), "u", {"text": "Damp spoils 1d6 food", "food": "1d6"})
    table.do("new_day", dice=[4])
    assert (weather(table), table.view()["party"]["food"]) == ("Damp spoils 1d6 (4) food", 14)


def test_another_regions_weather_is_rolled_once_on_entering_it_and_words_alone_stop_nothing():
    table = near_the_border(FAIR)
    assert len(of_type(table.do("travel", path=SOUTH, dice=CALM), "weather")) == 1
    assert (weather(table), table.view()["party"]["cell"]) == ("Fair", [0, 10])
    table.do("place_party", cell=[0, 6])
    assert weather(table) is None
    assert not of_type(table.do("travel", path=SOUTH, dice=CALM), "weather")
    assert weather(table) == "Fair"


def test_weather_that_does_something_stops_the_march_after_the_cells_meal():
    table = near_the_border(HAIL)
    table.do("travel", path=SOUTH, dice=CALM)
    party = table.view()["party"]
    assert (party["cell"], party["route"], party["food"]) == ([0, 8], [[0, 9], [0, 10]], 1000 - 10 - 7)
    assert table.character("ada")["hp"] == 27
    assert not of_type(table.do("resume_travel", dice=CALM), "weather")


def test_weather_on_a_border_waits_for_the_choice_of_who_eats():
    table = near_the_border(HAIL)
    table.add("bo")
    table.do("set_food", food=15)
    table.do("travel", path=SOUTH, dice=CALM)
    assert (table.view()["pending"]["kind"], table.character("ada")["hp"]) == ("rations", 30)
    table.answer("feed", fed=["ada"], dice=CALM)
    assert (weather(table), table.character("ada")["hp"]) == ("Hail", 27)


def test_weather_on_the_way_leaves_entered_dice_to_the_encounter_rolls():
    table = near_the_border(FAIR, FAIR)
    [roll] = of_type(table.do("travel", path=SOUTH, dice=[QUIET]), "encounter_roll")
    assert roll["rolls"] == [{"sides": 12, "face": QUIET, "entered": True}]


def test_a_row_may_call_for_a_check_and_bring_foes():
    failure = {"foes": [{"monster": RAT.key}]}
    table = party_of(1)
    table.put(RAT)
    give_weather(table, "u", {"text": "Flood", "check": {"skill": "traveller", "failure": failure}})
    table.do("rest")
    assert (weather(table), table.view()["pending"]["kind"]) == ("Flood", "check")
    table.answer("roll", dice=[1])
    assert len(table.view()["fight"]["order"]) == 2


def test_previews_say_where_the_weather_is_rolled_and_nothing_of_what_it_will_be():
    fair, foul = (give_weather(near_the_border(row), "u", row) for row in (FAIR, HAIL))
    first, second = (foretell(table.world, Travel(path=SOUTH)) for table in (fair, foul))
    assert first == second
    assert [cell["weather"] and cell["weather"]["en"] for cell in first["cells"]] == [
        "North",
        "South",
        None,
        None,
    ]
    assert fair.section("camp") == foul.section("camp")
    assert fair.section("camp")["has_weather"]


def test_a_gap_in_the_table_is_told_to_the_gm_once_and_stops_nothing():
    table = give_weather(party_of(1), "u", FAIR, die="2")
    assert len(of_type(walk(table, 3), "weather_missing")) == 1
    assert (weather(table), table.view()["party"]["cell"]) == (None, [3, 0])
    assert not of_type(table.log(SPECTATOR), "weather_missing")


def test_the_gm_rolls_again_or_picks_a_row():
    table = give_weather(party_of(1), "u", FAIR, HAIL)
    table.do("set_weather", dice=[1])
    assert weather(table) == "Fair"
    table.do("set_weather", row=1)
    assert (weather(table), table.character("ada")["hp"]) == ("Hail", 27)
    assert table.refuses("set_weather", row=2) == "no_row"


def test_a_party_that_rests_on_a_battle_map_meets_the_weather_when_it_marches():
    table = give_weather(party_of(1), "u", HAIL)
    table.do("create_battle_map", name="Cave", width=8, height=8)
    table.do("open_battle_map", battle_map=table.section("battle_maps")[0]["key"])
    table.do("rest")
    assert weather(table) is None
    table.do("leave_battle_map")
    walk(table, 1)
    assert weather(table) == "Hail"


def at_a_border_where_a_roll_is_due(*rows):
    table = give_weather(party_of(1), "l", *rows)
    table.do("place_party", cell=[0, 7])
    table.do("set_counter", cells_since_roll=99)
    return table


def order_of(events, *types):
    return [event["type"] for event in events if event["type"] in types]


def test_on_a_border_the_weather_lands_before_the_encounter_is_rolled():
    table = at_a_border_where_a_roll_is_due(HAIL)
    events = table.do("travel", path=[[0, 8]], dice=[1])
    assert order_of(events, "encounter_roll", "weather") == ["weather", "encounter_roll"]
    assert (table.view()["pending"]["kind"], table.character("ada")["hp"]) == ("avoid", 27)


def test_the_encounter_waits_for_the_meal_and_then_for_a_check_against_the_weather():
    table = at_a_border_where_a_roll_is_due({"text": "Flood", "check": {"skill": "traveller"}})
    table.add("bo")
    table.do("set_food", food=5)
    table.do("travel", path=[[0, 8]])
    table.answer("feed", fed=["ada"])
    table.answer("roll", dice=[1, QUIET])
    told = order_of(table.log(), "encounter_roll", "check", "weather", "hunger")
    assert told == ["hunger", "weather", "check", "encounter_roll"]


def test_weather_that_brings_foes_leaves_the_encounter_roll_to_the_next_cell():
    table = party_of(1)
    table.put(RAT)
    give_weather(table, "l", {"text": "Rats", "foes": [{"monster": RAT.key}]})
    table.do("place_party", cell=[0, 7])
    table.do("set_counter", cells_since_roll=99)
    assert not of_type(table.do("travel", path=[[0, 8]]), "encounter_roll")
    table.do("end_fight", outcome="talk")
    assert len(of_type(table.do("travel", path=[[0, 9]], dice=CALM), "encounter_roll")) == 1


def test_foes_that_the_weather_brings_do_not_take_a_places_own_fight_off_its_battle_map():
    table = party_of(1)
    table.put(RAT)
    rats = {"text": "Rats", "foes": [{"monster": RAT.key}]}
    give_weather(table, "l", rats)
    [made] = table.do("create_battle_map", name="Lair", width=12, height=12)
    row = {"low": 1, "high": 1, **rats, "battle_map": made["battle_map"]}
    save(table, "table", "lair", name="Lair", die="1", rows=[row])
    table.do("save_place", map="world", place="lair", cell=[0, 8], name="Lair", encounter="lair")
    table.do("place_party", cell=[0, 7])
    table.do("travel", path=[[0, 8]])
    table.answer("accept")
    assert table.world.get(Fight).field == made["battle_map"]
    assert (len(table.world.all(Fighter)), weather(table)) == (3, "Rats")
