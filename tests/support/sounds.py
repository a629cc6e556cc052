"""Sounds as the bytes of a file, and putting them into a campaign."""

import io
import math
import wave
from hashlib import md5

from tests.support.campaign import bearer

RATE = 8000


def wav(seconds=2, hertz=440):
    samples = (128 + int(60 * math.sin(math.tau * hertz * at / RATE)) for at in range(int(seconds * RATE)))
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 1, RATE, 0, "NONE", ""))
        sound.writeframes(bytes(samples))
    return file.getvalue()


def mp3(frames=100):
    """Silence: each frame is a header for 128 kbit/s at 44.1 kHz, and no samples."""
    return b"\xff\xfb\x90\x00".ljust(417, b"\0") * frames


def upload(game, data, name="Rain", channel="music"):
    query = {"name": name, "channel": channel}
    return game.site.http.post(f"{game.api}/sounds", params=query, content=data, headers=bearer(game.gm))


def file_of(name):
    """The key of an upload, for a table that has no files."""
    return md5(name.encode()).hexdigest()


def add_sound(table, name, channel="music", scene=None):
    key = table.do("add_sound", name=name, channel=channel, file=file_of(name))[0]["sound"]
    if scene:
        table.do("attach_sound", sound=key, scene=scene)
    return key
