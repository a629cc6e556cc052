"""Listing the templates, and reading what a page's socket has been sent."""

import json

from app.resources import resource


def names_in(folder, *, nested=False):
    """Those that any seat may ask for and, with `nested`, those of one role too."""
    return sorted(
        path.stem for path in (resource("templates") / folder).glob("**/*.html" if nested else "*.html")
    )


def settle(game, *sockets):
    """Past the first frames. Who is connected is told after a delay, and would fall into any later one."""
    for socket in sockets:
        socket.receive_text()
    game.site.http.portal.call(game.room.broadcast.signal, {"type": "presence"})


def close_code(socket):
    """Of a socket that is about to be closed."""
    messages = (socket.receive() for _ in range(100))
    return next(message["code"] for message in messages if message["type"] == "websocket.close")


def frames_until_now(game, *sockets):
    """Each socket's frames so far. A line of chat marks the end, so that nothing depends on timing."""
    seq = game.outcome("say", text="So far")["seq"]
    found = [[] for _ in sockets]
    for socket, frames in zip(sockets, found, strict=True):
        while not frames or json.loads(frames[-1]).get("seq") != seq:
            frames.append(socket.receive_text())
    return found
