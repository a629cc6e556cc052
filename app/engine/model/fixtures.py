"""What the GM places on a battle map's cells. Each is an entity, so that editing one rewrites no other."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, Self, TypeVar

from pydantic import Field, StrictBool, model_validator

from app.engine.geometry.cells import Cell
from app.engine.kernel.text import Text, Title
from app.engine.kernel.values import Key
from app.engine.kernel.world import Entity, State
from app.engine.model.battle_map import current_map
from app.engine.model.card import WIDEST_LIGHT
from app.engine.model.dungeon import Lock
from app.engine.model.effect import Harder
from app.engine.model.encounter_table import Outcome

Radius = Annotated[int, Field(strict=True, ge=1, le=WIDEST_LIGHT)]


class Fixture(Entity):
    """Its key is its map's and its cell, so a cell holds one of each kind."""

    is_edited = True
    most_on_a_map: ClassVar[int] = 200

    cell: Cell

    @property
    def map_key(self) -> str:
        return self.key.partition("/")[0]

    @property
    def id(self) -> str:
        """What play knows it by, on its own map."""
        return f"{self.entity}-{self.cell[0]}-{self.cell[1]}"

    @property
    def far_corner(self) -> Cell:
        return self.cell

    def covers(self, cell: Cell) -> bool:
        (x, y), (u, v) = self.cell, self.far_corner
        return x <= cell[0] <= u and y <= cell[1] <= v

    def on_map(self, map_key: str) -> Self:
        return self.but(key=fixture_key(map_key, self.cell))


class Stretch(Fixture):
    """It covers the rectangle from its `cell` `to` the opposite corner."""

    to: Cell | None = None

    @model_validator(mode="before")
    @classmethod
    def _starts_at_top_left(cls, fields: object) -> object:
        match fields:
            case {"cell": [int(x), int(y)], "to": [int(u), int(v)], **rest}:
                return {**rest, "cell": (min(x, u), min(y, v)), "to": (max(x, u), max(y, v))}
        return fields

    @property
    def far_corner(self) -> Cell:
        return self.to or self.cell


class Findable(Fixture):
    hidden: StrictBool = False
    find_harder: Harder = 0


class Light(Fixture):
    entity = "light"
    most_on_a_map = 500

    radius: Radius = 5


class Trap(Outcome, Findable, Stretch):
    """A hero who steps on it stops, and its outcome is played. A `trigger` cannot be found or disarmed."""

    entity = "trap"

    name: Title | None = None
    look: Literal["trap", "trigger"] = "trap"
    hidden: StrictBool = True
    disarm_harder: Harder = 0
    repeats: StrictBool = False
    # `one` is whoever set it off.
    strikes: Literal["everyone", "one"] = "one"


class Chest(Outcome, Lock, Findable):
    """Its outcome is played when it is opened. A `pile` lies on the floor, and is gone once it is taken."""

    entity = "chest"

    name: Title | None = None
    look: Literal["chest", "pile"] = "chest"
    # `one` is whoever opens it.
    strikes: Literal["everyone", "one"] = "one"


class Room(Stretch):
    """Its text is read out when a hero first enters it."""

    entity = "room"

    text: Text = ""


class Pin(Fixture):
    """A note that only the GM sees."""

    entity = "pin"

    text: Text = ""


class Stairs(Findable):
    """With no battle map, they are the way out."""

    entity = "stairs"

    battle_map: Key | None = None


FixtureKind = Literal["light", "trap", "chest", "room", "pin", "stairs"]
FIXTURES: dict[str, type[Fixture]] = {kind.entity: kind for kind in (Light, Trap, Chest, Room, Pin, Stairs)}
F = TypeVar("F", bound=Fixture)


def fixture_key(map_key: str, cell: Cell) -> str:
    return f"{map_key}/{cell[0]}-{cell[1]}"


def fixtures_on(state: State, kind: type[F], map_key: str) -> list[F]:
    def by_map(state: State) -> Mapping[str, list[F]]:
        found: dict[str, list[F]] = {}
        for fixture in state.all(kind):
            found.setdefault(fixture.map_key, []).append(fixture)
        return found

    return state.kept(("fixtures", kind), (kind,), by_map).get(map_key, [])


def all_fixtures_on(state: State, map_key: str) -> list[Fixture]:
    return [it for kind in FIXTURES.values() for it in fixtures_on(state, kind, map_key)]


def here(state: State, kind: type[F]) -> list[F]:
    """The fixtures of this kind on the map that the party is on."""
    return fixtures_on(state, kind, current_map(state).key)
