"""What the editor says of a table before it is played."""

from random import Random

from app.engine.kernel.dice_source import Dice
from app.engine.model.encounter_table import Table as Encounters
from app.engine.model.world_map import WorldMap
from app.engine.rules.library.proofing import next_total, row_chances, trial, warnings
from app.engine.rules.library.uses import uses
from tests.support.table import Table


def encounters(die, *rows, key="trail"):
    rows = [{"low": low, "high": high, **dict(*more)} for low, high, *more in rows]
    return Encounters(key=key, name=key, die=die, rows=rows)


def warned(table, world=None):
    return [(it["code"], it["low"], it["high"]) for it in warnings(world or Table().world, table)]


def test_each_row_has_its_exact_odds():
    chances = row_chances(Table().world, encounters("2d6", (2, 6), (7, 7), (8, 12), (13, 20)))
    assert [it["exact"] for it in chances] == ["5/12", "1/6", "5/12", "0"]


def test_gaps_overlaps_and_rows_that_never_come_up_are_warned_of():
    table = encounters("1d12", (1, 4), (4, 6), (9, 11), (13, 14))
    assert warned(table) == [("overlap", 4, 4), ("gap", 7, 8), ("gap", 12, 12), ("never", 13, 14)]


def test_totals_that_the_die_cannot_give_are_no_gap():
    assert warned(encounters("1d3*10", (10, 10), (20, 20), (30, 30))) == []


def test_a_link_that_leads_back_is_warned_of_however_long_the_way():
    game = Table()
    game.put(encounters("1", (1, 1, {"table": "trail"}), key="cave"))
    table = encounters("1d3", (1, 1, {"table": "trail"}), (2, 2, {"table": "cave"}), (3, 3))
    game.put(table)
    assert warned(table, game.world) == [("loop", 1, 1), ("loop", 2, 2)]
    assert [draw["table"] for draw in trial(game.world, table, Dice(Random(0), [2]))] == ["trail", "cave"]


def test_a_deleted_monster_is_a_dead_link():
    game, table = Table(), encounters("1", (1, 1, {"foes": [{"monster": "wolf"}]}))
    assert warned(table, game.world) == []
    game.do("delete_from_library", things=[{"kind": "monster", "key": "wolf"}])
    assert warned(table, game.world) == [("dead_monster", 1, 1)]


def test_a_test_roll_brings_as_many_foes_as_its_text_says():
    table = encounters("1d2", (1, 2, {"text": "1d4 wolves", "foes": [{"monster": "wolf", "count": "1d4"}]}))
    row = trial(Table().world, table, Dice(Random(0), [1, 3]))[0]["row"]
    assert (row["text"], row["foes"][0]["count"]) == ("1d4 (3) wolves", "3")


def test_a_table_knows_the_regions_that_use_it():
    world = Table().world
    region = world.all(WorldMap)[0].regions[0]
    assert {"as": "deadly", "name": region.name} in uses(world, "table", region.tables["deadly"])
    assert uses(world, "table", "trail") == []


def test_a_d66_table_has_no_gaps_between_its_tens():
    rows = [(10 * tens + 1, 10 * tens + 6) for tens in range(1, 7)]
    world, table = Table().world, encounters("d66", *rows)
    assert warned(table) == []
    assert {it["exact"] for it in row_chances(world, table)} == {"1/6"}
    assert trial(world, table, Dice(Random(0), [2, 5]))[0]["total"] == 25
    assert warned(encounters("d66", rows[0], *rows[2:])) == [("gap", 21, 26)]


def test_a_new_row_starts_at_the_next_total_that_the_die_can_give():
    world = Table().world
    assert [next_total(world, "d66", after) for after in (0, 11, 16, 66)] == [11, 12, 21, 67]
    assert next_total(world, "2d", 16) == 17
