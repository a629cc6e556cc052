import csv
import json
import re
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.importers.cards.export import export_csv
from tests.support.sheets import codes, read, refusal, seeded, shelf, workbook
from tests.support.table import GAMES


def things(imported):
    return [card.thing for card in imported.cards]


def cells(exported):
    return list(csv.reader(StringIO(exported.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("kind", ["card", "monster"])
def test_a_whole_library_comes_back_exactly_from_csv_and_xlsx(system, kind):
    library = [thing.but(key=f"new_{thing.key}") for thing in getattr(shelf(system), f"{kind}s")]
    exported = export_csv(shelf(system).models[kind], library)
    for content in (exported, workbook(Sheet1=cells(exported))):
        imported = read(content, system=system)
        assert (things(imported), codes(imported)) == (library, [])
        assert library and not any(card.faults for card in imported.cards)


words = st.text(st.sampled_from("=+-@'\t\r\n\",;| aЁ\x07\u0306") | st.characters(codec="utf-8"), max_size=8)
texts = (
    words
    | st.sampled_from(["json:1", "#REF!"])
    | st.dictionaries(st.sampled_from(["en", "ru"]), words, min_size=1)
)


@seeded
@given(
    st.lists(
        st.tuples(words, texts, st.sampled_from(["-1", "+1d4", "2к6"]), st.integers(-9, 9)),
        min_size=1,
        max_size=3,
    )
)
def test_any_text_comes_back_exactly_and_is_never_a_formula(entries):
    model = shelf().models["card"]
    cards = [
        model(key=f"c{n}", type="gem", name=f"{name}.", text=text, damage=damage, bonuses={"luck": luck})
        for n, (name, text, damage, luck) in enumerate(entries)
    ]
    exported = export_csv(model, cards)
    assert things(read(exported)) == cards
    assert not [
        cell for row in cells(exported) for cell in row if re.match(r"\s*[=+@]|\s*-(?![0-9]+$)", cell)
    ]


def test_a_sheet_made_by_hand_is_read_in_its_own_words():
    [sabre] = things(read("Арсенал\n\nНазвание;ТИП;Damage;Price\nСабля;Оружие;1к8;1 200,00".encode("cp1251")))
    assert (sabre.key, sabre.type, sabre.damage, sabre.price) == ("сабля", "weapon", "1к8", 1200)
    [ogre] = things(read("Name,Здоровье,Melee,Equip\nOgre,40,5,Dagger"))
    assert (ogre.entity, ogre.stats, ogre.equip) == ("monster", {"max_hp": 40, "melee": 5}, ("dagger",))


def test_a_sheet_of_prices_changes_nothing_else():
    [card] = read("name,price\nDagger,77").cards
    assert (card.replaces.key, card.thing) == ("dagger", card.replaces.but(price=77))


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ("Axe;weapon;1,500;1d6", "row_bad_number"),
        ("Axe;weapon;2.5;1d6", "row_bad_number"),
        ("Axe;weapon;-1;1d6", "row_bad_value"),
        ("Axe;weapon;1;1d6+", "row_bad_value"),
        ("#NAME?;weapon;1;1d6", "row_bad_value"),
        ("Axe;spoon;1;1d6", "row_bad_choice"),
        ("Total;weapon;3;", "row_is_total"),
        (";weapon;1;1d6", "row_needs"),
        ("Axe;weapon;1;1d6;more", "row_too_wide"),
    ],
)
def test_a_bad_row_is_left_out_with_its_line_and_the_rest_are_kept(row, code):
    imported = read(f"name;type;price;damage\nPike;weapon;3;1d8\n{row}")
    assert [card.name for card in things(imported)] == ["Pike"]
    assert [(warning.code, warning.values["line"]) for warning in imported.warnings] == [(code, 3)]


def test_unknown_columns_cards_and_stats_are_named():
    imported = read("name,stats.charm,equip,Mood\nOgre,1,ladle_of_doom,sour")
    assert codes(imported) == ["columns_unknown"]
    assert [fault.field for fault in imported.cards[0].faults] == ["equip.0", "stats.charm"]


def test_two_columns_for_one_field_are_refused():
    assert refusal("name,type,price,Price\nAxe,weapon,1,2") == "import_column_twice"


@pytest.mark.parametrize(
    ("price", "copper"),
    [
        ("2 sp", 200),
        ("3 см", 300),
        ("1 зм", 10_000),
        ("1gp 5 SP, 3 cp", 10_503),
        ("0,5 sp", 50),
        ("1,000 sp", 100_000),
        ("1 000 мм", 1000),
        ("2 gold pieces", 20_000),
    ],
)
def test_a_price_in_coins_is_copper_at_the_campaigns_rates(price, copper):
    assert [card.price for card in things(read(f"name;type;price\nPike;weapon;{price}"))] == [copper]


def test_a_cost_is_the_price_of_goods_and_what_an_ability_takes():
    [salt], [ward] = (things(read(f"Name,Type,Cost\n{row},3")) for row in ("Salt,goods", "Hex,ability"))
    assert (salt.price, salt.cost, ward.price, ward.cost) == (3, 1, 0, 3)


def test_a_list_with_no_column_of_names_has_one_warning_and_not_one_for_each_row():
    assert codes(read("Who,HP\nOgre,9\nImp,2", grids={0: {"kind": "monster"}})) == ["no_names"]


def test_a_wounded_monster_comes_with_its_full_health():
    [ogre] = things(read(json.dumps([{"name": "Ogre", "hp": {"value": 4, "max": 59}}])))
    assert ogre.stats == {"max_hp": 59}


OGRE = {"name": "Ogre", "size": "Large", "type": "giant", "hit_points": 59, "desc": "Big."}


@pytest.mark.parametrize(
    "document",
    [
        [OGRE],
        OGRE,
        {"count": 1, "results": [{**OGRE, "id": 7, "actions": [{"name": "Club"}, {"name": "Rock"}]}]},
        {"ogre": {"Name": "Ogre", "Hit Points": "59 (7d10 + 21)"}},
        {"_meta": {}, "monster": [{"name": "Ogre", "hp": {"average": 59, "formula": "7d10 + 21"}}]},
        {
            "name": "Ogre",
            "system": {"attributes": {"hp": {"value": 59, "max": 59}}},
            "items": [{"name": "Club"}],
        },
    ],
)
def test_monsters_come_from_json_however_it_nests_them(document):
    [ogre] = read(json.dumps(document)).cards
    assert (ogre.thing.entity, ogre.thing.name, ogre.thing.stats, ogre.faults) == (
        "monster",
        "Ogre",
        {"max_hp": 59},
        (),
    )


def test_a_column_that_suits_no_field_is_named_and_can_be_given_to_one_of_the_campaigns_stats():
    sheet = "Name,Type,HP,Punch\nOgre,Giant,40,7"
    imported = read(sheet)
    assert (things(imported)[0].stats, codes(imported)) == ({"max_hp": 40}, ["columns_unknown"])
    assert things(read(sheet, grids={0: {"roles": {3: "stats.melee"}}}))[0].stats == {
        "max_hp": 40,
        "melee": 7,
    }
    unknown = {"kind": "monster", "roles": {0: "name", 1: "stats.max_hp"}}
    assert things(read("Who,Meat\nOgre,40\nImp,3", grids={0: unknown}))[1].stats == {"max_hp": 3}


@pytest.mark.parametrize("system", ["d12", "custom"])
def test_a_monsters_damage_becomes_a_weapon_that_it_holds_and_never_drops(system):
    imported = read("Name,HP,Damage\nDire newt,7,2d4+1\nSlug,2,", system=system)
    weapon, newt, slug = things(imported)
    assert (weapon.type, weapon.damage, weapon.price) == ("weapon", "2d4+1", 0)
    assert dict(weapon.name) == {"en": "Dire newt: attack", "ru": "Dire newt: атака"}
    assert (newt.equip, newt.stats, slug.equip) == ((weapon.key,), {"max_hp": 7}, ())
    assert (codes(imported), [card.faults for card in imported.cards]) == ([], [(), (), ()])


def test_a_monsters_damage_replaces_its_old_weapon_but_not_one_that_its_row_names():
    weapon, wolf = things(read("Name,HP,Damage\nWolf,7,3d6"))
    assert (wolf.key, wolf.equip) == ("wolf", (weapon.key,))
    (guard,) = things(read("Name,HP,Damage,Equip\nGuard,7,3d6,sword"))
    assert guard.equip == ("sword",)


def test_a_monster_whose_damage_cannot_be_read_is_left_out_whole():
    imported = read("Name,HP,Damage\nNewt,7,1d4\nSlug,2,a lot (")
    assert ([it.key for it in things(imported)], codes(imported)) == (
        ["newt_attack", "newt"],
        ["row_bad_value"],
    )


@pytest.mark.parametrize("word", ["Умение", "Способность"])
def test_an_ability_is_known_by_the_librarys_russian_word_and_by_the_other_usual_one(word):
    [card] = things(read(f"Название,Тип,Дальность\nИскра,{word},3"))
    assert card.type == "ability"
