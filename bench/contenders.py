"""The three servers, each behind the same small face: let a watcher in, and make the next command."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import count
from pathlib import Path
from socket import socket
from typing import NamedTuple, Protocol
from uuid import uuid4

from app.engine.kernel.values import Json
from bench.client import Broken, Line, Poster, framed
from bench.fight import as_sent, cookie, mark_of, next_command, spectator
from tests.support.campaign import Campaign

PEER = Path(__file__).with_name("peer")


class Move(NamedTuple):
    """A command, ready to go, and what is in the update that follows from it."""

    socket: socket
    request: bytes
    mark: bytes


class Contender(Protocol):
    def watcher(self) -> Line: ...

    def playing(self) -> AbstractContextManager[Iterator[Move]]:
        """Asking for the next move first reads the reply to the last, so that neither is timed."""


class Waytable:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.port = campaign, campaign.site.port

    def watcher(self) -> Line:
        return spectator(self.port, self.campaign)

    @contextmanager
    def playing(self) -> Iterator[Iterator[Move]]:
        poster, path = Poster(self.port), f"/c/{self.campaign.id}/gm/commands"

        def moves() -> Iterator[Move]:
            while True:
                view = self.campaign.view()
                body = as_sent(next_command(view), view["seq"])
                request = poster.request(path, body, cookie(self.campaign.gm))
                yield Move(poster.socket, request, mark_of(view["seq"] + 1))
                poster.reply()

        with poster.socket:
            yield moves()


class Floor:
    def __init__(self, port: int, frame_bytes: int) -> None:
        self.port, self.text = port, b"x" * frame_bytes

    def watcher(self) -> Line:
        return Line(self.port, "/").wait_for(b"welcome")

    @contextmanager
    def playing(self) -> Iterator[Iterator[Move]]:
        poster = Poster(self.port)

        def moves() -> Iterator[Move]:
            while True:
                yield Move(poster.socket, poster.request("/", self.text), b"x")
                poster.reply()

        with poster.socket:
            yield moves()


class BoardgameIo:
    """Spoken to as its own client does: socket.io events, in the game's namespace, over a websocket."""

    def __init__(self, port: int) -> None:
        self.port, self.match = port, uuid4().hex

    def watcher(self, player: str | None = None) -> Line:
        line = Line(self.port, "/socket.io/?EIO=4&transport=websocket").wait_for(b'0{"sid"')
        line.send(b"40/fight,")
        line.wait_for(b"40/fight,").send(self._event("sync", self.match, player, None, 1))
        return line.wait_for(b'["sync"')

    @contextmanager
    def playing(self) -> Iterator[Iterator[Move]]:
        player = self.watcher("0")

        def moves() -> Iterator[Move]:
            for state in count():
                strike = {
                    "type": "MAKE_MOVE",
                    "payload": {"type": "strike", "args": [state], "playerID": "0"},
                }
                request = framed(self._event("update", strike, state, self.match, "0"))
                mark = b'"_stateID":%d}' % (state + 1)
                yield Move(player.socket, request, mark)
                player.wait_for(mark)

        with player.socket:
            yield moves()

    def _event(self, *parts: object) -> bytes:
        return b"42/fight," + json.dumps(parts).encode()


@contextmanager
def _serving(*command: str | Path) -> Iterator[int]:
    """A process that prints its port."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            if not (port := process.stdout.readline() if process.stdout else b""):
                raise Broken(f"{command[0]} did not start")
            yield int(port)
        finally:
            process.kill()


def floor_server() -> AbstractContextManager[int]:
    return _serving(sys.executable, "-m", "bench.floor")


def peer_server(state: Json, scratch: Path) -> AbstractContextManager[int]:
    node, npm = shutil.which("node"), shutil.which("npm")
    if not (node and npm):
        raise Broken("boardgame.io needs Node.js and npm")
    if not (PEER / "node_modules" / "boardgame.io").exists():
        quietly = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
        subprocess.run([npm, "install", *quietly], cwd=PEER, stdout=sys.stderr, check=True, timeout=300)
    (scratch / "state.json").write_text(json.dumps(state), encoding="utf-8")
    return _serving(node, PEER / "server.js", scratch / "state.json")
