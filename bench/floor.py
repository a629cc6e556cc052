"""The floor: bare uvicorn, set up as Waytable's is. A POST sends its body to every socket."""

import socket

import uvicorn
from starlette.types import Receive, Scope, Send

watchers: set[Send] = set()


async def app(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await receive()
        await send({"type": "websocket.accept"})
        watchers.add(send)
        await send({"type": "websocket.send", "text": "welcome"})
        await receive()
        watchers.remove(send)
        return
    frame = {"type": "websocket.send", "text": (await receive())["body"].decode()}
    for watcher in list(watchers):
        await watcher(frame)
    await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"0")]})
    await send({"type": "http.response.body"})


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    print(listener.getsockname()[1], flush=True)
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        log_level="warning",
        access_log=False,
    )
    uvicorn.Server(config).run(sockets=[listener])
