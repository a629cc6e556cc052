"""Two real processes on one PostgreSQL and one Redis, with no sticky sessions."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from copy import copy
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from app.play.bus import this_minute
from tests.support.campaign import bearer
from tests.support.warm.server import WarmServer

pytestmark = pytest.mark.slow

PATIENCE = 30


@pytest.fixture
def cluster(tmp_path, postgres_url, redis):
    options = ("--database-url", postgres_url, "--redis-url", redis.url)
    servers = [
        WarmServer(tmp_path / "data", *options, env={"WAYTABLE_JOINS_PER_MINUTE": "3"}) for _ in range(2)
    ]
    with ExitStack() as running, ThreadPoolExecutor() as pool:
        # At the same moment, so that both try to migrate the empty database.
        list(pool.map(running.enter_context, servers))
        here = servers[0].campaign()
        there = copy(here)
        there.site = servers[1]
        yield SimpleNamespace(here=here, there=there, redis=redis)


def frame_where(socket, wanted):
    for _ in range(1000):
        if wanted(frame := json.loads(socket.recv(PATIENCE))):
            return frame
    raise AssertionError("no such frame came")


def said(campaign):
    return [event["text"] for event in campaign.get("log", limit=1000)["events"] if event["type"] == "said"]


def test_racing_commands_get_one_order_and_a_killed_process_loses_none(cluster):
    here, there = cluster.here, cluster.there
    sides = [(here, there)[n % 2] for n in range(80)]
    with there.live(there.spectator) as socket, ThreadPoolExecutor(8) as pool:
        socket.recv(PATIENCE)
        replies = list(pool.map(lambda n: sides[n].send("say", text=str(n), id=f"c{n}").json(), range(80)))
        heard = [json.loads(socket.recv(PATIENCE))["events"][0]["text"] for _ in replies]
    assert sorted(reply["seq"] for reply in replies) == list(range(1, 81))
    in_order = [reply["events"][0]["text"] for reply in sorted(replies, key=lambda reply: reply["seq"])]
    assert said(here) == said(there) == heard == in_order

    here.do("set_food", food=7, id="last")
    here.site.kill()
    assert there.view()["party"]["food"] == 7
    assert there.send("set_food", food=7, id="last").json()["seq"] == 81
    assert there.send("undo").json()["seq"] == 82
    assert said(there) == in_order


def test_presence_revocation_and_limits_hold_across_processes(cluster):
    here, there = cluster.here, cluster.there
    token = here.join("Ann")
    with here.socket(here.gm) as gm, there.live(token) as player:
        frame_where(gm, lambda frame: re.search(r"\b2 at the table", frame.get("content", "")))
        here.site.http.post(f"{here.api}/links/{token.split('.')[1]}/reissue", headers=bearer(here.gm))
        assert there.send("say", text="Hi", token=token).status_code == 401
        with pytest.raises(ConnectionClosed) as closed:
            frame_where(player, lambda _: False)
        assert closed.value.rcvd.code == 1008

    # Three a minute are allowed, and each process sees no more than three.
    joining, minute = {"invite": here.invite, "name": "Bob"}, this_minute()
    statuses = [side.site.http.post("/api/v1/join", json=joining).status_code for side in (here, there) * 2]
    if this_minute() != minute:
        statuses += [
            side.site.http.post("/api/v1/join", json=joining).status_code for side in (here, there) * 2
        ]
    assert 429 in statuses


def test_play_goes_on_by_the_poll_while_redis_is_down(cluster):
    here, there = cluster.here, cluster.there
    with there.live(there.spectator) as socket:
        socket.recv(PATIENCE)
        cluster.redis.stop()
        here.do("set_food", food=1)
        assert json.loads(socket.recv(PATIENCE))["party"]["food"] == 1
        cluster.redis.start()
        here.do("set_food", food=2)
        assert json.loads(socket.recv(PATIENCE))["party"]["food"] == 2
