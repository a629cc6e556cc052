"""Checking a route, finding one, and foretelling what it will cost."""

from collections.abc import Sequence
from random import Random

from app.engine.characters.character import Character, travellers
from app.engine.dice.source import Dice
from app.engine.fights.fight import Fight
from app.engine.game import Game
from app.engine.maps.grid import distance, shortest_path
from app.engine.maps.world_map import exits, is_passable
from app.engine.refusal import Refusal
from app.engine.travel.food import mouths, weakest, who_eats
from app.engine.travel.march import Leg
from app.engine.travel.odds import party_odds
from app.engine.travel.party import Party, TravelRules, party_map
from app.engine.values import Cell, Json
from app.engine.world import State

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
    if not travellers(state):
        raise Refusal("nobody_travels")
    if any(state.get(Character, key).side != "party" for key in unfed):
        raise Refusal("not_a_traveller", field="unfed")
    if len(path) > LONGEST_ROUTE:
        raise Refusal("route_too_long", most=LONGEST_ROUTE)
    grid = party_map(state).grid
    for previous, cell in zip([state.get(Party).cell, *path], path, strict=False):
        require_ground(state, cell)
        if distance(grid, previous, cell) != 1:
            raise Refusal("not_adjacent")


def route_through(state: State, waypoints: Sequence[Cell]) -> list[Cell]:
    """The shortest way through these cells in turn. A drag passes over some that cannot be walked on."""
    world_map, path = party_map(state), [state.get(Party).cell]
    require_ground(state, waypoints[-1])
    for waypoint in waypoints:
        if not is_passable(state, world_map, waypoint):
            continue
        stretch = shortest_path(
            world_map.grid, path[-1], waypoint, lambda cell: exits(state, world_map, cell)
        )
        if stretch is None:
            raise Refusal("no_way_there")
        path += stretch
        if len(path) > LONGEST_ROUTE:
            raise Refusal("route_too_long", most=LONGEST_ROUTE)
    if len(path) == 1:
        raise Refusal("already_there")
    return path[1:]


def foretell(state: State, path: Sequence[Cell], unfed: Sequence[str]) -> Json:
    """The march itself, on a draft that is thrown away, as if every roll were quiet and the weakest ate."""
    require_route(state, path, unfed)
    game = Game(state, Dice(Random(0)))
    leg, cells = Leg(game), []
    dies_on: dict[str, int] = {}
    for number, cell in enumerate(path, start=1):
        leg.enter(cell)
        living, wanted, fed = travellers(game), len(mouths(game, unfed)), who_eats(game, unfed)
        eaters = weakest(game, unfed) if fed is None else fed
        leg.eat(eaters)
        dies_on |= {hero.key: number for hero in living if not game.get(Character, hero.key).alive}
        cells.append(
            {
                "cell": cell,
                "short": len(eaters) < wanted,
                "hungry": [hero.key for hero in living if hero.key not in eaters],
                "roll": bool(travellers(game)) and leg.roll_is_due(),
            }
        )
        if not travellers(game):
            break
    odds, food = party_odds(state), game.get(Party).food
    hurt = [(hero, game.get(Character, hero.key).hp) for hero in travellers(state)]
    return {
        "path": list(path),
        "unfed": list(unfed),
        "cells": cells,
        "ration": state.get(TravelRules).food_per_cell,
        "food_cost": state.get(Party).food - food,
        "food_left": food,
        "runs_out_on": next((number for number, cell in enumerate(cells, start=1) if cell["short"]), None),
        "hurt": {
            hero.key: {"before": hero.hp, "hp": hp, "dies_on": dies_on.get(hero.key)}
            for hero, hp in hurt
            if hp < hero.hp
        },
        "odds": {**odds.told(), "chances": {result: float(p) for result, p in odds.chances().items()}},
    }
