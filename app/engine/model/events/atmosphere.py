"""Events of sounds and shown pictures."""

from app.engine.kernel.events import Event


class SoundAdded(Event):
    type = "sound_added"

    sound: str
    file: str


class PictureShown(Event):
    """It has neither the picture nor its caption, so that one taken down is not left in the log."""

    type = "picture_shown"


EVENTS = (SoundAdded, PictureShown)
