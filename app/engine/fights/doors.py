"""Opening and closing doors. It costs nothing, but in a fight it takes the fighter's own turn."""

from pydantic import StrictBool

from app.engine.characters.character import Character, is_public, require_plays
from app.engine.characters.telling import tell
from app.engine.command import Action
from app.engine.events import EVERYONE, GM_ONLY
from app.engine.fights.fight import Fight, piece_of
from app.engine.fights.layout import layout_of
from app.engine.fights.turns import require_turn
from app.engine.fights.visibility import open_doors, party_sight, remember, survey_of
from app.engine.fights.walls import Ends, Segment
from app.engine.game import Game
from app.engine.refusal import Forbidden, Refusal
from app.engine.seats import Seat
from app.engine.steps import Decision
from app.engine.values import Key
from app.engine.world import State


def swing(game: Game, door: Segment, *, is_open: bool, by: Character | None) -> None:
    """The party hears of a door that it sees, and of who moved it if it sees them too."""
    doors = open_doors(game) | {door} if is_open else open_doors(game) - {door}
    game.put(survey_of(game).but(open_doors=tuple(sorted(doors))))
    remember(game)
    event = "door_opened" if is_open else "door_closed"
    if by and by.side == "party" and is_public(game, by):
        tell(game, event, character=by)
    else:
        game.emit(
            event, audience=EVERYONE if door in layout_of(game).doors_in(party_sight(game)) else GM_ONLY
        )


def require_at_door(state: State, actor: Character, door: Segment) -> None:
    """A door that does not exist is refused as a distant one is, so that none can be found by asking."""
    if state.by_key(Decision.entity):
        raise Refusal("paused")
    if state.find(Fight):
        require_turn(state, actor.key)
    if not actor.alive:
        raise Refusal("actor_dead")
    piece = piece_of(state, actor.key)
    if piece is None or piece.cell not in layout_of(state).doorsteps.get(door, ()):
        raise Refusal("door_out_of_reach")


class SetDoor(Action):
    """Open or close the `door` with these ends: by an `actor` beside it or, for the GM, any door."""

    type = "set_door"
    players_may = True
    scope = "fight"
    works_in_pause = True

    door: Ends
    open: StrictBool
    actor: Key | None = None

    def authorise(self, state: State, seat: Seat) -> None:
        super().authorise(state, seat)
        if self.actor:
            require_plays(state, seat, self.actor)
        elif not seat.is_gm:
            raise Forbidden("gm_only")

    def run(self, game: Game) -> None:
        actor = game.get(Character, self.actor) if self.actor else None
        if actor:
            require_at_door(game, actor, self.door)
        elif self.door not in layout_of(game).doors:
            raise Refusal("no_door", field="door")
        if self.open == (self.door in open_doors(game)):
            raise Refusal("door_is_open" if self.open else "door_is_closed")
        swing(game, self.door, is_open=self.open, by=actor)
