"""Players who tap twice, bribe, mistype and drop off the line."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.slow_line import SlowLine
from tests.support.browser.steps import button, caught_up, press, sends


def attacked(server):
    """Ada may dodge the orc's blow, and then block it."""
    game = server.campaign()
    game.add("ada", equip=["sword", "shield"])
    game.add("orc", side="foes", equip=["sword"], melee=5, initiative=20)
    link = game.player_link(game.join("Anna", "ada"))
    game.do("start_fight", foes=["orc"], distance=0)
    game.do("attack", actor="orc", target="ada", dice=[9, 1])
    return game, link


def test_a_second_tap_does_not_answer_the_question_that_has_just_come_under_the_finger(server, visit):
    game, link = attacked(server)
    phone = visit(link, phone=True, **STILL)
    phone.clock.set_fixed_time("2100-01-01T10:00:00")
    sent = []
    phone.on("request", lambda request: request.url.endswith("/commands") and sent.append(request))
    box = phone.locator(".prompt .pick.primary").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # The dodge is rolled below instead, so that it fails.
    phone.route("**/commands", lambda route: route.fulfill(json={"seq": 0, "events": []}), times=1)
    with phone.expect_response("**/commands"):
        phone.touchscreen.tap(*spot)
    game.answer("dodge", dice=[1])
    expect(sends(phone.locator(".prompt"), "block")).to_be_visible()
    # Too late to be half of a double tap.
    phone.wait_for_timeout(600)
    phone.touchscreen.tap(*spot)
    game.do("say", text="Well?")
    caught_up(phone, game.view()["seq"])
    assert len(sent) == 1

    phone.clock.set_fixed_time("2100-01-01T10:00:01")
    with phone.expect_request("**/commands") as answer:
        sends(phone.locator(".prompt"), "block").tap()
    assert answer.value.post_data_json["option"] == "block"


def test_the_gm_who_waits_for_an_answer_is_told_that_its_player_has_dropped_out(server, visit):
    game, link = attacked(server)
    phone, gm = visit(link, phone=True, **STILL), visit(game.links["gm"], **STILL)
    expect(gm.locator(".waited-for")).to_contain_text("Waiting for Anna.")
    phone.close()
    expect(gm.locator(".waited-for")).to_contain_text("Waiting for Anna (away).")


def test_the_spectators_caption_does_not_go_on_telling_what_has_been_undone(server, visit):
    game, _ = attacked(server)
    page = visit(game.links["watch"], **STILL)
    game.answer("dodge", dice=[1])
    expect(page.locator(".caption")).to_contain_text("fails to dodge")
    game.do("undo")
    expect(page.locator(".caption")).to_contain_text("takes an action back")


def test_a_player_can_bribe_whoever_is_around_and_is_offered_nobody_unmet(server, visit):
    game = server.campaign()
    game.add("ada")
    game.add("guard", side="neutral")
    game.add("spy", side="neutral", hidden=True)
    game.do("say", character="guard", text="Halt")
    game.do("deal_coins", to="ada", coins={"silver": 5})
    phone = visit(game.player_link(game.join("Anna", "ada")), phone=True, **STILL)
    button(phone, "Pack").click()
    button(phone, "Give coins").click()
    expect(phone.locator("dialog .person")).to_have_text(["Guard", "Stash"])
    phone.get_by_label("Silver").fill("2")
    [given] = press(phone, button(phone.locator("dialog"), "Guard"))
    assert (given["taker"]["key"], given["coins"]["silver"]) == ("guard", 2)


