"""Listing the templates, and reading what a page's socket has been sent."""

import json

from app.resources import resource


def names_in(folder):
    """Those that any seat may ask for."""
    return sorted(path.stem for path in (resource("templates") / folder).glob("*.html"))


def frames_until_now(game, *sockets):
    """Each socket's frames so far. A line of chat marks the end, so that nothing depends on timing."""
    seq = game.do("say", text="So far")["seq"]
    found = [[] for _ in sockets]
    for socket, frames in zip(sockets, found, strict=True):
        while not frames or json.loads(frames[-1]).get("seq") != seq:
            frames.append(socket.receive_text())
    return found
