"""T19: how terrain and roads change a number of the rules, as per cents by terrain letter."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Annotated

from pydantic import AfterValidator, StrictInt

from app.engine.geometry.cells import Cell
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.world import State
from app.engine.model.world_map import TERRAINS, WorldMap, spot

# It stands beside the letters. Where it is left out, a road counts as the land that it crosses.
ROAD = "road"
GROUNDS = (*TERRAINS, ROAD)
USUAL, MOST_PERCENT = 100, 1000


def _checked(least: int, percents: dict[str, int]) -> dict[str, int]:
    if not percents.keys() <= set(GROUNDS):
        raise ValueError(Invalid("no_such_terrain", allowed=" ".join(GROUNDS)))
    if not all(least <= percent <= MOST_PERCENT for percent in percents.values()):
        raise ValueError(Invalid("bad_terrain_percent", least=least, most=MOST_PERCENT))
    return percents


ByTerrain = Annotated[dict[str, StrictInt], AfterValidator(partial(_checked, 0))]
ByTerrainAboveZero = Annotated[dict[str, StrictInt], AfterValidator(partial(_checked, 1))]


def share(usual: int, percent: int) -> int:
    """So many per cent of the usual number, rounded up."""
    return -(-usual * percent // USUAL)


def road_cells(world_map: WorldMap) -> frozenset[Cell]:
    return frozenset(cell for line in world_map.lines if line.kind == "road" for cell in line.cells)


def roads_on(state: State, map_key: str) -> frozenset[Cell]:
    """The cells that have a road. They are cached, since a march asks on every cell."""
    return state.kept(("roads", map_key), [WorldMap], lambda it: road_cells(it.get(WorldMap, map_key)))


def percent_at(
    state: State, world_map: WorldMap, roads: Collection[Cell], percents: Mapping[str, int], cell: Cell
) -> int:
    if ROAD in percents and cell in roads:
        return percents[ROAD]
    return percents.get(spot(state, world_map, cell).terrain, USUAL)
