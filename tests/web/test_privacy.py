"""What players keep from the GM, and links that are pasted where they should not be."""

import json
import re
import shutil
from contextlib import ExitStack
from random import Random

import pytest

from app.play import room as rooms
from tests.support.campaign import bearer, key_of, refusal
from tests.support.pages import frames_until_now, names_in, settle
from tests.support.pictures import picture
from tests.support.random_play import next_command
from tests.support.site import running_site
from tests.support.storage import export, members, seated, send_archive
from tests.support.table import ONE_OF_EACH

SECRETS = ("I took the ring", "Кольцо у меня, Борис")


def keep_secrets(game, anna, boris, secret):
    """Every way in which a player can keep something from the GM. The two versions differ in all of it."""
    upload = game.ask(anna, "POST", "pictures?use=handout", content=picture()).json()
    game.do("say", token=anna, text=secret, to=key_of(boris))
    game.do("say", token=boris, text=f"/w Anna {secret}")
    game.do("roll", token=anna, expression=f"{len(secret)}", label=secret, to=key_of(anna))
    text = f"{secret} ![](pictures/{upload['picture']})"
    notes = [game.do("write_note", token=anna, title=secret, text=text)[0]["note"] for _ in range(3)]
    game.do("show_note", token=anna, note=notes[0], seats=[key_of(boris)])
    game.do("delete_note", token=anna, note=notes[1])
    game.do("write_note", token=anna, note=notes[2], title="For the GM", text="Nothing to hide")
    game.do("show_note", token=anna, note=notes[2], seats=["gm"])
    return notes


def all_the_gm_can_get(game, seats, notes):
    pages = [*names_in("screens"), *(f"dialog/{name}" for name in names_in("dialogs"))]
    pages += [
        "log/lines",
        "diary/days",
        "diary/recap",
        "replays/all",
        *(f"replays/{it['key']}/recording" for it in game.get("replays")["replays"]),
        *(f"lines/{game.view()['seq'] - n}" for n in range(9)),
    ]
    texts = [
        game.page(game.gm, way + page, note).text
        for way in ("", *(f"as/{seat}/" for seat in seats))
        for page in pages
        for note in (notes if "note" in page or page == "journal" else [""])
    ]
    texts += [game.fetch(path).text for path in ("view", "log", "links", *(f"notes/{it}" for it in notes))]
    for archive in (game.fetch("export"), game.ask(game.gm, "GET", "export")):
        files = members(archive.content)
        texts += [str(sorted(files)), *(re.sub(rb'"at":[\d.]+', b"", it).decode() for it in files.values())]
    return texts


@pytest.mark.slow
@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_two_runs_that_differ_only_in_players_secrets_give_the_gm_the_same_bytes(
    system, tmp_path, monkeypatch
):
    monkeypatch.setattr(rooms, "SystemRandom", lambda: Random(2))
    with running_site(tmp_path / "0") as site:
        game = site.campaign("demo", system)
        anna, boris = game.join("Anna", "pip"), game.join("Boris")
    shutil.copytree(tmp_path / "0", tmp_path / "1")
    heard = []
    for version, secret in enumerate(SECRETS):
        with running_site(tmp_path / str(version)) as game.site, ExitStack() as connected:
            random = Random(1)
            ways = ("", f"/as/{key_of(anna)}")
            sockets = [connected.enter_context(game.socket(game.gm, way=way)) for way in ways]
            # Her own view is open too, and must not be the one that is lent.
            connected.enter_context(game.socket(anna)).receive_text()
            settle(game, *sockets)
            for _ in range(20):
                game.attempt(*next_command(game.view(), random))
            notes = keep_secrets(game, anna, boris, secret)
            frames = [
                it for frames in frames_until_now(game, *sockets) for it in frames if "seq" in json.loads(it)
            ]
            heard.append(frames + all_the_gm_can_get(game, [key_of(anna), key_of(boris)], notes))
            assert secret in game.page(anna).text and secret in game.page(boris, "journal", notes[0]).text
    for first, second in zip(*heard, strict=True):
        assert first == second
    assert any("Nothing to hide" in text for text in heard[0])


