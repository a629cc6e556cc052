"""Running the app on a socket: uvicorn's settings, limits on a request's head, and a clean stop."""

import asyncio
import logging
import signal
import socket
import sys
from contextlib import suppress

import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.settings import KILOBYTE, Settings
from app.web.garbage import Collector
from app.web.logs import start_logging
from app.web.wires import WiredProtocol

logger = logging.getLogger(__name__)

# How long requests under way may take to finish.
STOPPING_SECONDS = 5
# A proxy that reuses a connection as we close it gives a 502, so it must close first. Caddy waits 120.
IDLE_SECONDS = 130
HEAD_TOO_LARGE = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"
)


def _limited_protocol(settings: Settings) -> type[asyncio.Protocol]:
    class Limited(HttpToolsProtocol):
        """By itself uvicorn waits for ever for a request's headers, and keeps as many as are sent."""

        # What the head that is being read may still take. None while a body is.
        _room: int | None = settings.header_kilobytes * KILOBYTE
        _timer: asyncio.TimerHandle | None = None

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._start_waiting()

        def connection_lost(self, exc: Exception | None) -> None:
            self._stop_waiting()
            super().connection_lost(exc)

        def data_received(self, data: bytes) -> None:
            while data and not self.transport.is_closing():
                if self._room is None:
                    return super().data_received(data)
                if self._room == 0:
                    self.transport.write(HEAD_TOO_LARGE)
                    return self.transport.close()
                self._start_waiting()
                part, data = data[: self._room], data[self._room :]
                self._room -= len(part)
                super().data_received(part)
            return None

        def handle_websocket_upgrade(self) -> None:
            super().handle_websocket_upgrade()
            # It gets no `connection_lost`, where uvicorn breaks this cycle.
            self.parser = None  # type: ignore[assignment]

        def on_headers_complete(self) -> None:
            self._room = None
            self._stop_waiting()
            super().on_headers_complete()

        def on_message_complete(self) -> None:
            self._room = Limited._room
            super().on_message_complete()

        def _start_waiting(self) -> None:
            self._timer = self._timer or self.loop.call_later(settings.stall_seconds, self.transport.close)

        def _stop_waiting(self) -> None:
            if self._timer:
                self._timer.cancel()
                self._timer = None

    return Limited


class CollectingServer(uvicorn.Server):
    async def main_loop(self) -> None:
        self._collector = Collector()
        await super().main_loop()

    async def on_tick(self, counter: int) -> bool:
        # Each open socket and each request is a task.
        self._collector.tick(is_idle=not self.server_state.tasks)
        return await super().on_tick(counter)


class PersistentServer(CollectingServer):
    """Windows's event loop closes the listener when one connection is aborted (CPython issue 93821)."""

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        self._accepting = [asyncio.create_task(self._accept(listener)) for listener in sockets or ()]

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._accepting:
            task.cancel()
        await super().shutdown(sockets)

    def _protocol(self) -> asyncio.Protocol:
        state = {"config": self.config, "server_state": self.server_state, "app_state": self.lifespan.state}
        return self.config.http_protocol_class(**state)

    async def _accept(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            try:
                connection, _ = await loop.sock_accept(listener)
                await loop.connect_accepted_socket(self._protocol, connection)
            except OSError as error:
                logger.debug("A connection was not accepted: %s", error)
                # Should the cause last, as a lack of file handles does, this must not spin.
                await asyncio.sleep(0.01)


SERVER = PersistentServer if sys.platform == "win32" else CollectingServer


def _allow_many_files() -> None:
    """Each spectator is an open file, and a shell often allows only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, but refuses more than this.
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def run(app: FastAPI, settings: Settings, listener: socket.socket) -> None:
    """Until Ctrl-C or SIGTERM. Sockets are then closed with a code that makes browsers come back."""
    start_logging(settings.log_level)
    _allow_many_files()
    config = uvicorn.Config(
        app,
        http=_limited_protocol(settings),
        ws=WiredProtocol,
        # Deflate doubles the cost of a broadcast.
        ws_per_message_deflate=False,
        ws_max_size=settings.socket_message_kilobytes * KILOBYTE,
        ws_ping_interval=settings.ping_seconds,
        ws_ping_timeout=settings.stall_seconds,
        # The app reads them itself.
        proxy_headers=False,
        timeout_keep_alive=IDLE_SECONDS,
        server_header=False,
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=STOPPING_SECONDS,
    )
    server = SERVER(config)
    # Once it has stopped, uvicorn raises the signal again. Python's default handlers would exit as a failure.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    logger.info("Serving on %s port %d", settings.bind, settings.port)
    # The writer's thread needs the GIL several times in a commit, and by default would wait 5 ms for each.
    sys.setswitchinterval(0.0005)
    server.run(sockets=[listener])
    logger.info("Stopped")
