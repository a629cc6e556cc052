import pytest

from app.engine.kernel.world import World
from tests.support.shopping import Shoppers
from tests.support.table import ONE_OF_EACH, of_type

HURT = [{"kind": "damage", "amount": 4}]
RATS = [{"monster": "rat", "count": 2}]


@pytest.fixture
def town():
    town = Shoppers(traveller=4)
    town.write("monster", "rat", name="Rat")
    return town


def table(town, key, *rows, die="1"):
    town.write("table", key, name=key, die=die, rows=[{"low": 1, "high": 1, **row} for row in rows])


def meet(town, **row):
    table(town, "road", row)
    town.do("start_encounter", table="road")
    return town.answer("accept")


def foes(town):
    return [found["name"] for found in town.view()["characters"].values() if found["side"] == "foes"]


def health(town):
    return town.character("ada")["hp"], town.character("bo")["hp"]


def test_a_row_may_only_tell_a_story(town):
    assert [event["type"] for event in meet(town, text="Geese pass.")] == ["story"]
    assert town.view()["pending"] is None


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_a_row_gives_food_money_and_things_and_opens_a_vendor(system):
    town = Shoppers(system)
    town.write("vendor", "pedlar", name="Pedlar")
    meet(town, food=7, money=250, items=[{"card": "sword", "quality": 2}], vendor="pedlar")
    assert (town.food(), town.purse(None), town.pack(None)) == (7, (0, 2, 50), {"sword++": 1})
    assert [vendor["name"] for vendor in town.view()["vendors"]] == ["Pedlar"]


def test_a_row_takes_from_the_stash_and_then_the_richest_and_no_more_than_there_is(town):
    town.fund(None, copper=10)
    town.fund("ada", copper=5)
    town.fund("bo", silver=1)
    town.deal("ada", hare=1)
    meet(town, food=-7, money=-30, items=[{"card": "hare", "count": -3}])
    assert [town.purse(key) for key in (None, "ada", "bo")] == [(0, 0, 0), (0, 0, 5), (0, 0, 80)]
    assert (town.food(), town.pack("ada")) == (0, {})


def test_effects_fall_on_everyone_or_on_the_one_that_a_die_picks(town):
    meet(town, effects=HURT)
    assert health(town) == (26, 26)
    table(town, "road", {"effects": HURT, "strikes": "one"})
    town.do("start_encounter", table="road")
    town.answer("accept", dice=[2])
    assert health(town) == (26, 22)


@pytest.mark.parametrize(("face", "food", "hp", "met"), [(9, 5, 30, []), (8, 0, 26, ["Rat", "Rat 2"])])
def test_the_best_hero_rolls_a_rows_check_and_bears_its_outcome(town, face, food, hp, met):
    outcomes = {"success": {"food": 5}, "failure": {"effects": HURT, "foes": RATS}}
    meet(town, check={"skill": "traveller", "harder": 1, **outcomes})
    assert town.view()["pending"]["character"] == "ada"
    town.answer("roll", dice=[face])
    assert (town.food(), health(town), foes(town)) == (food, (hp, 30), met)


def test_when_everyone_rolls_each_bears_their_own_and_half_is_enough_even_across_a_restart(town):
    before = town.state()
    check = {"skill": "traveller", "who": "everyone", "success": {"food": 5}, "failure": {"effects": HURT}}
    meet(town, check=check)
    town.answer("roll", dice=[12])
    load = town.world.system.registry.entity
    saved = [load(entity.entity, entity.model_dump(mode="json")) for entity in town.world.entities()]
    town.world = World(town.world.system, saved, town.world.seq)
    town.answer("roll", dice=[1])
    assert (town.food(), health(town)) == (5, (30, 26))
    town.do("undo")
    assert [entity for entity in town.state() if entity.key != "road"] == before


def test_a_link_asks_the_gm_again_and_all_the_foes_come_to_one_fight(town):
    table(town, "more", {"foes": RATS})
    meet(town, foes=RATS, table="more")
    assert (town.view()["pending"]["table"], foes(town)) == ("more", [])
    town.answer("accept")
    assert len(foes(town)) == 4


