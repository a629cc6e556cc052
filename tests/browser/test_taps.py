"""A tap does the one thing under the finger, once."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.maps import beside, pin_box, token
from tests.support.browser.slow_line import SlowLine
from tests.support.browser.steps import button, press, sends

# Whatever has a ground of its own, and yet lets a tap through to something that it hides.
SEE_THROUGH = """() => [...document.querySelectorAll("body:not(:has(dialog[open])) *, dialog[open] *")]
.filter((part) => {
  const style = getComputedStyle(part);
  const { x, y, width, height } = part.getBoundingClientRect();
  if (style.pointerEvents !== "none" || width < 12 || height < 12) return false;
  if (!part.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  if (style.backgroundColor === "rgba(0, 0, 0, 0)") return false;
  const under = document.elementFromPoint(x + width / 2, y + height / 2);
  const cellOf = (it) => it?.closest(".map-pin");
  return under && !(cellOf(part) && cellOf(part) === cellOf(under));
}).map((part) => part.outerHTML.slice(0, 100))"""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("phone", [True, False])
@pytest.mark.parametrize("part", [".map-chance", ".map-tag"])
def test_an_enemys_chance_and_name_attack_it(server, visit, part, phone):
    game = server.campaign()
    game.add("ada", equip=["sword"], initiative=12)
    game.add("orc", side="foes")
    game.do("start_fight", foes=["orc"], distance=0)
    page = visit(game.player_link(game.join("Anna", "ada")), phone=phone, **STILL)
    pin_box(token(page, "orc"))
    assert page.evaluate(SEE_THROUGH) == []
    label = token(page, "orc").locator(part)
    with page.expect_request("**/commands") as sent:
        (page.touchscreen.tap if phone else page.mouse.click)(*middle(label))
    assert (sent.value.post_data_json["type"], sent.value.post_data_json["target"]) == ("attack", "orc")


def test_a_receipt_and_a_line_of_the_log_take_the_tap_and_close(server, visit):
    game = server.campaign("demo")
    game.do("place_party", cell=[3, 12])
    game.do("deal_item", to="osric", card="healing_potion", count=2)
    phone = visit(game.player_link(game.join("Katya", "osric")), phone=True, **STILL)

    def tap_away(bubble):
        expect(bubble).to_be_visible()
        assert phone.evaluate(SEE_THROUGH) == []
        seq, point = game.view()["seq"], middle(bubble)
        assert bubble.evaluate("(it, [x, y]) => it.contains(document.elementFromPoint(x, y))", list(point))
        phone.touchscreen.tap(*point)
        expect(bubble).to_be_hidden(timeout=1000)
        assert game.view()["seq"] == seq

    game.do("say", text="Welcome to town")
    tap_away(phone.locator(".glance:has(.line)"))
    phone.get_by_role("button", name="Village store").tap()
    press(phone, button(phone, "Buy: Bloodmoss"))
    tap_away(phone.locator(".toast"))
    expect(phone.locator("dialog")).to_be_visible()
    phone.locator(".dialog-head [data-close]").tap()
    phone.get_by_role("link", name="Characters").tap()
    press(phone, button(phone, "Drink: Healing potion"))
    tap_away(phone.locator(".latest:has(.fresh)"))


def test_two_taps_on_a_slow_line_take_one_seat(server, visit):
    game = server.campaign()
    game.add("ada")
    phone = visit(game.links["invite"], phone=True)
    network = phone.context.new_cdp_session(phone)
    slow = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", slow)
    phone.locator("[name=name]").fill("Anna")
    phone.locator("[name=character][value=ada]").check()
    phone.locator("form button").evaluate("(it) => { it.click(); setTimeout(() => it.click(), 250); }")
    expect(phone.locator("body.role-player")).to_be_visible()
    expect(phone.get_by_role("button", name="Ada eats on the march")).to_be_visible()
    assert [seat["name"] for seat in game.view()["seats"]] == ["Anna"]


def test_a_second_click_while_the_first_is_on_its_way_buys_nothing_more(server, visit):
    game = server.campaign("demo")
    game.do("place_party", cell=[3, 12])
    page = visit(game.player_link(game.join("Katya", "osric")))
    page.get_by_role("button", name="Village store").click()
    seq, line = game.view()["seq"], SlowLine(page, "**/commands")
    for _ in range(2):
        page.mouse.click(*middle(button(page, "Buy: Bloodmoss")))
        page.wait_for_timeout(450)
    line.let_go()
    expect(page.locator("body")).to_have_attribute("data-seq", str(seq + 1))
    assert len(line.held) == 1


@pytest.mark.parametrize(
    ("name", "result"),
    [("Rest", "dialog[open] .camper"), ("Ada eats on the march", ".eats[aria-pressed=false]")],
)
def test_a_click_before_the_scripts_have_loaded_is_made_when_they_have(server, visit, name, result):
    game = server.campaign()
    game.add("ada")
    page = visit("about:blank")
    line = SlowLine(page, "**/js/table.js")
    page.goto(game.links["gm"], wait_until="commit")
    for _ in range(2):
        button(page, name).click()
    expect(page.locator(result)).to_have_count(0)
    line.let_go()
    expect(page.locator(result)).to_have_count(1)


def test_march_on_waits_for_the_maps_script(server, visit):
    game = server.campaign("demo")
    game.do("travel", path=[[x, 11] for x in range(6, 12)], dice=[4])
    for option in ("face", "dismiss"):
        game.answer(option)
    page = visit("about:blank")
    line = SlowLine(page, "**/js/map/index.js")
    page.goto(game.links["gm"], wait_until="commit")
    expect(page.locator("body")).to_have_attribute("data-connection", "open")
    button(page, "March on").click()
    line.let_go()
    expect(page.get_by_test_id("confirm-route")).to_be_visible()


def test_the_flag_dropped_on_a_towns_name_goes_to_the_town(server, visit):
    game = server.campaign()
    game.add("ada")
    game.do("place_party", cell=[8, 8])
    game.do("save_place", map="world", cell=[10, 8], name="Gullwick")
    gm = visit(game.links["gm"], **STILL)
    gm.mouse.move(*beside(gm.get_by_test_id("party-token")))
    x, y = middle(gm.locator(".map-label", has_text="Gullwick"))
    assert y > beside(gm.get_by_test_id("party-token"), 2, 0.5)[1]
    gm.mouse.down()
    gm.mouse.move(x, y, steps=8)
    gm.mouse.up()
    press(gm, gm.get_by_test_id("confirm-route"))
    assert game.view()["party"]["cell"] == [10, 8]


def test_each_hands_slot_acts_on_its_own_sword(server, visit):
    game = server.campaign()
    game.add("ada", pack=["sword"])
    game.do("deal_item", to="ada", card="sword", quality=1)
    game.do("set_hands", actor="ada", cards=["sword", "sword"])
    page = visit(game.player_link(game.join("Anna", "ada")))
    page.get_by_role("link", name="Characters").click()
    page.locator("button.slot").filter(has_not_text="+1").filter(has_text="Sword").click()
    press(page, sends(page.locator("dialog"), "unequip"))
    assert [item["quality"] for item in game.view()["belongings"]["ada"]["hands"]] == [1]


def test_a_box_that_is_ticked_before_its_script_has_loaded_stays_ticked(server, visit):
    game = server.campaign()
    key = game.do("create_battle_map", name="Crypt", width=8, height=6)[0]["battle_map"]
    page = visit(game.links["gm"], **STILL)
    line = SlowLine(page, "**/editor/index.js")
    page.goto(f"{page.url}battle_map?subject={key}", wait_until="domcontentloaded")
    page.locator(".furnishing summary").click()
    page.get_by_label("Dark").check()
    with page.expect_request("**/commands") as sent:
        line.let_go()
    assert sent.value.post_data_json["dark"] is True
