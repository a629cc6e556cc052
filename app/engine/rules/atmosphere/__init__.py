"""Music, ambience and pictures for the whole table."""

from app.engine.kernel.registry import Feature
from app.engine.model.atmosphere import Cue, Showing, Slide, Sound
from app.engine.model.events.atmosphere import EVENTS
from app.engine.rules.atmosphere.pictures import AddSlide, DeleteSlide, HidePicture, ShowPicture
from app.engine.rules.atmosphere.sounds import (
    AddSound,
    AttachSound,
    DeleteSound,
    DetachSound,
    EditSound,
    PlayAttached,
    PlaySound,
    StopSound,
)

FEATURE = Feature(
    "atmosphere",
    screen="atmosphere",
    events=EVENTS,
    entities=(Sound, Cue, Slide, Showing),
    commands=(
        *(AddSound, EditSound, DeleteSound, AttachSound, DetachSound, PlaySound, StopSound, PlayAttached),
        *(AddSlide, DeleteSlide, ShowPicture, HidePicture),
    ),
)
