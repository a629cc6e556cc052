"""Past fights and journeys: which are listed, what each viewer is shown, and what a shared link opens."""

import io
import json
from functools import reduce
from operator import getitem
from random import Random

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from app.engine.kernel.command import Command
from app.play import episodes
from app.play import room as rooms
from app.store import marks
from app.web import recordings
from app.web.errors import Missing
from tests.support.campaign import bearer, refusal
from tests.support.pictures import picture
from tests.support.random_play import next_command
from tests.support.site import running_site
from tests.support.table import ONE_OF_EACH


@pytest.fixture
def game(site):
    game = site.campaign()
    game.do("add_character", key="ada", name="Ada", equip=["sword"], stats={"initiative": 20})
    game.do("add_character", key="orc", name="Orc", side="foes", equip=["sword"])
    game.do("set_food", food=500)
    return game


def start(game, *foes):
    game.do("start_fight", foes=["orc", *foes], distance=2)


def finish(game):
    """End the fight, and return its replay's key."""
    game.do("end_fight", outcome="talk")
    return listed(game)[0]["key"]


def skirmish(game):
    start(game)
    return finish(game)


def march(game, *cells):
    game.do("set_counter", cells_since_roll=0)
    game.do("travel", path=cells)


def listed(game, token=None, **query):
    return game.get("replays", token, **query)["replays"]


def share(game, key, sharing="share", token=None):
    return game.site.http.post(f"{game.api}/replays/{key}/{sharing}", headers=bearer(token or game.gm))


def shown(game, token, key):
    """The page and the recording."""
    return "".join(
        game.page(token, f"replays/{key}/{part}").raise_for_status().text for part in ("", "recording")
    )


def boards(game, token, key):
    """The board after each frame, as the player's script works it out."""
    page = BeautifulSoup(game.page(token, f"replays/{key}/").text, "html.parser")
    board = json.loads(page.select_one("#state").string)["board"]
    for frame in game.page(token, f"replays/{key}/recording").json()["frames"]:
        for (*path, name), value in frame["edits"]:
            reduce(getitem, path, board)[name] = value
        yield json.loads(json.dumps(board))


def upload(game, path, content):
    return game.ask(game.gm, "POST", path, content=content).raise_for_status().json()["picture"]


def test_finished_fights_and_journeys_are_listed_newest_first(game):
    march(game, [1, 0], [2, 0])
    game.do("say", text='"fight_started" "marched"')
    march(game, [3, 0])
    skirmish(game)
    march(game, [4, 0])
    start(game)
    last, fight, first = listed(game, game.spectator)
    assert [(first["kind"], first["cells"]), (last["kind"], last["cells"])] == [
        ("journey", 3),
        ("journey", 1),
    ]
    assert (fight["kind"], fight["outcome"]) == ("fight", "talk")


def test_paging_back_finds_every_episode_once_and_reads_a_bounded_stretch_each_time(game, monkeypatch):
    for x in range(1, 5):
        march(game, [x, 0])
        skirmish(game)
        for _ in range(x * 4):
            game.do("say", text="Hm")
    whole, paged, stretches = [replay["key"] for replay in listed(game)], [], []

    def counted(journal, types, first, last):
        stretches[-1] += last - first + 1
        return marks.marks(journal, types, first, last)

    for name, value in {"PAGE": 3, "LOOK_BACK": 12, "WINDOW": 5, "marks": counted}.items():
        monkeypatch.setattr(episodes, name, value)
    before = game.view()["seq"] + 1
    while before and len(stretches) < 50:
        stretches.append(0)
        spans, before = episodes.find_episodes(game.room.journal, before)
        paged += [span.key for span in spans]
    assert len(whole) == 8
    assert paged == whole
    assert max(stretches) == 12


def on_the_board(view):
    """A board draws no stats, so it is not sent them."""
    characters = {key: it.copy() for key, it in view["characters"].items()}
    for character in characters.values():
        character.pop("stats", None)
    return [view["party"], characters, view["fight"]]


@pytest.mark.slow
@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_a_replay_passes_through_the_views_of_its_time_and_runs_no_command(system, tmp_path, monkeypatch):
    monkeypatch.setattr(rooms, "SystemRandom", lambda: Random(2))
    random, seen = Random(3), {}
    with running_site(tmp_path) as site:
        game = site.campaign("demo", system)
        for _ in range(60):
            seat, command = next_command(game.view(), random)
            if command["type"] != "undo":
                game.attempt(seat, command)
            view = game.view(game.spectator)
            seen[view["seq"]] = on_the_board(view)
        while game.view()["fight"]:
            game.do("end_fight", outcome="flight")
            view = game.view(game.spectator)
            seen[view["seq"]] = on_the_board(view)
        monkeypatch.setattr(Command, "authorise", lambda *_: pytest.fail("a command was run again"))
        replays = listed(game)
        assert {replay["kind"] for replay in replays} == {"fight", "journey"}
        for replay in replays:
            first, last = map(int, replay["key"].split("-"))
            played = list(boards(game, game.spectator, replay["key"]))
            views = iter(seen[seq] for seq in range(first, last + 1))
            assert played
            for board in played:
                parts = [board.get(part) for part in ("party", "characters", "fight")]
                # `in` uses the iterator up, so this also holds them to their order.
                assert parts in views


