"""Twin runs that differ in unplayed sounds, unshown pictures, and what a note's links lead to."""

import io
import zipfile
from contextlib import ExitStack

import pytest

from tests.support.campaign import key_of
from tests.support.pictures import picture
from tests.support.sounds import add_sound, file_of, upload, wav

SECRETS = (
    {"name": "Pale Widow", "key": "widow", "scene": "fight", "channel": "music", "link": "place:widow"},
    {
        "name": "Костяной король",
        "key": "king",
        "scene": "place/king",
        "channel": "ambience",
        "link": "person:king",
    },
)


def prepare(game, name, key, scene, channel, link):
    """Returns the addresses of what a player must not be able to fetch."""
    here = game.view()["party"]["map"]
    game.do("save_place", map=here, place=key, cell=[7, 7], name=name, text=name)
    game.do("add_character", key=key, name=f"{name} II", side="neutral", home=key)
    game.do("write_note", title=f"{name} III")
    added = upload(game, wav(len(key)), name, channel).json()
    game.do("attach_sound", sound=added["sound"], scene=scene)
    slide = game.ask(game.gm, "POST", "pictures", content=picture()).json()["picture"]
    game.do("add_slide", name=name, picture=slide)
    return [f"sounds/{added['file']}", f"dialog/link?subject={link}"]


def received(site, role, secret):
    game = site.campaign()
    anna = game.join("Anna")
    token, name = anna if role == "player" else game.spectator, secret["name"]
    key = game.do("write_note", title="Letter")[0]["note"]
    game.do("show_note", note=key, everyone=True)
    text = f"[[{name}]] [[{name} II|{name}'s]] [[{name} III]] `[[{secret['link']}]]` [a]([[{name}]])"
    with ExitStack() as sockets:
        # Who is at the table is told at a moment of its own, so the seat is there before we listen.
        sockets.enter_context(game.socket(token, screen="characters")).receive_text()
        table, journal = (
            sockets.enter_context(game.socket(token, **query))
            for query in ({}, {"screen": "journal", "subject": key})
        )
        frames = [table.receive_text(), journal.receive_text()]
        closed = prepare(game, **secret)
        game.do("write_note", note=key, title="Letter", text=text)
        game.do("play_sound", sound=add_sound(game, "Song"))
        game.do("show_picture", picture=file_of("Gate"))
        for socket in (table, journal):
            while file_of("Gate") not in (frame := socket.receive_text()):
                frames.append(frame)
            frames.append(frame)
    pages = [
        "",
        f"journal?subject={key}",
        f"dialog/note?subject={key}",
        "dialog/note",
        "diary/recap",
        *closed,
    ]
    replies = [game.ask(token, "GET", path).text for path in pages]
    replies += [game.fetch(path, token).text for path in ("view", "log", "map", f"notes/{key}")]
    assert name in game.get(f"notes/{key}")["html"]
    return [it.replace(token, "TOKEN").replace(game.id, "ID") for it in (*frames, *replies)]


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_twin_runs_give_the_same_bytes(site, role):
    first, second = (received(site, role, secret) for secret in SECRETS)
    assert first == second
    assert file_of("Song") in str(first) and "???" in str(first) and "Song" not in str(first)


def test_the_gm_does_not_get_the_title_of_a_private_note_that_a_player_links_to(site):
    game = site.campaign()
    anna = game.join("Anna")
    private = game.do("write_note", token=anna, title="Betrayal")[0]["note"]
    key = game.do("write_note", token=anna, title="Plans")[0]["note"]
    game.do("show_note", token=anna, note=key, seats=["gm"])
    game.do("write_note", token=anna, note=key, title="Plans", text="See [[Betrayal]]")
    assert game.get(f"notes/{key}")["text"] == "See [[???]]"
    borrowed = game.ask(game.gm, "GET", f"as/{key_of(anna)}/dialog/note?subject={key}").text
    assert "See [[???]]" in borrowed and "Betrayal" not in borrowed and f"note:{private}" not in borrowed
    with zipfile.ZipFile(io.BytesIO(game.fetch("export").content)) as archive:
        journal = archive.read("journal.jsonl")
    assert b"See [[" in journal and b"Betrayal" not in journal