def test_a_mistyped_roll_is_explained_beside_what_was_typed_until_that_is_mended(server, visit):
    page = visit(server.campaign().links["gm"], **STILL)
    text, error = page.locator(".say [name=text]"), page.locator(".say .field-error")
    for typed, told in (("/r 1d6+", "+"), ("/r d20 to sneak", "/r d20 # to sneak")):
        text.fill(typed)
        expect(error).to_have_count(0)
        text.press("Enter")
        expect(error).to_contain_text(told)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_players_errands_fit_their_buttons_on_a_laptop(server, visit, language):
    game = server.campaign("demo")
    page = visit(game.player_link(game.join("Marc", "pip")), language=language, **STILL)
    page.evaluate("document.fonts.ready.then(() => {})")
    spilt = "all => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent)"
    assert page.locator(".errands, .errand").evaluate_all(spilt) == []


def test_the_question_of_a_block_shows_the_dodge_that_has_just_failed(server, visit):
    game, link = attacked(server)
    phone = visit(link, phone=True, language="ru", **STILL)
    game.answer("dodge", dice=[2])
    expect(phone.locator(".prompt .line")).to_contain_text("Ada не успевает увернуться")
    expect(phone.locator(".prompt .die")).to_have_text("2")


def test_a_dialog_that_cannot_be_fetched_says_so(server, visit):
    game = server.campaign("demo")
    phone = visit(game.player_link(game.join("Anna", "pip")), phone=True, expected=["htmx.min.js"], **STILL)
    phone.route("**/dialog/pack*", lambda route: route.abort())
    button(phone, "Pack").click()
    expect(phone.locator(".toast")).to_contain_text("not answering")


def test_harm_typed_with_a_minus_is_not_dealt_as_none(server, visit):
    game = server.campaign()
    game.add("ada")
    gm = visit(game.links["gm"], **STILL)
    gm.locator("[data-token-menu=ada]").first.click()
    amount = gm.get_by_placeholder("5, 2d6")
    amount.fill("-3")
    button(gm, "Harm").click()
    amount.fill("1d4 - 1")
    assert press(gm, button(gm, "Harm"))[0]["type"] == "effect_damage"
    assert [event["type"] for event in game.get("log")["events"]].count("effect_damage") == 1


def test_a_dialog_that_is_asked_for_twice_comes_once_and_keeps_what_is_typed(server, visit):
    game = server.campaign("demo")
    phone = visit(game.player_link(game.join("Anna", "pip")), phone=True, **STILL)
    asked = []
    phone.on("request", lambda request: "/dialog/" in request.url and asked.append(request.url))
    line = SlowLine(phone, "**/dialog/*")
    with phone.expect_request("**/dialog/*"):
        button(phone, "Something else…").tap()
    button(phone, "Something else…").tap()
    line.let_go()
    phone.get_by_label("What do you try?").fill("Hide")
    [tried, *_] = press(phone, button(phone, "Ask the game master"))
    assert (tried["text"], len(asked)) == ("Hide", 1)


def test_a_second_tap_does_not_shut_the_dialog_that_the_first_has_just_opened(server, visit):
    game = server.campaign("demo")
    phone = visit(game.player_link(game.join("Anna", "pip")), phone=True, **STILL)
    phone.clock.set_fixed_time("2100-01-01T10:00:00")
    box = button(phone, "Something else…").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    phone.touchscreen.tap(*spot)
    expect(phone.locator("dialog")).to_be_visible()
    phone.touchscreen.tap(*spot)
    phone.get_by_label("What do you try?").fill("Hide")
    assert press(phone, button(phone, "Ask the game master"))[0]["text"] == "Hide"


def test_quick_taps_on_a_die_of_the_tray_all_count_while_the_table_goes_on(server, visit):
    game = server.campaign("demo")
    page = visit(game.player_link(game.join("Anna", "pip")), has_touch=True, **STILL)
    page.clock.set_fixed_time("2100-01-01T10:00:00")
    page.locator(".tray-toggle").tap()
    die = page.locator("#tray [data-sides='6']")
    die.tap()
    game.do("say", text="Well?")
    caught_up(page, game.view()["seq"])
    die.tap()
    expect(page.locator("#tray [name=expression]")).to_have_value("2d6")
