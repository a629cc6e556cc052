"""The party as a seat sees it. The route ahead may lead under the fog, so only the GM gets it."""

from app.engine.maps.world_map import site_at
from app.engine.travel.food import mouths
from app.engine.travel.party import Party, TravelRules, interval_of, party_spot
from app.engine.values import Json
from app.engine.views import Look, section


@section(in_view=True)
def party(look: Look) -> Json:
    world, known = look.world, look["characters"]
    found, region = world.get(Party), party_spot(world).region
    eaters = [hero for hero in mouths(world, found.unfed) if hero.key in known]
    place = site_at(world, found.map, found.cell)
    return {
        "map": found.map,
        "cell": found.cell,
        "food": found.food,
        "food_per_cell": len(eaters) * world.get(TravelRules).food_per_cell,
        "cells_since_roll": found.cells_since_roll,
        "interval": interval_of(world, region),
        "region": region.name,
        "place": {"key": place.key, "name": place.name, "text": place.text} if place else None,
        "day": found.day,
        "flags": found.flags,
        "trail": found.trail,
        "route": found.route if look.seat.is_gm else (),
        "unfed": [key for key in found.unfed if key in known],
        "policy": [key for key in found.policy if key in known],
    }
