"""Each ready pack stands alone, and can be laid over another."""

from itertools import permutations

import pytest

from app.engine.model.card import Card
from app.engine.model.character import heroes
from app.engine.model.dungeon import DungeonRules
from app.engine.model.kit import Kit
from app.engine.model.monster import Monster
from app.engine.model.stat import stats_of
from app.play.founding import ready_packs
from app.systems.custom.cards import CustomCard
from app.systems.custom.rules import CustomRules
from tests.support.table import GAMES, Table, world_of

PACKS = ready_packs("custom")


def take_in(table, pack):
    table.do("import_rules", things=PACKS[pack].things, rules=PACKS[pack].rules)


def test_three_packs_are_offered_in_both_languages():
    assert list(PACKS) == ["d20_ac", "percentile", "two_d6"]
    for pack in PACKS.values():
        assert set(pack.heading.name) == set(pack.heading.text) == {"en", "ru"}


@pytest.mark.parametrize("pack", PACKS)
def test_a_pack_sets_every_rule_of_the_system(pack):
    assert PACKS[pack].rules.keys() == {*CustomRules.model_fields, *DungeonRules.names_stats} - {"key"}


@pytest.mark.parametrize("pack", PACKS)
def test_a_pack_is_enough_to_fight_with_in_an_empty_campaign(pack):
    table = Table("custom")
    assert not table.world.all(Card)
    take_in(table, pack)
    kits, monsters = table.world.all(Kit), [monster.key for monster in table.world.all(Monster)]
    for kit in kits:
        table.do("create_hero", name=kit.key, kit=kit.key, stats=kit.stats, talents=kit.talents)
    table.do("start_fight", monsters=dict.fromkeys(monsters, 1))
    assert len(monsters) == 10
    assert len(table.view()["fight"]["order"]) == len(kits) + 10


@pytest.mark.parametrize("start", ["blank", "demo"])
@pytest.mark.parametrize(("under", "over"), list(permutations(PACKS, 2)))
def test_a_pack_can_be_imported_over_another(under, over, start):
    table, alone = Table(f"custom/{under}", start), world_of(f"custom/{over}", "blank")
    take_in(table, over)
    assert table.world.get(CustomRules) == alone.get(CustomRules)
    assert stats_of(alone).keys() <= stats_of(table.world).keys()
    for kit in alone.all(Kit):
        table.do("create_hero", name=kit.key, kit=kit.key, stats=kit.stats, talents=kit.talents)


def test_packs_differ_in_whether_they_have_luck():
    assert {"luck" in stats_of(world_of(f"custom/{pack}", "blank")) for pack in PACKS} == {True, False}


@pytest.mark.parametrize("pack", PACKS)
def test_a_pack_has_the_usual_gear(pack):
    world = world_of(f"custom/{pack}", "blank")
    sword, bow = world.get(CustomCard, "sword"), world.get(CustomCard, "bow")
    assert (sword.hands, sword.ranged, bow.ranged) == (1, False, True)
    types = [world.get(Card, key).type for key in ("fists", "shield", "healing_potion")]
    assert types == ["weapon", "shield", "potion"]


@pytest.mark.parametrize("game", GAMES)
def test_the_demo_has_the_same_heroes_and_each_has_an_ability(game):
    party = heroes(world_of(game, "demo"))
    assert {hero.key for hero in party if hero.abilities} == {"brenna", "tamsin", "osric", "pip"}
