"""Maps as a seat may see them. Nothing of an unexplored cell is sent to anyone but the GM."""

from typing_extensions import TypedDict

from app.engine.geometry.grid import Grid
from app.engine.kernel.text import Text
from app.engine.model.encounter_table import Table
from app.engine.model.party import Party, TravelRules, interval_of
from app.engine.model.vendor import Vendor
from app.engine.model.world_map import Place, Region, WorldMap
from app.engine.views.atlas import Atlas
from app.engine.views.labels import BackdropView, Label, backdrop_view, extended, label
from app.engine.views.seat_view import SeatView, gm_section, section


class ListedMap(Label):
    grid: Grid
    width: int
    height: int


class MapView(ListedMap):
    backdrop: BackdropView | None


class RegionView(TypedDict):
    mark: str
    name: Text
    interval: int


class AtlasView(TypedDict):
    """With the `Atlas`'s parts, each by its name, so that a browser is sent only those that changed."""

    map: MapView
    regions: list[RegionView]


class EditedMap(MapView):
    regions: tuple[Region, ...]
    has_party: bool


class MapChoices(TypedDict):
    tables: list[Label]
    vendors: list[Label]
    intervals: dict[str, int]


def _outline(world_map: WorldMap) -> ListedMap:
    return {**label(world_map), "grid": world_map.grid, "width": world_map.width, "height": world_map.height}


def _map(world_map: WorldMap) -> MapView:
    return {**_outline(world_map), "backdrop": backdrop_view(world_map.backdrop)}


def _listed(view: SeatView) -> list[WorldMap]:
    here = view.world.get(Party).map
    return [found for found in view.world.all(WorldMap) if found.key == here or not found.retired]


def _shown(view: SeatView) -> WorldMap:
    """The party's map, unless the GM's subject names another, as in `m12` or `m12/…`."""
    named = view.world.find(WorldMap, view.subject.partition("/")[0]) if view.is_gm else None
    return named if named and not named.retired else view.world.get(WorldMap, view.world.get(Party).map)


@section
def atlas(view: SeatView) -> AtlasView:
    world, world_map, is_gm = view.world, _shown(view), view.is_gm
    # It reads nothing when it is made, so it stays in the cache and follows the changes by itself.
    kept = world.cache.get(("atlas", world_map.key, is_gm), lambda: Atlas(world_map.key, is_gm))
    kept.follow(world)
    marks = set[str]().union(*kept.marks.values())
    shown: AtlasView = {
        "map": _map(world_map),
        "regions": [
            {"mark": region.mark, "name": region.name, "interval": interval_of(world, region)}
            for region in world_map.regions
            if is_gm or region.mark in marks
        ],
    }
    return extended(shown, kept.parts)


@gm_section
def maps(view: SeatView) -> list[ListedMap]:
    return [_outline(found) for found in _listed(view)]


@gm_section
def edited_map(view: SeatView) -> EditedMap:
    world_map = _shown(view)
    return {
        **_map(world_map),
        "regions": world_map.regions,
        "has_party": world_map.key == view.world.get(Party).map,
    }


@gm_section
def map_choices(view: SeatView) -> MapChoices:
    """What the forms of regions and places offer."""
    world, rules = view.world, view.world.get(TravelRules)
    return {
        "tables": [label(table) for table in world.all(Table)],
        "vendors": [label(vendor) for vendor in world.all(Vendor)],
        "intervals": {"upper": rules.upper_interval, "lower": rules.lower_interval},
    }


@gm_section
def edited_place(view: SeatView) -> Place:
    """The subject is a map and a place on it, as in `m12/mill`, or the cell of a new one: `m12/3,4`."""
    world_map, name = _shown(view), view.subject.partition("/")[2]
    if place := view.world.find(Place, name):
        return place
    numbers = [int(part) for part in name.split(",") if part.isdecimal() and len(part) < 4]
    cell = (numbers[0], numbers[1]) if len(numbers) == 2 else (0, 0)
    return Place(map=world_map.key, cell=cell, name="?").but(name="")
