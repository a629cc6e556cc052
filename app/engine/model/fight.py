"""The fight that is on or the battle map being explored, and each character's part in it."""

from pydantic import Field

from app.engine.geometry.cells import Cell
from app.engine.geometry.footprints import Footprint
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.values import Count, Key, Number
from app.engine.kernel.world import Entity, State
from app.engine.model.character import Character, require_up


class Fight(Entity):
    entity = "fight"
    is_sequential = True
    scope = "fight"
    field: Key
    # The seq that started it, which tells one fight from another.
    started: Count
    round: Count = 0
    # The fallen keep their place, so that the turn can pass on from them.
    order: tuple[Key, ...] = ()
    turn: Key | None = None
    # The round in which the GM let the foes play themselves, for as long as they go on doing so.
    playing_on: Count = 0


class Fighter(Entity):
    """It has its character's key. A system's subclass adds what a turn is paid with."""

    entity = "fighter"
    scope = "fight"
    cell: Cell
    joined: Count
    initiative: Number = 0
    # Whom it last attacked from where it stands.
    target: Key | None = None
    # It has struck from where it stands, so darkness does not hide it.
    given_away: bool = False
    # By ability, the last round in which it is still recharging.
    recharging: dict[Key, Count] = Field(default_factory=dict)


class Exploration(Entity):
    """The party is on a battle map. It lasts through any fight there, until the party leaves."""

    entity = "exploration"
    is_sequential = True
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


def cell_of(state: State, key: str) -> Cell:
    return (state.find(Figure, key) or state.get(Fighter, key)).cell


def footprint_of(state: State, character: Character) -> Footprint:
    return Footprint(cell_of(state, character.key), character.size)


def standing(state: State) -> list[Character]:
    """The fighters who are on their feet, in turn order."""
    return [
        it
        for key in state.get(Fight).order
        if state.find(Fighter, key) and (it := state.get(Character, key)).is_up
    ]


def taking_turns(state: State) -> list[Character]:
    """The fighters who are on their feet and are not neutral, in turn order."""
    return [character for character in standing(state) if character.side != "neutral"]


def is_contested(state: State) -> bool:
    """Whether both sides still stand. Once they do not, nobody takes a turn and no round begins."""
    wanted = {"party", "foes"}
    for key in state.get(Fight).order:
        if state.find(Fighter, key) and (it := state.get(Character, key)).side in wanted and it.is_up:
            wanted.remove(it.side)
            if not wanted:
                return True
    return False


def is_standing(state: State, key: str) -> bool:
    return state.find(Fighter, key) is not None and state.get(Character, key).is_up


def takes_turns(state: State, key: str) -> bool:
    return is_standing(state, key) and state.get(Character, key).side != "neutral"


def has_turn(state: State, key: str) -> bool:
    fight = state.find(Fight)
    return fight is not None and fight.turn == key and takes_turns(state, key)


def require_turn(state: State, key: str) -> None:
    state.get(Fight)
    require_up(state.get(Character, key))
    if not has_turn(state, key):
        raise Refusal("not_your_turn")


def require_peace(state: State) -> None:
    if state.find(Fight):
        raise Refusal("not_during_a_fight")


def require_off_the_field(state: State, *keys: str) -> None:
    if any(state.find(Fighter, key) for key in keys):
        raise Refusal("not_while_fighting")
