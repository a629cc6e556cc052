"""A route that a player would like to take. It costs nothing until the GM marches along it."""

from functools import cache

from app.engine.geometry.cells import Cell
from app.engine.geometry.grid import distance, neighbours, shortest_path
from app.engine.kernel.command import Command
from app.engine.kernel.refusal import Forbidden, Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.events.travel import RouteDeclined, RouteSuggested, RouteWithdrawn
from app.engine.model.fight import Fight
from app.engine.model.fog import is_explored
from app.engine.model.party import Party, Suggestion, party_map
from app.engine.model.world_map import is_passable

# The search keeps within this many cells of the party, which bounds its cost on any map.
FARTHEST = 40


def way_as_players_know_it(state: State, goal: Cell) -> list[Cell]:
    """Unexplored cells count as open, so that neither the way nor a refusal tells what the fog hides."""
    world_map, start = party_map(state), state.get(Party).cell

    @cache
    def seems_open(cell: Cell) -> bool:
        if not world_map.holds(cell) or distance(world_map.grid, start, cell) > FARTHEST:
            return False
        return not is_explored(state, world_map.key, cell) or is_passable(state, world_map, cell)

    if not world_map.holds(goal):
        raise Refusal("off_the_map")
    if goal == start:
        raise Refusal("already_there")
    if distance(world_map.grid, start, goal) > FARTHEST:
        raise Refusal("suggested_too_far", most=FARTHEST)
    if not seems_open(goal):
        raise Refusal("impassable")
    grid = world_map.grid
    path = shortest_path(grid, start, goal, lambda cell: filter(seems_open, neighbours(grid, cell)))
    if path is None:
        raise Refusal("no_way_there")
    return path


class SuggestRoute(Command):
    """Suggest that the party go `to` a cell. It replaces your last suggestion; the GM accepts by `travel`."""

    type = "suggest_route"
    players_may = True

    to: Cell

    def run(self, game: Transaction) -> None:
        if game.seat.is_gm:
            raise Refusal("gm_needs_no_suggestion")
        if game.find(Fight):
            raise Refusal("in_a_fight")
        party, path = game.get(Party), way_as_players_know_it(game, self.to)
        game.put(Suggestion(key=game.seat.key, map=party.map, trail=trail_of(party), path=tuple(path)))
        game.emit(RouteSuggested(player=game.seat.name, n=len(path)))


class DropSuggestion(Command):
    """Withdraw your suggested route, or as the GM decline that of a `seat`."""

    type = "drop_suggestion"
    players_may = True

    seat: Key

    def run(self, game: Transaction) -> None:
        if not game.seat.is_gm and self.seat != game.seat.key:
            raise Forbidden("gm_only")
        player = game.get(Seat, self.seat)
        game.remove(Suggestion, game.get(Suggestion, self.seat).key)
        game.emit((RouteDeclined if game.seat.is_gm else RouteWithdrawn)(player=player.name))


def trail_of(party: Party) -> tuple[Cell, ...]:
    return party.trail or (party.cell,)
