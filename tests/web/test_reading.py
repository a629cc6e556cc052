"""Searching the log, the diary, and pings, as a browser asks for them."""

import json

import pytest
from bs4 import BeautifulSoup

from app.play import log
from app.web.routes import reading
from tests.support.campaign import key_of, refusal


@pytest.fixture
def game(site):
    game = site.campaign()
    game.do("add_character", key="ada", name="Ada")
    game.anna, game.boris = game.join("Anna", "ada"), game.join("Boris")
    return game


def ask(game, token, path, body=None, **query):
    headers = {"Accept": "application/json"}
    return game.ask(token, "POST" if body else "GET", path, headers, params=query or None, json=body)


def text_of(part):
    return " ".join(part.text.split())


def sentences(game, token, **query):
    page = ask(game, token, "log/lines", **query).json()
    return [text_of(BeautifulSoup(line, "html.parser").p) for line in page["lines"]], page["before"]


def test_a_search_ignores_case_yo_and_the_order_of_words(game):
    for text in ("Ёжик в тумане", "ежевика", "<b>ЕЖИК</b> & 100%"):
        game.do("say", text=text)
    assert sentences(game, game.anna, q="ежик") == (["Ёжик в тумане", "<b>ЕЖИК</b> & 100%"], None)
    assert sentences(game, game.anna, q="ТУМАНЕ ёжик")[0] == ["Ёжик в тумане"]
    assert sentences(game, game.anna, q="<b> & %")[0] == ["<b>ЕЖИК</b> & 100%"]
    assert sentences(game, game.anna, q="speech")[0] == []


def test_a_search_reads_sentences_in_the_readers_language(game):
    assert sentences(game, game.anna, q="boris takes a seat")[0] == ["Boris takes a seat"]
    assert sentences(game, game.anna, q="boris takes a seat", lang="ru")[0] == []


def test_a_search_finds_nothing_that_the_seat_was_not_told(game):
    game.do("say", token=game.anna, text="the ring is mine", to="gm")
    game.do("add_character", key="lurker", name="Ringwraith", side="foes", hidden=True)
    seats = (game.gm, game.anna, game.boris, game.spectator)
    assert [len(sentences(game, token, q="ring")[0]) for token in seats] == [2, 1, 0, 0]


def test_bounded_pages_join_up_with_no_line_lost_or_doubled(game, monkeypatch):
    monkeypatch.setattr(log, "MOST_ENTRIES_SEARCHED", 4)
    monkeypatch.setattr(log, "ENTRIES_AT_A_TIME", 3)
    monkeypatch.setattr(reading, "LOG_LINES", 2)
    said = [f"wolf {n}" if n % 12 < 3 else "rain" for n in range(30)]
    for text in said:
        game.do("say", text=text)
    pages = [sentences(game, game.anna, q="wolf")]
    while pages[0][1] and len(pages) < 30:
        pages.insert(0, sentences(game, game.anna, q="wolf", before=pages[0][1]))
    assert [line for lines, _ in pages for line in lines] == [text for text in said if text != "rain"]
    assert [] in [lines for lines, _ in pages]


def diary(game, token):
    days, address = [], "diary/days"
    while address and len(days) < 20:
        page = BeautifulSoup(ask(game, token, address).text, "html.parser")
        days += [(day.h2.text, [text_of(line) for line in day.select("li p")]) for day in page("section")]
        address = page.button and page.button["hx-get"]
    return days


@pytest.mark.parametrize("page_size", [1, 100])
def test_the_diary_goes_by_days_and_leaves_out_talk_and_what_was_undone(game, monkeypatch, page_size):
    monkeypatch.setattr(reading, "DIARY_EVENTS", page_size)
    game.do("set_food", food=100)
    game.do("new_day")
    game.do("travel", path=[[1, 0]])
    game.do("say", text="Are we there yet?")
    game.do("new_day")
    game.do("travel", path=[[2, 0], [3, 0]])
    game.do("undo")
    game.do("undo")
    game.do("new_day")
    game.do("set_flag", flag="final_decision", on=True)
    days = diary(game, game.anna)
    assert [(day, len(lines)) for day, lines in days] == [("Day 3", 1), ("Day 2", 1), ("Day 1", 1)]
    assert days[1:] == [("Day 2", ["The party travels 1 cell"]), ("Day 1", ["Anna plays Ada"])]


def test_the_diary_has_sites_passed_hunger_in_camp_and_a_change_of_map(game):
    game.do("set_food", food=15)
    game.do("save_place", map="world", cell=[1, 0], name="Mill")
    game.do("travel", path=[[1, 0], [2, 0]])
    game.do("rest", unfed=["ada"])
    isle = game.do("create_map", name="Isle", width=9, height=9)[0]["map"]
    game.do("place_party", map=isle, cell=[1, 1])
    told = " ".join(line for _, lines in diary(game, game.anna) for line in lines)
    assert all(words in told for words in ("passes through Mill", "Ada goes hungry", "another map: Isle")), (
        told
    )


def test_a_handout_reaches_only_its_readers_by_any_road(game):
    note = game.do("write_note", title="Cipher", text="Swordfish")[0]["note"]
    game.do("show_note", note=note, seats=[key_of(game.anna)])

    def received(token):
        pages = ("journal", "diary/days", "diary/recap", "log/lines", "dialog/note", "dialog/note_readers")
        replies = [*(game.page(token, page, note) for page in pages), game.fetch(f"notes/{note}", token)]
        return {word for word in ("Cipher", "Swordfish") for reply in replies if word in reply.text}

    assert [received(token) for token in (game.anna, game.boris, game.spectator)] == [
        {"Cipher", "Swordfish"},
        set(),
        set(),
    ]


def test_a_ping_tells_everyone_who_and_where_and_is_not_kept(game):
    seq = game.view()["seq"]
    with game.socket(game.spectator) as socket:
        socket.receive_text()
        assert ask(game, game.anna, "pings", {"stage": "world", "cell": [20, 9]}).status_code == 200
        signals = (json.loads(socket.receive_text()).get("signal", {}) for _ in range(5))
        heard = next(signal for signal in signals if signal.get("type") == "ping")
    seat = key_of(game.anna)
    assert heard == {"type": "ping", "stage": "world", "cell": [20, 9], "seat": seat, "name": "Anna"}
    assert game.view()["seq"] == seq


def test_pings_are_refused_to_spectators_off_the_map_and_in_floods(game, monkeypatch):
    here = {"stage": "world", "cell": [0, 0]}
    assert refusal(ask(game, game.spectator, "pings", here)) == (403, "spectators_only_watch")
    assert refusal(ask(game, game.anna, "pings", {**here, "cell": [24, 0]})) == (409, "off_the_map")
    assert refusal(ask(game, game.anna, "pings", {**here, "stage": "fight"})) == (409, "no_fight")
    services = game.room.services
    settings = services.settings.model_copy(update={"pings_per_minute": 1})
    monkeypatch.setattr(game.room, "services", services._replace(settings=settings))
    assert refusal(ask(game, game.anna, "pings", here)) == (429, "too_often")
