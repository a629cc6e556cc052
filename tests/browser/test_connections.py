"""Lost lines, restarts, double clicks and second devices."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.steps import join, press, sends
from tests.support.warm.server import WarmServer


def duel(server):
    """Ada, who is Ann's, against an orc. Ada acts first."""
    campaign = server.campaign()
    campaign.add("ada", equip=["sword"], melee=5, initiative=20)
    campaign.add("orc", side="foes", equip=["sword"], melee=5)
    return campaign, campaign.player_link(campaign.join("Ann", "ada"))


class Line:
    """A page's socket, which a test can cut and mend."""

    def __init__(self, page):
        self.cut = True
        page.route_web_socket("**/socket?*", self._connect)

    def _connect(self, socket):
        if self.cut:
            socket.close(code=1013)
        else:
            socket.connect_to_server()


@pytest.fixture
def cut_off(visit):
    def open_page(link):
        page = visit("about:blank")
        line = Line(page)
        page.goto(link)
        expect(page.locator(".banner.offline")).to_be_visible()
        return page, line

    return open_page


def test_a_fight_that_starts_before_the_socket_opens_still_arrives(server, cut_off):
    campaign, link = duel(server)
    page, line = cut_off(link)
    campaign.do("start_fight", foes=["orc"], distance=0)
    expect(page.locator(".order")).to_have_count(0)
    line.cut = False
    expect(page.locator(".order")).to_contain_text("Orc")
    expect(page.locator("body")).to_have_attribute("data-stage", "fight")


def test_an_action_clicked_offline_is_refused_as_stale_after_catching_up(server, cut_off):
    campaign, link = duel(server)
    campaign.do("start_fight", foes=["orc"], distance=0)
    page, line = cut_off(link)
    page.route("**/commands", lambda route: route.abort() if line.cut else route.continue_())
    campaign.do("end_turn", actor="ada")
    campaign.do("end_turn", actor="orc")
    sends(page, "attack").first.click()
    expect(page.locator("#toasts")).to_contain_text("No connection")
    line.cut = False
    expect(page.locator("#toasts")).to_contain_text("The table has moved on")
    expect(page.locator(".order")).to_contain_text("Round 2")
    assert campaign.view()["characters"]["ada"]["ap"] == 7


def test_a_pending_dodge_returns_once_after_a_restart(tmp_path, visit):
    with WarmServer(tmp_path / "data") as server:
        campaign, link = duel(server)
        campaign.do("start_fight", foes=["orc"], distance=0)
        campaign.do("end_turn", actor="ada")
        campaign.do("attack", actor="orc", target="ada", dice=[9, 1])
        page = visit(link, phone=True)
        prompt = page.locator(".prompt").get_attribute("id")
        expect(page.locator('[data-fighter="ada"]')).to_be_attached()
        server.kill()
        expect(page.locator(".banner.offline")).to_be_visible()
        server.start()
        expect(page.locator(".banner.offline")).to_be_hidden()
        expect(page.locator(".prompt")).to_have_id(prompt)
        press(page, sends(page, "take"))
        expect(page.locator(".prompt")).to_have_count(0)
        assert campaign.view()["characters"]["ada"]["hp"] == 24


def test_a_double_click_ends_one_turn_even_if_the_next_has_already_been_shown(server, visit):
    campaign, _ = duel(server)
    campaign.do("start_fight", foes=["orc"], distance=0)
    gm = visit(campaign.links["gm"])
    gm.get_by_role("button", name="End turn").dblclick(delay=100)
    expect(gm.locator("#turn-orc")).to_have_attribute("aria-current", "true")
    gm.locator(".say [name=text]").fill("done")
    press(gm, gm.get_by_role("button", name="Send"))
    assert [event["type"] for event in campaign.get("log")["events"]].count("turn_ended") == 1


def test_the_watch_link_in_the_gms_own_browser_shows_nothing_secret(server, visit):
    campaign, _ = duel(server)
    campaign.add("lurker", side="foes", hidden=True)
    campaign.do("start_fight", foes=["orc", "lurker"], distance=3)
    page = visit(campaign.links["gm"])
    expect(page.locator(".order")).to_contain_text("Lurker")
    page.goto(campaign.links["watch"])
    expect(page.locator(".company")).to_contain_text("Orc")
    assert "lurker" not in page.content().lower()
    expect(page.locator("[data-command]")).to_have_count(0)


