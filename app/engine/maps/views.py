"""Maps as a seat may see them. Nothing of an unexplored cell is sent to anyone but the GM."""

from weakref import WeakKeyDictionary

from app.engine.maps.atlas import Atlas
from app.engine.maps.world_map import Place, WorldMap
from app.engine.trade.vendors import Vendor
from app.engine.travel.party import Party, TravelRules, interval_of
from app.engine.travel.tables import Table
from app.engine.values import Json
from app.engine.views import Look, section
from app.engine.world import World

_atlases: WeakKeyDictionary[World, dict[tuple[str, bool], Atlas]] = WeakKeyDictionary()


def _listed(look: Look) -> list[WorldMap]:
    here = look.world.get(Party).map
    return [found for found in look.world.all(WorldMap) if found.key == here or not found.retired]


def _shown(look: Look) -> WorldMap:
    """The party's map, unless the GM's subject names another, as in `m12` or `m12/…`."""
    named = look.world.find(WorldMap, look.subject.partition("/")[0]) if look.seat.is_gm else None
    return named if named and not named.retired else look.world.get(WorldMap, look.world.get(Party).map)


@section()
def atlas(look: Look) -> Json:
    """In named parts, so that a browser is sent only those that changed."""
    world, world_map, is_gm = look.world, _shown(look), look.seat.is_gm
    kept = _atlases.setdefault(world, {}).setdefault((world_map.key, is_gm), Atlas(world_map.key, is_gm))
    kept.follow(world)
    marks = set[str]().union(*kept.marks.values())
    return {
        **kept.parts,
        "map": world_map.model_dump(include={"key", "name", "grid", "width", "height", "backdrop"}),
        "regions": [
            {"mark": region.mark, "name": region.name, "interval": interval_of(world, region)}
            for region in world_map.regions
            if is_gm or region.mark in marks
        ],
    }


@section(in_view=True, gm_only=True)
def maps(look: Look) -> list[Json]:
    return [found.model_dump(include={"key", "name", "grid", "width", "height"}) for found in _listed(look)]


@section(gm_only=True)
def edited_map(look: Look) -> Json:
    world_map = _shown(look)
    return {
        **world_map.model_dump(exclude={"lines", "retired"}),
        "has_party": world_map.key == look.world.get(Party).map,
    }


@section(gm_only=True)
def map_choices(look: Look) -> Json:
    """What the forms of regions and places offer."""
    world, rules = look.world, look.world.get(TravelRules)
    return {
        "tables": [{"key": table.key, "name": table.name} for table in world.all(Table)],
        "vendors": [{"key": vendor.key, "name": vendor.name} for vendor in world.all(Vendor)],
        "intervals": {"upper": rules.upper_interval, "lower": rules.lower_interval},
    }


@section(gm_only=True)
def edited_place(look: Look) -> Json:
    """The subject is a map and a place on it, as in `m12/mill`, or the cell of a new one: `m12/3,4`."""
    world_map, name = _shown(look), look.subject.partition("/")[2]
    if place := look.world.find(Place, name):
        return place.model_dump()
    numbers = [int(part) for part in name.split(",") if part.isdecimal() and len(part) < 4]
    cell = (numbers[0], numbers[1]) if len(numbers) == 2 else (0, 0)
    return {**Place(map=world_map.key, cell=cell, name="?").model_dump(), "name": ""}
