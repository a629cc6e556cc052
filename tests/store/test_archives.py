"""Export and import."""

import io
import json
import zipfile
from random import Random

import pytest

from app.store import importing
from app.store.files import MEGABYTE, is_plain
from app.store.formats import FORMAT
from tests.support.campaign import bearer, refusal
from tests.support.pictures import picture
from tests.support.storage import (
    Home,
    export,
    is_admitted,
    members,
    played_campaign,
    seated,
    send_archive,
    state,
)

pytestmark = pytest.mark.slow


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as zip:
        for name, content in files.items():
            if content is not None:
                zip.writestr(name, content)
    return file.getvalue()


def test_a_campaign_comes_back_equal_in_the_same_and_in_a_clean_install_and_plays_on(site, new_home):
    game = played_campaign(site)
    archive, original = export(game), state(site, game.id)
    assert len(original[-1]) == 2
    with new_home("clean").serving() as clean:
        for there in (site, clean):
            keys = send_archive(there, archive).raise_for_status().json()
            copy = seated(there, keys["id"])
            assert keys.keys() == {"id", "gm_token", "invite", "spectator_token", "links"}
            assert copy.id != game.id and state(there, copy.id) == original
            assert copy.view(keys["gm_token"]) == game.view()
            assert not is_admitted(copy, game.gm.replace(game.id, copy.id))
            copy.do("undo")
            assert copy.view()["party"]["food"] == 7
    assert state(site, game.id) == original


def test_an_imported_picture_keeps_its_pixels_and_nothing_else(site):
    game = played_campaign(site)
    files = members(export(game))
    files[f"assets/{game.portrait}.webp"] += b"<script>stowaway</script>"
    copy = seated(site, send_archive(site, zipped(files)).json()["id"])
    assert state(site, copy.id) == state(site, game.id)
    assert b"stowaway" not in members(export(copy))[f"assets/{game.portrait}.webp"]


def test_a_long_history_is_imported_with_every_past_moment(site, monkeypatch):
    monkeypatch.setattr("app.store.exporting.ENTRIES_AT_A_TIME", 7)
    monkeypatch.setattr(importing, "CHECKPOINT_EVERY", 5)
    monkeypatch.setattr("app.store.checkpoints.PRICE", 0)
    game = site.campaign()
    for food in range(1, 31):
        game.do("set_food", food=food)
    copy = send_archive(site, export(game)).json()["id"]
    ours, theirs = (site.room(id).journal for id in (game.id, copy))
    for seq in (0, 7, 8, 29, 30):
        assert theirs.world(at=seq).entities() == ours.world(at=seq).entities()


def test_a_campaign_with_no_history_can_be_imported(site):
    game = site.campaign()
    assert state(site, send_archive(site, export(game)).json()["id"]) == state(site, game.id)


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    """A server with low limits, and a good archive's files."""
    home = Home(tmp_path_factory.mktemp("strict") / "data")
    with home.serving(archive_megabytes=3, archive_files=20, upload_megabytes=1) as site:
        site.home, site.game = home, played_campaign(site)
        site.archive = export(site.game)
        yield site


def test_an_archive_holds_no_token_no_key_and_no_cache(strict):
    files, game = members(strict.archive), strict.game
    secrets = [token.rpartition(".")[2] for token in (game.gm, game.invite, game.spectator, game.player)]
    for secret in (*secrets, strict.owner_token, strict.lobby.services.server_key.hex()):
        assert secret.encode() not in b"".join(files.values())
    pictures = {f"assets/{game.portrait}.webp", "assets/map/3/0_1.webp"}
    assert files.keys() == {"waytable.json", "start.json", "journal.jsonl", *pictures}


def test_only_the_gm_exports_and_only_the_owner_imports(strict):
    game = strict.game
    for token in (game.player, game.spectator):
        assert strict.http.get(f"{game.api}/export", headers=bearer(token)).status_code == 403
    reply = strict.http.post("/api/v1/campaigns/import", content=strict.archive, headers=bearer(game.gm))
    assert reply.status_code == 401


def manifest(**changes):
    return lambda files: {"waytable.json": json.dumps(json.loads(files["waytable.json"]) | changes)}


def journal(change):
    return lambda files: {"journal.jsonl": b"\n".join(change(files["journal.jsonl"].split(b"\n")))}


def replacing(old, new, name="journal.jsonl"):
    def change(files):
        assert old in files[name]
        return {name: files[name].replace(old, new)}

    return change


def adding(*names, size=1):
    return lambda _: dict.fromkeys(names, bytes(size))


