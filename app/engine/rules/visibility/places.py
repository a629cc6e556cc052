"""Which places the players know of."""

from app.engine.kernel.world import State
from app.engine.model.fog import is_explored
from app.engine.model.world_map import Place


def is_place_known(state: State, place: Place) -> bool:
    """As the players' map has it. A rumour's marker tells nothing of its place."""
    return place.style != "rumour" and is_explored(state, place.map, place.cell)
