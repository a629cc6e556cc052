"""T21: hidden places, and their being found."""

from pydantic import StrictBool

from app.engine.geometry.cells import Cell
from app.engine.kernel.answering import pending
from app.engine.kernel.command import Action
from app.engine.kernel.events import EVERYONE, GM_ONLY
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.character import able_travellers
from app.engine.model.events.outdoors import PlaceFound, PlaceHidden
from app.engine.model.events.travel import Arrived
from app.engine.model.fight import Exploration, Fight
from app.engine.model.party import Party
from app.engine.model.world_map import Discovery, Place, is_unfound
from app.engine.rules.travel.encounters import play_scene_of, unmet_place
from app.engine.rules.visibility.places import is_place_known


def _hidden_places(state: State) -> dict[tuple[str, Cell], list[Place]]:
    by_cell: dict[tuple[str, Cell], list[Place]] = {}
    for place in state.all(Place):
        if place.hidden:
            by_cell.setdefault((place.map, place.cell), []).append(place)
    return by_cell


def unfound_here(state: State) -> list[Place]:
    """The hidden places on the party's cell that are not found yet. A march asks on every cell."""
    party = state.get(Party)
    hidden = state.kept("hidden places", [Place], _hidden_places).get((party.map, party.cell), ())
    return [place for place in hidden if is_unfound(state, place)]


def found_by_entering(state: State) -> list[Place]:
    return [place for place in unfound_here(state) if not place.search_only]


def discover(game: Transaction, place: Place) -> None:
    """The table is told only of what it can now see on its map."""
    game.put(Discovery(key=place.key))
    is_shown = place.map == game.get(Party).map and is_place_known(game, place)
    game.emit(PlaceFound(place=place.name, rule="T21"), EVERYONE if is_shown else GM_ONLY)


def come_upon(game: Transaction, place: Place) -> None:
    """Find a place on the party's own cell, and arrive there as a march would."""
    discover(game, place)
    if place.style == "site":
        game.emit(Arrived(place=place.name, text=place.text))
        if unmet_place(game):
            play_scene_of(game, place)


class SetPlaceFound(Action):
    """Have a hidden place `found` without a search, or hide it again."""

    type = "set_place_found"
    works_in_pause = True

    place: Key
    found: StrictBool

    def run(self, game: Transaction) -> None:
        place = game.get(Place, self.place)
        if not place.hidden:
            raise Refusal("place_is_not_hidden", field="place")
        if self.found and is_unfound(game, place):
            is_busy = pending(game) or game.find(Fight) or game.find(Exploration) or not able_travellers(game)
            find = come_upon if place in unfound_here(game) and not is_busy else discover
            find(game, place)
        elif not (self.found or is_unfound(game, place)):
            game.remove(Discovery, place.key)
            game.emit(PlaceHidden(place=place.name), GM_ONLY)

    def screen(self, game: Transaction) -> str:
        return f"maps/{game.get(Place, self.place).map}"
