"""Events on a battle map, outside the turns of a fight."""

from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText
from app.engine.model.events.parts import CharacterEvent, Mention


class MapEntered(Event):
    type = "map_entered"
    reveals = True

    name: AnyText


class MapLeft(Event):
    type = "map_left"


class Sighted(CharacterEvent):
    type = "sighted"
    reveals = True


class DoorOpened(Event):
    type = "door_opened"
    reveals = True

    character: Mention | None = None


class DoorClosed(Event):
    type = "door_closed"

    character: Mention | None = None


EVENTS = (MapEntered, MapLeft, Sighted, DoorOpened, DoorClosed)
