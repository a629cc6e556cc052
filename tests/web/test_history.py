"""The history over HTTP: its list, links, whole imports, the log, exports and restarts."""

import json
import re

import pytest

from tests.support.campaign import bearer
from tests.support.site import running_site
from tests.support.storage import export, members, seated, send_archive


def seq_of(game, type, /, **fields):
    return game.send(type, **fields).raise_for_status().json()["seq"]


def test_the_list_says_who_did_what_and_nothing_that_players_keep_from_the_gm(site):
    game = site.campaign()
    game.add("ada")
    anna = game.join("Anna", "ada")
    note = game.do("write_note", token=anna, title="My secret")[0]["note"]
    game.do("revert", token=anna, seq=seq_of(game, "delete_note", token=anna, note=note))
    game.do("set_fed", token=anna, character="ada", fed=False)
    deleted = seq_of(game, "delete_from_library", things=[{"kind": "card", "key": "sword"}])
    restored = seq_of(game, "revert", seq=deleted)
    rows = game.get("history")["entries"]
    assert [(row["player"], row["type"], row["subject"], row["undone_by"]) for row in rows[1:3]] == [
        (None, "delete_from_library", "Sword", restored),
        ("Anna", "set_fed", "Ada", None),
    ]
    assert "set_fed" not in str(game.get("history", only="edits"))
    site.http.get(game.links["gm"])
    page = site.http.get(f"/c/{game.id}/gm/history/all").raise_for_status().text
    borrowed = site.http.get(f"/c/{game.id}/gm/as/{anna.split('.')[1]}/journal").text
    archive = export(game, game.gm)
    for text in (str(rows), page, b"".join(members(archive).values()).decode()):
        assert "My secret" not in text and "_note" not in text
    assert "My secret" not in borrowed
    copy = seated(site, send_archive(site, archive).raise_for_status().json()["id"])
    copy.do("revert", seq=restored)
    assert copy.send("deal_item", card="sword").status_code == 409


def test_the_list_pages_back_to_the_start(site):
    game = site.campaign()
    for food in range(1, 56):
        game.do("set_food", food=food)
    first = game.get("history")
    second = game.get("history", before=first["before"])
    assert ([row["seq"] for row in first["entries"] + second["entries"]], second["before"]) == (
        [*range(55, 0, -1)],
        None,
    )


def test_the_log_strikes_out_what_is_undone_and_only_while_it_is(site):
    game = site.campaign()
    game.do("set_food", food=5)
    undo = seq_of(game, "undo")
    assert game.get("log")["events"][0]["undone"]
    game.do("revert", seq=undo)
    assert [(it["type"], "undone" in it) for it in game.get("log")["events"]] == [
        *(("food_set", False), ("undone", False), ("redone", False))
    ]


def test_a_refusal_names_what_is_in_the_way_in_the_readers_language(site):
    game = site.campaign()
    game.add("ada")
    first = seq_of(game, "set_stat", character="ada", name="hp", value=5)
    game.do("set_stat", character="ada", name="hp", value=6)
    reply = site.http.post(
        f"{game.api}/commands",
        json={"type": "revert", "seq": first},
        headers={**bearer(game.gm), "Accept-Language": "ru"},
    )
    assert (reply.status_code, "правку числа (Ada)" in reply.json()["error"]["message"]) == (409, True)


@pytest.mark.parametrize("way", ["revert", "restore_seat", "reissue"])
def test_a_seat_comes_back_with_its_notes_but_never_with_its_link(site, way):
    game = site.campaign()
    old = game.join("Anna")
    seat = old.split(".")[1]
    game.do("write_note", token=old, title="Diary")
    removed = seq_of(game, "remove_seat", seat=seat)
    if way != "reissue":
        game.do(way, **({"seq": removed} if way == "revert" else {"seat": seat}))
        assert game.send("say", token=old, text="Hello?").status_code == 401
    new = site.http.post(f"{game.api}/links/{seat}/reissue", headers=bearer(game.gm)).json()["token"]
    assert game.send("say", token=old, text="Hello?").status_code == 401
    assert [note["title"] for note in game.view(new)["notes"]] == ["Diary"]


