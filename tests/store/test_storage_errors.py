"""A full disk, a locked database and a database that is away."""

import errno
import os
from contextlib import contextmanager

import pytest
from sqlalchemy import event

from app.store import connections
from app.store.backups import list_backups
from tests.support.campaign import bearer, refusal
from tests.support.services import free_port
from tests.support.storage import Home, export, played_campaign, send_archive, state

pytestmark = pytest.mark.slow

LONG = "Очень длинная речь. " * 90


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(connections, "LOCK_SECONDS", 0.2)


@contextmanager
def locked(home, site):
    with connections.connected(*home) as database, database.connect() as other:
        other.exec_driver_sql("LOCK TABLE entry IN EXCLUSIVE MODE" if home.url else "BEGIN IMMEDIATE")
        yield


@contextmanager
def full(home, site):
    """The database's own error for it: SQLite may not grow, and PostgreSQL raises it from a trigger."""

    def most_pages(pages):
        return lambda connection, *_: connection.execute(f"PRAGMA max_page_count = {pages}")

    if home.url:
        raises = "BEGIN RAISE disk_full; END"
        home.sql(f"CREATE FUNCTION no_room() RETURNS trigger AS '{raises}' LANGUAGE plpgsql")
        home.sql("CREATE TRIGGER no_room AFTER INSERT ON entry EXECUTE FUNCTION no_room()")
        yield
        home.sql("DROP TRIGGER no_room ON entry")
    else:
        event.listen(site.lobby.database, "checkout", most_pages(1))
        yield
        event.listen(site.lobby.database, "checkout", most_pages(10**6))


@pytest.mark.parametrize(
    ("trouble", "code", "russian"), [(locked, "database_locked", "занята"), (full, "disk_full", "нет места")]
)
def test_it_is_said_plainly_nothing_changes_and_play_goes_on(home, site, caplog, trouble, code, russian):
    game = played_campaign(site)
    command = {"type": "say", "text": LONG, "id": "speech"}
    headers = {**bearer(game.gm), "Accept-Language": "ru"}
    view, then, before = game.view(), state(site, game.id), home.everything()
    with trouble(home, site):
        reply = site.http.post(f"{game.api}/commands", json=command, headers=headers)
        assert refusal(reply) == (503, code) and russian in reply.json()["error"]["message"]
        assert refusal(send_archive(site, export(game))) == (503, code)
        assert game.view() == view
    assert state(site, game.id) == then and home.everything() == before
    assert (
        site.http.post(f"{game.api}/commands", json=command, headers=headers).json()["seq"] == view["seq"] + 1
    )
    assert [record.levelname for record in caplog.records if record.name == "app.web.errors"] == ["ERROR"] * 2
    caplog.clear()


def test_play_goes_on_when_postgres_is_back(tmp_path, postgres, postgres_url, caplog):
    with Home(tmp_path, postgres_url).serving() as site:
        game = played_campaign(site)
        postgres.stop()
        try:
            assert refusal(game.send("set_food", food=1)) == (503, "database_away")
        finally:
            postgres.start()
        assert game.view()["party"]["food"] == 40
        game.do("undo")
    caplog.clear()


def test_a_backup_on_a_full_disk_leaves_nothing_and_the_owner_is_told(site, monkeypatch, caplog):
    def no_room(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    played_campaign(site)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", no_room)
        site.app.state.backup_timer.back_up_if_due()
        assert refusal(site.http.post("/backups")) == (503, "disk_full")
    assert list((site.data / "backups").iterdir()) == []
    assert "Automatic backups are failing. The server’s disk is full" in site.http.get("/").text
    site.app.state.backup_timer.back_up_if_due()
    assert len(list_backups(site.data)) == 1 and "failing" not in site.http.get("/").text
    caplog.clear()


def test_a_server_that_cannot_start_says_why_in_one_line(tmp_path):
    (tmp_path / "file").touch()
    away = f"postgresql://waytable:hush@127.0.0.1:{free_port()}/waytable"
    serve = ("serve", "--port", "0", "--no-browser")
    assert "may not write" in Home(tmp_path / "file" / "data").refuses(*serve)
    assert "must look like postgresql://" in Home(tmp_path, "nonsense").refuses(*serve)
    assert "must look like redis://" in Home(tmp_path).refuses(*serve, "--redis-url", "nonsense")
    assert "does not answer" in (said := Home(tmp_path, away).refuses(*serve)) and "hush" not in said
    assert "nothing to back up" in Home(tmp_path).refuses("backup")
