"""A player's side of the table: chat, the log, notes, being called, and a line that dies."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser.steps import caught_up, press, sends

MARKUP = '<img src=x onerror="alert(1)"><b>x</b>'


@pytest.fixture
def game(server):
    game = server.campaign()
    game.add("ada", equip=["sword"], melee=5)
    game.anna = game.join("Anna", "ada")
    game.link = game.player_link(game.anna)
    return game


def orc_strikes(game):
    game.add("orc", side="foes", equip=["sword"], melee=5, initiative=30)
    game.do("start_fight", foes=["orc"], distance=0)
    game.do("attack", actor="orc", target="ada", dice=[9, 3])


def heard(game, type, token):
    return [event for event in game.get("log", token)["events"] if event["type"] == type]


def test_a_chosen_listener_hears_the_chat_and_the_tray_even_while_the_list_changes(game, visit):
    boris = game.join("Boris")
    page = visit(game.link)
    page.get_by_label("To").and_(page.locator("select")).select_option(label="Boris")
    game.join(MARKUP)
    expect(page.locator("#listener option").last).to_have_text(MARKUP)
    page.locator(".say [name=text]").fill("psst")
    press(page, page.locator(".say button"))
    page.locator(".tray-toggle").click()
    for key in ("d6", "+1", "d6", "d20", "+1"):
        page.locator(".tray").get_by_role("button", name=key, exact=True).click()
    expect(page.locator("[name=expression]")).to_have_value("2d6+d20+2")
    press(page, page.get_by_role("button", name="Roll", exact=True))
    for token, count in ((boris, 1), (game.gm, 0), (game.spectator, 0)):
        assert [len(heard(game, type, token)) for type in ("said", "rolled")] == [count, count]

    game.do("remove_seat", seat=boris.split(".")[1])
    expect(page.locator("#log")).to_contain_text("Boris leaves")
    page.locator(".say [name=text]").fill("still a secret")
    page.keyboard.press("Enter")
    expect(page.locator(".toast, .field-error")).to_have_text("There is no such seat.")
    assert heard(game, "said", game.spectator) == []


def test_enter_in_an_input_method_sends_nothing_and_hotkeys_work_on_the_russian_layout(game, visit):
    page = visit(game.link)
    expect(page.locator("#listener")).to_be_visible()
    keys, field = page.context.new_cdp_session(page), page.locator(".say [name=text]")
    page.wait_for_load_state("networkidle")
    keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "с", "code": "KeyC", "text": "с"})
    expect(field).to_be_focused()
    keys.send("Input.imeSetComposition", {"text": "にほ", "selectionStart": 2, "selectionEnd": 2})
    enter = {"key": "Enter", "code": "Enter", "text": "\r", "windowsVirtualKeyCode": 229}
    keys.send("Input.dispatchKeyEvent", {"type": "keyDown", **enter})
    keys.send("Input.insertText", {"text": "日本"})
    page.keyboard.press("Enter")
    expect(field).to_have_value("")
    assert [said["text"] for said in heard(game, "said", game.gm)] == ["日本"]


def test_the_log_pages_back_and_is_searched_and_only_new_lines_are_read_out(game, visit):
    said = [f"Ёжик {MARKUP}", *(f"word {n}" for n in range(70))]
    for text in said:
        game.do("say", text=text)
    page = visit(game.link)
    page.locator(".log-earlier").click()
    expect(page.locator("#log .speech p")).to_have_text(said)
    expect(page.locator(".log-earlier")).to_be_hidden()
    page.get_by_role("button", name="Search the log").click()
    page.keyboard.type("ежик")
    expect(page.locator("#log-found .speech p")).to_have_text(said[:1])
    expect(page.locator("#log")).to_be_hidden()
    page.keyboard.press("Escape")
    expect(page.locator("#log")).to_be_visible()

    game.do("set_food", food=5)
    game.do("undo")
    told = "The game master sets the food"
    spoken = [f"{told} from 0 to 5", f"The game master takes an action back {told}"]
    expect(page.locator("body > .voice p")).to_have_text(spoken)


def test_on_a_phone_news_shows_over_the_map_and_never_moves_the_chat_box(game, visit):
    page = visit(game.link, phone=True)
    page.wait_for_load_state("networkidle")
    game.do("say", text=MARKUP)
    expect(page.locator("#unread-chat")).to_have_text("1")
    expect(page.locator(".glance p")).to_have_text(MARKUP)
    page.locator(".log-toggle").tap()
    expect(page.locator("#unread-chat")).to_be_hidden()
    field, send = page.locator(".say [name=text]"), page.locator(".say button")
    field.fill("Wait for me")
    place = send.bounding_box()
    orc_strikes(game)
    expect(page.locator(".log-call")).to_be_visible()
    assert send.bounding_box() == place
    send.tap()
    expect(field).to_have_value("")
    expect(field).to_be_focused()
    page.locator(".log-call").tap()
    sends(page, "answer", "take").first.tap()
    expect(page.locator(".glance .line > .die").last).to_be_visible()
    expect(page.locator(".glance")).to_contain_text("damage")


COUNT_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) { window.notes++; start.apply(this, when); };
"""


