"""The land where the party stands, and what can be done there."""

from functools import partial

from typing_extensions import TypedDict

from app.engine.kernel.refusal import Reason, why_not
from app.engine.kernel.text import Text
from app.engine.model.party import Party, TravelRules, party_spot, ration_here
from app.engine.model.system import rollable
from app.engine.model.terrain import roads_on
from app.engine.model.world_map import Place, is_unfound
from app.engine.rules.travel.finding import unfound_here
from app.engine.rules.travel.legwork import (
    FORAGING_SKILL,
    forage_table,
    require_may_forage,
    require_may_search,
    searcher,
)
from app.engine.rules.travel.weather import weather_table
from app.engine.rules.visibility.characters import name_of
from app.engine.views.labels import Label, label
from app.engine.views.seat_view import SeatView, gm_section, section


class Surroundings(TypedDict):
    terrain: str
    has_road: bool
    ration: int
    searcher: Text | None
    why_not_search: Reason | None
    # None where the region has a table for it.
    forage_food: int | None
    forage_skill: str | None
    why_not_forage: Reason | None


class BehindSurroundings(TypedDict):
    # The texts of the rows, if the region has a table for its weather.
    weathers: list[Text] | None
    region: str
    unfound: list[Label]


@section
def surroundings(view: SeatView) -> Surroundings:
    world, party, seat = view.world, view.world.get(Party), view.seat
    why_not_search = why_not(partial(require_may_search, world, seat))
    return {
        "terrain": party_spot(world).terrain,
        "has_road": party.cell in roads_on(world, party.map),
        "ration": ration_here(world),
        "searcher": None if why_not_search else name_of(world, searcher(world, seat)),
        "why_not_search": why_not_search,
        "forage_food": None if forage_table(world) else world.get(TravelRules).forage_food,
        "forage_skill": FORAGING_SKILL if FORAGING_SKILL in rollable(world) else None,
        "why_not_forage": why_not(partial(require_may_forage, world, seat)),
    }


@gm_section
def behind_surroundings(view: SeatView) -> BehindSurroundings:
    world, table = view.world, weather_table(view.world)
    return {
        "weathers": [row.text for row in table.rows] if table else None,
        "region": party_spot(world).region.mark,
        "unfound": [label(place) for place in unfound_here(world)],
    }


@gm_section
def unfound_places(view: SeatView) -> list[str]:
    return [place.key for place in view.world.all(Place) if is_unfound(view.world, place)]
