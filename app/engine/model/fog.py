"""What the party has explored. Play and the GM's brush write separate entities: undo spares the brush."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Annotated

from app.engine.geometry.cells import CHUNK, Cell, Rows, chunk_key
from app.engine.kernel.merging import Merge
from app.engine.kernel.world import Draft, Entity, State, World
from app.engine.model.world_map import WorldMap

UNSEEN: Rows = ("0" * CHUNK,) * CHUNK
FIRST_COAT: Rows = ("1" * CHUNK,) * CHUNK


class Fog(Entity):
    """One chunk as play left it: for each cell, the last coat of fog that the party saw through, or `0`."""

    entity = "fog"
    is_blank_when_absent = True
    seen: Annotated[Rows, Merge.CELLS] = UNSEEN

    def reveals(self, before: Entity | None) -> bool:
        return True


class PaintedFog(Entity):
    """One chunk as the GM painted it."""

    entity = "shroud"
    is_edited = True
    is_blank_when_absent = True
    # `1` where the GM has lifted the fog.
    lifted: Annotated[Rows, Merge.CELLS] = UNSEEN
    # Each cell's present coat. Covering an explored cell gives it the next letter, as yet unseen.
    coats: Annotated[Rows, Merge.CELLS] = FIRST_COAT


_NO_FOG, NO_PAINT = Fog(), PaintedFog()


def fog_layers(state: State, key: str) -> tuple[Fog, PaintedFog]:
    return state.find(Fog, key) or _NO_FOG, state.find(PaintedFog, key) or NO_PAINT


@lru_cache(maxsize=4096)
def _explored(seen: str, lifted: str, coats: str) -> str:
    return "".join("1" if saw == coat else lift for saw, lift, coat in zip(seen, lifted, coats, strict=True))


def seen_rows(state: State, key: str) -> Rows:
    """`1` for each explored cell of a chunk."""
    fog, paint = fog_layers(state, key)
    return fog.seen if paint is NO_PAINT else tuple(map(_explored, fog.seen, paint.lifted, paint.coats))


def is_explored(state: State, map_key: str, cell: Cell) -> bool:
    fog, paint = fog_layers(state, chunk_key(map_key, cell))
    x, y = cell[0] % CHUNK, cell[1] % CHUNK
    return paint.lifted[y][x] == "1" or fog.seen[y][x] == paint.coats[y][x]


def explored_now(state: State, world_map: WorldMap) -> Callable[[Cell], bool]:
    """A test that later commands do not affect, for use in a thread."""
    still = World(
        state.system, [*state.by_key(Fog.entity).values(), *state.by_key(PaintedFog.entity).values()]
    )
    return lambda cell: world_map.holds(cell) and is_explored(still, world_map.key, cell)


def explore(draft: Draft, world_map: WorldMap, cells: Iterable[Cell]) -> None:
    for cell in filter(world_map.holds, cells):
        key, x, y = chunk_key(world_map.key, cell), cell[0] % CHUNK, cell[1] % CHUNK
        fog, paint = fog_layers(draft, key)
        if fog.seen[y][x] != paint.coats[y][x]:
            rows = list(fog.seen)
            rows[y] = f"{rows[y][:x]}{paint.coats[y][x]}{rows[y][x + 1 :]}"
            draft.put(Fog(key=key, seen=tuple(rows)))


def fog_of(state: State, map_key: str) -> list[Fog]:
    """The chunks of a map that the party has seen any of. Every map that undo could return it to has some."""
    return [fog for fog in state.all(Fog) if fog.key.startswith(f"{map_key}/")]
