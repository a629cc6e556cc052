"""The ground that a fight is on: a field made for it, or a battle map that the GM has prepared."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from pydantic import StrictBool

from app.engine.fights.fight import Exploration, Fight
from app.engine.fights.walls import Wall
from app.engine.maps.backdrop import Backdrop
from app.engine.maps.world_map import CHUNK, Rows, chunk_key
from app.engine.refusal import Refusal
from app.engine.values import Cell, Count, Key, Title, Value
from app.engine.world import Draft, Entity, State

# Grass, dirt, floor, bridge, marsh and crops.
OPEN_GROUND = ".do=mw"
# Masonry, tree, conifer, rock, crate, fire and water. Only masonry stops the eye and a shot as well.
OBSTACLES = "#TPRcF~"
MASONRY = "#"


class Post(Value):
    """A monster that waits on a battle map for the party to come."""

    monster: Key
    cell: Cell
    hidden: StrictBool = False


class Field(Entity):
    """A letter to a cell. One that has a name is a battle map, and outlives its fights."""

    entity = "field"
    terrain: Rows
    name: Title | None = None
    # Shown in place of the terrain, which still says where one can walk.
    backdrop: Backdrop | None = None
    starts: dict[Literal["party", "foes"], Cell] = {}  # noqa: RUF012 (pydantic copies it)
    posts: tuple[Post, ...] = ()
    # Rises with each change to its walls, so that whatever is worked out from them can be kept by the field.
    revision: Count = 0

    @property
    def width(self) -> int:
        return len(self.terrain[0])

    @property
    def height(self) -> int:
        return len(self.terrain)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def is_open(self, cell: Cell) -> bool:
        return self.holds(cell) and self.terrain[cell[1]][cell[0]] not in OBSTACLES


class Walls(Entity):
    """Those that begin in one chunk of a field, so that drawing one rewrites little."""

    entity = "walls"
    walls: tuple[Wall, ...]


def field_of(state: State) -> Field:
    scene = state.find(Fight) or state.find(Exploration)
    if scene is None:
        raise Refusal("no_fight")
    return state.get(Field, scene.field)


def is_explored_now(state: State, field: Field) -> bool:
    exploration = state.find(Exploration)
    return exploration is not None and exploration.field == field.key


def prepared_fields(state: State) -> list[Field]:
    return [field for field in state.all(Field) if field.name]


def battle_map(state: State, key: str) -> Field:
    field = state.find(Field, key)
    if field is None or not field.name:
        raise Refusal("no_battle_map", field="battle_map")
    return field


def _chunks(state: State, field: Field) -> list[Walls]:
    corners = ((x, y) for y in range(0, field.height + 1, CHUNK) for x in range(0, field.width + 1, CHUNK))
    return [chunk for corner in corners if (chunk := state.find(Walls, chunk_key(field.key, corner)))]


def walls_of(state: State, field: Field) -> list[Wall]:
    return [wall for chunk in _chunks(state, field) for wall in chunk.walls]


def set_walls(draft: Draft, field: Field, walls: Iterable[Wall]) -> Field:
    chunks: dict[str, list[Wall]] = defaultdict(list)
    for kind, ends in sorted(walls):
        chunks[chunk_key(field.key, (int(ends[0]), int(ends[1])))].append((kind, ends))
    for old in _chunks(draft, field):
        draft.remove(Walls, old.key)
    for key, held in chunks.items():
        draft.put(Walls(key=key, walls=tuple(held)))
    return draft.put(field.but(revision=field.revision + 1))
