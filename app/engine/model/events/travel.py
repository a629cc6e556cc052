"""Events of the road: marching, food, rest and encounters."""

from typing import Literal

from typing_extensions import TypedDict

from app.engine.geometry.cells import Cell
from app.engine.kernel.dice_source import DieFields
from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText
from app.engine.model.events.parts import CharacterEvent, RollEvent


class Marched(Event):
    type = "marched"

    cells: list[Cell]
    food: int
    left: int
    region: AnyText
    interval: int
    rule: str


class Passed(Event):
    type = "passed"

    place: AnyText


class Arrived(Event):
    type = "arrived"
    reveals = True

    place: AnyText
    text: AnyText


class Ate(Event):
    type = "ate"

    food: int
    left: int
    rule: str


class Starving(CharacterEvent):
    damage: int
    before: int
    hp: int
    percent: int
    base: str
    rule: str


class Hunger(Starving):
    type = "hunger"

    cells: int


class RestedHungry(Starving):
    type = "rested_hungry"


class PartyLost(Event):
    type = "party_lost"

    rule: str


class CampMade(Event):
    type = "camp_made"

    rule: str


class Rested(Event):
    type = "rested"

    food: int
    left: int
    percent: int
    rule: str


class DayBegan(Event):
    type = "new_day"

    day: int
    rule: str


class OddsFields(TypedDict):
    luck: int
    players: int
    rating: int
    bonus: int
    faces: list[str]
    first_die_needs: int | None


class EncounterRoll(Event):
    type = "encounter_roll"
    dice_fields = ("face", "rolls")

    face: int
    result: str
    rolls: list[DieFields]
    luck: int
    players: int
    rating: int
    bonus: int
    faces: list[str]
    first_die_needs: int | None
    rule: str

    def is_thrown_by_gm(self) -> bool:
        return True


class EncounterAvoided(Event):
    type = "encounter_avoided"

    rule: str


class EncounterFaced(Event):
    type = "encounter_faced"

    player: str | None


class EncounterDismissed(Event):
    type = "encounter_dismissed"


class TableRoll(RollEvent):
    type = "table_roll"

    table: AnyText
    rule: str


class Story(Event):
    type = "story"
    reveals = True

    text: AnyText
    rule: str


class FoodChanged(RollEvent):
    type = "food_changed"

    change: int
    left: int


class PartyChecked(Event):
    type = "party_checked"

    success: bool
    passed: int
    rolled: int
    rule: str


class MonsterMissing(Event):
    type = "monster_missing"

    monster: str
    name: AnyText | None = None


class PartyPlaced(Event):
    type = "party_placed"

    cell: Cell


class MapChanged(Event):
    type = "map_changed"

    name: AnyText


class RouteDropped(Event):
    type = "route_dropped"


class FoodSet(Event):
    type = "food_set"

    before: int
    value: int


class CounterSet(Event):
    type = "counter_set"

    before: int
    value: int
    rule: str


class FlagSet(Event):
    type = "flag_set"

    flag: str
    on: bool
    rule: str


class FedSet(CharacterEvent):
    type = "fed_set"

    fed: bool
    rule: str


class PolicyDropped(Event):
    type = "policy_dropped"

    rule: str


class Upkeep(TypedDict):
    food: int
    luck: int
    players: int
    rating: int
    bonus: int


class PresenceSet(CharacterEvent):
    type = "presence_set"

    presence: Literal["hero", "companion", "absent"]
    before: Upkeep
    after: Upkeep
    rule: str

    def secrets(self) -> tuple[str, ...]:
        """The sums would count a hidden traveller."""
        return "before", "after"


class RouteSuggested(Event):
    type = "route_suggested"

    player: str | None
    n: int


class RouteDeclined(Event):
    type = "route_declined"

    player: str | None


class RouteWithdrawn(Event):
    type = "route_withdrawn"

    player: str | None


EVENTS = (
    Marched,
    Passed,
    Arrived,
    Ate,
    Hunger,
    RestedHungry,
    PartyLost,
    CampMade,
    Rested,
    DayBegan,
    EncounterRoll,
    EncounterAvoided,
    EncounterFaced,
    EncounterDismissed,
    TableRoll,
    Story,
    FoodChanged,
    PartyChecked,
    MonsterMissing,
    PartyPlaced,
    MapChanged,
    RouteDropped,
    FoodSet,
    CounterSet,
    FlagSet,
    FedSet,
    PolicyDropped,
    PresenceSet,
    RouteSuggested,
    RouteDeclined,
    RouteWithdrawn,
)
