"""What the party sees on the field."""

from app.engine.fights.fight import Fighter
from app.engine.world import State


def is_in_sight(state: State, key: str) -> bool:
    """On an open field, whoever stands on it."""
    return state.find(Fighter, key) is not None
