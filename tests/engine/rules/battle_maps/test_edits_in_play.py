"""An edit to a battle map, or a change in the party, and the game that is going on there."""

from random import Random
from weakref import ref

import pytest

from app.engine.kernel.seats import GM
from app.engine.model.battle_map import BattleMap, MapProgress, for_each_chunk
from app.engine.model.character import Character, travellers
from app.engine.rules.exploration.placing import on_the_field
from tests.support.dungeon import Dungeon
from tests.support.stage import melee
from tests.support.table import ONE_OF_EACH, Table, of_type


def posts(*cells):
    return [{"monster": "wolf", "cell": cell} for cell in cells]


def wolves(table):
    return {cell: foe for foe, cell in on_the_field(table.world) if foe.monster}


def come_again(table):
    table.do("leave_battle_map")
    table.do("open_battle_map", battle_map=table.key)


@pytest.fixture(params=ONE_OF_EACH)
def table(request):
    return Dungeon(request.param, posts=posts((6, 0), (7, 2)))


@pytest.mark.parametrize("is_away", [False, True])
@pytest.mark.parametrize(
    "cells", [[(6, 0), (7, 2), (5, 1)], [(6, 0)], [(6, 0), (5, 2)]], ids=["added", "erased", "moved"]
)
def test_the_monsters_on_a_visited_map_are_the_editors(table, cells, is_away):
    if is_away:
        table.do("leave_battle_map")
    table.edit(posts=posts(*cells))
    table.do("open_battle_map", battle_map=table.key)
    assert sorted(wolves(table)) == sorted(cells)
    come_again(table)
    assert sorted(wolves(table)) == sorted(cells)


def test_a_moved_monster_keeps_its_wounds_and_a_slain_one_stays_dead(table):
    table.do("set_stat", character=wolves(table)[6, 0].key, name="hp", value=1)
    table.do("set_stat", character=wolves(table)[7, 2].key, name="hp", value=0)
    table.edit(posts=posts((5, 0), (7, 2)))
    assert {cell: foe.hp for cell, foe in wolves(table).items()} == {(5, 0): 1}
    come_again(table)
    assert list(wolves(table)) == [(5, 0)]


@pytest.mark.parametrize("is_away", [False, True])
def test_monsters_that_wandered_in_format_1_still_follow_their_posts(table, is_away):
    table.do("place_fighter", character=wolves(table)[6, 0].key, cell=(5, 0))
    field = table.world.get(BattleMap, table.key)
    table.put(*(foe.but(post=None) for foe in wolves(table).values()))
    table.put(table.world.get(MapProgress, table.key).but(woken=field.posts, has_origins=False))
    for cells in ([(5, 1), (7, 1)], []):
        if is_away:
            table.do("leave_battle_map")
        table.edit(posts=posts(*cells))
        table.do("open_battle_map", battle_map=table.key)
        assert sorted(wolves(table)) == cells


def test_hiding_a_post_leaves_its_monster_where_it_has_walked_to(table):
    table.do("place_fighter", character=wolves(table)[6, 0].key, cell=(5, 0))
    table.edit(posts=[{"monster": "wolf", "cell": (6, 0), "hidden": True}])
    assert {cell: foe.hidden for cell, foe in wolves(table).items()} == {(5, 0): True}


def test_erasing_the_last_foe_of_a_fight_ends_it():
    table = Dungeon(walls=[], posts=posts((6, 0)))
    table.do("start_fight", foes=[wolves(table)[6, 0].key])
    table.edit(posts=[])
    assert (table.view()["fight"], wolves(table)) == (None, {})


def test_exploring_the_map_that_the_party_is_on_changes_nothing(table):
    table.walk((2, 2))
    table.do("set_stat", character=wolves(table)[6, 0].key, name="hp", value=1)
    before = table.state()
    table.do("open_battle_map", battle_map=table.key)
    assert table.state() == before


def test_a_hero_who_is_created_returns_or_is_revived_gets_a_cell_of_its_own(table):
    table.add("bo")
    table.do("create_hero", name="Cy")
    table.do("set_presence", character="bo", absent=True)
    table.do("set_presence", character="bo", absent=False)
    grave = table.cell("bo")
    table.do("set_stat", character="bo", name="hp", value=0)
    table.walk(grave)
    table.do("set_stat", character="bo", name="hp", value=1)
    assert len({table.cell(hero.key) for hero in travellers(table.world)}) == 3
    assert table.cell("ada") == grave


@pytest.mark.parametrize("seed", range(8))
def test_whatever_is_edited_and_played_everyone_stands_once(table, seed):
    random, placed = Random(seed), [(6, 0), (7, 2)]
    for number in range(60):
        cell = (random.randrange(8), random.randrange(3))
        someone = random.choice(table.world.all(Character)).key
        if random.random() < 0.3:
            placed = list(dict.fromkeys([*random.sample(placed, len(placed) - 1), cell, *placed[:1]]))[:4]
            table.edit(posts=posts(*placed))
        commands = [
            {"type": "add_character", "key": f"hero{number}", "name": "Hero"},
            {"type": "set_stat", "character": someone, "name": "hp", "value": random.choice([0, 1])},
            {"type": "set_presence", "character": someone, "absent": random.random() < 0.5},
            {"type": "move", "actor": someone, "to": cell},
            {"type": "open_battle_map", "battle_map": table.key},
            {"type": "leave_battle_map"},
            {"type": "undo"},
        ]
        table.attempt("gm", random.choice(commands))
        if table.view()["exploration"]:
            standing = {it.key: cell for it, cell in on_the_field(table.world)}
            assert len(set(standing.values())) == len(standing)
            assert {hero.key for hero in travellers(table.world)} <= set(standing)
            homes = [foe.post.cell for foe in wolves(table).values()]
            assert len(set(homes)) == len(homes) and set(homes) <= set(placed)


def test_the_gm_can_tell_hidden_monsters_apart_and_the_party_is_told_nothing(table):
    names = [table.view(GM)["characters"][foe.key]["name"] for foe in wolves(table).values()]
    assert sorted(names) == ["Wolf ?1", "Wolf ?2"]
    table.walk((3, 1))
    table.door(True)
    seen = [it["name"] for it in table.view(table.player)["characters"].values() if it["side"] == "foes"]
    assert sorted(seen) == ["Wolf", "Wolf 2"]


@pytest.mark.parametrize("one_is_dead", [False, True])
def test_taking_the_living_out_of_a_fight_one_by_one_is_flight(one_is_dead):
    table = melee(ada=9, bo=8, orc=1)
    if one_is_dead:
        table.do("set_stat", character="bo", name="hp", value=0)
    else:
        table.do("remove_fighter", character="bo")
    (ended,) = of_type(table.do("remove_fighter", character="ada"), "fight_ended")
    assert ended["outcome"] == "flight"


def test_what_is_kept_for_a_chunk_of_walls_goes_with_its_map():
    table, results = Table(), []

    def work(chunk):
        results.append(ref(result := {chunk.key}))
        return result

    for _ in range(3):
        made = table.do("create_battle_map", name="Cell", width=9, height=9, walls=[["wall", [1, 1, 2, 1]]])
        field = table.world.get(BattleMap, made[0]["battle_map"])
        for_each_chunk(table.world, field, work)
        table.do("delete_battle_map", battle_map=field.key)
    assert [result() for result in results[:-1]] == [None, None]
