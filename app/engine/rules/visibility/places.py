"""Which places of the world maps the players know of."""

from app.engine.kernel.world import State
from app.engine.model.fog import is_explored
from app.engine.model.world_map import Place, is_unfound


def is_place_known(state: State, place: Place) -> bool:
    """Whether players and spectators know of it. Of any other place they get at most the rumour."""
    return (
        place.style != "rumour" and is_explored(state, place.map, place.cell) and not is_unfound(state, place)
    )
