"""Talk and free rolls. A whisper has `to`."""

from app.engine.kernel.events import Event
from app.engine.model.events.parts import RollEvent, Speaker


class Said(Event):
    type = "said"

    speaker: Speaker
    to: Speaker | None = None
    text: str


class RolledAloud(RollEvent):
    type = "rolled"

    speaker: Speaker
    to: Speaker | None = None
    label: str


EVENTS = (Said, RolledAloud)
