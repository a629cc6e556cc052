"""What a case is played on: a server with the probe, and a campaign that six people have open."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from typing import Any
from urllib.parse import urlencode

from httpx import Response, Timeout

from app.engine.kernel.seats import Seat
from app.engine.kernel.world import World
from app.engine.rules.seats.commands import free_heroes
from app.play.links import INVITE
from bench.campaigns import Written
from bench.client import Broken, Line
from bench.fight import cookie
from tests.support.campaign import bearer
from tests.support.server import Server

PLAYERS = 4
PATIENCE = Timeout(600)

# An area of cases is a generator. What it yields is measured, and what it does in between is not.
Cases = Iterator[tuple[str, Callable[[], object]]]


class ProbedServer(Server):
    program = "from bench.stalls.probe import main; main()"

    def start(self) -> "ProbedServer":
        super().start()
        self.http.timeout = PATIENCE
        return self

    def probe(self, question: str) -> Any:
        return self.http.get(f"/probe/{question}").raise_for_status().json()


class Attended(Written):
    """Its sockets are read and their frames dropped, so that the server never waits for one."""

    def __init__(self, server: Server, world: World, commands: int) -> None:
        super().__init__(server, world, commands)
        self.players = [self.token(seat.key) for seat in world.all(Seat)]
        self.invite, self._free = self.token(INVITE), iter(free_heroes(world))
        self.lines: list[Line] = []

    def seat_players(self, count: int) -> None:
        """Each takes a hero, for as long as there are any."""
        heroes = (hero.key for hero in self._free)
        for n in range(len(self.players), count):
            self.players.append(self.join(f"Player {n + 1}", next(heroes, None)))

    def follow(self, token: str, screen: str = "table", subject: str = "") -> None:
        """Open a page's socket, and wait for its first frame."""
        path = f"{self.door(token)}/socket?{urlencode({'screen': screen, 'subject': subject, 'lang': 'en'})}"
        line = Line(self.site.port, path, cookie(token)).wait_for(b'"seq":')
        line.socket.settimeout(None)
        self.lines.append(line)
        Thread(target=_drain, args=(line,), daemon=True).start()

    def open(self, path: str, subject: str = "", *, token: str | None = None, **query: Any) -> str:
        """GET a screen, a `dialog/NAME` or anything else under a seat's address. By default the GM's."""
        reply = self.ask(token or self.gm, "GET", path, params={"subject": subject, **query})
        return _succeeded(reply).text

    def post(self, path: str, *, token: str | None = None, **request: Any) -> str:
        return _succeeded(self.ask(token or self.gm, "POST", path, **request)).text

    def read(self, path: str, **query: Any) -> Response:
        """From the API."""
        return _succeeded(self.fetch(path, **query))

    def upload(self, path: str, content: str, **query: Any) -> Response:
        """To the API."""
        address = f"{self.api}/{path}"
        return _succeeded(
            self.site.http.post(address, content=content, params=query, headers=bearer(self.gm))
        )

    def hang_up(self) -> None:
        while self.lines:
            with (line := self.lines.pop()).socket, suppress(OSError):
                line.socket.shutdown(socket.SHUT_RDWR)


def _succeeded(reply: Response) -> Response:
    """A refusal is quick, and must not pass for the job."""
    if not reply.is_success:
        raise Broken(f"{reply.request.url.path}: {reply.status_code} {reply.text[-500:]}")
    return reply


def _drain(line: Line) -> None:
    with suppress(Broken, OSError):
        while True:
            line.receive()
            line.messages()


@contextmanager
def attended(
    server: Server, world: World, *, commands: int = 0, players: int = PLAYERS, spectator: bool = True
) -> Iterator[Attended]:
    """A campaign whose table is open for its GM, its players and a spectator. `commands` is its history."""
    campaign = Attended(server, world, commands)
    try:
        campaign.seat_players(players)
        for token in (campaign.gm, *campaign.players, *[campaign.spectator] * spectator):
            campaign.follow(token)
        yield campaign
    finally:
        campaign.hang_up()
