"""Battle maps and world maps, at their limits."""

import json
from functools import partial
from itertools import product
from random import Random

from app.engine.geometry.walls import LARGEST_SIDE as SIDE
from app.engine.model.card import WIDEST_LIGHT
from app.engine.model.fixtures import Light
from app.engine.model.monster import Monster
from app.engine.model.party import Party
from app.engine.model.world_map import LARGEST_SIDE as WORLD
from app.engine.rules.battle_maps.editing import MOST_DOORS, MOST_POSTS, MOST_WALLS
from app.engine.rules.maps.painting import MOST_LINE_CELLS
from bench.campaigns import demo
from bench.large_maps import PARTY, ROOM, add_foe, go_to_a_new_map, make_dungeon, wall_in
from bench.stalls.stage import Attended, Cases, attended
from tests.support.server import Server

LIGHTS = [{"cell": cell, "radius": WIDEST_LIGHT} for cell in product(range(2, SIDE, 9), repeat=2)]
GAPS = [(x, y + 2, x, y + 3) for y in range(100, SIDE, ROOM) for x in range(ROOM, SIDE, ROOM)]


def _dungeon(table: Attended) -> Cases:
    dungeon = make_dungeon(table, SIDE)
    edit = partial(table.do, "edit_battle_map", battle_map=dungeon)
    yield "open_a_dungeons_editor", partial(table.open, "battle_map", dungeon)
    table.follow(table.gm, "battle_map", dungeon)
    yield "enter_a_dungeon", partial(table.do, "open_battle_map", battle_map=dungeon)
    yield "open_the_table_in_a_dungeon", partial(table.open, "table")
    yield "read_a_dungeons_field", partial(table.get, "field", table.players[0])
    yield "walk_across_a_dungeon", partial(table.do, "move", actor="brenna", to=(SIDE - 1, PARTY[1]))
    yield "undo_that_walk", partial(table.do, "undo")
    yield "draw_a_wall", partial(edit, draw=[("wall", (21, 26, 23, 26))])
    yield "undo_that_wall", partial(table.do, "revert", seq=table.view()["seq"])
    yield "hang_doors", partial(edit, draw=[("door", ends) for ends in GAPS[:MOST_DOORS]])
    yield "fill_a_dungeon", partial(edit, paint={"o": list(product(range(SIDE), repeat=2))})
    yield "darken_a_dungeon", partial(edit, dark=True, lights=LIGHTS[: Light.most_on_a_map])
    yield "walk_across_a_dark_dungeon", partial(table.do, "move", actor="brenna", to=(SIDE - 1, PARTY[1]))
    table.do("undo")
    add_foe(table)
    yield "start_a_fight_in_a_dungeon", partial(table.do, "start_fight", foes=["orc"])
    yield "play_a_foe_in_a_dungeon", partial(table.do, "play_foes")
    table.do("end_fight", outcome="flight")
    table.do("leave_battle_map")
    yield "delete_a_dungeon", partial(table.do, "delete_battle_map", battle_map=dungeon)
    yield "undo_that_deletion", partial(table.do, "undo")


def _across_a_river(table: Attended) -> Cases:
    """A large foe looks for a way over all of its half of the map, and there is none."""
    river = {"~": list(product(range(100, 104), range(SIDE)))}
    banks = make_dungeon(table, SIDE, walls=[], paint=river, starts={"party": (110, 100)})
    table.do("open_battle_map", battle_map=banks)
    giant = max(demo().all(Monster), key=lambda monster: monster.size)
    table.do("add_fighter", monster=giant.key, cell=(90, 100))
    add_foe(table, (90, 90))
    yield "start_a_fight_across_a_river", partial(table.do, "start_fight")
    yield "play_foes_across_a_river", partial(table.do, "play_foes")


