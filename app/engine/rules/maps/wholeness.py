"""What must hold of the world maps, and of the party on one, after a revert."""

from collections.abc import Iterator

from app.engine.geometry.cells import chunk_key
from app.engine.kernel.registry import Check, Fault
from app.engine.kernel.world import State
from app.engine.model.fog import Fog, PaintedFog
from app.engine.model.party import Party
from app.engine.model.world_map import Ground, Place, WorldMap, any_site_at, chunk_corners


def _faults(state: State) -> Iterator[Fault]:
    maps, party = {world_map.key: world_map for world_map in state.all(WorldMap)}, state.get(Party)
    if party.map not in maps or not maps[party.map].holds(party.cell):
        yield Fault("needed_by_the_party", "", "")
    for place in state.all(Place):
        if place.map not in maps or not maps[place.map].holds(place.cell):
            yield Fault("needed_by", place.key, place.name)
        elif (
            place.style == "site" and (other := any_site_at(state, place.map, place.cell)) and other != place
        ):
            yield Fault("cell_has_a_site", place.key, other.name)
    for world_map in maps.values():
        chunks = (state.find(Ground, chunk_key(world_map.key, corner)) for corner in chunk_corners(world_map))
        marks = {region.mark for region in world_map.regions}
        is_whole = all(chunk and marks.issuperset("".join(chunk.regions)) for chunk in chunks)
        if not (is_whole and all(world_map.holds(cell) for line in world_map.lines for cell in line.cells)):
            yield Fault("would_not_fit", world_map.key, world_map.name)
    for kind in (Ground, Fog, PaintedFog):
        if strays := {key.partition("/")[0] for key in state.by_key(kind.entity)} - maps.keys():
            yield Fault("map_was_worked_on", min(strays), "")


MAPS_ARE_WHOLE = Check(tuple(kind.entity for kind in (WorldMap, Ground, PaintedFog, Place, Party)), _faults)
