"""What ships in `rules/` is whole, in every system and ready pack."""

import json
import re
from collections import Counter
from itertools import pairwise

import pytest

from app.engine.dice.notation import span
from app.engine.geometry.grid import neighbours
from app.engine.kernel.text import LANGUAGES, Translated
from app.engine.kernel.values import Value
from app.engine.model.battle_map import BattleMap, DoorTraits
from app.engine.model.card import Card, Find, Item
from app.engine.model.character import Profile, heroes
from app.engine.model.dungeon import Lock
from app.engine.model.effect import Effect
from app.engine.model.encounter_table import Foes, Outcome, RowCheck
from app.engine.model.encounter_table import Table as EncounterTable
from app.engine.model.fixtures import Stairs
from app.engine.model.kit import Kit
from app.engine.model.monster import Monster, Post
from app.engine.model.party import Party, TravelRules, party_map
from app.engine.model.quest import Quest, progress_of
from app.engine.model.stat import stats_of
from app.engine.model.system import rollable
from app.engine.model.vendor import Vendor, Ware
from app.engine.model.world_map import Place, exits
from app.engine.rules.characters.creation import HeroChoices
from app.engine.rules.characters.stats import stat
from app.resources import resource
from app.web.statics import Statics
from tests.support.table import GAMES, Table, world_of

LINKS = {
    Find: {"card": Card},
    Ware: {"card": Card},
    Item: {"card": Card},
    Foes: {"monster": Monster},
    Post: {"monster": Monster},
    Lock: {"card": Card},
    Stairs: {"battle_map": BattleMap},
    Outcome: {"vendor": Vendor, "table": EncounterTable},
    Place: {"vendor": Vendor, "encounter": EncounterTable},
    Quest: {"leads_to": Quest},
    Monster: {"equip": Card, "pack": Card, "abilities": Card},
    Kit: {"equip": Card, "pack": Card, "abilities": Card},
}


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def demo(game):
    return world_of(game, "demo")


def parts(thing):
    """Every value in it, however deep."""
    if isinstance(thing, Value):
        yield thing
        thing = dict(thing)
    if isinstance(thing, dict | tuple | list):
        for part in thing.values() if isinstance(thing, dict) else thing:
            yield from parts(part)


def links_in(world):
    for part in parts(list(world.entities())):
        for fields in (fields for kind, fields in LINKS.items() if isinstance(part, kind)):
            for field, kind in fields.items():
                named = getattr(part, field) or ()
                yield from ((kind, key) for key in ((named,) if isinstance(named, str) else named))


def region_tables(world, *kinds):
    return [world.get(EncounterTable, it.tables[kind]) for it in party_map(world).regions for kind in kinds]


@pytest.mark.parametrize("start", ["demo", "blank"])
def test_every_link_leads_somewhere(game, start):
    world = world_of(game, start)
    links = set(links_in(world))
    assert len(links) > 30
    assert [(kind, key) for kind, key in links if world.find(kind, key) is None] == []


def test_every_monster_and_vendor_can_be_met(demo):
    things = {(kind, thing.key) for kind in (Monster, Vendor) for thing in demo.all(kind)}
    assert things - set(links_in(demo)) == set()


def test_bonuses_effects_and_checks_name_real_stats(demo):
    everything = list(parts(list(demo.entities())))
    named = {name for card in demo.all(Card) for name in card.bonuses}
    named |= {part.stat for part in everything if isinstance(part, Effect) and part.stat}
    assert named - stats_of(demo).keys() == set()
    assert {part.skill for part in everything if isinstance(part, RowCheck)} <= set(rollable(demo))


def test_every_text_is_written_in_both_languages(demo):
    for part in parts(list(demo.entities())):
        for field in ("name", "text", "secret", "about", "story"):
            # A door's `secret` is a switch.
            if (text := getattr(part, field, None)) and not isinstance(part, DoorTraits):
                assert isinstance(text, Translated), text
                assert set(text) == set(LANGUAGES), text
                assert re.search("(?i)[а-яё]", text["ru"]), text
                assert not re.search("(?i)[а-яё]", text["en"]), text


def test_every_icon_is_shipped(demo):
    shipped = json.loads((resource("static") / "vendor/game-icons/icons.json").read_text(encoding="utf-8"))
    used = {icon for part in parts(list(demo.entities())) if (icon := getattr(part, "icon", None))}
    assert used - shipped.keys() == set()


