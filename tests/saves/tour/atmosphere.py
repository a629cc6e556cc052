"""Sounds and shown pictures."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.pictures import picture
from tests.support.sounds import mp3, wav


def play(table):
    _sounds(table)
    shown = table.assets.add_picture(picture(colour="gold"), 24)
    spare, _ = (table.make("slide", "add_slide", name="Врата", picture=shown) for _ in range(2))
    table.do("delete_slide", slide=spare)
    table.do("show_picture", picture=shown)
    table.do("hide_picture")
    table.do("show_picture", picture=shown, caption="Врата открыты")


def _add_sound(table, name, data):
    with TemporaryDirectory() as folder:
        (source := Path(folder, "sound")).write_bytes(data)
        return table.make("sound", "add_sound", name=name, file=table.assets.add_sound(source)[0].stem)


def _sounds(table):
    spare, rain = _add_sound(table, "Лишний", wav(seconds=1)), _add_sound(table, "Дождь", mp3(frames=40))
    table.do("edit_sound", sound=rain, volume=60)
    for command, sound in (("attach_sound", spare), ("detach_sound", spare), ("attach_sound", rain)):
        table.do(command, sound=sound, scene="fight")
    table.do("delete_sound", sound=spare)
    table.do("play_sound", sound=rain)
    table.do("stop_sound", channel="music")
    table.do("play_attached", channel="music")
