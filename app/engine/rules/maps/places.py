"""Writing places and regions on a map."""

import string
from typing import Annotated

from pydantic import Field, StrictBool

from app.engine.geometry.cells import Cell, chunk_key
from app.engine.kernel.command import Command
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.text import Text, Title
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key, Value
from app.engine.kernel.world import State
from app.engine.model.atmosphere import CHANNELS, Cue, cue_key
from app.engine.model.effect import Harder
from app.engine.model.encounter_table import Table
from app.engine.model.outdoors import Weather
from app.engine.model.world_map import (
    Discovery,
    Ground,
    Interval,
    Mark,
    Place,
    PlaceStyle,
    Region,
    TableUse,
    WorldMap,
    any_site_at,
    chunk_corners,
    region_key,
)
from app.engine.rules.maps.map_edit import MapEdit

MARKS = string.ascii_lowercase + string.ascii_uppercase + string.digits
# The kind of entity that each of a place's fields names.
_LINKS = {"vendor": "vendor", "encounter": "table", "battle_map": "field"}


class PlaceFields(Value):
    cell: Cell | None = None
    name: Title | None = None
    style: PlaceStyle | None = None
    text: Text | None = None
    secret: Text | None = None
    rumour: Text | None = None
    vendor: Key | None = None
    other_vendors: Annotated[tuple[Key, ...], Field(max_length=20)] | None = None
    picture: Key | None = None
    encounter: Key | None = None
    battle_map: Key | None = None
    hidden: StrictBool | None = None
    search_only: StrictBool | None = None
    find_harder: Harder | None = None

    def written_over(self, state: State, world_map: WorldMap, key: str) -> Place:
        """What was left out stays as it is. Null removes a link or the picture."""
        given = {
            name: getattr(self, name) for name in self.model_fields_set & PlaceFields.model_fields.keys()
        }
        given = {
            name: value for name, value in given.items() if value is not None or name in (*_LINKS, "picture")
        }
        before = dict(state.find(Place, key) or {})
        fields = {**before, **given, "key": key, "map": world_map.key}
        for name in ("name", "cell"):
            if name not in fields:
                raise Invalid("place_needs", field=name)
        for name, kind in _LINKS.items():
            if fields.get(name) not in (None, before.get(name)) and not state.lookup(kind, fields[name]):
                raise Refusal("not_in_the_library", field=name)
        added = set(fields.get("other_vendors", ())).difference(before.get("other_vendors", ()))
        if not all(state.lookup("vendor", key) for key in added):
            raise Refusal("not_in_the_library", field="other_vendors")
        if not world_map.holds(fields["cell"]):
            raise Refusal("off_the_map", field="cell")
        if fields.get("hidden") and fields.get("style") == "rumour":
            raise Invalid("rumour_cannot_hide", field="hidden")
        return Place.model_validate(fields)


class SavePlace(MapEdit, PlaceFields):
    """Add a place to a map or, with `place`, change the given fields of one."""

    type = "save_place"

    place: Key | None = None

    def run(self, game: Transaction) -> None:
        place = self.written_over(
            game, game.get(WorldMap, self.map), self.place or game.new_key(Place, "place")
        )
        other = any_site_at(game.base, place.map, place.cell)
        if place.style == "site" and other and other.key != place.key:
            raise Refusal("cell_has_a_site", field="cell", name=other.name)
        before = game.find(Place, place.key)
        if place.hidden and not (before and before.hidden):
            game.remove(Discovery, place.key)
        game.put(place)


class DeletePlace(Command):
    """Remove a place from its map."""

    type = "delete_place"

    place: Key

    def run(self, game: Transaction) -> None:
        game.remove(Place, game.get(Place, self.place).key)

    def screen(self, game: Transaction) -> str:
        return f"maps/{game.base.get(Place, self.place).map}"


def _region(world_map: WorldMap, mark: str) -> Region:
    found = next((region for region in world_map.regions if region.mark == mark), None)
    if found is None:
        raise Invalid("no_region_marked", field="region", mark=mark)
    return found


def _clear_mark(game: Transaction, key: str) -> None:
    """A region that is gone leaves its sounds and weather under its mark, where a new one would get them."""
    game.remove(Weather, key)
    for channel in CHANNELS:
        game.remove(Cue, cue_key(channel, f"region/{key}"))


class SaveRegion(MapEdit):
    """Add a region to a map or, with its mark as `region`, replace its name, interval and tables."""

    type = "save_region"

    region: Mark | None = None
    name: Title
    interval: Interval
    tables: Annotated[dict[TableUse, Key], Field(default_factory=dict)]

    def run(self, game: Transaction) -> None:
        world_map = game.get(WorldMap, self.map)
        regions = {region.mark: region for region in world_map.regions}
        mark = _region(world_map, self.region).mark if self.region else None
        mark = mark or next((free for free in MARKS if free not in regions), None)
        if mark is None:
            raise Refusal("too_many_regions", most=len(MARKS))
        for kind, table in self.tables.items():
            if not game.find(Table, table):
                raise Refusal("not_in_the_library", field=f"tables.{kind}")
        if mark not in regions:
            _clear_mark(game, region_key(world_map.key, mark))
        regions[mark] = Region(mark=mark, name=self.name, interval=self.interval, tables=self.tables)
        game.put(world_map.but(regions=tuple(regions.values())))


class DeleteRegion(MapEdit):
    """Remove a region. Its cells go to the first of the others."""

    type = "delete_region"

    region: Mark

    def run(self, game: Transaction) -> None:
        world_map = game.get(WorldMap, self.map)
        gone = _region(world_map, self.region)
        others = tuple(region for region in world_map.regions if region is not gone)
        if not others:
            raise Refusal("last_region")
        game.put(world_map.but(regions=others))
        for corner in chunk_corners(world_map):
            ground = game.get(Ground, chunk_key(world_map.key, corner))
            game.put(
                ground.but(regions=tuple(row.replace(gone.mark, others[0].mark) for row in ground.regions))
            )


class SetRegionTable(Command):
    """Give a map's region, named by its mark, its table for a kind of encounter, `weather` or `forage`."""

    type = "set_region_table"

    map: Key
    region: Key
    encounter: TableUse
    table: Key

    def run(self, game: Transaction) -> None:
        world_map, table = game.get(WorldMap, self.map), game.get(Table, self.table)
        old = _region(world_map, self.region)
        new = old.but(tables={**old.tables, self.encounter: table.key})
        regions = (new if region is old else region for region in world_map.regions)
        game.put(world_map.but(regions=tuple(regions)))

    def screen(self, game: Transaction) -> str:
        return "library"
