"""Talk and free rolls. A whisper has `to`."""

from app.engine.kernel.events import Event
from app.engine.kernel.seats import GM
from app.engine.model.events.parts import Mention, RollEvent, Speaker


class Said(Event):
    type = "said"

    speaker: Speaker
    to: Speaker | None = None
    text: str
    # In whose voice, with its face.
    character: Mention | None = None
    icon: str | None = None
    portrait: str | None = None
    # It tells what the speaker does, as after `/me`.
    is_deed: bool = False


class RolledAloud(RollEvent):
    type = "rolled"

    speaker: Speaker
    to: Speaker | None = None
    label: str

    def is_thrown_by_gm(self) -> bool:
        return self.speaker["seat"] == GM.key


EVENTS = (Said, RolledAloud)
