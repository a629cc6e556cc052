"""Speaking to the pages' own addresses as a seat's browser would, with no cookie jar to confuse two seats."""

import io

from PIL import Image

from app.resources import resource


def door(game, token):
    role = "gm" if token == game.gm else f"watch/{token}" if token == game.spectator else "play"
    return f"{game.site.app.state.lobby.settings.prefix}/c/{game.id}/{role}"


def cookie(token, **headers):
    return {"Cookie": f"waytable_seat={token}", **headers}


def ask(game, token, method, path, headers=None, **more):
    address = f"{door(game, token)}/{path}"
    return game.site.http.request(method, address, headers=cookie(token, **headers or {}), **more)


def open_socket(game, token, query="", **headers):
    return game.site.http.websocket_connect(
        f"{door(game, token)}/socket?{query}", headers=cookie(token, **headers)
    )


def close_code(socket):
    """Of a socket that is about to be closed."""
    messages = (socket.receive() for _ in range(100))
    return next(message["code"] for message in messages if message["type"] == "websocket.close")


def picture(size=(8, 8), kind="PNG", **options):
    file = io.BytesIO()
    Image.new("RGB", size, "teal").save(file, kind, **options)
    return file.getvalue()


def templates(folder):
    """The names of all screens, or of all dialogs."""
    return sorted(path.stem for path in (resource("templates") / folder).rglob("*.html"))
