"""boardgame.io and Colyseus, each spoken to as its own client does. Their servers are in `peer/`."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from uuid import uuid4

from app.engine.kernel.values import Json
from bench.client import BINARY, PATIENCE, Broken, Line, framed
from bench.contenders import Move, serving
from tests.support.campaign import Campaign

PEER = Path(__file__).with_name("peer")


class BoardgameIo:
    """socket.io events, in the game's namespace, over a websocket. Each crowd has a new match."""

    game, players = b"/watched,", 1

    def __init__(self, port: int) -> None:
        self.port = port

    def watchers(self, count: int) -> list[Line]:
        self._match = uuid4().hex
        return [self._join(None) for _ in range(count)]

    @contextmanager
    def playing(self) -> Iterator[Iterator[Move]]:
        player = self._join("0")
        with player.socket:
            yield _heard_by(player, self._strikes(player))

    def _join(self, player: str | None) -> Line:
        line = Line(self.port, "/socket.io/?EIO=4&transport=websocket").wait_for(b'0{"sid"')
        line.send(b"40" + self.game)
        line.wait_for(b"40" + self.game).send(self._event("sync", self._match, player, None, self.players))
        return line.wait_for(b'["sync"')

    def _strikes(self, player: Line) -> Iterator[Move]:
        for state in count():
            strike = {"type": "MAKE_MOVE", "payload": {"type": "strike", "args": [state], "playerID": "0"}}
            request = framed(self._event("update", strike, state, self._match, "0"))
            yield Move(player.socket, request, b'"_stateID":%d}' % (state + 1))

    def _event(self, *parts: object) -> bytes:
        return b"42" + self.game + json.dumps(parts).encode()


class BoardgameIoSeats(BoardgameIo):
    """Its watchers are the players, and the first of them moves."""

    game = b"/seated,"

    def watchers(self, count: int) -> list[Line]:
        self._match, self.players = uuid4().hex, count
        self._seats = [self._join(str(player)) for player in range(count)]
        return self._seats

    @contextmanager
    def playing(self) -> Iterator[Iterator[Move]]:
        yield self._strikes(self._seats[0])


class Colyseus:
    """A seat is reserved by a POST, and taken on a websocket. Each crowd has a new room."""

    JOINED = b"\x0a"
    STRIKE = b"\x0d\xa6strike"
    # In a patch, this comes before the new value of the state's first field, which counts the moves.
    MOVES = b"\x80"

    def __init__(self, port: int) -> None:
        self.port = port

    def watchers(self, count: int) -> list[Line]:
        first = self._reserve("create/fight")
        self._room = f"joinById/{first['room']['roomId']}"
        return [self._join(first), *(self._join(self._reserve(self._room)) for _ in range(count - 1))]

    @contextmanager
    def playing(self) -> Iterator[Iterator[Move]]:
        player, request = self._join(self._reserve(self._room)), framed(self.STRIKE, BINARY)
        marks = (self.MOVES + moves.to_bytes(4, "little") for moves in count(1))
        with player.socket:
            yield _heard_by(player, (Move(player.socket, request, mark) for mark in marks))

    def _reserve(self, how: str) -> Json:
        with closing(HTTPConnection("127.0.0.1", self.port, PATIENCE)) as http:
            http.request("POST", f"/matchmake/{how}", b"{}")
            seat: Json = json.load(http.getresponse())
        if "error" in seat:
            raise Broken(seat["error"])
        return seat

    def _join(self, seat: Json) -> Line:
        path = "/{room[processId]}/{room[roomId]}?sessionId={sessionId}".format_map(seat)
        line = Line(self.port, path).wait_for(b"schema")
        line.send(self.JOINED, BINARY)
        return line.wait_for(b"foes")


def _heard_by(player: Line, moves: Iterator[Move]) -> Iterator[Move]:
    """The one who moves is sent the update too, and has to read it."""
    for move in moves:
        yield move
        player.wait_for(move.mark)


def peer_server(name: str, fight: Campaign) -> AbstractContextManager[int]:
    """It starts from our views of this fight."""
    node, npm = shutil.which("node"), shutil.which("npm")
    if not (node and npm):
        raise Broken("the peers need Node.js and npm")
    wanted = json.loads((PEER / "package.json").read_bytes())["dependencies"]
    if any(_installed(package) != version for package, version in wanted.items()):
        quietly = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
        subprocess.run([npm, "install", *quietly], cwd=PEER, stdout=sys.stderr, check=True, timeout=300)
    views = fight.site.data / f"{fight.id}.json"
    views.write_text(json.dumps({"gm": fight.view(), "spectator": fight.view(fight.spectator)}), "utf-8")
    # Anywhere else, boardgame.io checks after each move that its whole state can be serialized.
    return serving(node, PEER / f"{name}.js", views, NODE_ENV="production")


def _installed(package: str) -> str | None:
    about = PEER / "node_modules" / package / "package.json"
    return json.loads(about.read_bytes())["version"] if about.exists() else None
