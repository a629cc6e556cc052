"""Opening and closing doors. It costs nothing, but in a fight it takes the fighter's own turn."""

from pydantic import StrictBool

from app.engine.geometry.walls import Ends, Segment
from app.engine.kernel.command import Action
from app.engine.kernel.decisions import Decision
from app.engine.kernel.events import EVERYONE, GM_ONLY
from app.engine.kernel.refusal import Forbidden, Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.battle_map import progress_on_map
from app.engine.model.character import Character, require_plays, require_up
from app.engine.model.events.exploration import DoorClosed, DoorOpened
from app.engine.model.fight import Fight, footprint_of, piece_of, require_turn
from app.engine.rules.visibility.characters import is_public
from app.engine.rules.visibility.sight import (
    door_keys,
    doors_by_key,
    layout_of,
    open_doors,
    party_sight,
    remember,
)
from app.engine.rules.visibility.telling import mention, tell

NOWHERE: Segment = (0, 0, 0, 0)


def swing(game: Transaction, door: Segment, *, is_open: bool, by: Character | None) -> None:
    """The party hears of a door that it sees, and of who moved it if it sees them too."""
    doors = open_doors(game) | {door} if is_open else open_doors(game) - {door}
    game.put(progress_on_map(game).but(open_doors=door_keys(game, doors)))
    remember(game)
    kind = DoorOpened if is_open else DoorClosed
    if by and by.side == "party" and is_public(game, by):
        tell(game, kind(character=mention(game, by)))
    else:
        game.emit(kind(), EVERYONE if door in layout_of(game).doors_in(party_sight(game)) else GM_ONLY)


def require_at_door(state: State, actor: Character, door: Segment) -> None:
    """A door that does not exist is refused as a distant one is, so that none can be found by asking."""
    if state.by_key(Decision.entity):
        raise Refusal("paused")
    if state.find(Fight):
        require_turn(state, actor.key)
    require_up(actor)
    cells = footprint_of(state, actor).cells if piece_of(state, actor.key) else ()
    if set(cells).isdisjoint(layout_of(state).doorsteps.get(door, ())):
        raise Refusal("door_out_of_reach")


class SetDoor(Action):
    """Open or close a `door`, named by its key or its ends. A player names an `actor` who is beside it."""

    type = "set_door"
    players_may = True
    scope = "fight"
    works_in_pause = True

    door: Ends | Key
    open: StrictBool
    actor: Key | None = None

    def authorise(self, state: State, seat: Seat) -> None:
        super().authorise(state, seat)
        if self.actor:
            require_plays(state, seat, self.actor)
        elif not seat.is_gm:
            raise Forbidden("gm_only")

    def run(self, game: Transaction) -> None:
        actor = game.get(Character, self.actor) if self.actor else None
        door = doors_by_key(game).get(self.door, NOWHERE) if isinstance(self.door, str) else self.door
        if actor:
            require_at_door(game, actor, door)
        elif door not in layout_of(game).doors:
            raise Refusal("no_door", field="door")
        if self.open == (door in open_doors(game)):
            raise Refusal("door_is_open" if self.open else "door_is_closed")
        swing(game, door, is_open=self.open, by=actor)
