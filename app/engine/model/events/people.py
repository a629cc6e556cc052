"""Events of an encounter that begins with talk."""

from app.engine.kernel.events import Event
from app.engine.model.events.parts import Mention


class ParleyBegan(Event):
    type = "parley_began"
    reveals = True

    characters: list[Mention]


class ParleyEnded(Event):
    type = "parley_ended"


EVENTS = (ParleyBegan, ParleyEnded)
