"""What a deletion says beforehand, what it leaves behind, and names that cannot be mistaken."""

import pytest

from app.engine.kernel.seats import GM
from app.engine.kernel.text import localise
from app.engine.model.card import Card
from app.engine.model.character import Character, belongings, heroes
from app.engine.model.encounter_table import Table as EncounterTable
from app.engine.model.kit import Kit
from app.engine.model.shapes import plain_values
from app.engine.rules.library.things import kinds
from app.engine.rules.library.uses import links
from app.engine.rules.travel.row_details import dead_links
from tests.support.stage import save
from tests.support.table import ONE_OF_EACH, Table


def delete(table, kind, key):
    table.do("delete_from_library", things=[{"kind": kind, "key": key}])


def uses(table, kind, key):
    shown = localise(table.section("library_open", GM, f"{kind}/{key}")["uses"], "en")
    return [(use["as"], use["name"]) for use in shown]


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_whatever_names_a_monster_a_vendor_or_a_table_is_known_as_its_use(system):
    """A new field that holds such a key fails here until `uses.FIELDS` has it."""
    world = Table(system, "demo").world
    keys = {key for kind in ("monster", "vendor", "table") for key in world.by_key(kind)}
    keys -= {key for kind in ("card", "kit", "place", "character") for key in world.by_key(kind)}
    named = {
        (entity.entity, value)
        for entity in world.entities()
        for _, name, value in plain_values(entity)
        if name not in ("key", "icon") and isinstance(value, str) and value in keys
        if entity.entity in (*kinds(world), "place", "field", "quest", "kit")
    }
    assert len(named) > 10
    assert named <= {(link.user, link.key) for link in links(world)}


def test_a_deletion_knows_its_uses_and_the_rows_keep_the_name():
    table = Table()
    monster, vendor = (
        save(table, kind, name=name)["key"] for kind, name in (("monster", "Imp"), ("vendor", "Pedlar"))
    )
    row = {"low": 1, "high": 12, "foes": [{"monster": monster}], "vendor": vendor}
    trail = save(table, "table", name="Trail", rows=[row])["key"]
    assert uses(table, "monster", monster) == uses(table, "vendor", vendor) == [("table", "Trail")]
    delete(table, "monster", monster)
    delete(table, "vendor", vendor)
    (row,) = table.world.get(EncounterTable, trail).rows
    assert [link["name"] for link in dead_links(table.world, row)] == ["Imp", "Pedlar"]


@pytest.mark.parametrize("kind", ["monster", "vendor", "table"])
def test_a_new_thing_never_gets_the_key_of_a_deleted_one(kind):
    table, keys = Table(), []
    for _ in range(3):
        keys.append(save(table, kind, name="Again")["key"])
        delete(table, kind, keys[-1])
    assert len(set(keys)) == 3


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_a_retired_card_is_in_no_kit_and_the_gm_can_take_it_away(system):
    table = Table(system)
    kit = next(kit for kit in table.world.all(Kit) if kit.equip)
    card = kit.equip[0]
    table.do("create_hero", name="Old", kit=kit.key)
    delete(table, "card", card)
    table.do("create_hero", name="New", kit=kit.key)
    old, new = heroes(table.world)
    assert [card in [item.card for item in belongings(hero)] for hero in (old, new)] == [True, False]
    shown = [it["name"] for kit in table.section("kits") for it in kit["cards"]]
    assert shown and table.world.get(Card, card).name not in shown
    assert [it["key"] for it in table.section("retired_but_carried", GM, old.key)] == [card]
    table.do("deal_item", to=old.key, card=card, take=True)
    assert card not in [item.card for item in belongings(table.world.get(Character, old.key))]


def test_a_renamed_copy_has_that_name_in_every_language_and_a_translation_is_kept():
    table = Table()
    copy = table.do("copy_in_library", things=[{"kind": "card", "key": "sword"}])[-1]["things"][0]["key"]
    for key in (copy, "sword"):
        save(table, "card", key, name={"en": "Flamberge"})
    names = [localise(table.world.get(Card, key).name, "ru") for key in (copy, "sword")]
    assert names == ["Flamberge", "Меч"]
