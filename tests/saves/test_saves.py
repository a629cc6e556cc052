"""What any released format wrote opens whole on a server and plays on."""

from random import Random

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.kernel.text import LANGUAGES
from app.store import schema
from app.store.backups import list_backups
from app.store.connections import connected
from app.store.sounds import SOUND_TYPES
from tests.saves.contents import unpack
from tests.saves.freezing import EVERY_FORMAT, SINCE_THE_SECOND, facts_of, read_json
from tests.support.access_table import SCREENS, SEATED
from tests.support.random_play import next_command
from tests.support.storage import Home, is_admitted, pixels, seated, send_archive

every_format = pytest.mark.parametrize("saves", EVERY_FORMAT, ids=lambda path: path.name)
since_the_second = pytest.mark.parametrize("saves", SINCE_THE_SECOND, ids=lambda path: path.name)


def has_its_history(game, system, seq):
    entries, world = game.room.journal.after(0), game.room.journal.world(at=0)
    assert [entry.seq for entry in entries] == list(range(1, seq + 1))
    for entry in entries:
        world.apply(entry.changes)
    assert sorted(map(repr, world.entities())) == sorted(map(repr, game.room.world.entities()))
    for seat, language in zip((GM, SPECTATOR), LANGUAGES, strict=True):
        events = [event for entry in entries for event in entry.told_to(seat)]
        lines = [game.site.app.state.renderer.log_line(language, system, event) for event in events]
        assert len(list(filter(None, lines))) > len(events) / 2


def serves_its_files(game, folder):
    for path in folder.rglob("*.*"):
        is_tile = path.parent != folder
        if path.suffix in SOUND_TYPES:
            assert game.room.assets.sound(path.stem).read_bytes() == path.read_bytes()
        else:
            assert pixels(game.room.assets.folder / path.relative_to(folder)) == pixels(path)
        if is_tile:
            address = f"map-pictures/{path.parent.name}/{path.stem.replace('-', '/')}"
            assert game.ask(game.gm, "GET", address).is_success


def shows_its_screens(game):
    player = game.room.links.token(game.view()["seats"][-1]["key"])
    for screen, who in SCREENS.items():
        if screen not in ("battle_map", "rule"):
            for token in (game.gm, player, game.spectator) if who == SEATED else (game.gm,):
                assert game.page(token, screen).is_success, screen
    assert game.get("history")


def opens_whole_and_plays_on(game, saves, system):
    facts = read_json(saves / "facts.json")[system]
    frozen = facts["view"]
    assert facts_of(game.view()) == frozen
    assert game.ask(game.gm, "GET", f"pictures/{facts['portrait']}").is_success
    has_its_history(game, system, frozen["seq"])
    serves_its_files(game, saves / "assets" / facts["id"])
    shows_its_screens(game)
    assert "Ёжик" in game.site.http.get(f"/campaigns/{game.id}").raise_for_status().text
    assert "Darkvision" in game.page(game.gm, "rules").raise_for_status().text
    if frozen["pending"]:
        game.answer(frozen["pending"]["options"][0])
    game.do("undo")
    assert min(game.room.journal.after(frozen["seq"])[-1].reverts) <= frozen["seq"]
    random = Random(1)
    for _ in range(25):
        command = next_command(game.view(), random)[1]
        assert game.send(command.pop("type"), **command).status_code < 500
    assert game.view()["seq"] > frozen["seq"] + 5


@pytest.mark.slow
@every_format
def test_a_frozen_database_opens_whole_with_its_links_and_plays_on(saves, tmp_path):
    unpack(saves, tmp_path)
    with connected(tmp_path) as database, database.connect() as connection:
        was_current = schema.is_current(connection)
    with Home(tmp_path).serving() as site:
        assert [backup.label.reason for backup in list_backups(tmp_path)] == (
            [] if was_current else ["upgrade"]
        )
        for system, facts in read_json(saves / "facts.json").items():
            game = seated(site, facts["id"])
            assert (
                facts_of(game.view() | {"pending": game.view(facts["player_token"])["pending"]})
                == facts["view"]
            )
            opens_whole_and_plays_on(game, saves, system)


@pytest.mark.slow
@every_format
def test_a_frozen_archive_opens_whole_and_plays_on(saves, tmp_path):
    with Home(tmp_path).serving() as site:
        for system in read_json(saves / "facts.json"):
            imported = send_archive(site, (saves / f"{system}.zip").read_bytes())
            assert imported.is_success, imported.text
            opens_whole_and_plays_on(seated(site, imported.json()["id"]), saves, system)


@pytest.mark.slow
@since_the_second
def test_a_frozen_export_by_the_gm_opens_whole_and_plays_on(saves, tmp_path):
    with Home(tmp_path).serving() as site:
        imported = send_archive(site, (saves / "gm.zip").read_bytes())
        assert imported.is_success, imported.text
        opens_whole_and_plays_on(seated(site, imported.json()["id"]), saves, "d12")


@pytest.mark.slow
@since_the_second
def test_a_frozen_database_remembers_its_owner_its_links_and_what_was_deleted(saves, tmp_path):
    unpack(saves, tmp_path)
    server = read_json(saves / "server.json")
    with Home(tmp_path).serving() as site:
        assert site.http.portal.call(site.lobby.is_owner, server["owner_token"])
        for facts in read_json(saves / "facts.json").values():
            assert not is_admitted(seated(site, facts["id"]), facts["replaced_token"])
            assert site.http.get(f"/c/{facts['id']}/replay/{facts['replay_token']}/recording").is_success
        assert server["deleted"] not in [it.id for it in site.http.portal.call(site.lobby.campaigns)]
        site.http.post(f"/campaigns/{server['deleted']}/bring-back")
        assert seated(site, server["deleted"]).view()["campaign"]["system"] == "custom"


@every_format
def test_one_frozen_campaign_is_paused_in_the_middle_of_a_reaction(saves):
    assert read_json(saves / "facts.json")["d12"]["view"]["pending"]["kind"] == "dodge"
