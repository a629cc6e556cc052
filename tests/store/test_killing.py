"""A real server, killed at seeded moments of random play, against the same play in memory."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random

import pytest

from app.store.database import opened
from app.store.formats import dump_entry
from app.store.journal import Journal
from tests.random_play import next_command
from tests.server import bearer
from tests.table import Table

KILLS = {"sqlite": 50, "postgres": 5}


class Nursery:
    def __init__(self, home):
        self.server = None
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.store.nursery", *map(str, filter(None, home))],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env={name: value for name, value in os.environ.items() if not name.startswith("WAYTABLE_")},
        )

    def _until(self, pattern):
        return next(filter(None, (re.search(pattern, line) for line in self.process.stdout)))

    def start(self):
        print(file=self.process.stdin, flush=True)
        self.server = int(self._until(r"^\d+$")[0])
        found = self._until(r":(\d+)/login/(\S+)|Ended")
        self.http, self.owner = HTTPConnection("127.0.0.1", int(found[1]), timeout=120), found[2]

    def kill(self):
        os.kill(self.server, signal.SIGKILL)
        self.server = None
        assert int(self._until(r"Ended with (\S+)")[1]) == -signal.SIGKILL

    def send(self, path, token, body=None):
        headers = {**bearer(token), "Content-Type": "application/json"}
        self.http.request("POST" if body else "GET", f"/api/v1/{path}", body and json.dumps(body), headers)

    def reply(self):
        reply = self.http.getresponse()
        return reply.status, json.loads(reply.read())

    def ask(self, *request):
        self.send(*request)
        status, body = self.reply()
        assert status == 200, body
        return body


@pytest.fixture
def nursery(home):
    if not hasattr(os, "fork"):
        pytest.skip("This system cannot fork.")
    nursery = Nursery(home)
    with nursery.process:
        yield nursery
        if nursery.server:
            nursery.kill()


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


def test_no_acknowledged_command_is_lost_and_none_is_half_applied(home, nursery):
    table, random, timing = Table("d12", "demo"), Random(7), Random(8)
    nursery.start()
    keys = nursery.ask("campaigns", nursery.owner, {"system": "d12", "world": "demo"})
    commands, view = ((f"campaigns/{keys['id']}/{path}", keys["gm_token"]) for path in ("commands", "view"))
    for _ in range(KILLS["postgres" if home.url else "sqlite"]):
        for _ in range(random.randint(1, 6)):
            command, started = play_in_memory(table, random), time.monotonic()
            assert nursery.ask(*commands, command)["seq"] == table.world.seq
            takes = time.monotonic() - started
        without, command = shown(table), play_in_memory(table, random)
        nursery.send(*commands, command)
        # From before the command is read until just after it is answered.
        time.sleep(takes * timing.uniform(0, 1.2))
        nursery.kill()
        may_be = [without, shown(table)]
        with suppress(HTTPException, OSError):
            assert nursery.reply()[0] == 200
            may_be.remove(without)
        nursery.http.close()
        nursery.start()
        assert nursery.ask(*view) in may_be
        # A sender who heard nothing tries again, and it happens once either way.
        assert nursery.ask(*commands, command)["seq"] == table.world.seq
    nursery.kill()
    nursery.http.close()
    with opened(*home) as database:
        journal = Journal(database, keys["id"], table.world.system)
        stored, played = (
            [json.loads(dump_entry(one)) for one in all] for all in (journal.after(0), table.journal)
        )
        assert stored == played
        assert journal.world().entities() == table.world.entities()
