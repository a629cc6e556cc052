"""A short way onto a websocket. By ASGI, a broadcast wakes a task and makes a frame for every subscriber."""

import asyncio

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request

from app.play.subscribers import Wire

# The name of the ASGI extension. Under a server that lacks it, everything goes the long way.
WIRE = "waytable.wire"


def _framed(text: str) -> bytes:
    """The same for every socket, as long as none of them compresses."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class WiredProtocol(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._wire = Wire(_framed, self.transport.write)

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][WIRE] = {"wire": self._wire}

    def pause_writing(self) -> None:
        super().pause_writing()
        self._wire.write = None

    def resume_writing(self) -> None:
        super().resume_writing()
        self._wire.write = self.transport.write

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._wire.write = None
        # Its generator holds its owner, and that cycle would wait for a full collection.
        self.conn.parser.close()
