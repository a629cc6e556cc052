"""What the table hears and is shown: sounds, the scenes that they play in, and pictures."""

from typing import Annotated, Literal, get_args

from pydantic import Field, StringConstraints

from app.engine.kernel.text import Name
from app.engine.kernel.values import Count, Key
from app.engine.kernel.world import Entity

# One sound of each plays at a time.
Channel = Literal["music", "ambience"]
CHANNELS: tuple[Channel, ...] = get_args(Channel)
# The key of an uploaded file.
Upload = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]
Loudness = Annotated[int, Field(strict=True, ge=1, le=100)]
Caption = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]


class Sound(Entity):
    entity = "sound"
    is_edited = True
    name: Name
    channel: Channel
    file: Upload
    seconds: Count
    # Per cent, which each listener's own volume is multiplied by.
    volume: Loudness = 100


class Cue(Entity):
    """What one channel plays in one scene. Its key is both, as in `music/place/mill`."""

    entity = "cue"
    is_edited = True
    # None is silence.
    sound: Key | None
    # When the fight began, for a cue that ends with it.
    fight: Count | None = None


def cue_key(channel: Channel, scene: str) -> str:
    return f"{channel}/{scene}"


class Slide(Entity):
    """A picture that the GM keeps ready to show. Its name is the GM's alone."""

    entity = "slide"
    is_edited = True
    name: Name
    picture: Upload


class Showing(Entity):
    """The picture that is on everyone's screen."""

    entity = "showing"
    is_edited = True
    picture: Upload
    caption: Caption = ""
    # The seq that showed it. Whoever has put a picture aside sees it again when this changes.
    since: Count
