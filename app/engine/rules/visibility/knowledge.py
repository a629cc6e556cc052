"""The world as one seat knows it, for previews."""

from app.engine.kernel.seats import Seat
from app.engine.kernel.world import Draft, State
from app.engine.model.battle_map import progress_on_map
from app.engine.model.character import Character, Profile, everyone
from app.engine.model.fight import Exploration, Fight, Fighter, Figure
from app.engine.model.fixtures import Trap, here
from app.engine.rules.visibility.characters import is_known
from app.engine.rules.visibility.fixtures import known_here
from app.engine.rules.visibility.sight import door_keys, doors_thought_open, party_sight


def _harmless(trap: Trap) -> Trap:
    return Trap(key=trap.key, cell=trap.cell, to=trap.to, hidden=False)


def as_known_to(state: State, seat: Seat) -> State:
    """Without the characters and traps that the seat does not know of, and with doors as last seen.

    Where that leaves nothing out it is the state itself, with all that has been worked out from it.
    """
    if seat.is_gm:
        return state
    known = Draft(state)
    unknown = {character.key for character in everyone(state) if not is_known(state, seat, character)}
    for key in unknown:
        for kind in (Character, Profile, Fighter, Figure):
            known.remove(kind, key)
    if fight := state.find(Fight):
        order = tuple(key for key in fight.order if key not in unknown)
        known.put(fight.but(order=order, turn=fight.turn if fight.turn in order else None))
    if state.find(Exploration):
        noticed = {trap.key for trap in known_here(state, Trap)}
        for trap in here(state, Trap):
            # What a known trap does is still a secret.
            known.replace(Trap.entity, trap.key, _harmless(trap) if trap.key in noticed else None)
        doors = doors_thought_open(state, party_sight(state))
        known.put(progress_on_map(state).but(open_doors=door_keys(state, doors)))
    return known if known.changes() else state
