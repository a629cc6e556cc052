"""What the party has explored. It is apart from the ground, because play changes it and undo restores it."""

from collections.abc import Iterable

from app.engine.maps.world_map import CHUNK, Rows, WorldMap, chunk_key
from app.engine.values import Cell
from app.engine.world import Draft, Entity, State

UNSEEN: Rows = ("0" * CHUNK,) * CHUNK


class Fog(Entity):
    """One chunk, with `1` for each explored cell. A chunk that is missing is wholly unexplored."""

    entity = "fog"
    seen: Rows = UNSEEN


def seen_rows(state: State, key: str) -> Rows:
    fog = state.find(Fog, key)
    return fog.seen if fog else UNSEEN


def is_explored(state: State, map_key: str, cell: Cell) -> bool:
    return seen_rows(state, chunk_key(map_key, cell))[cell[1] % CHUNK][cell[0] % CHUNK] == "1"


def explore(draft: Draft, world_map: WorldMap, cells: Iterable[Cell]) -> None:
    for cell in cells:
        if world_map.holds(cell) and not is_explored(draft, world_map.key, cell):
            key, x, y = chunk_key(world_map.key, cell), cell[0] % CHUNK, cell[1] % CHUNK
            rows = list(seen_rows(draft, key))
            rows[y] = f"{rows[y][:x]}1{rows[y][x + 1 :]}"
            draft.put(Fog(key=key, seen=tuple(rows)))
