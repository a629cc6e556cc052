"""The party on the map, and the numbers it travels by."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from app.engine.geometry.cells import Cell
from app.engine.kernel.values import LARGEST, Count, Key, Positive
from app.engine.kernel.world import Draft, Entity, State
from app.engine.model.campaign import RuleSet
from app.engine.model.card import Percent
from app.engine.model.terrain import ByTerrain, ByTerrainAboveZero, percent_at, roads_on, share
from app.engine.model.world_map import Place, Region, Spot, WorldMap, site_at, spot

Flag = Literal["final_decision"]
Face = Annotated[int, Field(strict=True, ge=0, le=13)]


class TravelRules(RuleSet):
    entity = "travel_rules"
    food_per_cell: Count
    hunger_percent: Percent
    hunger_base: Literal["max", "current"]
    sight_cells: Annotated[int, Field(strict=True, ge=0, le=20)]
    upper_interval: Positive
    lower_interval: Positive
    final_interval: Positive
    # T13 divides by 1.2, which is 12 tenths.
    rating_divisor_tenths: Positive
    bonus_divisor: Positive
    special_from: Face
    deadly_to: Face
    encounter_dice: Literal["one", "two"]
    rest_heal_percent: Percent
    cooking_success_food: Count
    cooking_failure_food: Count
    terrain_food: ByTerrain = Field(default_factory=dict)
    terrain_interval: ByTerrainAboveZero = Field(default_factory=dict)
    forage_food: Count = 15


class Party(Entity):
    entity = "party"
    scope = "party"
    map: Key
    cell: Cell
    food: Count = 0
    cells_since_roll: Count = 0
    day: Positive = 1
    flags: tuple[Flag, ...] = ()
    # The cells last walked, ending with the present one.
    trail: tuple[Cell, ...] = ()
    # What is left of an interrupted march, and who was to go unfed on it.
    route: tuple[Cell, ...] = ()
    route_unfed: tuple[Key, ...] = ()
    # T3: those who go without, unless a march says otherwise.
    unfed: tuple[Key, ...] = ()
    # T5: those who eat first when the stock is short.
    policy: tuple[Key, ...] = ()
    # The places whose own encounter has happened.
    met: tuple[Key, ...] = ()


def party_map(state: State) -> WorldMap:
    return state.get(WorldMap, state.get(Party).map)


def party_spot(state: State) -> Spot:
    return spot(state, party_map(state), state.get(Party).cell)


def site_here(state: State) -> Place | None:
    """The site that the party stands on, unless it is hidden and not found yet."""
    party = state.get(Party)
    return site_at(state, party.map, party.cell)


def interval_of(state: State, region: Region) -> int:
    """T10, T11: the cells between encounter rolls."""
    rules = state.get(TravelRules)
    if "final_decision" in state.get(Party).flags:
        return rules.final_interval
    if isinstance(region.interval, int):
        return region.interval
    return rules.upper_interval if region.interval == "upper" else rules.lower_interval


def _changed_here(state: State, usual: int, percents: Mapping[str, int]) -> int:
    """A number of the rules, changed by the per cent for the terrain of the party's cell."""
    if not percents:
        return usual
    party = state.get(Party)
    return share(usual, percent_at(state, party_map(state), roads_on(state, party.map), percents, party.cell))


def ration_here(state: State) -> int:
    """T2, T19: what each traveller eats on entering the party's cell."""
    rules = state.get(TravelRules)
    return _changed_here(state, rules.food_per_cell, rules.terrain_food)


def interval_here(state: State) -> int:
    """T12, T19: the interval of the party's cell."""
    usual = interval_of(state, party_spot(state).region)
    return _changed_here(state, usual, state.get(TravelRules).terrain_interval)


def add_food(draft: Draft, amount: int) -> int:
    """Returns by how much the stock changed, since it cannot fall below nothing."""
    party = draft.get(Party)
    food = max(0, min(LARGEST, party.food + amount))
    draft.put(party.but(food=food))
    return food - party.food


class Suggestion(Entity):
    """It has its seat's key. It stands while the party stays where it was, and so comes back with an undo."""

    entity = "route_suggestion"
    map: Key
    trail: tuple[Cell, ...]
    path: tuple[Cell, ...]
