"""A real process: how it stops, what it logs, whom it believes, and clients that stall or send too much."""

import json
import signal
import socket
import subprocess
import sys

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.campaign import bearer
from tests.support.server import Server

pytestmark = pytest.mark.slow

PATIENCE = 60
FORWARDED = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"WAYTABLE_LOG_LEVEL": "debug", "WAYTABLE_STALL_SECONDS": "2"}
    with Server(tmp_path_factory.mktemp("process") / "data", env=settings) as server:
        yield server


def log_of(server):
    return server.errors.read_text(encoding="utf-8")


def follow(server, game, token):
    return connect(f"ws://127.0.0.1:{server.port}{game.api}/live?token={token}", proxy=None)


def close_code(live):
    with pytest.raises(ConnectionClosed) as closed:
        for _ in range(100):
            live.recv(PATIENCE)
    return closed.value.rcvd.code


def raw(server, sent):
    client = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    client.sendall(sent.encode())
    return client


def half_a_command(game):
    headers = f"Host: x\r\nAuthorization: Bearer {game.gm}\r\nContent-Length: 99\r\n"
    return f"POST {game.api}/commands HTTP/1.1\r\n{headers}\r\n{{"


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl-C"])
def test_it_stops_cleanly_with_a_socket_open_and_tells_it_to_come_back(tmp_path, stop):
    with Server(tmp_path / "data") as server:
        game = server.campaign()
        with follow(server, game, game.spectator) as live:
            game.do("say", text="Good night")
            server.process.send_signal(stop)
            assert close_code(live) == 1012
        assert server.process.wait(PATIENCE) == 0
        assert log_of(server).endswith("INFO Stopped\n")
        # SQLite folds its log into the database only when it is closed in good order.
        assert not (server.data / "waytable.db-wal").exists()


def test_a_service_keeps_the_owners_link_out_of_its_output(tmp_path):
    command = [sys.executable, "-c", "from app.cli import main; main()", "--data", tmp_path, "--port", "0"]
    env = Server(tmp_path, env={"WAYTABLE_NO_LOGIN_LINK": "true", "WAYTABLE_NO_BROWSER": "true"}).env
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, env=env, **output) as process:
        try:
            said = next(line for line in process.stdout if "/login/" in line or "waytable token" in line)
        finally:
            process.kill()
    assert "/login/" not in said


def test_even_the_fullest_log_says_who_asked_for_what_and_holds_no_token(server):
    game = server.campaign()
    anna = game.join("Anna")
    for link in (server.login_link, game.player_link(anna), *game.links.values()):
        server.http.get(link)
        server.http.get(f"{link}/nothing")
    server.http.cookies.clear()
    with follow(server, game, anna) as live:
        live.recv(PATIENCE)
    game.send("set_food", token=anna, food=1)
    server.http.get("/forged%0A2030-01-01 INFO")

    log = log_of(server)
    assert f"INFO 127.0.0.1 POST {game.api}/commands 403" in log
    assert f"GET /c/{game.id}/watch/{game.id}.watch.***/ 200" in log
    assert "\n2030" not in log
    for token in (server.owner_token, anna, game.gm, game.invite, game.spectator):
        assert token[-16:] not in log


def test_forwarded_headers_are_ignored_from_anyone_but_a_trusted_proxy(tmp_path):
    with Server(tmp_path / "data", env={"WAYTABLE_TRUSTED_PROXIES": "192.0.2.1"}) as server:
        assert "Secure" not in server.http.get(server.login_link, headers=FORWARDED).headers["set-cookie"]
        server.http.get("/login/guess", headers=FORWARDED)
        assert "127.0.0.1 GET /login/guess 401" in log_of(server)


def test_forwarded_headers_are_believed_from_this_machine(tmp_path):
    with Server(tmp_path / "data") as server:
        assert "Secure" in server.http.get(server.login_link, headers=FORWARDED).headers["set-cookie"]
        # What the client wrote comes first, and the proxy adds what it saw.
        server.http.get("/login/guess", headers={"X-Forwarded-For": "198.51.100.1, 203.0.113.9"})
        assert "203.0.113.9 GET /login/guess 401" in log_of(server)


def test_clients_that_stall_are_dropped_while_the_table_plays(server):
    game = server.campaign()
    with (
        raw(server, "") as silent,
        raw(server, "GET / HTTP/1.1\r\nHost: x\r\n") as halfway,
        raw(server, half_a_command(game)) as slow,
    ):
        game.do("say", text="Still here")
        assert silent.recv(1) == halfway.recv(1) == b""
        assert slow.recv(1000).startswith(b"HTTP/1.1 422")


def test_hanging_up_in_the_middle_of_a_request_is_no_error(server):
    game = server.campaign()
    raw(server, half_a_command(game)).close()
    game.do("say", text="Anyone?")
    assert "ERROR" not in log_of(server)


def test_headers_have_a_limit_for_each_request_and_not_for_the_connection(server):
    for _ in range(3):
        assert server.http.get("/healthz", headers={"X-Padding": "a" * 60_000}).status_code == 200
    with raw(server, "GET /healthz HTTP/1.1\r\nX-Padding: " + "a" * 66_000) as client:
        assert client.recv(1000).startswith(b"HTTP/1.1 431")


def test_a_socket_that_is_sent_a_large_message_is_closed(server):
    game = server.campaign()
    with follow(server, game, game.spectator) as live:
        live.send("a" * 17_000)
        assert close_code(live) == 1009


def test_a_watcher_that_never_reads_holds_up_nobody(server):
    game = server.campaign()
    upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    asking = f"GET {game.api}/live?token={game.spectator} HTTP/1.1\r\nHost: x\r\n{upgrade}{key}\r\n"
    with raw(server, asking) as deaf, follow(server, game, game.spectator) as live:
        assert deaf.recv(12) == b"HTTP/1.1 101"
        live.recv(PATIENCE)
        # Some 10 MB, which is more than the buffers between the two ends hold.
        for number in range(600):
            game.do("say", text=f"{number} " + "🎲" * 3990)
            assert json.loads(live.recv(PATIENCE))["events"][0]["text"].startswith(f"{number} ")
        reply = server.http.post(f"{game.api}/links/watch/reissue", headers=bearer(game.gm))
        assert reply.is_success and close_code(live) == 1008
