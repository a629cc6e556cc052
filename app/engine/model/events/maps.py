"""Events of the world map's editor."""

from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText


class MapCreated(Event):
    type = "map_created"

    map: str
    name: AnyText


class MapDeleted(Event):
    type = "map_deleted"

    name: AnyText


EVENTS = (MapCreated, MapDeleted)