BAD = {
    "no manifest": (lambda _: {"waytable.json": None}, 422, "not_an_archive"),
    "no journal": (lambda _: {"journal.jsonl": None}, 422, "archive_damaged"),
    "a manifest of nonsense": (lambda _: {"waytable.json": "[]"}, 422, "archive_damaged"),
    "a newer format": (manifest(format=FORMAT + 1, system=None), 422, "newer_archive"),
    "a newer entry": (replacing(b'{"format":', b'{"format":9'), 422, "newer_archive"),
    "an unknown system": (manifest(system="d7"), 422, "no_system"),
    "a journal that stops short": (journal(lambda lines: lines[:-2]), 422, "archive_bad_entry"),
    "a missing entry": (journal(lambda lines: lines[:2] + lines[3:]), 422, "archive_bad_entry"),
    "deep nesting": (journal(lambda _: [b"[" * 100_000]), 422, "archive_bad_entry"),
    "an impossible value": (replacing(b'"food":40', b'"food":-4'), 422, "archive_bad_entry"),
    "a change from nowhere": (replacing(b'"food":0', b'"food":1'), 422, "archive_bad_entry"),
    "an id that is no text": (replacing(b'"forty"', b"[1]"), 422, "archive_bad_entry"),
    "an unknown entity": (replacing(b'["party",', b'["fiesta",', "start.json"), 422, "archive_bad_entry"),
    "a path upward": (adding("assets/../../escaped"), 422, "archive_stray_file"),
    "an absolute path": (adding("/escaped"), 422, "archive_stray_file"),
    "a page that is named as a picture": (
        lambda files: {"assets/a.webp": b"<script>"} | manifest(pictures=3)(files),
        422,
        "archive_bad_picture",
    ),
    "a file that is also a folder": (
        lambda files: (
            dict.fromkeys(("assets/a.png", "assets/a.png/b.png"), picture()) | manifest(pictures=4)(files)
        ),
        422,
        "archive_damaged",
    ),
    "a lost picture": (lambda _: {"assets/map/3/0_1.webp": None}, 422, "archive_damaged"),
    "one huge file": (adding("assets/a", size=2 * MEGABYTE), 413, "archive_piece_too_large"),
    "one huge entry": (journal(lambda _: [b" " * 2 * MEGABYTE]), 413, "archive_piece_too_large"),
    "too much in all": (adding(*(f"assets/{n}" for n in range(4)), size=MEGABYTE), 413, "archive_too_large"),
    "too many files": (adding(*(f"assets/{n}" for n in range(20))), 413, "archive_too_many"),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_archive_is_refused_and_leaves_nothing_behind(strict, fault):
    change, *expected = BAD[fault]
    files, before = members(strict.archive), strict.home.everything()
    assert refusal(send_archive(strict, zipped(files | change(files)))) == tuple(expected)
    assert strict.home.everything() == before
    assert not list(strict.data.parent.rglob("escaped"))


def test_an_archive_cut_off_or_damaged_anywhere_is_refused_or_whole(strict):
    random, archive, original = Random(1), strict.archive, state(strict, strict.game.id)
    before = strict.home.everything()
    for size in (0, 3, len(archive) // 2, len(archive) - 1):
        assert refusal(send_archive(strict, archive[:size])) == (422, "archive_damaged")
    assert refusal(send_archive(strict, zipped(members(archive), zipfile.ZIP_BZIP2)))[0] == 422
    assert refusal(send_archive(strict, bytes(4 * MEGABYTE))) == (413, "too_large")
    assert strict.home.everything() == before
    # Most of all at the end, where the list of contents is.
    for place in (*random.sample(range(len(archive)), 10), *random.sample(range(-400, 0), 60)):
        damaged = bytearray(archive)
        damaged[place] ^= random.randrange(1, 256)
        reply = send_archive(strict, bytes(damaged))
        if reply.is_success:
            assert state(strict, reply.json()["id"]) == original
        else:
            assert refusal(reply)[0] in (413, 422)


def test_an_archive_that_was_unzipped_and_zipped_again_is_accepted(strict):
    again = zipped({"assets/": b"", "assets/map/": b"", **members(strict.archive)}, zipfile.ZIP_STORED)
    assert state(strict, send_archive(strict, again).json()["id"]) == state(strict, strict.game.id)


@pytest.mark.parametrize(
    "name", ["..", "a/../b", "/a", "a//b", r"a\b", "c:a", "a.", "NUL", "a/com1.webp", "a\n"]
)
def test_a_name_that_means_something_else_on_some_system_is_not_plain(name):
    assert not is_plain(name)
