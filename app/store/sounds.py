"""Telling a sound file that browsers play from anything else, by its contents."""

import re
from typing import IO, NamedTuple

from tinytag import TinyTag, TinyTagException

from app.engine.kernel.refusal import Invalid

SOUND_TYPES = {
    ".mp3": "audio/mpeg",
    ".ogg": "audio/ogg",
    ".m4a": "audio/mp4",
    ".flac": "audio/flac",
    ".wav": "audio/wav",
}
_SUFFIXES = {media_type: suffix for suffix, media_type in SOUND_TYPES.items()}
# Those containers also hold what browsers do not play, such as Apple Lossless. 1 and 3 are WAV's PCM.
_PLAYED = re.compile(r'(?P<type>[^;]+)(; codecs="(vorbis|opus|flac|mp4a[.\w]*|1|3)")?')
# Stray bytes can pass for a few frames of MP3, and nothing shorter is worth playing in a loop.
SHORTEST_SECONDS = 1
LONGEST_SECONDS = 24 * 3600


class Audio(NamedTuple):
    suffix: str
    seconds: int


def read_audio(file: IO[bytes]) -> Audio:
    try:
        found = TinyTag.get(file_obj=file, tags=False)  # type: ignore[arg-type]
    except TinyTagException:
        raise Invalid("not_a_sound") from None
    played, seconds = _PLAYED.fullmatch(found.mime_type or ""), found.duration or 0
    suffix = _SUFFIXES.get(played["type"]) if played else None
    if not (suffix and found.channels and SHORTEST_SECONDS <= seconds <= LONGEST_SECONDS):
        raise Invalid("not_a_sound")
    return Audio(suffix, round(seconds))
