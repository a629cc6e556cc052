import io
import zipfile

import pytest

from app.play.keeping import restore_campaign
from app.store.assets import Assets
from app.store.backups import Backups
from tests.support.campaign import Campaign, refusal
from tests.support.pictures import picture
from tests.support.site import running_site
from tests.support.sounds import mp3, upload, wav
from tests.support.storage import send_archive


def stored(game):
    return sorted(path.name for path in game.room.assets.folder.glob("*"))


@pytest.mark.parametrize(
    ("data", "media_type"), [(wav(3), "audio/wav"), (mp3(), "audio/mpeg")], ids=["wav", "mp3"]
)
def test_a_sound_is_served_in_ranges_and_to_a_player_only_while_it_plays(site, data, media_type):
    game = site.campaign()
    anna, added = game.join("Anna"), upload(game, data, "Дождь").json()
    assert [(it["name"], it["seconds"]) for it in game.view()["sounds"]] == [("Дождь", 3)]

    def fetch(token, span="10-19"):
        return game.ask(token, "GET", f"sounds/{added['file']}", {"Range": f"bytes={span}"})

    assert [fetch(token).status_code for token in (game.gm, anna, game.spectator)] == [206, 404, 404]
    game.do("play_sound", sound=added["sound"])
    part = fetch(anna)
    assert (part.content, part.headers["content-type"]) == (data[10:20], media_type)
    assert part.headers["content-range"] == f"bytes 10-19/{len(data)}"
    assert fetch(anna, f"{len(data)}-").status_code == 416
    assert game.fetch(f"sounds/{added['file']}", game.spectator).content == data
    assert game.ask(anna, "GET", f"pictures/{added['file']}").status_code == 404
    game.do("stop_sound", channel="music")
    assert fetch(anna).status_code == 404


NOT_SOUNDS = {
    "empty": b"",
    "a picture": picture(),
    "a picture in a sound's container": picture("AVIF"),
    "a page behind a tag": b"ID3\x03\0\0\0\0\0\0<html><script></script></html>",
    "text that starts as MP3 does": ("hello world " * 900).encode("utf-16"),
    "a header alone": wav()[:30],
    "a codec that browsers lack": wav()[:20] + b"\x02" + wav()[21:],
    "a click": wav(0.2),
}


@pytest.mark.parametrize("data", NOT_SOUNDS.values(), ids=NOT_SOUNDS)
def test_what_is_no_sound_is_refused_and_not_kept(site, data):
    game = site.campaign()
    assert refusal(upload(game, data)) == (422, "not_a_sound")
    assert (stored(game), game.view()["sounds"]) == ([], [])


def test_one_file_all_files_and_their_number_are_bounded(tmp_path, monkeypatch):
    with running_site(tmp_path, sound_megabytes=1, campaign_sound_megabytes=1) as site:
        game = site.campaign()
        assert refusal(upload(game, mp3(), " "))[0] == 422
        assert refusal(upload(game, mp3(3000))) == (413, "too_large")
        assert upload(game, mp3(2000)).is_success
        assert refusal(upload(game, mp3(2000))) == (413, "sounds_too_large")
        monkeypatch.setattr("app.engine.rules.atmosphere.sounds.MOST_SOUNDS", 2)
        assert upload(game, mp3()).is_success
        assert refusal(upload(game, mp3())) == (409, "too_many_sounds")
        assert len(stored(game)) == 2


def test_deleted_sounds_give_up_their_room_oldest_first_and_only_when_it_is_needed(tmp_path):
    with running_site(tmp_path, campaign_sound_megabytes=1) as site:
        game = site.campaign()
        kept, last, first = (upload(game, mp3(700), name).json() for name in ("Kept", "Last", "First"))
        deletions = []
        for it in (first, last):
            game.do("delete_sound", sound=it["sound"])
            deletions.append(game.room.world.seq)
        assert refusal(upload(game, mp3(2000))) == (413, "sounds_too_large")
        assert refusal(upload(game, b"x" * 400_000)) == (422, "not_a_sound")
        assert len(stored(game)) == 3
        new = upload(game, mp3(700), "New").json()
        assert stored(game) == sorted(f"{it['file']}.mp3" for it in (kept, last, new))
        assert refusal(game.send("revert", seq=deletions[0])) == (409, "sound_erased")
        game.do("revert", seq=deletions[1])
        assert [it["name"] for it in game.view()["sounds"]] == ["Kept", "Last", "New"]
        assert send_archive(site, game.fetch("export").content).is_success


def test_sounds_go_into_the_gms_export_and_play_after_an_import(site):
    game = site.campaign()
    added = upload(game, wav()).json()
    game.do("play_sound", sound=added["sound"])
    made = send_archive(site, game.fetch("export").content).json()
    copy = Campaign(site, made["id"], made["gm_token"], made["spectator_token"], made["invite"])
    assert copy.view()["sounds"] == game.view()["sounds"]
    assert copy.fetch(f"sounds/{added['file']}", copy.spectator).content == wav()


@pytest.mark.parametrize("forged", [b"<html>", mp3()], ids=["no sound", "another format"])
def test_an_archive_with_something_else_under_a_sounds_name_is_refused(site, forged):
    game = site.campaign()
    upload(game, wav())
    with (
        zipfile.ZipFile(io.BytesIO(game.fetch("export").content)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, forged if name.endswith(".wav") else old.read(name))
    assert refusal(send_archive(site, file.getvalue())) == (422, "archive_bad_picture")


def test_a_campaign_restored_from_a_backup_has_its_sounds(site):
    game = site.campaign()
    file = upload(game, wav()).json()["file"]
    backup = Backups(site.data, site.lobby.database).make("manual")
    restored = restore_campaign(backup, game.id, site.lobby.database, site.data)
    assert Assets(site.data, restored).sound(file).read_bytes() == wav()