def _cave(table: Attended) -> Cases:
    """As many walls and monsters as a map may have, none of the walls on the grid."""
    random, monster = Random(0), demo().all(Monster)[0].key
    starts = ((random.uniform(0, SIDE - 1), random.uniform(0, SIDE - 1)) for _ in range(MOST_WALLS))
    lines = [[{"x": x, "y": y}, {"x": x + 0.2, "y": y + 0.1}] for x, y in starts]
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": SIDE, "y": SIDE}, "pixels_per_grid": 10}
    file = json.dumps({"format": 0.3, "resolution": resolution, "line_of_sight": lines}).encode()
    yield "preview_a_cave", partial(table.post, "imports/map/preview", content=file)
    yield "import_a_cave", partial(table.post, "imports/map", params={"name": "Cave"}, content=file)
    cave = f"b{table.view()['seq']}"
    posts = [{"monster": monster, "cell": (n, 2 * n)} for n in range(MOST_POSTS)]
    table.do("edit_battle_map", battle_map=cave, posts=posts)
    yield "start_a_fight_in_a_cave", partial(table.do, "start_fight", monsters={monster: 1}, battle_map=cave)
    table.do("end_fight", outcome="flight")
    table.do("leave_battle_map")
    walls = [("wall", [round(at, 3) for end in line for at in end.values()]) for line in lines]
    yield "send_a_cave", partial(make_dungeon, table, SIDE, walls=walls)


def _world(table: Attended) -> Cases:
    wish = {"name": "World", "grid": "hex_rows", "width": WORLD, "height": WORLD, "seed": "1"}
    yield "generate_a_world", partial(table.post, "generated-maps", json=wish, timeout=600)
    world, (x, y) = go_to_a_new_map(table, WORLD, "square")
    yield "open_a_worlds_editor", partial(table.open, "maps", world)
    table.follow(table.gm, "maps", world)
    for name, layer, letter in (("fill", "terrain", "f"), ("reveal", "fog", "1")):
        runs = [{"cell": (0, row), "letters": letter * WORLD} for row in range(WORLD)]
        yield f"{name}_a_world", partial(table.do, "paint_map", map=world, **{layer: runs})
    yield "undo_that_reveal", partial(table.do, "revert", seq=table.view()["seq"])
    table.do("paint_map", map=world, fog=runs)
    rows = range(MOST_LINE_CELLS // WORLD)
    roads = [{"kind": "road", "cells": [(at, 2 * row) for at in range(WORLD)]} for row in rows]
    yield "draw_all_roads", partial(table.do, "draw_lines", map=world, lines=roads)
    yield "open_the_table_in_a_world", partial(table.open, "table", token=table.players[0])
    yield "read_a_worlds_map", partial(table.get, "map")
    table.do("set_food", food=10**6)
    for half in ("upper", "lower"):
        table.do("set_rule", name=f"{half}_interval", value=1000)
    corners = [(WORLD - 2, y), (WORLD - 2, WORLD - 1), (0, WORLD - 1)]
    plan = {"waypoints": corners, "stops": corners}
    yield "preview_the_longest_route", partial(table.post, "route-preview", json=plan)
    path = [step["cell"] for step in json.loads(table.post("route-preview", json=plan))["cells"]]
    yield "march_the_longest_route", partial(table.do, "travel", path=path)
    yield "undo_that_march", partial(table.do, "undo")
    wall_in(table, world, "square", (x + 30, y))
    yield (
        "suggest_a_walled_in_cell",
        partial(table.send, "suggest_route", token=table.players[0], to=(x + 30, y)),
    )
    home = demo().get(Party)
    table.do("place_party", map=home.map, cell=home.cell)
    yield "come_to_a_world", partial(table.do, "place_party", map=world, cell=(x, y))
    yield "resize_a_world", partial(table.do, "edit_map", map=world, grid="hex_rows", width=WORLD - 1)


def cases(server: Server) -> Cases:
    for area in (_dungeon, _across_a_river, _cave, _world):
        with attended(server, demo()) as table:
            yield from area(table)
