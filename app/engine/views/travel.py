"""The party as a seat sees it. The route ahead may lead under the fog, so only the GM gets it."""

from contextlib import suppress

from pydantic import ValidationError
from typing_extensions import TypedDict

from app.engine.geometry.cells import Cell
from app.engine.kernel.refusal import Reason, Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Text
from app.engine.model.character import Character, travellers
from app.engine.model.encounter_table import Table
from app.engine.model.fight import Exploration
from app.engine.model.outdoors import weather_here
from app.engine.model.party import (
    Party,
    Suggestion,
    TravelRules,
    interval_here,
    party_spot,
    ration_here,
    site_here,
)
from app.engine.model.terrain import share
from app.engine.rules.characters.trigger_queue import TriggerQueue
from app.engine.rules.travel.food import mouths, rations
from app.engine.rules.travel.previews import Foretelling
from app.engine.rules.travel.rest import Rest
from app.engine.rules.travel.suggestions import trail_of
from app.engine.rules.travel.weather import weather_table
from app.engine.views.characters import CharacterView, characters, known
from app.engine.views.labels import Label, label
from app.engine.views.seat_view import SeatView, gm_section, section


class PlaceView(Label):
    text: Text


class PartyView(TypedDict):
    map: str
    cell: Cell
    food: int
    # What all who eat need for a usual cell, for this one, and for each ground that `terrain_food` names.
    food_per_cell: int
    food_here: int
    food_by_ground: dict[str, int]
    cells_since_roll: int
    interval: int
    region: Text
    place: PlaceView | None
    day: int
    weather: Text | None
    flags: tuple[str, ...]
    trail: tuple[Cell, ...]
    route: tuple[Cell, ...]
    unfed: list[str]
    policy: list[str]


class Camper(CharacterView):
    unfed: bool
    hp_after: int


class Camp(TypedDict):
    campers: list[Camper]
    ration: int
    rations: int
    is_short: bool
    will_ask: bool
    # Triggers roll dice, so this is only one way that it may go.
    by_chance: bool
    # The morning's weather is rolled afterwards, and is not foretold.
    has_weather: bool
    why_not: Reason | None


class TableChoice(Label):
    # The ordinary encounters of the region that the party is in.
    is_usual: bool


class SuggestionView(TypedDict):
    seat: str
    player: str | None
    path: tuple[Cell, ...]


@section
def party(view: SeatView) -> PartyView:
    world, seen = view.world, known(view)
    found, region = world.get(Party), party_spot(world).region
    eaters = [hero for hero in mouths(world, found.unfed) if hero.key in seen]
    place, rules = site_here(world), world.get(TravelRules)
    return {
        "map": found.map,
        "cell": found.cell,
        "food": found.food,
        "food_per_cell": len(eaters) * rules.food_per_cell,
        "food_here": len(eaters) * ration_here(world),
        "food_by_ground": {
            ground: len(eaters) * share(rules.food_per_cell, percent)
            for ground, percent in rules.terrain_food.items()
        },
        "cells_since_roll": found.cells_since_roll,
        "interval": interval_here(world),
        "region": region.name,
        "place": {"key": place.key, "name": place.name, "text": place.text} if place else None,
        "day": found.day,
        "weather": (weather.text or None) if (weather := weather_here(world)) else None,
        "flags": found.flags,
        "trail": found.trail,
        "route": found.route if view.is_gm else (),
        "unfed": [key for key in found.unfed if key in seen],
        "policy": [key for key in found.policy if key in seen],
    }


@gm_section
def camp(view: SeatView) -> Camp:
    """The subject is the dialog's form as JSON, once the GM has changed who goes unfed."""
    world, party = view.world, view.world.get(Party)
    rest = Rest()
    with suppress(ValidationError):
        rest = Rest.model_validate_json(view.subject)
    unfed = party.unfed if rest.unfed is None else rest.unfed
    ration = world.get(TravelRules).food_per_cell
    after, reason = None, None
    try:
        after = Foretelling(world, rest)
    except Refusal as refusal:
        reason = refusal.told()
    campers: list[Camper] = [
        {
            **characters(view)[hero.key],
            "unfed": hero.key in unfed,
            "hp_after": (after or world).get(Character, hero.key).hp,
        }
        for hero in travellers(world)
    ]
    return {
        "campers": campers,
        "ration": ration,
        "rations": rations(world, len(campers), ration),
        "is_short": rations(world, wanted := len(mouths(world, unfed)), ration) < wanted,
        "will_ask": bool(after and after.stops),
        "by_chance": bool(after and after.local(TriggerQueue).has_rolled),
        "has_weather": weather_table(world) is not None and not world.find(Exploration),
        "why_not": reason,
    }


@gm_section
def all_tables(view: SeatView) -> list[TableChoice]:
    usual = party_spot(view.world).region.tables.get("ordinary")
    return [{**label(table), "is_usual": table.key == usual} for table in view.world.all(Table)]


@section
def suggestions(view: SeatView) -> list[SuggestionView]:
    world, party = view.world, view.world.get(Party)
    return [
        {"seat": player.key, "player": player.name, "path": found.path}
        for found in world.all(Suggestion)
        if (found.map, found.trail) == (party.map, trail_of(party))
        and (player := world.find(Seat, found.key))
    ]