def test_the_gms_export_says_what_it_lacks_and_opens_and_the_owners_is_whole(site):
    game = site.campaign()
    anna = game.join("Anna")
    for title, seats in (("Diary", []), ("Letter", ["gm"])):
        note = game.do("write_note", token=anna, title=title)[0]["note"]
        game.do("show_note", token=anna, note=note, seats=seats)
    game.do("say", token=anna, text="For your ears", to="gm")
    game.do("set_food", food=7)
    for token, titles in ((game.gm, ["Letter"]), (site.owner_token, ["Letter", "Diary"])):
        archive = export(game, token)
        assert bool(json.loads(members(archive)["waytable.json"])["left_out"]) == (token == game.gm)
        copy = seated(site, send_archive(site, archive).raise_for_status().json()["id"])
        her = site.http.post(f"{copy.api}/links/{key_of(anna)}/reissue", headers=bearer(copy.gm)).json()[
            "token"
        ]
        assert [note["title"] for note in copy.view(her)["notes"]] == titles
        assert "For your ears" in str(copy.get("log"))
        copy.do("undo")
        assert copy.view()["party"]["food"] == 0


def test_the_gm_has_no_players_link_but_a_new_one_which_that_seat_is_told_of(site):
    game = site.campaign()
    anna, boris = game.join("Anna"), game.join("Boris")
    site.http.get(game.links["gm"])
    assert game.get("links").keys() == {"gm", "invite", "watch"}
    assert anna not in site.http.get(f"/c/{game.id}/gm/links/all").raise_for_status().text
    assert site.http.get(f"/c/{game.id}/gm/as/{key_of(anna)}/links/mine").status_code == 403
    new = site.http.post(f"{game.api}/links/{key_of(anna)}/reissue", headers=bearer(game.gm)).json()["token"]
    assert game.send("say", token=anna, text="Hello?").status_code == 401
    assert ["link_replaced" in str(game.get("log", token)) for token in (new, boris)] == [True, False]


def test_pasted_links_and_tokens_are_in_no_export(site):
    game, other = site.campaign(), site.campaign()
    owner = site.lobby.owner.printed_token
    tokens = [game.gm, game.invite, game.join("Anna"), other.gm, site.owner_token, owner]
    pasted = "\n".join([*tokens, *game.links.values(), f"https://example.org/login/{owner}", "a" * 48])
    game.do("say", text=pasted, id="b" * 48)
    game.do("write_note", title="Links", text=pasted, id="c" * 48)
    game.do("save_to_library", things=[{"kind": "card", "key": "sword", "fields": {"text": pasted}}])
    archives = [export(game, token) for token in (game.gm, site.owner_token)]
    cards = site.http.get(f"{game.api}/exports/cards.csv", headers=bearer(game.gm)).text
    for text in (cards, *(b"".join(members(archive).values()).decode() for archive in archives)):
        assert [token for token in (*tokens, game.spectator) if token[-32:] in text] == []
        assert "a" * 48 in text
    assert all(send_archive(site, archive).is_success for archive in archives)


def test_a_closed_table_seats_nobody_new_and_keeps_those_it_has(site):
    game = site.campaign()
    anna = game.join("Anna")
    game.do("edit_campaign", closed_to_new_seats=True)
    joining = {"invite": game.invite, "name": "Boris"}
    assert refusal(site.http.post("/api/v1/join", json=joining)) == (409, "table_closed")
    assert site.http.post(game.links["invite"], data={"name": "Boris"}).status_code == 409
    assert "closed this table" in site.http.get(game.links["invite"]).text
    game.do("say", token=anna, text="Still here")
    game.do("edit_campaign", closed_to_new_seats=False)
    assert site.http.post("/api/v1/join", json=joining).is_success
