import pytest

from app.engine.model.card import Card
from tests.support.shopping import Shoppers
from tests.support.table import ONE_OF_EACH, of_type


@pytest.mark.parametrize(
    ("held", "taken", "hands"),
    [
        (["sword"], "shield", ["sword", "shield"]),
        (["dagger"], "dagger", ["dagger", "dagger"]),
        (["shield"], "sword", ["sword", "shield"]),
        (["great_axe"], "shield", ["shield"]),
        (["sword", "shield"], "great_axe", ["great_axe"]),
        (["sword", "shield"], "dagger", ["dagger", "shield"]),
        (["sword", "dagger"], "shield", ["sword", "shield"]),
    ],
)
def test_what_is_taken_in_hand_sends_what_it_displaces_to_the_pack(held, taken, hands):
    town = Shoppers(equip=held, pack=[taken])
    town.do("equip", actor="ada", card=taken)
    assert town.hands("ada") == hands
    assert sorted([*hands, *town.pack("ada")]) == sorted([*held, taken])


def test_a_great_axe_and_a_shield_are_not_held_together():
    town = Shoppers(pack=["great_axe", "shield"])
    assert town.refuses("set_hands", actor="ada", cards=["great_axe", "shield"]) == "hands_full"


def test_a_slot_holds_one_thing_and_health_falls_with_the_maximum_it_gave():
    town = Shoppers(equip=["cap"], pack=["hood", "pebble"])
    assert town.character("ada")["hp"] == 34
    town.do("equip", actor="ada", card="hood")
    assert (town.pack("ada"), town.character("ada")["hp"]) == ({"pebble": 1, "cap": 1}, 30)
    town.do("unequip", actor="ada", card="hood")
    assert town.holder("ada").worn == {}
    assert town.refuses("equip", actor="ada", card="pebble") == "not_equipment"
    assert town.refuses("unequip", actor="ada", card="hood") == "not_equipped"


def test_in_a_fight_the_inventory_costs_four_points_and_worn_things_stay_on():
    town = Shoppers(equip=["cap"], pack=["sword", "hood", "tonic"])
    town.fight()
    assert town.refuses("equip", actor="ada", card="hood") == "worn_in_a_fight"
    assert town.refuses("unequip", actor="ada", card="cap") == "worn_in_a_fight"
    assert town.refuses("give_item", actor="ada", to="bo", card="tonic") == "not_during_a_fight"
    town.do("equip", actor="ada", card="sword")
    assert town.character("ada")["ap"] == 3
    assert town.refuses("use_item", actor="ada", card="tonic") == "too_few_ap"
    assert town.refuses("unequip", actor="ada", card="sword") == "too_few_ap"


def test_a_potion_in_a_fight_costs_four_points_and_waits_for_ones_turn():
    town = Shoppers(pack=["tonic"])
    town.deal("bo", tonic=1)
    town.do("set_stat", character="ada", name="hp", value=10)
    town.fight()
    assert town.refuses("use_item", actor="bo", card="tonic") == "not_your_turn"
    town.do("use_item", actor="ada", card="tonic")
    assert (town.character("ada")["hp"], town.character("ada")["ap"], town.pack("ada")) == (15, 3, {})


def after_three_potions():
    town = Shoppers()
    town.deal("ada", tonic=4)
    for _ in range(3):
        town.do("use_item", actor="ada", card="tonic")
    return town


def test_the_fourth_potion_is_drunk_only_after_its_warning_and_kills():
    town = after_three_potions()
    assert town.character("ada")["alive"]
    assert town.section("pack", subject="ada")["potion_kills"]
    assert town.refuses("use_item", actor="ada", card="tonic") == "deadly_potion"
    town.do("use_item", actor="ada", card="tonic", confirmed=True)
    assert not town.character("ada")["alive"]


def test_a_new_day_allows_another_potion():
    town = after_three_potions()
    town.do("new_day")
    town.do("use_item", actor="ada", card="tonic")
    assert town.character("ada")["alive"]


def test_nobody_can_agree_to_a_deadly_potion_for_another_players_hero():
    town = after_three_potions()
    town.deal("bo", tonic=1)
    ben = town.seat("Ben", "bo")
    given = {"actor": "bo", "card": "tonic", "target": "ada", "confirmed": True}
    assert town.refuses("use_item", by=ben, **given) == "deadly_potion"


