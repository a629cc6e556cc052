"""PostgreSQL as it is really reached: through a pooler, over a line that dies, and in another encoding."""

import select
import socket
import socketserver
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.campaign import refusal
from tests.support.services import PgBouncer
from tests.support.site import running_site
from tests.support.storage import Home

pytestmark = pytest.mark.slow


def through(port, postgres, url):
    return url.replace(f":{postgres.port}/", f":{port}/")


def test_every_command_goes_through_pgbouncer_in_transaction_mode(tmp_path, postgres, postgres_url):
    with PgBouncer(postgres) as pooler:
        url = through(pooler.port, postgres, postgres_url)
        with running_site(tmp_path, database_url=url) as site:

            def play(game):
                return [game.send("set_food", food=food).status_code for food in range(1, 31)]

            with ThreadPoolExecutor(4) as pool:
                assert list(pool.map(play, [site.campaign() for _ in range(4)])) == [[200] * 30] * 4
        assert Home(tmp_path, url).run("backup").code == 0


class Relay(socketserver.BaseRequestHandler):
    """While its server `is_silent`, it takes whatever comes and passes nothing on."""

    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.upstream)) as upstream:
            other = {self.request: upstream, upstream: self.request}
            while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                if not self.server.is_silent:
                    other[ready].sendall(data)


@pytest.fixture
def relay(postgres):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as server:
        server.upstream, server.is_silent, server.daemon_threads = postgres.port, False, True
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        yield server
        server.shutdown()


def test_a_line_that_goes_silent_gives_a_503_and_play_goes_on_when_it_is_back(
    tmp_path, postgres, postgres_url, relay, monkeypatch, caplog
):
    monkeypatch.setattr("app.store.connections.LOCK_SECONDS", 1)
    url = through(relay.server_address[1], postgres, postgres_url) + "?connect_timeout=2"
    with running_site(tmp_path, database_url=url) as site:
        game = site.campaign()
        relay.is_silent = True
        assert refusal(game.send("set_food", food=5, id="once")) == (503, "database_away")
        relay.is_silent = False
        game.do("set_food", food=5, id="once")
        assert game.view()["seq"] == 1
    caplog.clear()


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_is_not_utf8_is_refused_at_the_start(tmp_path, postgres, encoding):
    home = Home(tmp_path, postgres.new_database(f"ENCODING '{encoding}' TEMPLATE template0"))
    assert f"encoding is {encoding}" in home.refuses("serve", "--port", "0", "--no-browser")
