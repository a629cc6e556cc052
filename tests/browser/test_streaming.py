"""The watch page, a stream's panels, the holding screen and replays."""

import io
import json

from PIL import Image
from playwright.sync_api import expect

from tests.support.browser.steps import caught_up, press
from tests.support.warm.server import WarmServer

SMALL = {"viewport": {"width": 800, "height": 500}}
# Whenever the page changes, what a viewer has before them: the caption, and Ada's health.
RECORD = """() => {
  window.sights = [];
  new MutationObserver(() => {
    const text = (selector) => document.querySelector(selector)?.textContent.trim();
    const sight = JSON.stringify([text(".caption p"), text("[data-testid=hp-ada]")]);
    if (sight !== window.last) window.sights.push(JSON.parse(sight));
    window.last = sight;
  }).observe(document.querySelector("main"), { childList: true, subtree: true });
}"""


def ambush(server):
    """An orc that acts first, against Ada, who takes every blow."""
    campaign = server.campaign()
    campaign.add("ada", equip=["sword"], melee=5)
    campaign.add("orc", side="foes", equip=["sword"], melee=5, initiative=20)
    campaign.do("set_standing", character="ada", kind="dodge", option="take")
    campaign.do("set_food", food=100)
    return campaign


def strike(campaign):
    campaign.do("attack", actor="orc", target="ada", dice=[9, 1])


def settled(page, campaign):
    caught_up(page, campaign.view()["seq"])
    expect(page.locator("[data-unfolding]")).to_have_count(0)


def test_a_spectator_follows_from_march_to_fight_and_back_and_sees_the_blow_before_the_wound(server, visit):
    campaign = ambush(server)
    page = visit(campaign.links["watch"], **SMALL)
    campaign.do("travel", path=[[1, 0]])
    expect(page.get_by_test_id("food")).to_have_text("95")
    campaign.do("start_fight", foes=["orc"], distance=1)
    expect(page.locator(".company [aria-current]")).to_contain_text("OrcUnhurt")
    settled(page, campaign)

    page.evaluate(RECORD)
    events = campaign.do("play_turn", actor="orc", dice=[9, 1, 1, 1])
    assert [event["type"] for event in events][:4] == ["moved", "attack", "critical", "damage"]
    settled(page, campaign)
    sights = [(caption.split()[:2], health) for caption, health in page.evaluate("sights")]
    assert sights[:4] == [
        (["Orc", "moves"], "30 / 30"),
        (["Orc", "attacks"], "30 / 30"),
        (["No", "critical"], "30 / 30"),
        (["Ada", "takes"], "24 / 30"),
    ]

    campaign.do("undo")
    expect(page.get_by_test_id("hp-ada")).to_have_text("30 / 30")
    expect(page.locator("#log .undone").first).to_contain_text("Orc moves")
    campaign.do("end_fight", outcome="talk")
    expect(page.get_by_test_id("party-token")).to_be_visible()
    page.get_by_role("button", name="Full screen").click()
    expect(page.locator("html:fullscreen")).to_have_count(1)


def test_a_backlog_is_played_faster_with_nothing_skipped_and_is_over_when_due(server, visit):
    page = visit(server.campaign().links["watch"] + "panel-roll")
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.evaluate("""async () => {
      const { Pacer } = await import(`${document.documentElement.dataset.static}/js/watch/pacer.js`);
      window.played = [];
      window.pacer = new Pacer((beat, ms) => played.push([beat.number, ms]), () => {});
      pacer.add([{ number: 0, ms: 1000 }]);
      for (let number = 1; number < 40; number++) pacer.add([{ number, ms: 1000 }]);
    }""")
    page.clock.run_for(3500)
    numbers, times = zip(*page.evaluate("played"), strict=True)
    assert numbers == tuple(range(40))
    assert times[0] == 1000 and max(times[1:]) < 100


def test_panels_are_transparent_and_go_behind_the_gms_holding_screen(server, visit):
    campaign = ambush(server)
    gm = visit(campaign.links["gm"], **SMALL)
    gm.locator(".menu-button").click()
    gm.get_by_role("button", name="Streaming").click()
    order, roll, chart = (
        visit(gm.get_by_role("textbox", name=name, exact=True).input_value(), **SMALL)
        for name in ("Turn order", "Last roll", "Map")
    )
    expect(order.locator(".company")).to_be_hidden()
    campaign.do("start_fight", foes=["orc"], distance=0)
    strike(campaign)
    campaign.do("say", text="Ouch")
    expect(order.get_by_test_id("hp-ada")).to_have_text("24 / 30")
    expect(chart.locator("[data-fighter]")).to_have_count(2)
    settled(roll, campaign)
    expect(roll.locator(".caption")).to_contain_text("Ada takes 6 damage")
    alpha = Image.open(io.BytesIO(roll.screenshot(omit_background=True))).getchannel("A")
    assert (alpha.getpixel((100, 30)), alpha.getpixel((400, 400))) == (255, 0)

    gm.get_by_label("Message for spectators").fill("<b>Tea</b> break")
    press(gm, gm.get_by_role("button", name="Show the holding screen"))
    expect(chart.locator(".holding .story")).to_have_text("<b>Tea</b> break")
    expect(chart.locator("[data-fighter=ada]")).to_be_hidden()
    expect(order.locator(".company")).to_be_hidden()
    press(gm, gm.locator("#stream-resume"))
    expect(chart.locator(".holding")).to_have_count(0)
    expect(order.locator(".company")).to_be_visible()


