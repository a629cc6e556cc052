"""Taking a new campaign's party from its blank sheet to a generated world."""

from app.engine.geometry.cells import Cell
from app.engine.geometry.grid import distance
from app.engine.kernel.world import State
from app.engine.model.fight import Exploration, Fight
from app.engine.model.party import Party, party_map
from app.engine.model.world_map import Place, WorldMap, layer_of


def is_on_a_blank_sheet(state: State) -> bool:
    """The party has not set out, and nothing has been drawn on its map."""
    world_map = party_map(state)
    if len(state.get(Party).trail) > 1 or state.find(Fight) or state.find(Exploration):
        return False
    if world_map.lines or world_map.backdrop or any(it.map == world_map.key for it in state.all(Place)):
        return False
    rows = (row for layer in ("terrain", "barriers") for row in layer_of(state, world_map, layer))
    return set("".join(rows)) == {"."}


def starting_cell(state: State, world_map: WorldMap) -> Cell | None:
    """The town nearest to the middle or, on a map with no town, any open land."""
    towns = [it.cell for it in state.all(Place) if it.map == world_map.key and it.style == "site"]
    rows = enumerate(layer_of(state, world_map, "barriers"))
    land = ((x, y) for y, row in rows for x, letter in enumerate(row) if letter != "#")
    middle = world_map.width // 2, world_map.height // 2
    return min(towns or land, key=lambda cell: distance(world_map.grid, cell, middle), default=None)
