"""What the benchmark asks of a server: let watchers in, and make the next command. Ours, and the floor."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from socket import socket
from typing import NamedTuple, Protocol

from bench.client import Broken, Line, Poster
from bench.fight import as_sent, cookie, mark_of, next_command, seated, spectator
from tests.support.campaign import Campaign


class Move(NamedTuple):
    """A command, ready to go, and what is in the update that follows from it."""

    socket: socket
    request: bytes
    mark: bytes


class Contender(Protocol):
    def watchers(self, count: int) -> list[Line]: ...

    def playing(self) -> AbstractContextManager[Iterator[Move]]:
        """Asking for the next move first reads the reply to the last, so that neither is timed."""


class Waytable:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.port = campaign, campaign.site.port

    def watchers(self, count: int) -> list[Line]:
        return [spectator(self.port, self.campaign) for _ in range(count)]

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


class WaytableSeats(Waytable):
    """Its watchers are the GM and the players."""

    def __init__(self, campaign: Campaign, players: list[str]) -> None:
        super().__init__(campaign)
        self.tokens = [campaign.gm, *players]

    def watchers(self, count: int) -> list[Line]:
        return [seated(self.port, self.campaign, self.tokens[n]) for n in range(count)]


class Floor:
    def __init__(self, port: int, frame_bytes: int) -> None:
        self.port, self.text = port, b"x" * frame_bytes

    def watchers(self, count: int) -> list[Line]:
        return [Line(self.port, "/").wait_for(b"welcome") for _ in range(count)]

    @contextmanager
    def playing(self) -> Iterator[Iterator[Move]]:
        poster = Poster(self.port)

        def moves() -> Iterator[Move]:
            while True:
                yield Move(poster.socket, poster.request("/", self.text), b"x")
                poster.reply()

        with poster.socket:
            yield moves()


@contextmanager
def serving(*command: str | Path, **environment: str) -> Iterator[int]:
    """A process that prints its port."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as process:
        try:
            if not (port := process.stdout.readline() if process.stdout else b""):
                raise Broken(f"{' '.join(map(str, command))} did not start")
            yield int(port)
        finally:
            process.kill()


def floor_server() -> AbstractContextManager[int]:
    return serving(sys.executable, "-m", "bench.floor")
