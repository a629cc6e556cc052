"""Commands on the world map."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, StrictBool

from app.engine.geometry.cells import Cell
from app.engine.kernel.answering import pending
from app.engine.kernel.command import Action
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Count, Key, Keys
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.events.travel import (
    CounterSet,
    FedSet,
    FlagSet,
    FoodSet,
    MapChanged,
    PartyPlaced,
    PolicyDropped,
    RouteDropped,
)
from app.engine.model.party import Flag, Party, party_map
from app.engine.model.world_map import WorldMap
from app.engine.rules.characters.acting import PlayersAction
from app.engine.rules.travel.finding import discover, found_by_entering
from app.engine.rules.travel.march import Rations, march, stand_on
from app.engine.rules.travel.routes import LONGEST_ROUTE, require_ground, require_route
from app.engine.rules.travel.weather import follow_weather
from app.engine.rules.visibility.characters import public_character
from app.engine.rules.visibility.telling import mention, tell

Path = Annotated[tuple[Cell, ...], Field(min_length=1, max_length=LONGEST_ROUTE)]


def still_here(state: State, keys: tuple[str, ...]) -> list[str]:
    return [key for key in keys if state.find(Character, key)]


class Travel(Action):
    """March along the cells after the present one, as far as the first decision."""

    type = "travel"
    scope = "party"

    path: Path
    unfed: Keys | None = None

    def unfed_in(self, state: State) -> Sequence[str]:
        return still_here(state, state.get(Party).unfed) if self.unfed is None else self.unfed

    def run(self, game: Transaction) -> None:
        require_route(game, self.path, self.unfed_in(game))
        march(game, self.path, self.unfed_in(game))


class ResumeTravel(Action):
    """Go on with an interrupted route."""

    type = "resume_travel"
    scope = "party"

    def unfed_in(self, state: State) -> Sequence[str]:
        return still_here(state, state.get(Party).route_unfed)

    def run(self, game: Transaction) -> None:
        route = game.get(Party).route
        if not route:
            raise Refusal("no_route")
        require_route(game, route, self.unfed_in(game))
        march(game, route, self.unfed_in(game))


class DropRoute(Action):
    """Forget an interrupted route."""

    type = "drop_route"
    scope = "party"
    works_in_pause = True

    def run(self, game: Transaction) -> None:
        party = game.get(Party)
        if not party.route:
            raise Refusal("no_route")
        game.put(party.but(route=(), route_unfed=()))
        game.emit(RouteDropped(), GM_ONLY)


class PlaceParty(Action):
    """Put the party on a cell, of another map if one is named. It is free and leaves the counter alone."""

    type = "place_party"
    scope = "party"
    works_in_pause = True

    cell: Cell
    map: Key | None = None

    def run(self, game: Transaction) -> None:
        party = game.get(Party)
        game.put(
            party.but(map=game.get(WorldMap, self.map or party.map).key, trail=(), route=(), route_unfed=())
        )
        require_ground(game, self.cell)
        stand_on(game, self.cell)
        game.emit(PartyPlaced(cell=self.cell))
        if self.map not in (None, party.map):
            game.emit(MapChanged(name=party_map(game).name))
        follow_weather(game)
        for place in found_by_entering(game):
            discover(game, place)

    def screen(self, game: Transaction) -> str:
        return f"maps/{game.get(Party).map}"


class SetFood(Action):
    """Set the party's stock of food."""

    type = "set_food"
    scope = "party"
    works_in_pause = True

    food: Count

    def run(self, game: Transaction) -> None:
        party = game.get(Party)
        game.put(party.but(food=self.food))
        game.emit(FoodSet(before=party.food, value=self.food))


class SetCounter(Action):
    """Set the cells walked since the last encounter roll."""

    type = "set_counter"
    scope = "party"
    works_in_pause = True

    cells_since_roll: Count

    def run(self, game: Transaction) -> None:
        party = game.get(Party)
        game.put(party.but(cells_since_roll=self.cells_since_roll))
        game.emit(CounterSet(before=party.cells_since_roll, value=self.cells_since_roll, rule="T12"))


def set_flag(game: Transaction, flag: Flag, on: bool) -> None:
    party = game.get(Party)
    others = tuple(other for other in party.flags if other != flag)
    game.put(party.but(flags=(*others, flag) if on else others))
    game.emit(FlagSet(flag=flag, on=on, rule="T11"))


class SetFlag(Action):
    """Set or clear a campaign flag."""

    type = "set_flag"
    works_in_pause = True

    flag: Flag
    on: StrictBool

    def run(self, game: Transaction) -> None:
        set_flag(game, self.flag, self.on)


class SetFed(PlayersAction):
    """T3: whether a hero eats on the marches to come."""

    type = "set_fed"
    acts_for = "character"
    works_in_pause = True

    character: Key
    fed: StrictBool

    def run(self, game: Transaction) -> None:
        hero, party = public_character(game, game.seat, self.character), game.get(Party)
        if hero.side != "party":
            raise Refusal("not_a_traveller")

        def marked(unfed: tuple[str, ...]) -> tuple[str, ...]:
            others = tuple(key for key in unfed if key != hero.key)
            return others if self.fed else (*others, hero.key)

        game.put(
            party.but(unfed=marked(party.unfed), route_unfed=marked(party.route_unfed) if party.route else ())
        )
        for decision in pending(game):
            if isinstance(asked := decision.question, Rations):
                game.put(decision.but(question=asked.but(unfed=marked(asked.unfed))))
        tell(game, FedSet(character=mention(game, hero), fed=self.fed, rule="T3"))


class DropPolicy(Action):
    """T5: be asked again who eats when the stock is short."""

    type = "drop_policy"
    players_may = True
    works_in_pause = True

    def run(self, game: Transaction) -> None:
        game.put(game.get(Party).but(policy=()))
        game.emit(PolicyDropped(rule="T5"))
