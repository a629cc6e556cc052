"""The GM's edits to the library, and the game that runs on under them."""

import pytest

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import SPECTATOR
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.monster import Monster
from app.engine.rules.library.faults import faults
from app.engine.rules.library.things import kinds
from tests.support.stage import save
from tests.support.table import ONE_OF_EACH, Table

CLUB = {"type": "weapon", "name": {"en": "Club", "ru": "Дубина"}, "hands": 1}
CAP = {"type": "armour", "name": "Cap", "slot": "hat", "bonuses": {"max_hp": 5}}


@pytest.fixture(params=ONE_OF_EACH)
def table(request):
    table = Table(request.param)
    save(table, "card", "cudgel", **CLUB)
    save(table, "card", "bonnet", **CAP)
    return table


def fault(table, kind, key=None, **fields):
    with pytest.raises(Refusal) as refused:
        save(table, kind, key, **fields)
    return refused.value.code, refused.value.field.removeprefix("things.0.fields.")


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_nothing_that_ships_has_a_fault(system):
    world = Table(system, "demo").world
    things = [thing for kind in kinds(world) for thing in world.by_key(kind).values()]
    assert len(things) > 50
    assert [(it.key, bad.code, bad.field) for it in things for bad in faults(world, it)] == []


def test_things_saved_together_may_name_one_another_in_any_order(table):
    monster = {"kind": "monster", "key": "imp", "fields": {"name": "Imp", "equip": ["fork"]}}
    assert table.refuses("save_to_library", things=[monster]) == "no_card"
    table.do("save_to_library", things=[monster, {"kind": "card", "key": "fork", "fields": CLUB}])
    assert table.world.get(Monster, "imp").equip == ("fork",)


@pytest.mark.parametrize(
    ("kind", "fields", "expected"),
    [
        ("monster", {"stats": {"charm": 1}}, ("no_stat", "stats.charm")),
        ("monster", {"stats": {"cooking": -99}}, ("stat_out_of_range", "stats.cooking")),
        ("monster", {"equip": ["cudgel"] * 3}, ("hands_full", "equip")),
        ("monster", {"equip": ["bonnet"] * 2}, ("slot_taken", "equip")),
        ("monster", {"abilities": ["cudgel"]}, ("wrong_card_type", "abilities.0")),
        ("monster", {"talents": ["flying"]}, ("no_talent", "talents.0")),
        ("monster", {"name": ""}, ("bad_library_value", "name")),
        ("vendor", {"stock": [{"card": "moon"}]}, ("no_card", "stock.0.card")),
        ("card", {"type": "gem", "bonuses": {"charm": 1}}, ("no_stat", "bonuses.charm")),
        ("card", {"type": "armour"}, ("armour_needs_a_slot", "slot")),
        ("table", {"rows": [{"low": 3, "high": 1}]}, ("row_runs_backwards", "rows.0.high")),
    ],
)
def test_a_fault_names_its_field(table, kind, fields, expected):
    assert fault(table, kind, **{"name": "X", **fields}) == expected


def test_a_text_in_one_language_keeps_the_other_and_the_other_fields(table):
    save(table, "card", "cudgel", name={"ru": "Палица"})
    card = table.world.get(Card, "cudgel")
    assert (card.name, card.hands) == ({"en": "Club", "ru": "Палица"}, 1)


def test_each_copy_gets_a_name_and_a_key_of_its_own(table):
    copies = table.do("copy_in_library", things=[{"kind": "card", "key": "cudgel"}] * 2)[0]["things"]
    assert [table.world.get(Card, copy["key"]).name["ru"] for copy in copies] == ["Дубина (2)", "Дубина (3)"]


def test_a_deleted_card_stays_with_its_holder_and_can_come_back(table):
    table.add("ada", equip=["cudgel"])
    table.do("delete_from_library", things=[{"kind": "card", "key": "cudgel"}])
    assert table.world.get(Card, "cudgel").retired
    assert table.world.get(Character, "ada").hands[0].card == "cudgel"
    save(table, "card", "cudgel", retired=False)
    assert not table.world.get(Card, "cudgel").retired


def test_what_no_longer_fits_a_hand_or_a_slot_goes_into_the_pack(table):
    table.add("ada", equip=["cudgel", "cudgel", "bonnet"])
    full = table.character("ada")["hp"]
    save(table, "card", "cudgel", hands=2)
    save(table, "card", "bonnet", slot="boots")
    ada = table.world.get(Character, "ada")
    assert ([item.card for item in ada.pack], len(ada.hands), ada.worn) == (["cudgel", "bonnet"], 1, {})
    assert ada.hp == full - 5


def test_an_edit_kills_nobody(table):
    table.add("ada", equip=["bonnet"])
    save(table, "card", "bonnet", bonuses={"max_hp": -999})
    assert table.character("ada")["hp"] == 1


def test_a_card_keeps_what_monsters_heroes_and_the_rules_rely_on(table):
    save(table, "monster", name="Imp", equip=["cudgel", "cudgel"])
    table.add("ada", pack=["bonnet"])
    assert fault(table, "card", "cudgel", hands=2) == ("card_is_relied_on", "hands")
    assert fault(table, "card", "bonnet", type="ability", slot=None) == ("card_is_relied_on", "type")


@pytest.mark.parametrize("system", ["d12", "d20"])
def test_bare_hands_stay_in_a_system_whose_rules_name_them(system):
    table = Table(system)
    assert fault(table, "card", "fists", type="potion") == ("limb_stays", "type")
    assert table.refuses("delete_from_library", things=[{"kind": "card", "key": "fists"}]) == "limb_stays"


def test_players_neither_edit_the_library_nor_hear_of_it(table):
    anna = table.seat("Anna")
    before = [(table.log(seat), {**table.view(seat), "seq": 0}) for seat in (anna, SPECTATOR)]
    imp = {"kind": "monster", "key": save(table, "monster", name="Imp")["key"]}
    assert table.refuses("delete_from_library", by=anna, things=[imp]) == "gm_only"
    table.do("delete_from_library", things=[imp])
    assert table.world.find(Monster, imp["key"]) is None
    assert [(table.log(seat), {**table.view(seat), "seq": 0}) for seat in (anna, SPECTATOR)] == before


def test_a_monster_is_edited_without_touching_its_foes_and_deleted_only_after_their_fight(table):
    table.add("ada")
    save(table, "monster", "imp", name="Imp", stats={"max_hp": 9})
    table.do("start_fight", monsters={"imp": 1}, distance=30)
    imp = {"kind": "monster", "key": "imp"}
    save(table, "monster", "imp", stats={"max_hp": 2})
    assert [foe.hp for foe in table.world.all(Character) if foe.monster] == [9]
    assert table.refuses("delete_from_library", things=[imp]) == "monster_in_play"
    table.do("end_fight", outcome="talk")
    table.do("delete_from_library", things=[imp])
    assert table.world.find(Monster, "imp") is None


def test_a_monster_whose_weapon_costs_nothing_and_does_nothing_still_ends_its_turn(table):
    table.add("ada", max_hp=1000)
    save(table, "monster", "imp", name="Imp", equip=["cudgel"])
    table.do("start_fight", monsters={"imp": 1}, distance=0)
    for _ in range(60):
        if pending := table.view()["pending"]:
            table.answer(pending["options"][-1])
        elif table.view()["fight"]["round"] < 3:
            table.do("end_turn", actor=table.view()["fight"]["turn"])
    assert table.view()["fight"]["round"] == 3
