"""Keeping sounds, playing them by hand, and attaching them to scenes."""

from typing import Annotated

from pydantic import StringConstraints

from app.engine.kernel.command import Command
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.text import Name
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Count, Key
from app.engine.kernel.world import State
from app.engine.model.atmosphere import Channel, Cue, Loudness, Sound, Upload, cue_key
from app.engine.model.events.atmosphere import SoundAdded
from app.engine.model.fight import Fight
from app.engine.rules.atmosphere.scenes import BY_HAND, BY_HAND_IN_FIGHT, attached_here, heard, scenes

MOST_SOUNDS = 200

SceneKey = Annotated[str, StringConstraints(min_length=1, max_length=200)]


def require_room_for_a_sound(state: State) -> None:
    if len(state.by_key(Sound.entity)) >= MOST_SOUNDS:
        raise Refusal("too_many_sounds", most=MOST_SOUNDS)


def _forget_hand(game: Transaction, channel: Channel) -> None:
    """Drop what the GM has chosen by hand for this channel."""
    for scene in (BY_HAND_IN_FIGHT, BY_HAND):
        game.remove(Cue, cue_key(channel, scene))


def _choose(game: Transaction, channel: Channel, sound: str | None) -> None:
    """Play a sound, or silence, by hand. If it replaces a fight's own sound, it ends with the fight."""
    now = heard(game, channel)
    if now and (now.scene == BY_HAND_IN_FIGHT or now.scene.partition("/")[0] == "fight"):
        game.put(Cue(key=cue_key(channel, BY_HAND_IN_FIGHT), sound=sound, fight=game.get(Fight).started))
    elif sound or attached_here(game, channel):
        game.put(Cue(key=cue_key(channel, BY_HAND), sound=sound))
    else:
        # There is nothing to silence, and the next place with a sound of its own should be heard.
        _forget_hand(game, channel)


class AddSound(Command):
    """List an uploaded `file` among the sounds. `POST C/sounds` uploads one and sends this."""

    type = "add_sound"

    name: Name
    channel: Channel = "music"
    file: Upload
    seconds: Count = 0

    def run(self, game: Transaction) -> None:
        require_room_for_a_sound(game)
        fields = self.model_dump(include={"name", "channel", "file", "seconds"})
        sound = game.put(Sound(key=game.new_key(Sound, "sound"), **fields))
        game.emit(SoundAdded(sound=sound.key, file=sound.file), GM_ONLY)


class EditSound(Command):
    """Change a sound's `name`, or its `volume` in per cent for everyone. What is left out stays."""

    type = "edit_sound"

    sound: Key
    name: Name | None = None
    volume: Loudness | None = None

    def run(self, game: Transaction) -> None:
        changes = self.model_dump(include={"name", "volume"}, exclude_none=True)
        game.put(game.get(Sound, self.sound).but(**changes))


class DeleteSound(Command):
    """Remove a sound, and detach it everywhere."""

    type = "delete_sound"

    sound: Key

    def run(self, game: Transaction) -> None:
        game.remove(Sound, game.get(Sound, self.sound).key)
        for cue in game.all(Cue):
            if cue.sound == self.sound:
                game.remove(Cue, cue.key)


class AttachSound(Command):
    """Have a sound play whenever the party is in a `scene`, in place of any other of its channel."""

    type = "attach_sound"

    sound: Key
    scene: SceneKey

    def run(self, game: Transaction) -> None:
        sound = game.get(Sound, self.sound)
        if all(scene.key != self.scene for scene in scenes(game)):
            raise Refusal("no_scene", field="scene")
        game.put(Cue(key=cue_key(sound.channel, self.scene), sound=sound.key))


class DetachSound(Command):
    """Take a sound off a `scene`."""

    type = "detach_sound"

    sound: Key
    scene: SceneKey

    def run(self, game: Transaction) -> None:
        sound = game.get(Sound, self.sound)
        cue = game.find(Cue, cue_key(sound.channel, self.scene))
        if cue is None or cue.sound != sound.key:
            raise Refusal("not_attached", field="scene")
        game.remove(Cue, cue.key)


class PlaySound(Command):
    """Play a sound for everyone, in a loop, in place of what its channel is playing."""

    type = "play_sound"

    sound: Key

    def run(self, game: Transaction) -> None:
        sound = game.get(Sound, self.sound)
        _choose(game, sound.channel, sound.key)


class StopSound(Command):
    """Silence a `channel`: `music` or `ambience`."""

    type = "stop_sound"

    channel: Channel

    def run(self, game: Transaction) -> None:
        _choose(game, self.channel, None)


class PlayAttached(Command):
    """Let a `channel` play what is attached again, after `play_sound` or `stop_sound`."""

    type = "play_attached"

    channel: Channel

    def run(self, game: Transaction) -> None:
        _forget_hand(game, self.channel)
