"""T6: on each cell the party moves, eats, goes hungry, meets the weather, and may roll for an encounter."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field
from typing import NotRequired

from pydantic import StrictBool
from typing_extensions import TypedDict

from app.engine.geometry.cells import Cell
from app.engine.geometry.grid import within
from app.engine.kernel.answering import Answer
from app.engine.kernel.decisions import Decision, Question, Step
from app.engine.kernel.events import Logged
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Text
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key, Keys
from app.engine.kernel.world import Draft, State
from app.engine.model.character import Character, able_travellers, travellers
from app.engine.model.events.effects import EffectFood, Triggered
from app.engine.model.events.travel import Arrived, Ate, Hunger, Marched, PartyLost, Passed
from app.engine.model.fight import Fight
from app.engine.model.fog import explore
from app.engine.model.outdoors import weather_key
from app.engine.model.party import Party, TravelRules, interval_here, party_map, party_spot, ration_here
from app.engine.model.vendor import Market
from app.engine.model.world_map import site_at
from app.engine.rules.characters.asking import PartyQuestion
from app.engine.rules.characters.health import set_health
from app.engine.rules.characters.trigger_queue import TriggerQueue, happen
from app.engine.rules.effects.triggers import fire_triggers, has_done_much
from app.engine.rules.travel.encounters import meet_place, roll_for_encounter, unmet_place
from app.engine.rules.travel.finding import discover, found_by_entering
from app.engine.rules.travel.food import hunger_damage, in_line_for_food, mouths, rations, who_eats
from app.engine.rules.travel.weather import (
    follow_weather,
    note_weather,
    roll_weather,
    weather_due,
    weather_to_switch,
)
from app.engine.rules.visibility.knowledge import as_known_to
from app.engine.rules.visibility.telling import mention, tell

TRAIL_CELLS = 40


def stand_on(draft: Draft, cell: Cell) -> None:
    party, world_map = draft.get(Party), party_map(draft)
    draft.remove(Market)
    draft.put(party.but(cell=cell, trail=(*party.trail, cell)[-TRAIL_CELLS:]))
    explore(draft, world_map, within(world_map.grid, cell, draft.get(TravelRules).sight_cells))


@dataclass
class Walked:
    """One cell of a march, as a preview tells of it."""

    ration: int
    hungry: list[str] = field(default_factory=list)
    # The hidden place that is found on it, and the region whose weather is rolled on it.
    found: Text | None = None
    weather: Text | None = None


@dataclass
class Itinerary:
    """The cells that one action has walked."""

    cells: list[Walked] = field(default_factory=list)
    # A preview goes on past every halt, and only notes where the weather will be rolled.
    is_preview: bool = False


@dataclass
class Leg:
    """The cells walked since the table was last told anything, so that the log has one line for them."""

    game: Transaction
    cells: list[Cell] = field(default_factory=list)
    # The sites that were walked through.
    passed: list[Text] = field(default_factory=list)
    food: int = 0
    hunger: Counter[str] = field(default_factory=Counter)
    hungry_cells: Counter[str] = field(default_factory=Counter)
    # What triggers have done that need not interrupt the line: food found or spared, and secret notes.
    asides: list[Logged] = field(default_factory=list)

    def enter(self, cell: Cell) -> None:
        stand_on(self.game, cell)
        self.cells.append(cell)
        self.game.local(Itinerary).cells.append(Walked(ration_here(self.game)))
        for traveller in travellers(self.game):
            happen(self.game, "cell_entered", traveller.key)
        self.fire()

    def look_around(self) -> bool:
        """T21: the hidden places of a cell. Returns whether they halt the march."""
        game, itinerary = self.game, self.game.local(Itinerary)
        if places := found_by_entering(game):
            self.tell()
        for place in places:
            discover(game, place)
            itinerary.cells[-1].found = place.name
        return bool(places) and not itinerary.is_preview

    def meet_weather(self) -> bool:
        """T20. Returns whether it halts the march. The rest of the cell is then queued behind it."""
        game, itinerary, table = self.game, self.game.local(Itinerary), weather_due(self.game)
        if table or weather_to_switch(game):
            self.tell()
        follow_weather(game)
        if table is None:
            return False
        if itinerary.is_preview:
            itinerary.cells[-1].weather = party_spot(game).region.name
            note_weather(game, weather_key(game), "")
            return False
        with game.dice.keeping_entered():
            return roll_weather(game, table, AfterWeather())

    def fire(self) -> None:
        """If triggers do more than bring food, the way so far is told first, with health as it was."""
        game = self.game
        if not game.local(TriggerQueue).waiting:
            return
        mark = len(game.events)
        lines = self._lines()
        fire_triggers(game)
        fired, game.events[mark:] = game.events[mark:], []
        if all(isinstance(logged.event, EffectFood | Triggered) for logged in fired):
            self.asides += fired
        else:
            self._told([*lines, *fired])

    def eat(self, fed: Collection[str]) -> None:
        game, party = self.game, self.game.get(Party)
        cost = len(fed) * ration_here(game)
        game.put(party.but(food=party.food - cost))
        self.food += cost
        starved = []
        for traveller in travellers(game):
            if traveller.key not in fed:
                damage = min(traveller.hp, hunger_damage(game, traveller))
                game.put(traveller.but(hp=traveller.hp - damage))
                self.hunger[traveller.key] += damage
                self.hungry_cells[traveller.key] += 1
                for walked in game.local(Itinerary).cells[-1:]:
                    walked.hungry.append(traveller.key)
                happen(game, "hungry", traveller.key, amount=damage)
                if damage == traveller.hp:
                    starved.append(traveller.key)
        if starved:
            self.tell()
        for key in starved:
            set_health(game, key, 0)
        self.fire()

    def roll_is_due(self) -> bool:
        """T12: one counter, against the interval of the cell just entered. A fight puts the roll off."""
        party = self.game.get(Party)
        counted = party.cells_since_roll + 1
        due = counted >= interval_here(self.game) and not self.game.find(Fight)
        self.game.put(party.but(cells_since_roll=0 if due else counted))
        return due

    def tell(self) -> None:
        self._told(self._lines())

    def _told(self, lines: list[Logged]) -> None:
        self.game.events += lines
        self.cells, self.passed, self.asides = [], [], []
        self.food, self.hunger, self.hungry_cells = 0, Counter(), Counter()

    def _lines(self) -> list[Logged]:
        game, rules = Transaction(self.game, self.game.dice), self.game.get(TravelRules)
        if self.cells:
            game.emit(
                Marched(
                    cells=self.cells,
                    food=self.food,
                    left=game.get(Party).food,
                    region=party_spot(game).region.name,
                    interval=interval_here(game),
                    rule="T2",
                )
            )
        elif self.food:
            game.emit(Ate(food=self.food, left=game.get(Party).food, rule="T5"))
        for place in self.passed:
            game.emit(Passed(place=place))
        for key, damage in self.hunger.items():
            hero = game.get(Character, key)
            tell(
                game,
                Hunger(
                    character=mention(game, hero),
                    damage=damage,
                    before=hero.hp + damage,
                    hp=hero.hp,
                    cells=self.hungry_cells[key],
                    percent=rules.hunger_percent,
                    base=rules.hunger_base,
                    rule="T4",
                ),
            )
        return [*game.events, *_summed(self.asides)]


def _summed(asides: Sequence[Logged]) -> list[Logged]:
    """One line for each hero and trigger, however many cells it fired on."""
    lines: dict[Hashable, Logged] = {}
    for logged in asides:
        event = logged.event
        if not isinstance(event, EffectFood):
            lines[event] = logged
            continue
        key = event.character, event.source
        known = lines.pop(key, None)
        if known and isinstance(known.event, EffectFood):
            event = event.but(change=known.event.change + event.change, roll=None)
        lines[key] = Logged(event, logged.audience)
    return list(lines.values())


def march(game: Transaction, path: Sequence[Cell], unfed: Sequence[str]) -> None:
    """Walk until the path ends or someone must decide. What is left of it waits for the GM."""
    leg, walked, site = Leg(game), 0, None
    for cell in path:
        leg.passed += [site.name] if site else []
        leg.enter(cell)
        if (fed := who_eats(game, unfed, ration_here(game))) is not None:
            leg.eat(fed)
        halts = bool(able_travellers(game)) and leg.look_around()
        walked, site = walked + 1, site_at(game, game.get(Party).map, cell)
        if fed is None:
            leg.tell()
            game.ask(Rations(unfed=tuple(unfed)))
        else:
            halts |= _finish_cell(leg)
        if halts or game.by_key(Decision.entity) or not able_travellers(game) or has_done_much(game):
            break
    leg.tell()
    route = tuple(path[walked:]) if able_travellers(game) else ()
    game.put(game.get(Party).but(route=route, route_unfed=tuple(unfed) if route else ()))
    if site and travellers(game):
        game.emit(Arrived(place=site.name, text=site.text))


def _finish_cell(leg: Leg) -> bool:
    """All that follows the meal. Returns whether the weather halts the march."""
    halts = bool(able_travellers(leg.game)) and leg.meet_weather()
    if not halts:
        _meet_whatever_comes(leg)
    return halts


def _meet_whatever_comes(leg: Leg) -> None:
    game = leg.game
    if not able_travellers(game):
        game.put(game.get(Party).but(route=(), route_unfed=()))
        if not travellers(game):
            game.emit(PartyLost(rule="T6"))
    elif place := unmet_place(game):
        leg.tell()
        meet_place(game, place)
    elif leg.roll_is_due():
        leg.tell()
        roll_for_encounter(game)


class AfterWeather(Step):
    stored_as = "after_weather"

    def run(self, game: Transaction) -> None:
        _meet_whatever_comes(Leg(game))


class RationsDetails(TypedDict):
    rations: int
    hunger: dict[str, int]
    suggested: list[str]
    resting: NotRequired[bool]


class Rations(PartyQuestion):
    """T5: the stock feeds some but not all."""

    stored_as = "rations"
    kind = "rations"
    options = ("feed",)

    unfed: tuple[Key, ...]

    def ration(self, state: State) -> int:
        return ration_here(state)

    def details(self, state: State, seat: Seat) -> RationsDetails:
        known = as_known_to(state, seat)
        hungry = mouths(known, self.unfed)
        return {
            "rations": rations(known, len(hungry), self.ration(state)),
            "hunger": {hero.key: hunger_damage(known, hero) for hero in hungry},
            "suggested": in_line_for_food(known, self.unfed, self.ration(state)),
        }

    def answered(self, game: Transaction, option: str) -> None:
        self.feed(game)

    def feed(self, game: Transaction, chosen: Sequence[str] | None = None, *, keep: bool = False) -> None:
        ration = self.ration(game)
        fed = tuple(dict.fromkeys(in_line_for_food(game, self.unfed, ration) if chosen is None else chosen))
        if not set(fed) <= {traveller.key for traveller in travellers(game)}:
            raise Refusal("not_a_traveller", field="fed")
        if (served := rations(game, len(fed), ration)) < len(fed):
            raise Refusal("too_few_rations", field="fed", rations=served)
        if keep:
            game.put(game.get(Party).but(policy=fed))
        self.serve(game, fed)

    def serve(self, game: Transaction, fed: Collection[str]) -> None:
        leg = Leg(game)
        leg.eat(fed)
        _finish_cell(leg)
        leg.tell()


class AnswerWithRations(Answer):
    """Answer a pending decision. For `rations`, name who is `fed`, and whether to `keep` that choice."""

    fed: Keys | None = None
    keep: StrictBool = False

    def deliver(self, game: Transaction, question: Question) -> None:
        if isinstance(question, Rations):
            question.feed(game, self.fed, keep=self.keep)
        else:
            super().deliver(game, question)
