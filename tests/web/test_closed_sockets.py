"""A socket outlives young collections, and full ones are rare. So it has to be freed with no collection."""

import asyncio
import gc
import socket
import weakref

import uvicorn
from websockets.asyncio.client import connect

from app.settings import Settings
from app.web.serving import _limited_protocol
from app.web.wires import WiredProtocol
from tests.support.loops import run_async


async def app(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    await receive()


async def left_after_a_visit():
    made = weakref.WeakSet()

    class Limited(_limited_protocol(Settings())):
        def handle_websocket_upgrade(self):
            super().handle_websocket_upgrade()
            wired = self.transport.get_protocol()
            made.update((self, wired, wired.conn))

    server = uvicorn.Server(
        uvicorn.Config(app, http=Limited, ws=WiredProtocol, lifespan="off", log_config=None)
    )
    listener = socket.create_server(("127.0.0.1", 0))
    serving = asyncio.create_task(server.serve([listener]))
    async with connect(f"ws://127.0.0.1:{listener.getsockname()[1]}", proxy=None):
        assert made
    server.should_exit = True
    await serving
    return list(made)


def test_a_closed_socket_is_freed_at_once():
    gc.disable()
    try:
        assert run_async(left_after_a_visit()) == []
    finally:
        gc.enable()
