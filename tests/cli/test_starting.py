"""Starting and restarting, on the machines that people have."""

import asyncio
import fcntl
import os
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import httpx
import psutil
import pytest

from app.engine.kernel.refusal import Invalid
from app.store import files, folder
from app.store.connections import connected
from app.store.scratch import scratch
from app.web import addresses, serving
from tests.support.campaign import bearer
from tests.support.site import running_site
from tests.support.storage import Home, export
from tests.support.warm.server import WarmServer


def is_owner(server, token):
    return server.http.post("/api/v1/campaigns", json={"world": "blank"}, headers=bearer(token)).is_success


@pytest.mark.slow
def test_a_printed_link_ends_with_its_run_and_a_browser_and_a_token_do_not(tmp_path):
    with WarmServer(tmp_path / "data") as server, httpx.Client(trust_env=False) as browser:
        printed, home = server.owner_token, Home(server.data)
        browser.get(server.login_link)
        token = home.run("token").out
        server.kill()
        server.start()
        assert [is_owner(server, it) for it in (printed, token, server.owner_token)] == [False, True, True]
        assert server.http.get(f"/login/{printed}").status_code == 401
        assert browser.get(f"{server.url}/backups").status_code == 200
        home.run("token", "--revoke-others")
        assert not any(is_owner(server, it) for it in (token, server.owner_token))
        assert browser.get(f"{server.url}/backups").status_code == 401


@pytest.mark.slow
def test_a_second_server_on_the_same_folder_is_refused_in_one_line(tmp_path):
    with WarmServer(tmp_path / "data") as server:
        assert "already serving" in Home(server.data).refuses("serve", "--port", "0", "--no-browser")
        assert Home(server.data).run("backup").code == 0


def test_a_start_removes_what_a_killed_process_left_but_not_work_under_way(tmp_path):
    for left in (".scratch-a/locks/work", "backups/.scratch-b/new/x", "assets/c/cache/tiling/d-5/0-0-0.png"):
        (tmp_path / left).parent.mkdir(parents=True)
        (tmp_path / left).touch()
    with scratch(tmp_path) as under_way, closing(folder.claim(tmp_path, shared=False)):
        assert [*tmp_path.rglob(".scratch-*"), *tmp_path.rglob("tiling")] == [under_way]


@pytest.mark.slow
def test_on_a_full_disk_a_start_frees_its_spare_room_and_writes_nothing(tmp_path, monkeypatch):
    with WarmServer(tmp_path / "data") as server:
        game = server.campaign()
        server.kill()
        for table in ("owner_token", "secret"):
            full = (
                f"CREATE TRIGGER full_{table} BEFORE INSERT ON {table} BEGIN SELECT RAISE(ABORT, 'full'); END"
            )
            Home(server.data).sql(full)
        server.start()
        assert server.http.get(server.login_link, follow_redirects=True).text.count(game.id)
        assert export(game)
    assert (server.data / folder.SPARE).stat().st_size == files.MEGABYTE
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))
    folder.keep_room_to_open(server.data)
    assert not (server.data / folder.SPARE).exists()


