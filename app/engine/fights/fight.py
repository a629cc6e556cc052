"""The fight that is on or the battle map being explored, and each character's part in it."""

from app.engine.values import Cell, Count, Key, Number
from app.engine.world import Entity, State


class Fight(Entity):
    entity = "fight"
    field: Key
    # The seq that started it, which tells one fight from another.
    started: Count
    round: Count = 0
    # The fallen keep their place, so that the turn can pass on from them.
    order: tuple[Key, ...] = ()
    turn: Key | None = None


class Fighter(Entity):
    """It has its character's key. A system's subclass adds what a turn is paid with."""

    entity = "fighter"
    cell: Cell
    joined: Count
    initiative: Number = 0


class Exploration(Entity):
    """The party is on a battle map. It lasts through any fight there, until the party leaves."""

    entity = "exploration"
    field: Key
    started: Count
    # Where the party is in the world. To travel on is to leave.
    world_map: Key
    world_cell: Cell


class Figure(Entity):
    """A character that stands on the battle map and is not fighting. It has that character's key."""

    entity = "figure"
    cell: Cell


def piece_of(state: State, key: str) -> Fighter | Figure | None:
    return state.find(Fighter, key) or state.find(Figure, key)


def steps_between(a: Cell, b: Cell) -> int:
    """F2: the cells between two fighters, so that neighbours are 0 steps apart."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) - 1