def test_an_import_larger_than_a_command_is_saved_whole_or_not_at_all_and_is_one_step(site):
    game = site.campaign()
    rows = [{"low": 1, "high": 12, "text": "ё" * 15_000}]
    things = [{"kind": "table", "key": f"t{n}", "fields": {"name": f"T{n}", "rows": rows}} for n in range(90)]
    world = site.http.portal.call(site.app.state.lobby.room, game.id).world
    before, region = dict(world.by_key("table")), {"map": "world", "region": "u", "encounter": "ordinary"}

    def send(table):
        body = json.dumps(
            {"things": things, "regions": [{**region, "table": table}]}, ensure_ascii=False
        ).encode()
        assert len(body) > 2 * 1024 * 1024
        return site.http.post(f"{game.api}/imports/save", content=body, headers=bearer(game.gm))

    assert (send("missing").status_code, world.by_key("table")) == (409, before)
    saved = send("t7").raise_for_status().json()["seq"]
    assert (saved, len(world.by_key("table"))) == (1, len(before) + 90)
    game.do("revert", seq=saved)
    assert world.by_key("table") == before


def test_undo_redo_and_merging_go_on_after_a_restart(tmp_path):
    with running_site(tmp_path) as site:
        game = site.campaign()
        note = game.do("write_note", title="Plan", text="a\nb")[0]["note"]
        game.do("write_note", note=note, title="Plan", text="A\nb")
        game.do("set_food", food=4)
        undo = seq_of(game, "undo")
    with running_site(tmp_path) as game.site:
        game.do("revert", seq=undo)
        game.do("write_note", note=note, title="Plan", text="a\nB", expect=1)
        assert (game.view()["party"]["food"], game.get(f"notes/{note}")["text"]) == (4, "A\nB")
        error = game.send("write_note", note=note, title="Plan", text="x\nb", expect=1).json()["error"]
        assert (error["code"], error["fields"]) == ("edit_collides", {"text.0": "The other version: A"})


def test_every_deletion_is_on_the_first_page_of_its_own_list_however_long_play_has_gone_on(site, monkeypatch):
    monkeypatch.setattr("app.play.history.MOST_READ", 10)
    game = site.campaign("demo")
    note = game.do("write_note", title="Plan")[0]["note"]
    game.do("remove_character", character="pip")
    game.do("delete_battle_map", battle_map="undercroft")
    game.do("delete_note", note=note)
    game.do("delete_from_library", things=[{"kind": "monster", "key": "troll"}])
    for food in range(1, 46):
        game.do("set_food", food=food)
    page = game.get("history", only="deletions")
    names = [row["subject"] for row in page["entries"]]
    assert (names, page["before"]) == (["Troll", "Plan", "The keep’s undercroft", "Pip"], None)
    for row in page["entries"]:
        game.do("revert", seq=row["seq"])
    assert all(row["undone_by"] for row in game.get("history", only="deletions")["entries"])
    assert game.get("log")["events"][-1]["about"] == "Pip"
    assert "about" not in game.get("log", game.spectator)["events"][-1]
    assert "pip" in game.view()["characters"] and game.view()["party"]["food"] == 45


def test_the_list_of_edits_leaves_out_the_undoing_of_play(site):
    game = site.campaign()
    game.do("revert", seq=seq_of(game, "set_food", food=5))
    assert game.get("history", only="edits")["entries"] == []


def test_players_know_a_step_that_is_taken_back_only_by_a_line_that_they_have_read(site):
    game = site.campaign()
    game.do("add_character", key="ada", name="<i>Ada</i>", side="party")
    game.add("spy", side="foes", hidden=True)
    anna = game.join("Anna")
    for key in ("spy", "ada"):
        game.do("revert", seq=seq_of(game, "remove_character", character=key))
    page = game.page(anna).text
    (quoted,) = re.findall(r"takes an action back</p>\s*<small>(.*?)</small>", page, re.DOTALL)
    assert (quoted.strip(), "spy" in page.lower()) == ("&lt;i&gt;Ada&lt;/i&gt; leaves the story", False)
