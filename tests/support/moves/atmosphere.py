"""Sounds and shown pictures."""

from tests.support.random_play import ANY_TIME, move
from tests.support.sounds import file_of


@move(1, during=ANY_TIME)
def set_the_mood(view, random):
    name, channel = f"Mood {view['seq']}", random.choice(["music", "ambience"])
    commands = [
        {"type": "add_sound", "name": name, "channel": channel, "file": file_of(name)},
        {"type": "add_slide", "name": name, "picture": file_of(name)},
        {"type": random.choice(["stop_sound", "play_attached"]), "channel": channel},
    ]
    for sound in view["sounds"][-1:]:
        scene = random.choice(["fight", f"map/{view['party']['map']}"])
        commands += [
            {"type": random.choice(["play_sound", "play_sound", "delete_sound"]), "sound": sound["key"]},
            {"type": random.choice(["attach_sound", "detach_sound"]), "sound": sound["key"], "scene": scene},
            {"type": "edit_sound", "sound": sound["key"], "volume": random.randint(1, 100)},
        ]
    for slide in view["slides"][:1]:
        commands += [
            {"type": "hide_picture"}
            if view["shown_picture"]
            else {"type": "delete_slide", "slide": slide["key"]},
            {"type": "show_picture", "picture": slide["picture"]},
        ]
    return random.choice(commands)
