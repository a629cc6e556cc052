"""Small scenes on the blank world, so that no rule test leans on the demo or on the shipped tables."""

from app.engine.model.encounter_table import Row
from app.engine.model.encounter_table import Table as EncounterTable
from app.engine.model.monster import Monster
from app.engine.model.world_map import WorldMap, chunked
from tests.support.table import Table

HEROES = ("ada", "bo", "cy", "di")
# Faces of the encounter die for a party of the default Luck, 5.
DEADLY, ORDINARY, QUIET, SPECIAL = 1, 5, 9, 12
CALM = [QUIET] * 20
RAT = Monster(key="test_rat", name="Rat", stats={"max_hp": 4, "initiative": 1})


def party_of(size, *, food=1000, system="d12", **stats):
    table = Table(system)
    for key in HEROES[:size]:
        table.add(key, **stats)
    table.do("set_food", food=food)
    return table


def east(table, cells):
    """The path straight east from where the party stands."""
    x, y = table.view()["party"]["cell"]
    return [[x + step, y] for step in range(1, cells + 1)]


def walk(table, cells, *, dice=CALM, **fields):
    return table.do("travel", path=east(table, cells), dice=dice, **fields)


def draw_barriers(table, picture):
    """The map's top left corner as text, with `#` for what cannot be crossed."""
    world_map = table.world.get(WorldMap, "world")
    width, height = world_map.width, world_map.height
    rows = [row.ljust(width, ".") for row in (picture.split() + [""] * height)[:height]]
    marks = [world_map.regions[y >= height // 2].mark * width for y in range(height)]
    table.put(*chunked(world_map, ["." * width] * height, rows, marks))


def stock_tables(table, *rows):
    """Make every encounter table a d12 of these rows, one to a face, with the last filling the rest."""
    ranged = [
        Row.model_validate({"low": face, "high": 12 if face == len(rows) else face, **row})
        for face, row in enumerate(rows, start=1)
    ]
    regions = table.world.get(WorldMap, "world").regions
    keys = {key for region in regions for key in region.tables.values()}
    table.put(RAT, *(EncounterTable(key=key, name=key, rows=ranged) for key in keys))


def duel(*, distance=0, ada=None, orc=None):
    """Ada, with Melee 5 and a sword, has the first turn against an orc. Both have 30 health and 7 AP."""
    table = Table()
    table.add("ada", **{"equip": ["sword"], "melee": 5, "initiative": 12, **(ada or {})})
    table.add("orc", **{"side": "foes", "equip": ["sword"], "melee": 5, **(orc or {})})
    table.do("start_fight", foes=["orc"], distance=distance)
    return table


def melee(*, distance=0, **initiatives):
    """A fight among those named: heroes if they are in `HEROES`, and foes otherwise."""
    table = Table()
    for key, initiative in initiatives.items():
        table.add(key, side="party" if key in HEROES else "foes", equip=["sword"], initiative=initiative)
    table.do("start_fight", foes=[key for key in initiatives if key not in HEROES], distance=distance)
    return table


def turn(table):
    fight = table.view()["fight"]
    return fight["round"], fight["turn"]


def end_turn(table):
    return table.do("end_turn", actor=turn(table)[1])


def cell_of(table, key):
    return table.view()["fight"]["cells"][key]


def saving(kind, key=None, **fields):
    return {"type": "save_to_library", "things": [{"kind": kind, "key": key, "fields": fields}]}


def save(table, kind, key=None, **fields):
    return table.do("save_to_library", things=saving(kind, key, **fields)["things"])[-1]["things"][0]
