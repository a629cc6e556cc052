"""From the printed link to the end of a fight, on four screens, across a killed server."""

import re
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.steps import caught_up, drag_party, enter_dice, join, press, sends
from tests.support.warm.server import WarmServer

MOST_CLICKS = 300


def test_a_group_marches_meets_an_encounter_and_fights_it_out(tmp_path, visit):
    with WarmServer(tmp_path / "data") as server:
        gm = visit(server.login_link, **STILL)
        gm.get_by_role("button", name="Open the demo").click()
        expect(gm.locator("body")).to_have_attribute("data-connection", "open")
        gm.get_by_role("button", name="Invite players").click()
        expect(gm.locator("dialog")).to_contain_text("--lan")
        expect(gm.locator("dialog .qr")).to_be_visible()
        invite = gm.get_by_role("textbox", name="Invite link").input_value()
        watch = gm.get_by_role("textbox", name="Watch link").input_value()
        gm.keyboard.press("Escape")
        assert re.search(r"/c/\w+/gm/$", gm.url)

        table = SimpleNamespace(
            gm=gm,
            laptop=join(visit, invite, "Ann", "brenna", **STILL),
            phone=join(visit, invite, "Катя", "tamsin", phone=True, language="ru"),
            spectator=visit(watch),
        )
        screens = list(vars(table).values())
        for page in screens:
            page.evaluate("window.neverReloaded = true")
        expect(gm.get_by_role("button", name="3 at the table")).to_be_visible()

        march_with_one_unfed(table, screens)
        press(table.laptop, sends(table.laptop, "answer", "face"))
        expect(table.spectator.locator(".question")).to_have_text("The game master is deciding…")
        while not gm.get_by_role("button", name="Start the fight").count():
            press(gm, gm.get_by_role("button", name="Reroll"))
        press(gm, gm.get_by_role("button", name="Start the fight"))
        for page in screens:
            expect(page.locator(".order, .company.in-fight")).to_be_visible()

        play(table, clicks=3)
        whose_turn = gm.locator(".order [aria-current]").get_attribute("id")
        server.kill()
        for page in screens:
            expect(page.locator(".banner.offline")).to_be_visible()
        server.start()
        for page in screens:
            expect(page.locator(".banner.offline")).to_be_hidden()
        assert gm.locator(".order [aria-current]").get_attribute("id") == whose_turn

        play(table, clicks=MOST_CLICKS)
        for page in screens:
            expect(page.locator("#log")).to_contain_text(re.compile("The fight is over|Бой окончен"))
            expect(page.get_by_test_id("party-token")).to_be_visible()
            assert page.evaluate("window.neverReloaded")


def march_with_one_unfed(table, screens):
    gm = table.gm
    food = int(gm.get_by_test_id("food").inner_text())
    health = int(gm.get_by_test_id("hp-tamsin").inner_text().split()[0])
    caught_up(gm, press(table.phone, sends(table.phone, "set_fed"))[0]["seq"])
    enter_dice(gm, "4")
    drag_party(gm, 4)
    events = press(gm, gm.get_by_test_id("confirm-route"))
    assert [event["type"] for event in events] == ["marched", "hunger", "encounter_roll"]
    for page in screens:
        # On each of three cells, three heroes eat 5 and the fourth loses 15% of 28, rounded up.
        expect(page.get_by_test_id("food")).to_have_text(str(food - 45))
        expect(page.get_by_test_id("hp-tamsin")).to_have_text(f"{health - 15} / {health}")


def play(table, clicks):
    """Each player acts and defends on their own screen, and the GM lets everyone else play by themselves."""
    gm, seq = table.gm, int(table.gm.locator("body").get_attribute("data-seq"))
    for _ in range(clicks):
        caught_up(gm, seq)
        if not gm.locator(".order").count():
            return
        asked = gm.locator(".prompt .waited-for").all_inner_texts()
        turn = gm.locator(".order [aria-current]").get_attribute("id")
        if gm.locator(".prompt").count():
            page = gm if not asked else table.laptop if "Ann" in asked[0] else table.phone
        else:
            page = {"turn-brenna": table.laptop, "turn-tamsin": table.phone}.get(turn, gm)
        caught_up(page, seq)
        wishes = ("answer", "play_turn", "attack", "toward", "end_turn")
        button = next(found for wish in wishes if (found := sends(page, wish)).count()).first
        press(page, button)
        seq = int(page.locator("body").get_attribute("data-seq"))
    caught_up(gm, seq)
