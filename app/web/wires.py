"""A short way onto a websocket. By ASGI, a broadcast wakes a task and makes a frame for every subscriber."""

from functools import lru_cache

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request

# The name of the ASGI extension. Under a server that lacks it, everything goes the long way.
WIRE = "waytable.wire"


@lru_cache(maxsize=1)
def _framed(text: str) -> bytes:
    """The same for every socket, as long as none of them compresses."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class WiredProtocol(WebSocketsSansIOProtocol):
    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][WIRE] = {"send_now": self.send_now}

    def send_now(self, text: str) -> bool:
        """False, with nothing sent, if the socket is closing or its reader is behind."""
        if self.close_sent or self.transport.is_closing() or not self.writable.is_set():
            return False
        self.transport.write(_framed(text))
        return True