def test_every_roll_of_a_table_has_exactly_one_row(demo):
    for table in demo.all(EncounterTable):
        lowest, highest = span(table.die)
        covered = Counter(total for row in table.rows for total in range(row.low, row.high + 1))
        assert covered == Counter(range(lowest, highest + 1)), table.key


def test_each_region_has_three_tables_of_eight_rows_or_more(demo):
    tables = region_tables(demo, "ordinary", "special", "deadly")
    assert len({table.key for table in tables}) == 6
    assert min(len(table.rows) for table in tables) >= 8


def test_every_deadly_row_and_nearly_every_ordinary_one_is_a_fight(demo):
    assert all(row.foes for table in region_tables(demo, "deadly") for row in table.rows)
    for table in region_tables(demo, "ordinary"):
        assert sum(row.high - row.low + 1 for row in table.rows if row.foes) >= 10


def test_every_monster_can_take_the_field(game):
    table = Table(game, "demo")
    keys = [monster.key for monster in table.world.all(Monster)]
    table.do("start_fight", monsters=dict.fromkeys(keys, 1))
    assert len(table.view()["fight"]["order"]) == len(keys) + 4


def test_the_party_can_walk_to_every_site(demo):
    world_map, reached, edge = party_map(demo), set(), {demo.get(Party).cell}
    while edge:
        reached |= edge
        edge = {near for cell in edge for near in exits(demo, world_map, cell)} - reached
    sites = {place.cell for place in demo.all(Place) if place.style == "site"}
    assert len(sites) >= 5
    assert sites <= reached


def test_only_sites_have_what_happens_on_arrival(demo):
    assert {place.style for place in demo.all(Place) if place.encounter or place.vendor} == {"site"}


def test_rivers_and_roads_run_from_cell_to_neighbouring_cell(demo):
    world_map = party_map(demo)
    steps = [(line.kind, *step) for line in world_map.lines for step in pairwise(line.cells)]
    assert {kind for kind, _, _ in steps} == {"river", "road"}
    for kind, here, there in steps:
        assert there in (exits(demo, world_map, here) if kind == "road" else neighbours(world_map.grid, here))


def test_the_party_starts_in_the_open_with_food_for_six_cells(demo):
    party = demo.get(Party)
    assert len(exits(demo, party_map(demo), party.cell)) == 8
    assert party.food // (len(heroes(demo)) * demo.get(TravelRules).food_per_cell) == 6


def test_the_four_heroes_keep_to_the_creation_budgets(demo):
    derived = {name for name, known in stats_of(demo).items() if known.group == "derived"}
    assert len(heroes(demo)) == 4
    for hero in heroes(demo):
        bought = {name: value for name, value in hero.stats.items() if name not in derived}
        HeroChoices(stats=bought, talents=hero.talents).require_within_budgets(demo)
        # What no points buy, such as Luck in d20, may be set lower than the rules give, but not higher.
        for name in derived:
            assert stat(demo, hero, name) <= stat(demo, hero.but(stats=bought), name)
        assert demo.get(Profile, hero.key).about


def test_every_kit_makes_a_hero_within_the_budgets(game):
    table = Table(game, "blank")
    kits = table.world.all(Kit)
    for kit in kits:
        table.do("create_hero", name=kit.key, kit=kit.key, stats=kit.stats)
    assert len(heroes(table.world)) == len(kits) >= 4


def test_the_first_quest_leads_to_the_final_decision(game):
    table, key = Table(game, "demo"), "voice"
    for _ in range(3):
        assert table.world.get(Party).flags == ()
        assert progress_of(table.world, key).status == "open"
        table.do("set_quest_status", quest=key, status="done")
        key = table.world.get(Quest, key).leads_to
    assert table.world.get(Party).flags == ("final_decision",)


def test_every_icon_that_a_template_or_a_script_names_is_shipped():
    files = [*resource("templates").rglob("*.html"), *(resource("static") / "js").rglob("*.js")]
    named = {
        name
        for file in files
        for name in re.findall(r'\b(?:icon|item)\("([\w-]+)"', file.read_text(encoding="utf-8"))
    }
    assert len(named) > 50 and named - Statics().icons.keys() == set()