def test_a_link_to_itself_is_not_followed_and_the_foes_so_far_still_come(town):
    meet(town, food=5, foes=RATS, table="road")
    assert town.view()["pending"]["trouble"] == "loop"
    town.answer("dismiss")
    assert (town.food(), len(foes(town))) == (5, 2)


@pytest.mark.parametrize(
    ("face", "trouble", "rolled"), [(4, "gap", [False, False]), (2, "overlap", [True, True])]
)
def test_on_a_gap_or_an_overlap_the_gm_picks_a_row(town, face, trouble, rolled):
    table(town, "road", {"high": 2, "food": 1}, {"low": 2, "high": 3, "food": 9}, die="1d4")
    town.do("start_encounter", table="road", dice=[face])
    asked = town.view()["pending"]
    assert (asked["trouble"], [row["rolled"] for row in asked["rows"]]) == (trouble, rolled)
    assert town.refuses("pick_row", decision=asked["id"], row=2) == "no_row"
    town.do("pick_row", decision=asked["id"], row=1)
    town.answer("accept")
    assert town.food() == 9


def test_the_gm_is_shown_what_has_been_deleted_and_the_rest_of_the_row_is_played(town):
    gone = {"vendor": "gone", "items": [{"card": "gone"}], "check": {"skill": "gone"}}
    table(town, "road", {"foes": [{"monster": "gone"}, *RATS], "table": "gone", **gone})
    town.do("start_encounter", table="road")
    dead = {link["kind"] for link in town.view()["pending"]["row"]["dead_links"]}
    assert dead == {"monster", "vendor", "card", "skill", "table"}
    town.answer("accept")
    assert town.view()["pending"]["trouble"] == "no_table"
    town.answer("dismiss")
    assert foes(town) == ["Rat", "Rat 2"]


def test_players_hear_nothing_of_a_row_until_it_is_accepted_and_never_of_its_secret(town):
    ann = town.seat("Ann", "ada")
    table(
        town,
        "road",
        {"text": "Geese", "secret": "Spies", "check": {"skill": "traveller", "failure": {"text": "Bitten"}}},
    )
    town.do("start_encounter", table="road")
    assert "Geese" not in str([town.view(ann), town.log(ann)])
    town.answer("accept")
    heard = str([town.view(ann), town.log(ann)])
    assert ("Geese" in heard, "Spies" in heard, "Bitten" in heard) == (True, False, False)


def test_a_row_that_kills_everyone_starts_no_fight(town):
    meet(town, effects=[{"kind": "damage", "amount": 99}], foes=RATS)
    assert (town.view()["fight"], town.view()["pending"]) == (None, None)


def test_a_places_own_encounter_stops_the_first_march_through_it(town):
    table(town, "bridge", {"text": "A troll."})
    town.write("place", "bridge", name="Bridge", map="world", cell=[1, 0], encounter="bridge")
    town.do("set_food", food=100)
    town.do("travel", path=[[1, 0], [2, 0]])
    party = town.view()["party"]
    assert (party["cell"], party["route"], party["cells_since_roll"]) == ([1, 0], [[2, 0]], 1)
    assert of_type(town.answer("accept"), "story")
    town.do("travel", path=[[0, 0], [1, 0]])
    assert town.view()["pending"] is None


def test_the_dice_in_a_rows_text_are_the_ones_that_count_its_foes_and_money(town):
    table(
        town,
        "road",
        {"text": "1d4 rats on 1d6 coins", "foes": [{"monster": "rat", "count": "1d4"}], "money": "1d6"},
    )
    town.do("start_encounter", table="road")
    [story] = of_type(town.answer("accept", dice=[3, 5, 1, 1]), "story")
    assert (story["text"], len(foes(town)), town.purse(None)) == (
        "1d4 (3) rats on 1d6 (5) coins",
        3,
        (0, 0, 5),
    )