def test_each_viewer_is_shown_only_what_they_could_see_then(game):
    anna, boris = game.join("Anna", "ada"), game.join("Boris")
    secret = {"key": "widow", "name": "Pale Widow", "icon": "spider-face", "stats": {"max_hp": 7771}}
    game.do("add_character", **secret, side="foes", hidden=True)
    game.do("set_stat", character="orc", name="max_hp", value=6661)
    start(game, "widow")
    game.do("roll_check", character="widow", skill="melee")
    game.do("say", token=anna, text="Between us", to="gm")
    game.do("say", token=anna, text="<b>Aloud</b>")
    key = finish(game)
    # What comes out later does not reach back into the replay.
    game.do("set_hidden", character="widow", hidden=False)
    link = share(game, key).json()["link"]
    texts = {
        token: shown(game, token, key) + game.page(token, "replays/all").text
        for token in (game.gm, anna, boris, game.spectator)
    }
    texts["link"] = "".join(game.site.http.get(link + part).text for part in ("", "recording"))
    for viewer, text in texts.items():
        assert "&lt;b&gt;Aloud" in text and "<b>Aloud" not in text
        assert ("Between us" in text) == (viewer in (game.gm, anna))
        for word in ("Pale Widow", "widow", "spider-face", ":7771", ":6661"):
            assert (word in text) == (viewer == game.gm), word


def test_what_was_undone_is_left_out_even_of_a_replay_already_watched(game):
    game.do("add_character", key="widow", name="Pale Widow", side="foes", hidden=True)
    start(game, "widow")
    game.do("set_hidden", character="widow", hidden=False)
    game.do("say", text="Oops")
    key = finish(game)
    link = share(game, key).json()["link"]
    assert "Pale Widow" in game.site.http.get(f"{link}recording").text
    game.do("undo")
    game.do("undo")
    assert refusal(game.site.http.get(f"{link}recording")) == (404, "no_replay")
    text = shown(game, game.spectator, finish(game))
    assert "Oops" in text and "Pale Widow" not in text and "undone" not in text
    game.do("undo")
    game.do("undo")
    assert listed(game) == []
    # The link can still be found and revoked.
    assert [replay["link"] for replay in game.get("replays")["also_shared"]] == [link]
    assert share(game, key, "revoke").json() == {"link": None}


def test_an_undo_reaches_a_journey_that_was_already_built(game):
    march(game, [1, 0])
    march(game, [2, 0])
    key = listed(game)[0]["key"]
    assert list(boards(game, game.spectator, key))[-1]["party"]["cell"] == [2, 0]
    game.do("undo")
    assert list(boards(game, game.spectator, key))[-1]["party"]["cell"] == [1, 0]


def test_a_shared_link_opens_its_replay_and_nothing_else_until_it_is_revoked(game):
    key, other = skirmish(game), skirmish(game)
    link = share(game, key).json()["link"]
    token = link.split("/")[-2]
    assert share(game, key).json()["link"] == link
    game.site.restart()
    get = game.site.http.get
    page = get(link)
    assert page.status_code == 200
    assert not any(secret in page.text for secret in (game.gm, game.spectator, game.invite))
    for path in ("socket", "table", "replays/all", f"replays/{other}/", "dialog/quests", "panel-map"):
        assert get(link + path).status_code == 404
    for reply in (
        get(f"/c/{game.id}/watch/{token}/"),
        get(f"/c/{game.id}/play/enter/{token}"),
        get(f"/c/{game.id}/join/{token}"),
        get(link.replace(key, other)),
        get(link.replace(token, game.spectator)),
        *(game.fetch(path, token) for path in ("view", "log", "map", "replays")),
    ):
        assert refusal(reply) == (401, "bad_link")
    assert [replay["link"] for replay in listed(game, game.spectator)] == [None, None]
    assert refusal(share(game, key, "revoke", game.join("Anna"))) == (403, "gm_only")

    share(game, key, "revoke")
    again = share(game, key).json()["link"]
    assert [get(address).status_code for address in (link, f"{link}recording", again)] == [401, 401, 200]


@pytest.mark.parametrize("key", ["1-2", "4-999", "5-4", "0-0", "04-5", "fight", "9" * 30 + "-1"])
def test_only_a_past_episode_can_be_watched_or_shared(game, key):
    assert skirmish(game) == "4-5"
    assert refusal(game.page(game.spectator, f"replays/{key}/recording")) == (404, "no_replay")
    assert refusal(share(game, key)) == (404, "no_replay")


