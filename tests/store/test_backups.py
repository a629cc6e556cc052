"""Dated backups, restoring, and deleted campaigns."""

import shutil
import time
from datetime import UTC, datetime, timedelta

import pytest
from bs4 import BeautifulSoup

from app.store import backups
from app.store.backups import list_backups, worth_keeping
from tests.support.campaign import bearer, key_of, refusal
from tests.support.storage import NAME, Home, is_admitted, played_campaign, seated, state

pytestmark = pytest.mark.slow

START = datetime(2030, 1, 7, 19, tzinfo=UTC)


@pytest.fixture
def wait(monkeypatch):
    times = [START]
    monkeypatch.setattr(backups, "now", lambda: times[-1])
    return lambda **span: times.append(times[-1] + timedelta(**span))


def restore_from_the_page(site, nth):
    page = BeautifulSoup(site.http.get("/backups").text, "html.parser")
    form = page.select("details")[nth].select_one("form")
    assert form.b.text == NAME
    return site.http.post(form["action"]).url.path.split("/")[2]


def test_a_deletion_noticed_three_evenings_later_is_brought_back_from_an_older_backup(site, wait):
    game, timer = played_campaign(site), site.app.state.backup_timer
    timer.back_up_if_due()
    then = state(site, game.id)
    game.do("remove_character", character="ada")
    for _ in range(3):
        wait(hours=20)
        for food in range(4):
            wait(hours=1)
            game.do("set_food", food=food)
            timer.back_up_if_due()
    since = state(site, game.id)
    copy = restore_from_the_page(site, -1)
    assert state(site, copy) == then
    assert "ada" in seated(site, copy).view()["characters"]
    assert state(site, game.id) == since
    assert len(list_backups(site.data)) == 6 + 2


def test_a_backup_is_made_only_when_it_is_due_and_something_has_changed(site, wait):
    def made():
        site.app.state.backup_timer.back_up_if_due()
        return len(list_backups(site.data))

    assert made() == 0
    game = played_campaign(site)
    assert made() == 1
    wait(days=2)
    assert made() == 1
    game.do("set_food", food=1)
    assert made() == 2
    game.do("set_food", food=2)
    wait(minutes=59)
    assert made() == 2
    wait(minutes=1)
    assert made() == 3
    pictures = [next(backup.folder.rglob("0_1.webp")) for backup in list_backups(site.data)]
    assert pictures[0].samefile(pictures[2])
    assert not pictures[0].samefile(next((site.data / "assets").rglob("0_1.webp")))
    assert not list((site.data / "backups").rglob("cache"))


def test_a_running_server_backs_up_by_itself(tmp_path):
    with Home(tmp_path).serving(backup_minutes=0.001) as site:
        game, deadline = site.campaign(), time.monotonic() + 120
        while not list_backups(tmp_path) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert [held.id for held in list_backups(tmp_path)[-1].label.campaigns] == [game.id]


def test_months_of_hourly_backups_thins_out_to_hours_days_weeks_and_months():
    kept = []
    for day in range(200):
        today = [START + timedelta(days=day, hours=hour) for hour in reversed(range(24))]
        kept = sorted(worth_keeping([*today, *kept]), reverse=True)
    ages = [kept[0] - time for time in kept]
    assert ages[:6] == [timedelta(hours=hours) for hours in range(6)]
    assert {age.days for age in ages} >= set(range(13))
    assert len([age for age in ages if 14 <= age.days < 56]) >= 5
    assert ages[-1].days > 120 and len(kept) <= 34


def test_restoring_goes_back_keeps_the_present_and_lets_nobody_back_in(home):
    with home.serving() as site:
        game = played_campaign(site)
        then, first_owner = state(site, game.id), site.owner_token
        backup = home.run("backup").out
        game.do("set_food", food=1)
        game.do("remove_seat", seat=key_of(game.player))
        latecomer = game.join("Борис")
        site.http.portal.call(game.room.reissue, "watch")
        later = site.campaign()
        assert "Stop it first" in home.refuses("restore", backup)
        assert game.view()["party"]["food"] == 1
    assert home.run("token", "--revoke-others").code == 0
    shutil.rmtree(home.data / "assets" / game.id / "map")
    assert home.run("restore", list_backups(home.data)[0].name).code == 0
    with home.serving() as site:
        game.site = site
        assert state(site, game.id) == then
        assert [campaign.id for campaign in site.http.portal.call(site.lobby.campaigns)] == [game.id]
        game.do("undo")
        game.do("say", text="Again")
        assert key_of(game.join("Вера")) == key_of(latecomer)
        assert not any(is_admitted(game, token) for token in (game.player, game.spectator, latecomer))
        assert not site.http.portal.call(site.lobby.is_owner, first_owner)
    kept = list_backups(home.data)[0]
    assert kept.label.reason == "restore"
    assert home.run("restore", kept.name).code == 0
    with home.serving() as site:
        assert seated(site, game.id).view()["party"]["food"] == 1
        assert seated(site, later.id).view()["seq"] == 0