def test_a_watch_page_does_not_grow_over_hundreds_of_commands(server, visit):
    campaign = ambush(server)
    page = visit(campaign.links["watch"], **SMALL)
    devtools = page.context.new_cdp_session(page)

    def after_playing(evenings):
        for _ in range(evenings):
            campaign.do("place_party", cell=[0, 0])
            campaign.do("set_counter", cells_since_roll=0)
            campaign.do("set_food", food=100)
            campaign.do("travel", path=[[1, 0]])
            campaign.do("start_fight", foes=["orc"], distance=0)
            strike(campaign)
            campaign.do("set_stat", character="ada", name="hp", value=30)
            campaign.do("end_fight", outcome="talk")
            campaign.do("set_holding", on=True)
            campaign.do("set_holding", on=False)
        settled(page, campaign)
        expect(page.locator(".map-float, .outcome")).to_have_count(0)
        for _ in range(2):
            devtools.send("HeapProfiler.collectGarbage")
        # These count what is detached from the page but still held, too.
        return devtools.send("Memory.getDOMCounters")

    warm, later = after_playing(8), after_playing(20)
    # Fewer than one for each evening, so nothing is left behind by any step of it.
    assert later["nodes"] < warm["nodes"] + 20
    assert later["jsEventListeners"] < warm["jsEventListeners"] + 20


def test_a_panel_comes_back_after_a_restart_and_reloads_after_an_upgrade(tmp_path, visit):
    upgrades = []

    def connect(socket):
        def pass_on(text):
            frame = json.loads(text)
            if "version" in frame and upgrades:
                frame["version"] = upgrades.pop()
            socket.send(json.dumps(frame))

        socket.connect_to_server().on_message(pass_on)

    def restart_with_food(food):
        server.kill()
        expect(page.locator("body")).to_have_attribute("data-connection", "lost")
        server.start()
        campaign.do("set_food", food=food)
        expect(page.get_by_test_id("food")).to_have_text(str(food))

    with WarmServer(tmp_path / "data") as server:
        campaign = ambush(server)
        page = visit("about:blank", **SMALL)
        page.route_web_socket("**/socket?*", connect)
        page.goto(campaign.links["watch"] + "panel-party")
        expect(page.locator("[data-connection=open] [data-testid=food]")).to_have_text("100")
        page.evaluate("window.neverReloaded = true")
        restart_with_food(7)
        assert page.evaluate("window.neverReloaded")
        upgrades.append("newer")
        restart_with_food(8)
        assert not page.evaluate("window.neverReloaded")


def test_a_shared_fight_plays_steps_and_seeks_on_the_map_until_the_gm_revokes_it(server, visit):
    campaign = ambush(server)
    campaign.do("start_fight", foes=["orc"], distance=0)
    strike(campaign)
    campaign.do("end_fight", outcome="talk")
    gm = visit(campaign.links["gm"], **SMALL)
    gm.locator(".menu-button").click()
    gm.get_by_role("button", name="Replays").click()
    expect(gm.locator(".replays li")).to_contain_text("Fight: Orc")
    gm.get_by_role("button", name="Share").click()
    link = gm.get_by_label("Link to this replay").input_value()

    page = visit(link, phone=True, language="ru")
    health, slider = page.get_by_test_id("hp-ada"), page.get_by_role("slider")
    page.get_by_label("Скорость").select_option("4")
    expect(page.locator("#log")).to_contain_text("Бой окончен")
    expect(page.locator("[data-fighter=orc]")).to_be_visible()
    expect(health).to_have_text("24 / 30")
    page.get_by_role("button", name="Шаг назад").tap()
    page.get_by_role("button", name="Шаг назад").tap()
    expect(health).to_have_text("30 / 30")
    page.get_by_role("button", name="Шаг вперёд").tap()
    expect(health).to_have_text("24 / 30")
    slider.fill("0")
    expect(health).to_have_text("30 / 30")
    expect(page.locator("#log li")).to_have_count(1)
    page.get_by_label("Скорость").select_option("0.5")
    page.get_by_role("button", name="Смотреть").tap()
    page.get_by_role("button", name="Пауза").tap()
    expect(page.get_by_role("button", name="Смотреть")).to_be_visible()

    gm.get_by_role("button", name="Revoke").click()
    expect(gm.get_by_role("button", name="Share")).to_be_visible()
    assert server.http.get(link).status_code == 401
    gm.locator(".replays a").click()
    gm.get_by_role("slider").press("End")
    expect(gm.get_by_test_id("hp-orc")).to_have_text("30 / 30")
    expect(gm.locator(".draggable")).to_have_count(0)