def test_things_pass_through_the_stash_and_keep_their_quality():
    town = Shoppers()
    ann, ben = town.seat("Ann", "ada"), town.seat("Ben", "bo")
    town.deal("ada", sword=1)
    town.do("deal_item", to="ada", card="sword", quality=1, count=2)
    assert town.refuses("give_item", by=ben, actor="ada", to="bo", card="sword") == "not_your_character"
    assert town.refuses("give_item", actor="ada", card="sword", count=4) == "too_few_carried"
    town.do("give_item", by=ann, actor="ada", card="sword", count=2)
    town.do("give_item", by=ben, to="bo", card="sword", quality=1)
    assert [town.pack(key) for key in ("ada", None, "bo")] == [{"sword+": 1}, {"sword": 1}, {"sword+": 1}]
    town.do("drop_item", by=ben, actor="bo", card="sword")
    assert town.pack("bo") == {}


def test_a_retired_card_is_not_dealt_but_still_works_for_whoever_has_it():
    town = Shoppers(pack=["tonic"])
    town.put(town.world.get(Card, "tonic").but(retired=True))
    assert town.refuses("deal_item", to="bo", card="tonic") == "no_card"
    assert of_type(town.do("use_item", actor="ada", card="tonic"), "item_used")


def test_what_the_gm_deals_a_foe_is_a_secret_even_on_the_field():
    town = Shoppers()
    ann = town.seat("Ann", "ada")
    town.fight()
    town.deal("orc", pebble=1)
    assert "Pebble" not in str([town.log(ann), town.view(ann)])
    assert town.section("pack", ann, "orc") is None


def slay(town, **monster):
    town.write("monster", "rat", name="Rat", equip=["dagger"], **monster)
    town.do("start_fight", monsters={"rat": 1}, distance=5)
    return next(key for key, found in town.view()["characters"].items() if found["side"] == "foes")


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_a_slain_monster_leaves_its_pack_and_its_loot_in_the_stash(system):
    town = Shoppers(system)
    loot = [{"card": "hare", "count": "1d4"}, {"card": "pebble", "chance": 50}, {"card": "ore", "chance": 50}]
    rat = slay(town, pack=["tonic"], money="1d6+100", loot=loot)
    town.do("set_stat", character=rat, name="hp", value=0, dice=[4, 3, 50, 51])
    assert (town.pack(None), town.purse(None)) == ({"tonic": 1, "hare": 3, "pebble": 1}, (0, 1, 4))
    town.do("undo")
    assert (town.pack(None), town.purse(None)) == ({}, (0, 0, 0))


def test_flight_brings_no_loot():
    town = Shoppers()
    slay(town, money=10)
    town.do("end_fight", outcome="flight")
    assert town.purse(None) == (0, 0, 0)


def test_a_foe_made_by_hand_is_stripped_of_all_it_had():
    town = Shoppers()
    town.add("baron", side="foes", equip=["sword", "cap"], pack=["pebble"])
    town.fund("baron", copper=250)
    town.do("start_fight", foes=["baron"])
    town.do("set_stat", character="baron", name="hp", value=0)
    assert (town.pack(None), town.purse(None)) == ({"pebble": 1, "sword": 1, "cap": 1}, (0, 0, 250))
    assert (town.hands("baron"), town.pack("baron"), town.purse("baron")) == ([], {}, (0, 0, 0))


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_cooking_makes_ten_food_on_a_success_and_five_on_a_failure(system):
    town, passing = Shoppers(system, pack=["hare", "ore"]), {"d20": 15}.get(system, 12)
    town.deal(None, hare=1)
    assert town.refuses("cook", actor="ada", card="hare", count=3) == "too_few_carried"
    assert town.refuses("cook", actor="ada", card="ore") == "not_an_ingredient"
    town.do("cook", actor="ada", card="hare", dice=[passing])
    assert (town.food(), town.pack("ada"), town.pack(None)) == (10, {"ore": 1}, {"hare": 1})
    town.do("cook", actor="ada", card="hare", dice=[passing - 1])
    assert (town.food(), town.pack(None)) == (15, {})
