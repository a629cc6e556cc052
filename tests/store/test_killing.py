"""A real server, killed at seeded moments of random play, against the same play in memory."""

import json
import signal
import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from random import Random

import pytest

from app.store.database import opened
from app.store.formats import dump_entry
from app.store.journal import Journal
from tests.support.campaign import bearer
from tests.support.known_dice import use_known_dice
from tests.support.random_play import next_command
from tests.support.table import Table
from tests.support.warm.server import WarmServer

pytestmark = pytest.mark.slow

KILLS = {"sqlite": 50, "postgres": 5}


class Mortal(WarmServer):
    """A request and its reply are two steps, so that it can be killed between them."""

    before_serving = staticmethod(use_known_dice)

    def start(self):
        self.port = 0
        super().start()
        self.line = HTTPConnection("127.0.0.1", self.port, timeout=120)
        return self

    def send(self, path, token, body=None):
        headers = {**bearer(token), "Content-Type": "application/json"}
        self.line.request("POST" if body else "GET", f"/api/v1/{path}", body and json.dumps(body), headers)

    def reply(self):
        reply = self.line.getresponse()
        return reply.status, json.loads(reply.read())

    def ask(self, *request):
        self.send(*request)
        status, body = self.reply()
        assert status == 200, body
        return body


@pytest.fixture
def server(home):
    with Mortal(home.data, *(["--database-url", home.url] if home.url else [])) as server:
        yield server


def play_in_memory(table, random):
    """The next command that the rules accept."""
    for _ in range(200):
        seq, (_, command) = table.world.seq, next_command(table.view(), random)
        command, table.random = {**command, "id": f"c{seq + 1}"}, Random(seq)
        table.attempt("gm", command)
        if table.world.seq > seq:
            return command
    raise AssertionError("Random play is stuck.")


def shown(table):
    return json.loads(json.dumps(table.view()))


def test_no_acknowledged_command_is_lost_and_none_is_half_applied(home, server):
    table, random, timing = Table("d12", "demo"), Random(7), Random(8)
    keys = server.ask("campaigns", server.owner_token, {"system": "d12", "world": "demo"})
    commands, view = ((f"campaigns/{keys['id']}/{path}", keys["gm_token"]) for path in ("commands", "view"))
    for _ in range(KILLS["postgres" if home.url else "sqlite"]):
        for _ in range(random.randint(1, 6)):
            command, started = play_in_memory(table, random), time.monotonic()
            assert server.ask(*commands, command)["seq"] == table.world.seq
            takes = time.monotonic() - started
        without, command = shown(table), play_in_memory(table, random)
        server.send(*commands, command)
        # From before the command is read until just after it is answered.
        time.sleep(takes * timing.uniform(0, 1.2))
        server.kill()
        assert server.process.exitcode == -signal.SIGKILL
        may_be = [without, shown(table)]
        with suppress(HTTPException, OSError):
            assert server.reply()[0] == 200
            may_be.remove(without)
        server.line.close()
        server.start()
        assert server.ask(*view) in may_be
        # A sender who heard nothing tries again, and it happens once either way.
        assert server.ask(*commands, command)["seq"] == table.world.seq
    server.kill()
    server.line.close()
    with opened(*home) as database:
        journal = Journal(database, keys["id"], table.world.system)
        stored, played = (
            [json.loads(dump_entry(one)) for one in all] for all in (journal.after(0), table.journal)
        )
        assert stored == played
        assert journal.world().entities() == table.world.entities()
