"""What a march or a rest would do: the command itself, played on a draft and read off its events."""

from itertools import pairwise
from random import Random
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from app.engine.geometry.cells import Cell
from app.engine.kernel.command import Action
from app.engine.kernel.decisions import Question
from app.engine.kernel.dice_source import Dice
from app.engine.kernel.text import Text
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Json
from app.engine.kernel.world import State
from app.engine.model.character import Character, travellers
from app.engine.model.events.characters import Died
from app.engine.model.events.travel import EncounterRoll, Marched, OddsFields
from app.engine.model.party import Party, TravelRules, site_here
from app.engine.rules.characters.trigger_queue import TriggerQueue
from app.engine.rules.travel.commands import ResumeTravel, Travel
from app.engine.rules.travel.march import Itinerary, Rations
from app.engine.rules.travel.odds import Odds, party_odds
from app.engine.rules.travel.table_rolls import Encounter

Stop = TypedDict("Stop", {"for": Literal["rations", "place"], "place": NotRequired[Text]})
OddsFrom = TypedDict("OddsFrom", {"from": int})


class OddsView(OddsFields):
    chances: dict[str, float]


class LaterOdds(OddsView, OddsFrom):
    pass


class RouteCell(TypedDict):
    cell: Cell
    hungry: list[str]
    ration: int
    found: Text | None
    weather: Text | None
    roll: bool
    stop: Stop | None


class Fate(TypedDict):
    before: int
    hp: int
    dies_on: int | None


class RouteForecast(TypedDict):
    command: Json
    cells: list[RouteCell]
    ration: int
    food_cost: int
    food_left: int
    runs_out_on: int | None
    hurt: dict[str, Fate]
    odds: OddsView
    later_odds: list[LaterOdds]
    # Triggers roll dice on the way, so this is only one way that it may go.
    by_chance: bool


class Foretelling(Transaction):
    """A game that never pauses: the weakest eat, and nothing comes of an encounter or the weather."""

    def __init__(self, state: State, command: Action) -> None:
        super().__init__(state, Dice(Random(0)))
        # Where the real game would stop whatever the dice say, by the number of cells walked.
        self.stops: dict[int, Stop] = {}
        self.local(Itinerary).is_preview = True
        command.run(self)

    def ask(self, question: Question) -> None:
        if isinstance(question, Rations):
            self.stops[len(self.walked())] = {"for": "rations"}
            question.feed(self)
        elif isinstance(question, Encounter) and (place := site_here(self)) and not self._has_rolled_here():
            self.stops[len(self.walked())] = {"for": "place", "place": place.name}

    def _has_rolled_here(self) -> bool:
        """No die is rolled where a place has an encounter of its own (T12)."""
        told = (it.event for it in reversed(self.events) if isinstance(it.event, Marched | EncounterRoll))
        return isinstance(next(told, None), EncounterRoll)

    def walked(self) -> list[Cell]:
        return [
            cell for logged in self.events if isinstance(logged.event, Marched) for cell in logged.event.cells
        ]


def _shown(odds: Odds) -> OddsView:
    return {**odds.told(), "chances": {result: float(chance) for result, chance in odds.chances().items()}}


def foretell(state: State, march: Travel | ResumeTravel) -> RouteForecast:
    """The whole route, as if the GM marched on after every stop."""
    game, rules, party = Foretelling(state, march), state.get(TravelRules), state.get(Party)
    number, walked = 0, game.local(Itinerary).cells
    rolls: dict[int, Odds] = {}
    dies_on: dict[str, int] = {}
    for logged in game.events:
        match logged.event:
            case Marched(cells=cells):
                number += len(cells)
            case EncounterRoll(luck=luck, players=players):
                rolls[number] = Odds(rules, luck, players)
            case Died(character=hero):
                dies_on[hero.key] = number
    unfed = march.unfed_in(state)
    odds = list(rolls.items()) or [(number, party_odds(game if travellers(game) else state))]
    hurt = ((hero, game.get(Character, hero.key).hp) for hero in travellers(state))
    return {
        "command": march.as_sent(),
        "cells": [
            {
                "cell": cell,
                "hungry": it.hungry,
                "ration": it.ration,
                "found": it.found,
                "weather": it.weather,
                "roll": at in rolls,
                "stop": game.stops.get(at),
            }
            for at, (cell, it) in enumerate(zip(game.walked(), walked, strict=True), start=1)
        ],
        "ration": rules.food_per_cell,
        "food_cost": party.food - game.get(Party).food,
        "food_left": game.get(Party).food,
        "runs_out_on": next(
            (at for at, it in enumerate(walked, start=1) if set(it.hungry) - set(unfed)), None
        ),
        "hurt": {
            hero.key: {"before": hero.hp, "hp": hp, "dies_on": None if hp else dies_on.get(hero.key)}
            for hero, hp in hurt
            if hp != hero.hp
        },
        "by_chance": game.local(TriggerQueue).has_rolled,
        "odds": _shown(odds[0][1]),
        # A death changes the party's Luck.
        "later_odds": [
            {"from": at, **_shown(now)}
            for (_, was), (at, now) in pairwise(odds)
            if now.chances() != was.chances()
        ],
    }