def test_a_prompt_and_a_turn_are_announced_on_another_screen_with_a_sound_if_wanted(game, visit):
    page = visit(game.link)
    page.add_init_script(COUNT_NOTES)
    page.get_by_role("link", name="Journal").click()
    expect(page.locator(".diary")).to_contain_text("Anna plays Ada")
    orc_strikes(game)
    expect(page).to_have_title(re.compile("^● Your answer is needed"))
    assert page.evaluate("notes") == 0
    game.answer("take")
    expect(page).to_have_title(re.compile("^[^●]"))
    page.locator(".menu-button").click()
    page.locator(".sound-switch").click()
    sample = page.evaluate("notes")
    game.do("end_turn", actor="orc")
    expect(page).to_have_title(re.compile("^● Your turn"))
    assert page.evaluate("notes") == 2 * sample > 0


def test_a_fight_is_played_by_keyboard_without_losing_focus(game, visit):
    page = visit(game.link)
    expect(page.locator(".map-world")).to_be_visible()
    page.keyboard.press("m")
    orc_strikes(game)
    expect(page.locator(".prompt")).to_be_focused()
    expect(page.locator("body > .voice")).to_contain_text("Your answer is needed")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".prompt")).to_have_count(0)
    expect(page.locator(".map-fight")).to_be_focused()
    game.do("end_turn", actor="orc")
    expect(page.locator(".actions")).to_be_visible()
    page.keyboard.press("n")
    expect(page.locator(".actions :focus")).to_have_count(1)
    page.keyboard.press("e")
    expect(page.locator(".actions")).to_have_count(0)
    expect(page.locator(".map-fight")).to_be_focused()


def test_a_socket_that_looks_open_but_is_dead_is_replaced_when_the_phone_wakes(game, visit):
    page, lines = visit(game.link, phone=True), []

    def carry(near):
        far, line = near.connect_to_server(), {"alive": True}
        lines.append(line)
        far.on_message(lambda message: line["alive"] and near.send(message))

    page.route_web_socket(re.compile("socket"), carry)
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-connection", "open")
    lines[-1]["alive"] = False
    seq = game.send("set_food", food=77).json()["seq"]
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    caught_up(page, seq)
    expect(page.get_by_test_id("food")).to_have_text("77")
    assert lines[-1]["alive"]


def test_a_note_with_a_picture_is_written_shown_and_announced_as_text(game, visit):
    gm, player = visit(game.links["gm"]), visit(game.link, phone=True)
    gm.get_by_role("link", name="Journal").click()
    gm.get_by_role("button", name="New note").click()
    gm.wait_for_load_state("networkidle")
    gm.get_by_label("Title").fill(MARKUP)
    gm.get_by_label("Text").fill(f"**Beware** {MARKUP}")
    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "red").save(picture, "PNG")
    gm.locator("[type=file]").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    expect(gm.get_by_label("Text")).to_have_value(re.compile("pictures/"))
    gm.keyboard.press("Escape")
    gm.get_by_role("button", name="New note").click()
    expect(gm.get_by_label("Title")).to_have_value(MARKUP)
    gm.get_by_role("button", name="Save").click()
    gm.get_by_role("button", name="Show to…").click()
    gm.get_by_label("Anna").check()
    gm.get_by_role("button", name="Save").click()

    expect(player.locator(".journal-tab .unread-mark")).to_be_visible()
    player.get_by_role("link", name=f"New in the journal: {MARKUP}").tap()
    expect(player.locator("h1")).to_have_text(MARKUP)
    expect(player.locator(".prose")).to_have_text(f"Beware {MARKUP}")
    expect(player.locator(".prose img")).to_have_js_property("naturalWidth", 40)
    expect(player.locator(".journal-tab .unread-mark")).to_be_hidden()
    game.do("show_note", note=game.view()["notes"][0]["key"])
    expect(player.locator(".note-gone")).to_be_visible()
    expect(player.locator(".prose")).to_have_count(0)


def test_where_we_stopped_greets_someone_back_from_a_break(game, visit):
    game.do("set_food", food=50)
    game.do("travel", path=[[1, 0]])
    page = visit(game.link)
    page.wait_for_function("() => Object.keys(localStorage).some((key) => key.endsWith('/here'))")
    expect(page.locator("dialog")).to_be_hidden()
    page.add_init_script("const now = Date.now; Date.now = () => now() + 7 * 24 * 3600 * 1000")
    page.reload()
    expect(page.get_by_role("dialog", name="Where we stopped")).to_contain_text("The party travels 1 cell")
