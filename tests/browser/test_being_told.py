"""Nobody is left guessing what a button will cost, or why the table has stopped."""

import re

import pytest
from playwright.sync_api import expect

from app.web.routes import reading
from tests.support.browser.devices import STILL
from tests.support.browser.maps import beside
from tests.support.browser.steps import button, press, sends
from tests.support.warm.server import WarmServer

LAPTOP = {"viewport": {"width": 1280, "height": 800}}


def meet_a_fight(game):
    x, y = game.view()["party"]["cell"]
    game.do("travel", path=[[x + step, y] for step in range(1, 8)], dice=[4])
    game.answer("face", dice=[1])


@pytest.mark.parametrize("phone", [False, True])
def test_marching_on_shows_who_would_starve_before_anything_is_spent(server, visit, phone):
    game = server.campaign("demo")
    meet_a_fight(game)
    game.answer("dismiss")
    game.do("set_food", food=0)
    game.do("set_stat", character="pip", name="hp", value=1)
    gm, before = visit(game.links["gm"], phone=phone, **STILL), game.view()
    button(gm, "March on").click()
    expect(gm.locator("#route-preview")).to_contain_text("Pip dies of hunger on cell 1")
    assert game.view() == before
    assert "died" in [event["type"] for event in press(gm, gm.get_by_test_id("confirm-route"))]


def test_the_road_through_the_last_lantern_shows_its_stop(server, visit):
    game = server.campaign("demo")
    game.do("place_party", cell=[13, 8])
    gm = visit(game.links["gm"], **STILL)
    gm.mouse.click(*beside(gm.get_by_test_id("party-token"), 0, -3))
    expect(gm.get_by_test_id("route-stop")).to_contain_text("Stops on cell 2: The Last Lantern")
    expect(gm.locator(".map-step.stop")).to_have_text("2")


def test_the_forecast_follows_the_partys_health_and_is_in_view_on_a_laptop(server, visit):
    game = server.campaign("demo")
    meet_a_fight(game)
    gm = visit(game.links["gm"], **LAPTOP)
    figures = gm.locator(".prompt .forecast-figures")
    expect(figures).to_contain_text(re.compile(r"Victory\s*(9\d|100)%"))
    for part in (figures, gm.get_by_text("Pick a row", exact=True), sends(gm, "answer", "reroll")):
        expect(part).to_be_in_viewport(ratio=1)
    for hero in game.view()["characters"]:
        game.do("set_stat", character=hero, name="hp", value=int(hero == "pip"))
    expect(figures).to_contain_text(re.compile(r"Victory\s*[1-4]?\d%"))


@pytest.mark.parametrize("extra", [0, 6])
def test_the_answer_to_who_eats_is_in_view_on_a_laptop(server, visit, extra):
    game = server.campaign("demo")
    for number in range(extra):
        game.add(f"hero{number}")
    game.do("set_food", food=10)
    game.do("rest")
    expect(button(visit(game.links["gm"], **LAPTOP), "Share out the food")).to_be_in_viewport(ratio=1)


def test_the_gm_plays_on_after_reissuing_their_own_link(server, visit):
    game = server.campaign()
    game.add("ada")
    gm, stolen = visit(game.links["gm"]), visit(game.links["gm"])
    gm.on("dialog", lambda question: question.accept())
    button(gm, "Invite players").click()
    gm.locator("[data-post='links/gm/reissue']").click()
    expect(stolen.locator("body")).to_have_attribute("data-connection", "revoked")
    gm.keyboard.press("Escape")
    press(gm, button(gm, "Ada eats on the march"))
    expect(gm.locator(".eats")).to_have_attribute("aria-pressed", "false")
    expect(stolen.locator(".eats")).to_have_attribute("aria-pressed", "true")


def test_pages_and_stream_panels_come_back_with_their_campaign(server, visit):
    game = server.campaign(name="Lost and found")
    panel = game.links["watch"].rstrip("/") + "/panel-party"
    game.add("ada")
    pages, owner = [visit(game.player_link(game.join("Anna"))), visit(panel)], visit(server.login_link)
    owner.on("dialog", lambda question: question.accept())
    button(owner, "Delete: Lost and found").click()
    for page in pages:
        expect(page.locator("body")).to_have_attribute("data-connection", "revoked")
    pages.append(visit(panel, expected=("/panel-party",)))
    button(owner, "Bring back: Lost and found").click()
    expect(button(owner, "Delete: Lost and found")).to_be_visible()
    game.add("bo")
    for page in pages:
        expect(page.locator("body")).to_contain_text("Bo")


def test_a_check_is_rolled_from_inside_the_shop_and_others_see_whom_they_wait_for(server, visit):
    game = server.campaign("demo")
    game.do("place_party", cell=[3, 12])
    asked, other = (visit(game.player_link(game.join(it, it)), phone=True) for it in ("osric", "pip"))
    for page in (asked, other):
        page.get_by_role("button", name="Village store").tap()
    game.do("ask_check", characters=["osric"], skill="perception")
    expect(other.locator("dialog").get_by_text("Play waits for an answer from Osric")).to_be_in_viewport()
    expect(roll := sends(asked.locator("dialog"), "answer", "roll")).to_be_in_viewport(ratio=1)
    press(asked, roll)
    expect(asked.locator(".toast")).to_contain_text("Perception")
    asked.locator(".toast").tap()
    press(asked, button(asked, "Buy: Bloodmoss"))


def short_diary_pages():
    reading.DIARY_EVENTS = 1


def test_a_day_that_is_longer_than_a_page_has_one_heading_and_stays_in_order(visit, tmp_path):
    server = WarmServer(tmp_path / "data")
    server.before_serving = short_diary_pages
    with server:
        game = server.campaign()
        game.add("ada")
        game.do("set_food", food=100)
        for x in range(1, 4):
            game.do("save_place", map="world", cell=[x, 0], name=f"Site {x}")
            game.do("travel", path=[[x, 0]])
        page = visit(game.links["gm"])
        page.goto(page.url + "journal")
        lines, earlier = page.locator(".diary-lines > li"), page.locator("[hx-get^='diary/days?']")
        for count in (2, 4):
            expect(lines).to_have_count(count)
            earlier.click()
        expect(lines.filter(has_text="Site")).to_contain_text(["Site 1", "Site 2", "Site 3"])
        expect(page.locator(".diary-day h2")).to_have_text(["Day 1"])
        expect(earlier).to_have_count(1)
        page.close()


def test_a_button_that_posts_says_so_when_the_server_cannot_be_reached(server, visit):
    gm = visit(server.campaign().links["gm"])
    gm.get_by_role("button", name="Invite players").click()
    gm.route("**/reissue", lambda route: route.abort())
    gm.on("dialog", lambda dialog: dialog.accept())
    gm.locator(".invite").get_by_role("button", name="New link").click()
    expect(gm.locator("#toasts")).to_contain_text("The server is not answering")
