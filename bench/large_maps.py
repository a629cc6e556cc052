"""The large maps that are measured, and the commands that set a scene on them."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from app.engine.geometry.cells import Cell
from app.engine.geometry.grid import Grid, neighbours
from app.engine.kernel.values import Json
from bench.fight import HEALTH
from tests.support.campaign import Campaign

ROOM = 5
# In the middle of a room, from where the gaps line up and the party sees to each edge of the map.
PARTY = 22, 27
FOE = 34, 27

Drawn = tuple[str, tuple[float, float, float, float]]


def rooms(side: int) -> Iterator[Drawn]:
    """With a gap in the middle of each wall, so that there are long lines of sight."""
    for line, start in product(range(ROOM, side, ROOM), range(0, side, ROOM)):
        for low, high in ((start, start + 2), (start + 3, start + ROOM)):
            yield "wall", (line, low, line, high)
            yield "wall", (low, line, high, line)


def lights(side: int) -> list[Json]:
    return [{"cell": cell, "radius": 8} for cell in product(range(7, side, 20), repeat=2)]


def make_dungeon(table: Campaign, side: int, **more: Any) -> str:
    fields = {"walls": list(rooms(side)), "starts": {"party": PARTY}, **more}
    made = table.do("create_battle_map", name="Dungeon", width=side, height=side, **fields)
    return str(made[0]["battle_map"])


def add_foe(table: Campaign, cell: Cell = FOE, **stats: int) -> None:
    """It will have the first turn of a fight."""
    if "orc" not in table.view()["characters"]:
        table.add("orc", side="foes", equip=["sword"], max_hp=HEALTH, initiative=100, **stats)
    table.do("add_fighter", character="orc", cell=cell)


def pass_to_the_foe(table: Campaign) -> None:
    while (view := table.view())["pending"] or view["fight"]["turn"] != "orc":
        if view["pending"]:
            table.answer(view["pending"]["options"][0])
        else:
            table.do("end_turn", actor=view["fight"]["turn"])


def wall_in(table: Campaign, world_map: str, grid: Grid, cell: Cell) -> None:
    ring = [{"cell": near, "letters": "#"} for near in neighbours(grid, cell)]
    table.do("paint_map", map=world_map, barriers=ring)


def go_to_a_new_map(table: Campaign, side: int, grid: Grid) -> tuple[str, Cell]:
    """Open plain, with the party in its middle."""
    made = table.do("create_map", name="Plain", grid=grid, width=side, height=side)[0]["map"]
    table.do("place_party", map=made, cell=(side // 2, side // 2))
    return made, (side // 2, side // 2)
