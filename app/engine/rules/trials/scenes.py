"""What a change is tried on: a row's fight, so many of a monster, a roll on a table, or a march."""

from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from app.engine.geometry.cells import Cell
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.text import Text
from app.engine.kernel.values import Count, Key, Value
from app.engine.kernel.world import State
from app.engine.model.character import able_travellers
from app.engine.model.encounter_table import Distance, Foes, Outcome, Table
from app.engine.model.monster import Monster
from app.engine.model.party import Party, party_map, party_spot
from app.engine.model.world_map import Place, exits, site_at, spot
from app.engine.rules.combat.lineup import MOST_FOES, USUAL_DISTANCE
from app.engine.rules.travel.commands import ResumeTravel, Travel
from app.engine.rules.travel.routes import route_through
from app.engine.rules.travel.table_rolls import StartEncounter
from app.engine.rules.trials.forecast import fights_in
from app.engine.rules.trials.runs import Run

# A longer route is cut here.
LONGEST_MARCH = 100

# A scene made ready for one world. To ask for it is refused if that world lacks what the scene names.
Script = Callable[[Run], None]


class Fighting(Value):
    def outcome(self, state: State) -> Outcome:
        raise NotImplementedError

    def script(self, state: State) -> Script:
        return partial(Run.fight, outcome=self.outcome(state))


class RowFight(Fighting):
    """The fight of a table's row, counted from 0."""

    kind: Literal["row"] = "row"
    table: Key
    row: Count

    def outcome(self, state: State) -> Outcome:
        rows = state.get(Table, self.table).rows[self.row : self.row + 1]
        outcome = next((outcome for row in rows for outcome in fights_in(row)), None)
        if outcome is None:
            raise Refusal("no_fight_in_row")
        return outcome


class Monsters(Fighting):
    kind: Literal["monsters"] = "monsters"
    monster: Key
    count: Annotated[int, Field(strict=True, ge=1, le=MOST_FOES)] = 1
    distance: Distance = USUAL_DISTANCE

    def outcome(self, state: State) -> Outcome:
        foes = Foes(monster=state.get(Monster, self.monster).key, count=str(self.count))
        return Outcome(foes=(foes,), distance=self.distance)


class TableRoll(Value):
    """Whatever the table's die gives, with its checks and links, fight or no fight."""

    kind: Literal["table"] = "table"
    table: Key

    def script(self, state: State) -> Script:
        return partial(Run.act, action=StartEncounter(table=state.get(Table, self.table).key))


class March(Value):
    """To a `place`, or so many `cells` to and fro where the party is. With neither, the waiting route."""

    kind: Literal["march"] = "march"
    place: Key | None = None
    cells: Annotated[int, Field(strict=True, ge=1, le=LONGEST_MARCH)] | None = None

    def path(self, state: State) -> list[Cell]:
        party = state.get(Party)
        if self.place:
            place = state.get(Place, self.place)
            if place.map != party.map:
                raise Refusal("no_way_there")
            return route_through(state, [place.cell])
        if self.cells:
            return list(islice(cycle((_next_door(state), party.cell)), self.cells))
        if not party.route:
            raise Refusal("no_route")
        return list(party.route)

    def script(self, state: State) -> Script:
        unfed = None if self.place or self.cells else tuple(ResumeTravel().unfed_in(state))
        return Walk(self.path(state), unfed)


class Walk:
    def __init__(self, path: list[Cell], unfed: tuple[str, ...] | None) -> None:
        self.path, self.is_cut, self._unfed = path[:LONGEST_MARCH], len(path) > LONGEST_MARCH, unfed

    def __call__(self, run: Run) -> None:
        for cell in self.path:
            if run.is_stuck or not able_travellers(run.game):
                return
            run.act(Travel(path=(cell,), unfed=self._unfed))


def _next_door(state: State) -> Cell:
    """If possible in the party's own region, and with no place on it."""
    world_map, region = party_map(state), party_spot(state).region
    cells = exits(state, world_map, state.get(Party).cell)
    if not cells:
        raise Refusal("no_way_there")
    return min(
        cells,
        key=lambda cell: (
            spot(state, world_map, cell).region != region,
            site_at(state, world_map.key, cell) is not None,
        ),
    )


Scene = Annotated[RowFight | Monsters | TableRoll | March, Field(discriminator="kind")]


class Title(TypedDict):
    """What people call a scene: its table or its place, and its foes, each with how many."""

    name: Text | None
    foes: list[tuple[Text, str]]


def title_of(state: State, scene: Scene) -> Title:
    if isinstance(scene, March):
        return Title(name=state.get(Place, scene.place).name if scene.place else None, foes=[])
    groups = scene.outcome(state).foes if isinstance(scene, Fighting) else ()
    return Title(
        name=None if isinstance(scene, Monsters) else state.get(Table, scene.table).name,
        foes=[(it.name, group.count) for group in groups if (it := state.find(Monster, group.monster))],
    )
