"""The party on the map, and the numbers it travels by."""

from typing import Annotated, Literal

from pydantic import Field

from app.engine.campaign import RuleSet
from app.engine.items.cards import Percent
from app.engine.maps.world_map import Region, Spot, WorldMap, spot
from app.engine.values import Cell, Count, Key, Positive
from app.engine.world import Entity, State

Flag = Literal["final_decision"]
Face = Annotated[int, Field(strict=True, ge=0, le=13)]
Rate = Annotated[int, Field(strict=True, ge=2, le=1000)]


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
    copper_per_silver: Rate
    silver_per_gold: Rate
    copper_grams: Count
    silver_grams: Count
    gold_grams: Count


class Party(Entity):
    entity = "party"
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


def interval_of(state: State, region: Region) -> int:
    """T10, T11: the cells between encounter rolls."""
    rules = state.get(TravelRules)
    if "final_decision" in state.get(Party).flags:
        return rules.final_interval
    if isinstance(region.interval, int):
        return region.interval
    return rules.upper_interval if region.interval == "upper" else rules.lower_interval
