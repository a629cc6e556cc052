"""What is heard and shown. Players get the files that play now, and never a name or an attachment."""

from typing_extensions import TypedDict

from app.engine.kernel.seats import GM
from app.engine.kernel.text import Text
from app.engine.model.atmosphere import CHANNELS, Channel, Cue, Showing, Slide, Sound, cue_key
from app.engine.model.note import Note
from app.engine.model.world_map import Place
from app.engine.rules.atmosphere.scenes import attached_here, heard, present_scenes, scenes
from app.engine.views.labels import Label, label
from app.engine.views.markdown import OWN_PICTURE
from app.engine.views.seat_view import SeatView, gm_section, section


class Track(TypedDict):
    file: str
    volume: int


class SceneView(Label):
    kind: str
    within: Text


class SoundView(Label, Track):
    channel: Channel
    seconds: int
    scenes: list[SceneView]


class ChannelView(TypedDict):
    sound: Label | None
    by_hand: bool
    # The GM's choice keeps something that is attached from being heard, here or further on.
    covers_attached: bool
    # The scene whose sound it is, unless the GM chose it.
    scene: SceneView | None


class ShownPicture(TypedDict):
    picture: str
    caption: str
    since: int


class SlideView(TypedDict):
    # None for the picture of a place or a note, which is deleted there.
    key: str | None
    name: Text
    picture: str


@section
def playing(view: SeatView) -> dict[Channel, Track]:
    now = {channel: heard(view.world, channel) for channel in CHANNELS}
    return {
        channel: {"file": it.sound.file, "volume": it.sound.volume}
        for channel, it in now.items()
        if it and it.sound
    }


@gm_section
def sound_scenes(view: SeatView) -> dict[str, SceneView]:
    return {it.key: {**label(it), "kind": it.kind, "within": it.within} for it in scenes(view.world)}


@gm_section
def scenes_here(view: SeatView) -> list[SceneView]:
    offered = sound_scenes(view) or {}
    return [offered[key] for key in present_scenes(view.world) if key in offered]


@gm_section
def sounds(view: SeatView) -> list[SoundView]:
    world = view.world
    attached: dict[str | None, list[SceneView]] = {}
    for key, scene in (sound_scenes(view) or {}).items() if world.by_key(Cue.entity) else ():
        for cue in filter(None, (world.find(Cue, cue_key(channel, key)) for channel in CHANNELS)):
            attached.setdefault(cue.sound, []).append(scene)
    return [
        {
            **label(it),
            "channel": it.channel,
            "file": it.file,
            "seconds": it.seconds,
            "volume": it.volume,
            "scenes": attached.get(it.key, []),
        }
        for it in sorted(world.all(Sound), key=lambda it: it.name.casefold())
    ]


@gm_section
def edited_sound(view: SeatView) -> SoundView:
    key = view.world.get(Sound, view.subject).key
    return next(it for it in sounds(view) or () if it["key"] == key)


@gm_section
def channels(view: SeatView) -> dict[Channel, ChannelView]:
    def state_of(channel: Channel) -> ChannelView:
        now = heard(view.world, channel)
        sound, by_hand = now.sound if now else None, now is not None and now.is_by_hand
        return {
            "sound": label(sound) if sound else None,
            "by_hand": by_hand,
            "covers_attached": by_hand and (sound is None or attached_here(view.world, channel) is not None),
            "scene": (sound_scenes(view) or {}).get(now.scene) if now else None,
        }

    return {channel: state_of(channel) for channel in CHANNELS}


@section
def shown_picture(view: SeatView) -> ShownPicture | None:
    it = view.world.find(Showing)
    return {"picture": it.picture, "caption": it.caption, "since": it.since} if it else None


@gm_section
def slides(view: SeatView) -> list[SlideView]:
    """The pictures kept ready to show, the newest first."""
    newest_first = sorted(view.world.all(Slide), key=lambda it: (len(it.key), it.key), reverse=True)
    return [{"key": it.key, "name": it.name, "picture": it.picture} for it in newest_first]


@gm_section
def other_pictures(view: SeatView) -> list[SlideView]:
    """The pictures of places, and those in the notes that the GM reads."""
    world = view.world
    named: dict[str, Text] = {it.picture: it.name for it in world.all(Place) if it.picture}
    for note in (it for it in world.all(Note) if it.is_read_by(GM)):
        named |= dict.fromkeys(OWN_PICTURE.findall(note.text), note.title)
    return [{"key": None, "name": name, "picture": picture} for picture, name in named.items()]
