"""An encounter that began with talk."""

from app.engine.kernel.values import Count, Key
from app.engine.kernel.world import Entity


class Parley(Entity):
    """Those whom the party is talking to, and where they would fight if it came to that."""

    entity = "parley"

    characters: tuple[Key, ...]
    distance: Count
    battle_map: Key | None = None