def test_a_personal_link_or_the_gm_gives_a_hero_back_on_a_new_phone(server, visit):
    campaign = server.campaign()
    campaign.add("ada")
    old = join(visit, campaign.links["invite"], "Ann", "ada")
    old.get_by_role("button", name="Ann").click()
    old.get_by_role("button", name="My link for another device").click()
    new = visit(old.locator("dialog input").input_value(), phone=True)
    expect(sends(new, "set_fed", "ada")).to_be_visible()

    stranger = join(visit, campaign.links["invite"], "Ann again", "", phone=True)
    gm = visit(campaign.links["gm"])
    gm.locator(".bar .presence").click()
    gm.locator("#assign-ada select").select_option(label="Ann again")
    expect(sends(stranger, "set_fed", "ada")).to_be_visible()
    expect(sends(new, "set_fed", "ada")).to_have_count(0)


def test_the_gm_looks_through_a_players_eyes_reissues_their_link_and_removes_them(server, visit):
    campaign, link = duel(server)
    player, gm = visit(link), visit(campaign.links["gm"])
    gm.on("dialog", lambda question: question.accept())
    gm.locator(".bar .presence").click()
    expect(gm.locator(".seat")).to_contain_text("connected")
    gm.locator(".seat").get_by_role("link", name="View as").click()
    expect(gm.locator(".banner.looking")).to_contain_text("Ann")
    assert "orc" not in gm.locator("#state").text_content()
    gm.get_by_role("link", name="Back to the GM’s view").click()

    gm.locator(".bar .presence").click()
    gm.locator(".seat").get_by_role("button", name="New link").click()
    expect(player.locator(".banner.revoked")).to_be_visible()
    player = visit(gm.get_by_role("textbox", name="Personal link: Ann").input_value())
    expect(player.locator("#log")).to_contain_text("replaces the personal link of Ann")
    gm.locator("dialog").get_by_role("button", name="Players and links").click()
    gm.locator(".seat").get_by_role("button", name="Remove").click()
    expect(player.locator(".banner.revoked")).to_be_visible()
    assert campaign.view()["characters"]["ada"]["owner"] is None


def test_each_person_chooses_a_language(server, visit):
    campaign, link = duel(server)
    player, gm = visit(link), visit(campaign.links["gm"])
    player.locator(".bar > .languages [data-language=ru]").click()
    expect(player.locator("html")).to_have_attribute("lang", "ru")
    campaign.do("set_food", food=21)
    expect(player.locator("#log")).to_contain_text("Мастер меняет запас еды")
    expect(gm.locator("#log")).to_contain_text("The game master sets the food")


def test_a_dialog_that_was_shut_stays_shut_when_its_update_arrives_late(server, visit):
    campaign, held = server.campaign(), []
    gm = visit(campaign.links["gm"], **STILL)
    gm.locator("button.presence").click()
    expect(gm.locator("dialog [data-live]")).to_be_visible()
    # A request still held when the page closes is logged as an error in some later test.
    holding = True
    gm.route("**/links/all", lambda route: held.append(route) if holding else route.continue_())
    with gm.expect_request(lambda request: request.resource_type == "fetch"):
        campaign.join("Anna")
    gm.keyboard.press("Escape")
    expect(gm.locator("dialog")).to_be_hidden()
    holding = False
    assert held
    with gm.expect_request_finished(lambda request: request.url.endswith("/links/all")):
        for route in held:
            route.continue_()
    gm.wait_for_timeout(300)
    assert not gm.locator("dialog").is_visible()


def test_a_page_of_another_version_reloads_when_it_connects_and_one_of_this_version_stays(server, cut_off):
    _, link = duel(server)
    page, line = cut_off(link)
    page.evaluate("document.documentElement.dataset.static = '/static/older'")
    with page.expect_event("load"):
        line.cut = False
    expect(page.locator("body")).to_have_attribute("data-connection", "open")
    assert page.evaluate("document.documentElement.dataset.static") != "/static/older"
    expect(page.locator("meta[http-equiv=refresh]")).to_have_count(0)