@pytest.mark.slow
def test_backups_are_listed_whatever_the_code_page(tmp_path):
    with running_site(tmp_path) as site:
        site.campaign(name="Ёжики")
    Home(tmp_path).run("backup")
    command = [
        sys.executable,
        "-c",
        "from app.cli import main; main()",
        "backup",
        "--list",
        "--data",
        tmp_path,
    ]
    done = subprocess.run(command, env={**os.environ, "PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (done.returncode, "Ёжики" in done.stdout.decode()) == (0, True)


def mounted(fstype, opts="rw"):
    return lambda all: [
        SimpleNamespace(mountpoint="/", fstype="ext4", opts="rw"),
        SimpleNamespace(mountpoint="/", fstype=fstype, opts=opts),
        SimpleNamespace(mountpoint="/elsewhere/far", fstype="nfs", opts="rw"),
    ]


@pytest.mark.parametrize(
    ("mounts", "is_remote"),
    [
        (mounted("btrfs"), False),
        (mounted("nfs4"), True),
        (mounted("smbfs"), True),
        (mounted("NTFS", "rw,remote"), True),
    ],
)
def test_a_network_file_system_is_recognised(tmp_path, monkeypatch, mounts, is_remote):
    monkeypatch.setattr(psutil, "disk_partitions", mounts)
    assert folder.is_on_a_network(tmp_path) == is_remote


def be_on_nfs():
    psutil.disk_partitions = mounted("nfs")


@pytest.mark.slow
def test_the_start_warns_of_it(tmp_path):
    server = WarmServer(tmp_path / "data")
    server.before_serving = be_on_nfs
    with server:
        assert "network file system" in server.errors.read_text(encoding="utf-8")


def test_on_macos_the_drive_itself_is_told_to_write(tmp_path, monkeypatch):
    with connected(tmp_path) as database, database.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
    asked = []
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: asked.append(command))
    files.copy_file(tmp_path / "waytable.db", tmp_path / "copy")
    files.move_in(tmp_path / "copy", tmp_path / "kept")
    assert asked == [51, 51]


def abort_every_other_connection():
    """As Windows reports a client that went away before it was accepted."""
    accept, count = asyncio.SelectorEventLoop.sock_accept, iter(range(1000))

    async def sock_accept(loop, listener):
        if next(count) % 2:
            raise OSError(22, "The specified network name is no longer available")
        return await accept(loop, listener)

    sys.modules["uvloop"] = None
    asyncio.SelectorEventLoop.sock_accept = sock_accept
    serving.SERVER = serving.PersistentServer


@pytest.mark.slow
def test_the_server_for_windows_accepts_again_after_an_aborted_connection(tmp_path):
    server = WarmServer(tmp_path / "data", env={"WAYTABLE_LOG_LEVEL": "debug"})
    server.before_serving = abort_every_other_connection
    with server:
        for _ in range(3):
            assert server.http.get("/healthz", headers={"Connection": "close"}).is_success
        server.campaign().do("say", text="Hello")
        assert "no longer available" in server.errors.read_text(encoding="utf-8")
        server.process.terminate()
        server.process.join()
        assert server.process.exitcode == 0


@pytest.fixture
def adapters(monkeypatch):
    ips = [
        SimpleNamespace(ip=ip)
        for ip in ("127.0.0.1", "192.168.56.1", "172.17.0.1", "10.0.0.7", "192.168.1.5")
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips)])


@pytest.mark.parametrize(("routed", "first"), [("10.0.0.7", "10.0.0.7"), (None, "192.168.1.5")])
def test_the_lan_address_is_the_default_routes_and_the_others_are_offered(
    tmp_path, adapters, monkeypatch, routed, first
):
    monkeypatch.setattr(addresses, "_routed_address", lambda: routed)
    with running_site(tmp_path, lan=True) as site:
        site.http.base_url = "http://localhost:8000"
        game = site.campaign()
        assert game.links["invite"].startswith(f"http://{first}:8000/")
        site.http.get(httpx.URL(game.links["gm"]).path)
        dialog = f"/c/{game.id}/gm/links/all"
        assert "links/all?address=192.168.56.1" in site.http.get(dialog).text
        assert "http://172.17.0.1:8000/c/" in site.http.get(f"{dialog}?address=172.17.0.1").text
        assert "evil.example" not in site.http.get(f"{dialog}?address=evil.example").text


def test_the_route_is_looked_up_and_not_guessed(monkeypatch):
    monkeypatch.setattr(addresses, "NOWHERE", ("127.0.0.1", 9))
    assert addresses._routed_address() == "127.0.0.1"


@pytest.mark.parametrize("typed", ["привет", "192.168.1.5:8000", "https://me@example.org", "example.org/vtt"])
def test_a_pasted_address_that_would_make_dead_links_is_refused(typed):
    with pytest.raises(Invalid):
        addresses.origin_of(typed)
    assert addresses.origin_of("http://192.168.1.5:8000/") == "http://192.168.1.5:8000"
    assert addresses.origin_of("стол.рф") == "https://xn--k1afie.xn--p1ai"
