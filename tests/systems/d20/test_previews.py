import pytest

from app.engine.model.character import Character
from app.systems.d20.views import guards
from tests.support.d20_duel import attack, damage, duel
from tests.support.table import of_type


def offered(table, key, *seat):
    return next(found for found in table.view(*seat)["actions"]["attacks"] if found["key"] == key)


@pytest.mark.parametrize("way", ["main", "shield", "punch", "kick"])
@pytest.mark.parametrize("stance", ["dodge", "deflect"])
def test_the_chance_and_range_are_what_all_twenty_faces_give(way, stance):
    table = duel(["sword", "shield"], foe={"ac": 21}, stance=stance)
    aim = offered(table, way)["targets"][0]
    dealt = []
    for face in range(1, 21):
        events = attack(table, face, way=way)
        dealt += [damage(events)] if of_type(events, "damage") else []
        table.do("undo")
    assert (aim["chance"], aim["damage"]) == (len(dealt) / 20, [min(dealt), max(dealt)])


def test_two_blows_show_the_chance_that_either_hits():
    aim = offered(duel(["sword", "sword"], foe={"ac": 11}), "both")["targets"][0]
    assert [blow["chance"] for blow in aim["blows"]] == [0.5, 0.25]
    assert aim["chance"] == 0.625


def test_an_attack_that_is_not_possible_stays_on_offer_with_its_reason():
    assert offered(duel(distance=2), "main")["targets"][0]["why_not"]["code"] == "out_of_reach"


def test_a_preview_tells_nothing_of_a_foe_but_its_armour_class():
    one = duel(foe={"dexterity": 4, "unarmed": 1, "strength": 9, "max_hp": 7}, foe_equip=(), stance="block")
    other = duel(foe={"armour": 5}, stance="block")
    previews = [offered(table, "main", table.seat("Ann", "ada")) for table in (one, other)]
    assert previews[0] == previews[1]
    assert previews[0]["targets"][0]["needs"] == 15


def test_the_sheets_armour_class_lists_an_items_bonus():
    table = duel()
    table.do("save_to_library", things=[{"kind": "card", "key": "sword", "fields": {"bonuses": {"ac": 2}}}])
    for guard in guards(table.world, table.world.get(Character, "ada")):
        assert {"name": "bonus", "amount": 2} in guard["terms"]
        assert guard["ac"] == sum(term["amount"] for term in guard["terms"])