def test_a_replay_shared_after_the_backup_does_not_show_what_is_played_in_its_place(home):
    def march(cell):
        game.do("travel", path=[cell])
        return game.get("replays")["replays"][0]["key"]

    with home.serving() as site:
        game = site.campaign()
        game.add("ada")
        game.do("set_food", food=100)
        backup, key = home.run("backup").out, march([1, 0])
        link = site.http.post(f"{game.api}/replays/{key}/share", headers=bearer(game.gm)).json()["link"]
        assert site.http.get(link).status_code == 200
    assert home.run("restore", backup).code == 0
    with home.serving() as game.site:
        assert march([0, 1]) == key
        assert game.site.http.get(link).status_code == 401


@pytest.mark.parametrize("made_on", ["the same kind", "sqlite"])
def test_a_backup_alone_moves_a_server_with_its_links(new_home, tmp_path, made_on):
    old, new = Home(tmp_path / "old") if made_on == "sqlite" else new_home("old"), new_home("new")
    with old.serving() as site:
        game = played_campaign(site)
        then, backup = state(site, game.id), old.run("backup", "--to", tmp_path / "stick").out
    shutil.rmtree(old.data)
    assert new.run("restore", backup).code == 0
    with new.serving() as game.site:
        assert state(game.site, game.id) == then
        game.do("say", token=game.player, text="Я здесь")


def test_one_campaign_is_restored_from_the_command_line_while_the_server_runs(home, site):
    game = played_campaign(site)
    backup = home.run("backup").out
    assert f"{game.id}  {NAME}" in home.run("backup", "--list").out
    assert "does not hold" in home.refuses("restore", backup, "--campaign", "another")
    assert home.run("restore", backup, "--campaign", game.id).code == 0
    copy, _ = site.http.portal.call(site.lobby.campaigns)
    assert state(site, copy.id) == state(site, game.id)


def test_a_damaged_or_missing_backup_changes_nothing(home):
    with home.serving() as site:
        played_campaign(site)
    assert home.run("backup").code == 0
    packed = list_backups(home.data)[0].folder / "waytable.db.gz"
    packed.write_bytes(packed.read_bytes()[:-9])
    before = home.everything()
    assert "damaged" in home.refuses("restore", packed.parent)
    assert "is not a backup" in home.refuses("restore", "yesterday")
    assert home.everything() == before


def test_a_damaged_database_is_named_set_aside_and_restored(tmp_path):
    home = Home(tmp_path)
    with home.serving() as site:
        game = played_campaign(site)
        then, backup = state(site, game.id), home.run("backup").out
    (tmp_path / "waytable.db").write_bytes(b"ruin" * 4096)
    assert "waytable restore" in home.refuses("token")
    assert home.run("restore", backup).code == 0
    assert next(tmp_path.glob("damaged_*/waytable.db")).read_bytes() == b"ruin" * 4096
    with home.serving() as site:
        assert state(site, game.id) == then


def test_a_deleted_campaign_shuts_its_doors_and_comes_back_as_it_was(site):
    game = played_campaign(site)
    then = state(site, game.id)
    with site.http.websocket_connect(f"{game.api}/live", headers=bearer(game.player)) as socket:
        socket.receive_json()
        page = site.http.post(f"/campaigns/{game.id}/delete").text
        assert socket.receive()["type"] == "websocket.close"
    assert not is_admitted(game, game.gm) and f"{game.id}/bring-back" in page
    assert f"{game.id}/delete" in site.http.post(f"/campaigns/{game.id}/bring-back").text
    assert state(site, game.id) == then and is_admitted(game, game.player)


def test_only_a_deleted_campaign_can_be_erased_and_a_backup_still_has_it(site):
    other, game = site.campaign(), played_campaign(site)
    then = state(site, game.id)
    site.http.post("/backups").raise_for_status()
    assert refusal(site.http.post(f"/campaigns/{game.id}/erase")) == (404, "not_found")
    site.http.post(f"/campaigns/{game.id}/delete")
    assert game.id not in site.http.post(f"/campaigns/{game.id}/erase").raise_for_status().text
    assert not (site.data / "assets" / game.id).exists() and is_admitted(other, other.gm)
    assert state(site, restore_from_the_page(site, 0)) == then
