"""Many tables on one process. At each a GM and four players have the fight open, which is five views."""

import time
from collections import deque
from random import Random
from statistics import median

from app.engine.kernel.seats import GM, Seat
from app.engine.kernel.values import Json
from app.engine.kernel.world import World
from app.engine.model.character import Profile
from bench.broadcast import percentile
from bench.campaigns import Written
from bench.client import Broken, Crowd, Line, Poster
from bench.fight import as_sent, cookie, mark_of, next_command, seated, start_fight
from tests.support.server import Server
from tests.support.table import Table

TABLES = (25, 50, 200)
EVERY = 2.0
# A table alone acts more often, or there would be too few commands for a p99.
EVERY_ALONE = 0.05
# Each table's first commands, which find nothing rendered yet.
SETTLING = 2
WARM_UP = 100
# An overloaded server still gets a figure.
MOST_BEHIND = 300
# uvicorn closes a connection that has been idle for five seconds.
KEEP_ALIVE = 4


def _rehearsed(commands: int) -> tuple[World, list[Json]]:
    """A fight and its commands with their dice, so that no bot adds to the load by asking for a view."""
    table = Table("d12", "demo")
    for hero in table.view()["characters"]:
        table.seat(hero.title(), hero)
    start_fight(table)
    start, script = table.world.copy(), []
    for _ in range(commands):
        command = next_command(table.view())
        table.do(command["type"], **{name: value for name, value in command.items() if name != "type"})
        script.append({**command, "dice": [roll.face for roll in table.journal[-1].rolls]})
    return start, script


def _renamed(world: World, number: int) -> World:
    """Real tables have their own characters, so what is rendered for one is of no use to the next."""
    profiles = (profile.but(name=f"{profile.key.title()} {number}") for profile in world.all(Profile))
    return World(world.system, [*world.entities(), *profiles], world.seq)


class Playing:
    """One table, and how long each of its commands took to reach all five."""

    def __init__(self, campaign: Written, world: World, script: list[Json]) -> None:
        self.campaign, self.script, self.seq = campaign, iter(script), world.seq
        tokens = [campaign.token(seat.key) for seat in (GM, *world.all(Seat))]
        self.lines = [seated(campaign.site.port, campaign, token) for token in tokens]
        self.waiting: set[Line] = set()
        self.times: list[float] = []
        self.poster = Poster(campaign.site.port)
        self._sent = time.monotonic()

    def act(self, due: float) -> None:
        if self.times:
            self.poster.reply()
        if time.monotonic() - self._sent > KEEP_ALIVE:
            self.poster.socket.close()
            self.poster = Poster(self.poster.port)
        poster, self._sent = self.poster, time.monotonic()
        path, body = f"/c/{self.campaign.id}/gm/commands", as_sent(next(self.script), self.seq)
        poster.socket.sendall(poster.request(path, body, cookie(self.campaign.gm)))
        self.seq, self.waiting, self._due = self.seq + 1, set(self.lines), due

    def hear(self, line: Line, message: bytes) -> None:
        if message.startswith(mark_of(self.seq)) and line in self.waiting:
            self.waiting.remove(line)
            if not self.waiting:
                # From when it was due, so that a server that falls behind is not spared the wait.
                self.times.append((time.perf_counter() - self._due) * 1000)


def play(server: Server, count: int, every: float, turns: int) -> list[float]:
    """Each table acts once in each period, at a random moment of it."""
    (world, script), random = _rehearsed(SETTLING + turns), Random(0)
    campaigns = [Written(server, _renamed(world, n)) for n in range(count)]
    tables = [Playing(campaign, world, script) for campaign in campaigns]
    table_of = {line: table for table in tables for line in table.lines}
    with Crowd(table_of) as crowd:
        start = time.perf_counter() + 1
        moments = ((turn + random.random(), n) for turn in range(len(script)) for n in range(count))
        schedule = deque((start + moment * every, n) for moment, n in sorted(moments))
        deadline = schedule[-1][0] + MOST_BEHIND
        while schedule or any(table.waiting for table in tables):
            if (now := time.perf_counter()) > deadline:
                raise Broken("the tables fell more than five minutes behind")
            is_ready = bool(schedule) and not tables[schedule[0][1]].waiting
            if is_ready and schedule[0][0] <= now:
                due, n = schedule.popleft()
                tables[n].act(due)
                continue
            # A selector's timeout is rounded up to a millisecond, which would count against the server.
            for line, message in crowd.read(schedule[0][0] - now - 0.001 if is_ready else 1):
                table_of[line].hear(line, message)
    for table in tables:
        table.poster.socket.close()
    return [took for table in tables for took in table.times[SETTLING:]]


def measure(server: Server, quick: bool) -> dict[str, float]:
    # Templates are compiled at first use, which would swell the p99 of the table alone.
    play(server, 1, 0, WARM_UP)
    figures = {}
    for count in (1, *TABLES):
        every, turns = (EVERY_ALONE, 400) if count == 1 else (EVERY, 10)
        times = play(server, count, every, turns // 2 if quick else turns)
        figures[f"tables_{count}_p50_ms"] = round(median(times), 1)
        figures[f"tables_{count}_p99_ms"] = p99 = round(percentile(times, 0.99), 1)
        if count > 1:
            figures[f"tables_{count}_p99_ratio"] = round(p99 / figures["tables_1_p99_ms"], 1)
    return figures
