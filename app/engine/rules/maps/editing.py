"""Making, reshaping and deleting maps. No edit leaves the party off its map, now or after an undo."""

from itertools import groupby
from typing import Annotated, Literal

from pydantic import Field

from app.engine.geometry.cells import CHUNK, Cell, Rows, chunk_index
from app.engine.geometry.grid import Grid
from app.engine.kernel.command import Command
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.text import Title, Translated
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import Entity, State
from app.engine.model.backdrop import Backdrop
from app.engine.model.encounter_table import Table
from app.engine.model.events.maps import MapCreated, MapDeleted
from app.engine.model.fog import PaintedFog, fog_of
from app.engine.model.party import Party
from app.engine.model.world_map import Ground, Place, Region, Side, WorldMap, chunked, layer_of, maps_in_use
from app.engine.rules.maps.map_edit import MapEdit
from app.engine.rules.maps.painting import Lines, alphabets, require_letters, require_lines
from app.engine.rules.maps.places import PlaceFields

LAYERS = ("terrain", "barriers", "regions")
MOST_MAPS = 100

_HALVES: dict[Literal["upper", "lower"], Title] = {
    "upper": Translated({"en": "North", "ru": "Север"}),
    "lower": Translated({"en": "South", "ru": "Юг"}),
}


def _two_regions(state: State) -> tuple[Region, ...]:
    """T12, with the starter tables that the campaign still has."""
    regions = []
    for half, name in _HALVES.items():
        starters = {kind: f"{half}_{kind}" for kind in ("ordinary", "special", "deadly")}
        tables = {kind: key for kind, key in starters.items() if state.find(Table, key)}
        regions.append(
            Region.model_validate({"mark": half[0], "name": name, "interval": half, "tables": tables})
        )
    return tuple(regions)


def _places_on(state: State, world_map: WorldMap) -> list[Place]:
    return [place for place in state.all(Place) if place.map == world_map.key]


def _remove_chunks(game: Transaction, world_map: WorldMap, kind: type[Entity]) -> None:
    for key in game.by_key(kind.entity):
        if key.startswith(f"{world_map.key}/"):
            game.remove(kind, key)


class CreateMap(Command):
    """Add a map, with the two usual regions. It is blank but for the rows, lines and places given."""

    type = "create_map"

    name: Title
    grid: Grid = "square"
    width: Side
    height: Side
    backdrop: Backdrop | None = None
    terrain: Rows = ()
    barriers: Rows = ()
    lines: Lines = ()
    places: Annotated[tuple[PlaceFields, ...], Field(max_length=1000)] = ()

    def run(self, game: Transaction) -> None:
        if len(maps_in_use(game)) >= MOST_MAPS:
            raise Refusal("too_many_maps", most=MOST_MAPS)
        fields = {
            name: getattr(self, name) for name in ("name", "grid", "width", "height", "backdrop", "lines")
        }
        world_map = game.put(
            WorldMap(key=game.new_key(WorldMap, "map"), regions=_two_regions(game), **fields)
        )
        require_lines(world_map, self.lines)
        halves = [("u" if y < self.height // 2 else "l") * self.width for y in range(self.height)]
        for ground in chunked(
            world_map, self._rows(world_map, "terrain"), self._rows(world_map, "barriers"), halves
        ):
            game.put(ground)
        # Keyed by their cells: a running number would tell how many places are still unfound.
        for place in self.places:
            x, y = place.cell or (0, 0)
            game.put(place.written_over(game, world_map, f"{world_map.key}-{place.style or 'site'}-{x}-{y}"))
        game.emit(MapCreated(map=world_map.key, name=world_map.name), GM_ONLY)

    def screen(self, game: Transaction) -> str:
        [key] = (change.key for change in game.changes() if change.entity == WorldMap.entity)
        return f"maps/{key}"

    def _rows(self, world_map: WorldMap, layer: str) -> Rows:
        rows: Rows = getattr(self, layer) or ("." * self.width,) * self.height
        if len(rows) != self.height or any(len(row) != self.width for row in rows):
            raise Invalid("layer_misfits", field=layer, width=self.width, height=self.height)
        require_letters("".join(rows), alphabets(world_map)[layer], layer)
        return rows


class EditMap(MapEdit):
    """Change a map's name, grid, size or picture. Its cells keep their fog, ground and places."""

    type = "edit_map"

    name: Title | None = None
    grid: Grid | None = None
    width: Side | None = None
    height: Side | None = None
    # Null takes the picture away.
    backdrop: Backdrop | None = None

    def run(self, game: Transaction) -> None:
        before = game.get(WorldMap, self.map)
        after = before.but(**self.model_dump(include={"name", "grid", "width", "height"}, exclude_none=True))
        if "backdrop" in self.model_fields_set:
            after = after.but(backdrop=self.backdrop)
        game.put(after)
        if (after.width, after.height) != (before.width, before.height):
            _resize(game, before, after)


def _must_stay(state: State, world_map: WorldMap) -> list[Cell]:
    """The places, and the far end of all that the party has seen for itself, which covers where it stood."""
    cells = [place.cell for place in _places_on(state, world_map)]
    for fog in fog_of(state, world_map.key):
        left, top = (index * CHUNK for index in chunk_index(fog.key))
        ends = (len(row.rstrip("0")) for row in fog.seen)
        cells += [(left + end - 1, top + y) for y, end in enumerate(ends) if end]
    return cells


def _resize(game: Transaction, before: WorldMap, after: WorldMap) -> None:
    """New cells at the right and the bottom are open plain, in the region beside them."""
    kept = _must_stay(game, before)
    if not all(map(after.holds, kept)):
        raise Refusal("map_too_small", width=max(x for x, _ in kept) + 1, height=max(y for _, y in kept) + 1)
    layers = []
    for layer in LAYERS:
        rows = layer_of(game, before, layer)
        rows += [rows[-1] if layer == "regions" else "."] * (after.height - before.height)
        filled = (row.ljust(after.width, row[-1] if layer == "regions" else ".") for row in rows)
        layers.append([row[: after.width] for row in filled][: after.height])
    _remove_chunks(game, before, Ground)
    for ground in chunked(after, *layers):
        game.put(ground)
    lines = (
        line.but(cells=tuple(cells))
        for line in before.lines
        for is_inside, cells in groupby(line.cells, after.holds)
        if is_inside
    )
    game.put(after.but(lines=tuple(line for line in lines if len(line.cells) > 1)))


class DeleteMap(Command):
    """Delete a map that the party is not on, with its places."""

    type = "delete_map"

    map: Key

    def run(self, game: Transaction) -> None:
        world_map = game.get(WorldMap, self.map)
        if game.get(Party).map == world_map.key:
            raise Refusal("party_is_on_it")
        game.emit(MapDeleted(name=world_map.name), GM_ONLY)
        if fog_of(game, world_map.key):
            game.put(world_map.but(retired=True))
            return
        game.remove(WorldMap, world_map.key)
        for kind in (Ground, PaintedFog):
            _remove_chunks(game, world_map, kind)
        for place in _places_on(game, world_map):
            game.remove(Place, place.key)
