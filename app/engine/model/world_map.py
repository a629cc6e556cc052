"""A world map. Its cells are stored in chunks, so that a step or a brush stroke rewrites little."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StringConstraints

from app.engine.geometry.cells import CHUNK, Cell, Rows, chunk_key
from app.engine.geometry.grid import Grid, neighbours
from app.engine.kernel.merging import Merge
from app.engine.kernel.text import Text, Title
from app.engine.kernel.values import Key, Value
from app.engine.kernel.world import Entity, State
from app.engine.model.backdrop import Backdrop
from app.engine.model.effect import Harder

LARGEST_SIDE = 500
# Water, plain, forest, pines, mountain, hills, marsh, farmland, village and keep.
TERRAINS = "~.fp^nswVK"
Side = Annotated[int, Field(strict=True, ge=1, le=LARGEST_SIDE)]
Mark = Annotated[str, StringConstraints(pattern=r"^[a-zA-Z0-9]$")]
Interval = Annotated[int, Field(strict=True, ge=1, le=1000)] | Literal["upper", "lower"]
PlaceStyle = Literal["site", "area", "sea", "rumour"]
EncounterKind = Literal["ordinary", "special", "deadly"]
TableUse = Literal[EncounterKind, "weather", "forage"]


class Region(Value):
    # The letter that stands for it in the ground's rows.
    mark: Mark
    name: Title
    # T10: cells between rolls, or the name of the campaign's number for the upper or the lower part.
    interval: Interval
    tables: dict[TableUse, Key] = Field(default_factory=dict)


class Line(Value):
    kind: Literal["river", "road"]
    cells: tuple[Cell, ...]


class WorldMap(Entity):
    entity = "map"
    is_edited = True
    name: Title
    grid: Grid = "square"
    width: Side
    height: Side
    regions: Annotated[tuple[Region, ...], Field(min_length=1), Merge.LIST]
    lines: Annotated[tuple[Line, ...], Merge.SET] = ()
    backdrop: Backdrop | None = None
    # Deleted, but kept because undo could bring the party back to it.
    retired: bool = False

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height


class Ground(Entity):
    """One chunk, a letter to a cell in each of its layers. `#` in `barriers` is impassable."""

    entity = "ground"
    is_edited = True
    terrain: Annotated[Rows, Merge.CELLS]
    barriers: Annotated[Rows, Merge.CELLS]
    regions: Annotated[Rows, Merge.CELLS]


class Place(Entity):
    """Something with a name on the map. An `area` is only a label, and a `rumour` only its marker."""

    entity = "place"
    is_edited = True
    map: Key
    cell: Cell
    name: Title
    style: PlaceStyle = "site"
    text: Text = ""
    secret: Text = ""
    # Open to the party while it stands here.
    vendor: Key | None = None
    other_vendors: Annotated[tuple[Key, ...], Field(max_length=20), Merge.SET] = ()
    # The key of an uploaded picture, which the party is shown on arriving.
    picture: Key | None = None
    # A table that is rolled on when the party first comes here, which stops a march.
    encounter: Key | None = None
    # What a marker over the fog says until the cell is explored. It tells nothing else of the place.
    rumour: Text = ""
    # The prepared map that fights here are fought on.
    battle_map: Key | None = None
    # T21: the players know nothing of it until the party enters its cell or, with `search_only`, searches it.
    hidden: bool = False
    search_only: bool = False
    find_harder: Harder = 0


class Discovery(Entity):
    """The hidden place with this key has been found."""

    entity = "discovery"

    def reveals(self, before: Entity | None) -> bool:
        return True


class Spot(NamedTuple):
    terrain: str
    passable: bool
    region: Region


def chunk_corners(world_map: WorldMap) -> list[Cell]:
    return [(x, y) for y in range(0, world_map.height, CHUNK) for x in range(0, world_map.width, CHUNK)]


def chunked(
    world_map: WorldMap, terrain: Sequence[str], barriers: Sequence[str], regions: Sequence[str]
) -> Iterator[Ground]:
    """Whole layers, cut into chunks."""
    for x, y in chunk_corners(world_map):
        cut = [
            tuple(row[x : x + CHUNK] for row in rows[y : y + CHUNK]) for rows in (terrain, barriers, regions)
        ]
        yield Ground(key=chunk_key(world_map.key, (x, y)), terrain=cut[0], barriers=cut[1], regions=cut[2])


def layer_of(state: State, world_map: WorldMap, layer: str) -> list[str]:
    """One layer, put together again as whole rows."""
    rows = [""] * world_map.height
    for x, y in chunk_corners(world_map):
        for down, row in enumerate(getattr(state.get(Ground, chunk_key(world_map.key, (x, y))), layer)):
            rows[y + down] += row
    return rows


def spot(state: State, world_map: WorldMap, cell: Cell) -> Spot:
    ground = state.get(Ground, chunk_key(world_map.key, cell))
    x, y = cell[0] % CHUNK, cell[1] % CHUNK
    mark = ground.regions[y][x]
    region = next((region for region in world_map.regions if region.mark == mark), world_map.regions[0])
    return Spot(ground.terrain[y][x], ground.barriers[y][x] != "#", region)


def is_passable(state: State, world_map: WorldMap, cell: Cell) -> bool:
    if not world_map.holds(cell):
        return False
    ground = state.get(Ground, chunk_key(world_map.key, cell))
    return ground.barriers[cell[1] % CHUNK][cell[0] % CHUNK] != "#"


def exits(state: State, world_map: WorldMap, cell: Cell) -> list[Cell]:
    return [near for near in neighbours(world_map.grid, cell) if is_passable(state, world_map, near)]


def maps_in_use(state: State) -> list[WorldMap]:
    return [world_map for world_map in state.all(WorldMap) if not world_map.retired]


def _sites(state: State) -> dict[tuple[str, Cell], str]:
    return {(it.map, it.cell): it.key for it in reversed(state.all(Place)) if it.style == "site"}


def any_site_at(state: State, map_key: str, cell: Cell) -> Place | None:
    """The site on a cell, even if it is hidden. It uses an index, since a march asks on every cell."""
    key = state.kept("sites", [Place], _sites).get((map_key, cell))
    return None if key is None else state.find(Place, key)


def region_key(map_key: str, mark: str) -> str:
    return f"{map_key}/{mark}"


def is_unfound(state: State, place: Place) -> bool:
    return place.hidden and state.find(Discovery, place.key) is None


def site_at(state: State, map_key: str, cell: Cell) -> Place | None:
    """For play, in which a hidden site is not there until it is found."""
    site = any_site_at(state, map_key, cell)
    return None if site is None or is_unfound(state, site) else site
