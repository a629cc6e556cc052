"""What any released format wrote opens whole and plays on."""

import gzip
import json
import shutil
from random import Random
from typing import Literal

import pytest
from pydantic import Field, create_model

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.kernel.text import LANGUAGES
from app.engine.kernel.values import Value
from app.store import schema
from app.store.backups import list_backups
from app.store.connections import connected
from app.store.formats import FORMAT
from tests.saves.freezing import PRESENT, SAVES, facts_of
from tests.saves.shapes import breaks, shapes
from tests.support.random_play import next_command
from tests.support.storage import Home, seated, send_archive

EVERY_FORMAT = pytest.mark.parametrize(
    "saves", [SAVES / f"format-{n + 1}" for n in range(FORMAT)], ids=lambda path: path.name
)


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def opens_whole_and_plays_on(game, system, facts):
    site, frozen = game.site, facts["view"]
    room = site.http.portal.call(site.lobby.room, game.id)
    assert facts_of(game.view()) == frozen
    assert room.assets.picture(facts["portrait"])
    assert room.journal.world(at=0).entities()
    entries = room.journal.after(0)
    assert [entry.seq for entry in entries] == list(range(1, frozen["seq"] + 1))
    for seat, language in zip((GM, SPECTATOR), LANGUAGES, strict=True):
        events = [event for entry in entries for event in entry.told_to(seat)]
        lines = [site.app.state.renderer.log_line(language, system, event) for event in events]
        assert len(list(filter(None, lines))) > len(events) / 2
    assert "Ёжик" in site.http.get(f"/campaigns/{game.id}").raise_for_status().text
    if frozen["pending"]:
        game.answer(frozen["pending"]["options"][0])
    assert "Darkvision" in game.page(game.gm, "rules").raise_for_status().text
    game.do("undo")
    random = Random(1)
    for _ in range(25):
        command = next_command(game.view(), random)[1]
        assert game.send(command.pop("type"), **command).status_code < 500
    assert game.view()["seq"] > frozen["seq"] + 5


@pytest.mark.slow
@EVERY_FORMAT
def test_a_frozen_database_opens_whole_with_its_links_and_plays_on(saves, tmp_path):
    (tmp_path / "waytable.db").write_bytes(gzip.decompress((saves / "waytable.db.gz").read_bytes()))
    shutil.copytree(saves / "assets", tmp_path / "assets")
    with connected(tmp_path) as database, database.connect() as connection:
        was_current = schema.is_current(connection)
    with Home(tmp_path).serving() as site:
        assert [backup.label.reason for backup in list_backups(tmp_path)] == (
            [] if was_current else ["upgrade"]
        )
        for system, facts in read(saves / "facts.json").items():
            game = seated(site, facts["id"])
            assert (
                facts_of(game.view() | {"pending": game.view(facts["player_token"])["pending"]})
                == facts["view"]
            )
            opens_whole_and_plays_on(game, system, facts)


@pytest.mark.slow
@EVERY_FORMAT
def test_a_frozen_archive_opens_whole_and_plays_on(saves, tmp_path):
    with Home(tmp_path).serving() as site:
        for system, facts in read(saves / "facts.json").items():
            imported = send_archive(site, (saves / f"{system}.zip").read_bytes())
            assert imported.is_success, imported.text
            opens_whole_and_plays_on(seated(site, imported.json()["id"]), system, facts)


@EVERY_FORMAT
def test_one_frozen_campaign_is_paused_in_the_middle_of_a_reaction(saves):
    assert read(saves / "facts.json")["d12"]["view"]["pending"]["kind"] == "dodge"


def test_no_stored_field_has_changed_without_a_new_format_or_a_default():
    assert breaks(read(PRESENT / "shapes.json"), shapes()) == [], (
        "See “Changing a format” in docs/backups.md."
    )


def shape_with(**changes):
    fields = {"weight": (int, Field(le=10)), "kind": (Literal["axe", "bow"], "axe"), **changes}
    item = create_model("Item", __base__=Value, **{name: field for name, field in fields.items() if field})
    return {"pack": create_model("Pack", items=(tuple[item, ...] | None, None)).model_json_schema()}


@pytest.mark.parametrize(
    ("change", "is_safe"),
    [
        ({"price": (int, 0)}, True),
        ({"weight": (int | None, Field(le=99))}, True),
        ({"kind": (Literal["axe", "bow", "club"], ...)}, True),
        ({"price": (int, ...)}, False),
        ({"weight": None}, False),
        ({"weight": (str, "")}, False),
        ({"weight": (int, Field(le=9))}, False),
        ({"kind": (Literal["axe"], "axe")}, False),
    ],
)
def test_the_check_tells_a_safe_change_from_one_that_old_data_would_not_fit(change, is_safe):
    assert (breaks(shape_with(), shape_with(**change)) == []) == is_safe
    assert breaks(shape_with(), {}) == ["pack is gone"]
