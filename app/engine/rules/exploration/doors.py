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
from app.engine.model.battle_map import Door, progress_on_map
from app.engine.model.character import Character, require_plays, require_up
from app.engine.model.events.exploration import DoorClosed, DoorOpened
from app.engine.model.fight import Fight, footprint_of, piece_of, require_turn
from app.engine.rules.visibility.characters import is_public
from app.engine.rules.visibility.fixtures import is_locked, is_unfound, note, set_found
from app.engine.rules.visibility.sight import (
    door_at,
    door_keys,
    doors_by_key,
    layout_of,
    open_doors,
    party_sight,
    remember,
)
from app.engine.rules.visibility.telling import mention, tell


def swing(game: Transaction, door: Segment, *, is_open: bool, by: Character | None) -> None:
    """Open or close a door. The party hears of it if it sees the door, and who did it if that is a hero."""
    doors = open_doors(game) | {door} if is_open else open_doors(game) - {door}
    game.put(progress_on_map(game).but(open_doors=door_keys(game, doors)))
    remember(game)
    kind = DoorOpened if is_open else DoorClosed
    if by and by.side == "party" and is_public(game, by):
        tell(game, kind(character=mention(game, by)))
    else:
        game.emit(kind(), EVERYONE if door in layout_of(game).doors_in(party_sight(game)) else GM_ONLY)


def require_free_to_act(state: State, actor: Character) -> None:
    if state.by_key(Decision.entity):
        raise Refusal("paused")
    if state.find(Fight):
        require_turn(state, actor.key)
    require_up(actor)


def doors_at_hand(state: State, actor: Character) -> list[Segment]:
    if piece_of(state, actor.key) is None:
        return []
    layout = layout_of(state)
    return layout.doors_in(layout.mask(footprint_of(state, actor)))


def is_at_door(state: State, actor: Character, door: Segment) -> bool:
    return door in doors_at_hand(state, actor)


def unbar(game: Transaction, door: Door) -> None:
    """Neither a lock nor secrecy holds it any more."""
    set_found(game, door)
    if door.locked:
        note(game, "unlocked", door.id)


class SetDoor(Action):
    """Open or close a `door`, named by key or ends. An `actor` must be beside it, and a lock stops them."""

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
        door = doors_by_key(game).get(self.door) if isinstance(self.door, str) else door_at(game, self.door)
        if actor:
            require_free_to_act(game, actor)
            # One that does not exist is refused as a distant one is, so that none can be found by asking.
            if door is None or not is_at_door(game, actor, door.ends):
                raise Refusal("door_out_of_reach")
        elif door is None:
            raise Refusal("no_door", field="door")
        if self.open == (door.ends in open_doors(game) and not is_unfound(game, door)):
            raise Refusal("door_is_open" if self.open else "door_is_closed")
        if self.open and actor and is_locked(game, door):
            raise Refusal("locked")
        if self.open:
            unbar(game, door)
        swing(game, door.ends, is_open=self.open, by=actor)