def test_a_shared_link_gives_only_the_pictures_that_its_replay_shows(game):
    first, second, later = (
        upload(game, "pictures", picture(colour=colour)) for colour in ("red", "green", "blue")
    )
    game.do("edit_profile", character="ada", portrait=first)
    start(game)
    game.do("edit_profile", character="ada", portrait=second)
    game.do("say", text=f'"portrait":"{later}" <img src="pictures/{later}">')
    link = share(game, finish(game)).json()["link"]
    game.do("edit_profile", character="ada", portrait=later)
    replies = [game.site.http.get(f"{link}pictures/{key}") for key in (first, second, later)]
    assert [reply.status_code for reply in replies] == [200, 200, 404]


def red_backdrop(game):
    """24 by 16 cells, in one tile."""
    key = upload(game, "map-pictures", picture(size=(240, 160), colour="red"))
    game.wait_for_tiles(key)
    return {"picture": key, "width": 240, "height": 160, "scale": [10, 10]}


def are_red(tile):
    """At its top left, and near its bottom right."""
    pixels = Image.open(io.BytesIO(tile.raise_for_status().content))
    return [pixels.getpixel(point)[0] > 200 for point in ((10, 5), (205, 125))]


def test_a_replays_battle_map_keeps_what_lay_behind_a_wall_then(game):
    backdrop, wall = red_backdrop(game), ["wall", [12, 0, 12, 16]]
    made = game.do("create_battle_map", name="Crypt", width=24, height=16, walls=[wall], backdrop=backdrop)
    crypt = made[0]["battle_map"]
    game.do("edit_battle_map", battle_map=crypt, starts={"party": [2, 2], "foes": [6, 2]})
    game.do("start_fight", foes=["orc"], battle_map=crypt)
    link = share(game, finish(game)).json()["link"]
    game.do("edit_battle_map", battle_map=crypt, erase=[wall])
    game.do("start_fight", foes=["orc"], battle_map=crypt)
    tile = f"field-tiles/{backdrop['picture']}/0/0/0"
    assert are_red(game.page(game.spectator, tile)) == [True, True]
    assert are_red(game.site.http.get(link + tile)) == [True, False]


def test_a_replay_has_the_light_of_its_time_and_a_trap_only_from_when_it_was_sprung(game):
    crypt = game.do("create_battle_map", name="Crypt", width=9, height=1)[0]["battle_map"]
    traps = [{"cell": [1, 0], "name": "Pit"}, {"cell": [8, 0], "name": "Scythe"}]
    starts, lights = {"party": [0, 0], "foes": [4, 0]}, [{"cell": [3, 0], "radius": 2}]
    game.do("edit_battle_map", battle_map=crypt, starts=starts, dark=True, lights=lights, traps=traps)
    game.do("start_fight", foes=["orc"], battle_map=crypt)
    if game.view()["fight"]["turn"] == "orc":
        game.do("end_turn", actor="orc")
    game.do("move", actor="ada", to=[2, 0])
    key = finish(game)
    game.do("edit_battle_map", battle_map=crypt, dark=False)
    game.do("set_fixture", thing="trap-8-0", found=True)
    first, *_, last = (board for board in boards(game, game.spectator, key) if board["field"])
    assert [it["look"] for it in first["fixtures"]] == ["light"]
    assert [it["name"] for it in last["fixtures"]] == [None, "Pit"]
    assert last["field_sight"]["cells"] == ["111111000"] and "Scythe" not in shown(game, game.spectator, key)


def test_a_replays_map_tiles_keep_the_fog_of_their_time(game):
    backdrop = red_backdrop(game)
    before_it = share(game, skirmish(game)).json()["link"]
    game.do("edit_map", map=game.view()["party"]["map"], backdrop=backdrop)
    march(game, [1, 0])
    link = share(game, listed(game)[0]["key"]).json()["link"]
    game.do("place_party", cell=[20, 12])
    tile = f"world-tiles/{backdrop['picture']}/0/0/0"
    assert are_red(game.page(game.spectator, tile)) == [True, True]
    assert are_red(game.site.http.get(link + tile)) == [True, False]
    assert game.site.http.get(before_it + tile).status_code == 404


def test_a_replay_past_the_limit_is_cut_short_and_says_so(game, monkeypatch):
    start(game)
    for number in range(5):
        game.do("say", text=f"Speech {number} " + "a" * 3000)
    key = finish(game)
    assert not game.page(game.gm, f"replays/{key}/recording").json()["cut"]
    monkeypatch.setattr(recordings, "MOST_BYTES", 9000)
    recording = game.page(game.spectator, f"replays/{key}/recording")
    assert recording.json()["cut"] and "Speech 0" in recording.text and "Speech 4" not in recording.text


def test_a_replay_that_fails_is_built_again_and_does_not_keep_its_room(game, monkeypatch):
    def fail(*_):
        raise Missing("no_replay")

    key = skirmish(game)
    with monkeypatch.context() as patch:
        patch.setattr(recordings, "go_through", fail)
        assert game.ask(game.gm, "GET", f"replays/{key}/").status_code == 404
    assert recordings._kept[game.site.room(game.id)] == {}
    assert game.ask(game.gm, "GET", f"replays/{key}/").status_code == 200
