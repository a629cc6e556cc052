"""Checking a route, and finding one."""

from collections.abc import Callable, Sequence
from functools import cache

from app.engine.geometry.cells import Cell
from app.engine.geometry.grid import distance, shortest_path
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.world import State
from app.engine.model.character import Character, require_able_travellers
from app.engine.model.fight import Fight
from app.engine.model.party import Party, TravelRules, party_map
from app.engine.model.terrain import USUAL, percent_at, road_cells, share
from app.engine.model.world_map import exits, is_passable

LONGEST_ROUTE = 1000


def require_ground(state: State, cell: Cell) -> None:
    world_map = party_map(state)
    if not world_map.holds(cell):
        raise Refusal("off_the_map")
    if not is_passable(state, world_map, cell):
        raise Refusal("impassable")


def require_route(state: State, path: Sequence[Cell], unfed: Sequence[str]) -> None:
    if state.find(Fight):
        raise Refusal("in_a_fight")
    require_able_travellers(state)
    if any(state.get(Character, key).side != "party" for key in unfed):
        raise Refusal("not_a_traveller", field="unfed")
    if len(path) > LONGEST_ROUTE:
        raise Refusal("route_too_long", most=LONGEST_ROUTE)
    grid = party_map(state).grid
    for previous, cell in zip([state.get(Party).cell, *path], path, strict=False):
        require_ground(state, cell)
        if distance(grid, previous, cell) != 1:
            raise Refusal("not_adjacent")


def rations_by_cell(state: State) -> Callable[[Cell], int]:
    """T19: what each would eat on entering a cell. It leaves the world's cache alone, for use in a thread."""
    world_map, rules = party_map(state), state.get(TravelRules)
    roads = road_cells(world_map)
    return cache(
        lambda cell: share(rules.food_per_cell, percent_at(state, world_map, roads, rules.terrain_food, cell))
    )


def cheaper_route(state: State, stops: Sequence[Cell], than: Sequence[Cell]) -> list[Cell] | None:
    """The way through these cells that takes least food, the shortest such, if it takes less than another."""
    rules, ration = state.get(TravelRules), rations_by_cell(state)
    least = share(rules.food_per_cell, min([USUAL, *rules.terrain_food.values()]))
    to_beat = sum(map(ration, than))
    if not rules.terrain_food or not to_beat:
        return None
    # A point of food outweighs any number of steps.
    weight = LONGEST_ROUTE + 1
    try:
        path = route_through(state, stops, lambda cell: ration(cell) * weight + 1, least * weight + 1)
    except Refusal:
        return None
    return path if sum(map(ration, path)) < to_beat else None


def route_through(
    state: State, waypoints: Sequence[Cell], cost: Callable[[Cell], int] = lambda cell: 1, least: int = 1
) -> list[Cell]:
    """The shortest way through these cells in turn. A drag passes over some that cannot be walked on."""
    world_map, path = party_map(state), [state.get(Party).cell]
    require_ground(state, waypoints[-1])
    for waypoint in waypoints:
        if not is_passable(state, world_map, waypoint):
            continue
        stretch = shortest_path(
            world_map.grid, path[-1], waypoint, lambda cell: exits(state, world_map, cell), cost, least
        )
        if stretch is None:
            raise Refusal("no_way_there")
        path += stretch
        if len(path) > LONGEST_ROUTE:
            raise Refusal("route_too_long", most=LONGEST_ROUTE)
    if len(path) == 1:
        raise Refusal("already_there")
    return path[1:]
