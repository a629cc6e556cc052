from itertools import product
from typing import get_args

import pytest
from playwright.sync_api import expect

from app.engine.geometry.grid import Grid, neighbours
from tests.support.browser.devices import STILL
from tests.support.browser.maps import Fingers, beside, drag, pin_box

START = [5, 11]


@pytest.fixture
def campaign(server):
    return server.campaign("demo")


def party(page):
    return page.get_by_test_id("party-token")


def stands_on(page, x, y):
    expect(party(page)).to_have_attribute("aria-label", f"The party, on cell {x}, {y}")


def test_a_drag_marches_along_the_cells_passed_and_a_spectator_follows(campaign, visit):
    campaign.do("set_food", food=100)
    gm, watcher = visit(campaign.links["gm"], **STILL), visit(campaign.links["watch"])

    drag(party(gm), (0, -1), (1, -1), (3, -1), (1, -1))
    expect(gm.get_by_test_id("route-cells")).to_have_text("2 cells")
    expect(gm.get_by_test_id("route-food")).to_have_text("40 food")
    assert campaign.view()["party"]["food"] == 100

    gm.get_by_test_id("confirm-route").click()
    stands_on(watcher, 6, 10)
    assert campaign.view()["party"]["trail"] == [START, [5, 10], [6, 10]]
    expect(watcher.locator(".map-trail .walked").last).to_have_attribute(
        "points", "5.5,11.5 5.5,10.5 6.5,10.5"
    )
    expect(gm.get_by_test_id("confirm-route")).to_have_count(0)

    drag(party(watcher), (2, 0))
    expect(watcher.locator(".route-dock")).to_have_count(0)


def test_a_clicked_route_is_foretold_anew_when_the_food_changes_and_cancelling_is_free(campaign, visit):
    gm = visit(campaign.links["gm"], **STILL)
    gm.mouse.click(*beside(party(gm), 4, 0))
    expect(gm.locator(".map-route .map-step")).to_have_text(["1", "2", "4"])
    expect(gm.locator(".map-route .map-roll")).to_have_text(["d12"])

    campaign.do("set_food", food=40)
    expect(gm.locator(".route-dock")).to_contain_text("Runs out on cell 3")
    seq = campaign.view()["seq"]
    gm.keyboard.press("Escape")
    expect(gm.locator(".route-dock")).to_have_count(0)
    expect(party(gm).locator("..")).to_have_attribute("data-cell", "5,11")

    gm.mouse.click(*beside(party(gm), -4, 0))
    expect(gm.get_by_test_id("cancel-route")).to_be_visible()
    expect(gm.locator(".route-dock [data-command]")).to_have_count(0)
    assert campaign.view()["seq"] == seq

    gm.mouse.click(*beside(party(gm), 7, -1))
    gm.get_by_test_id("place-party").click()
    stands_on(gm, 12, 10)
    assert campaign.view()["party"]["food"] == 40


def test_the_keyboard_alone_zooms_and_marches_in_any_layout(campaign, visit):
    gm = visit(campaign.links["gm"], **STILL)
    before = pin_box(party(gm))["width"]
    gm.locator(".map-world").focus()
    gm.keyboard.press("Equal")
    assert pin_box(party(gm))["width"] > before

    gm.keyboard.press("ArrowRight")
    gm.locator(".map-world").dispatch_event("keydown", {"key": "ц", "code": "KeyW"})
    expect(gm.locator(".map-world .map-voice")).to_have_text("Cell 6, 10")
    gm.keyboard.press("Enter")
    expect(gm.get_by_test_id("confirm-route")).to_be_focused()
    gm.keyboard.press("Enter")
    stands_on(gm, 6, 10)
    expect(gm.locator(".map-world")).to_be_focused()


def test_on_a_phone_each_gesture_does_one_thing_and_only_confirming_spends_food(campaign, visit):
    phone = visit(campaign.links["gm"], phone=True, **STILL)
    token, dock, fingers = party(phone), phone.locator(".route-dock"), Fingers(phone)
    seq = campaign.view()["seq"]

    def nothing_is_planned():
        expect(dock).to_have_count(0)
        expect(token.locator("..")).to_have_attribute("data-cell", "5,11")

    before = pin_box(token)
    fingers.press(beside(token, 2, 1)).slide(beside(token, 1, -2)).lift()
    panned = pin_box(token)
    assert panned["y"] < before["y"] and panned["width"] == before["width"]
    nothing_is_planned()

    # A pinch that begins on the token is still only a pinch.
    fingers.press(beside(token)).press(beside(token, 2, 0))
    fingers.slide(beside(token, -0.5, 0), beside(token, 2.5, 0)).lift()
    pinched = pin_box(token)
    assert pinched["width"] > panned["width"]
    nothing_is_planned()

    fingers.press(beside(token)).slide(beside(token, 2, 0))
    expect(dock).to_have_count(1)
    fingers.interrupt()
    nothing_is_planned()
    assert pin_box(token) == pinched

    phone.touchscreen.tap(*beside(token, 1, 0))
    expect(phone.get_by_test_id("route-cells")).to_have_text("1 cell")
    phone.get_by_test_id("cancel-route").tap()
    nothing_is_planned()
    assert campaign.view()["seq"] == seq

    fingers.press(beside(token)).slide(beside(token, 2, 0)).lift()
    phone.get_by_test_id("confirm-route").tap()
    stands_on(phone, 7, 11)


def test_a_place_tells_its_secret_only_to_the_gm_and_fog_hides_its_name(campaign, visit):
    gm, watcher = visit(campaign.links["gm"], **STILL), visit(campaign.links["watch"], **STILL)
    for page in (gm, watcher):
        page.locator('[data-place="gullwick"]').click()
        expect(page.locator(".map-cards h3")).to_have_text("Gullwick")
    expect(gm.locator(".map-cards .secret")).to_be_visible()
    expect(watcher.locator(".map-cards .secret")).to_have_count(0)

    lantern = watcher.locator('[data-place="last_lantern"]')
    expect(lantern).to_have_count(0)
    campaign.do("place_party", cell=[12, 7])
    expect(lantern).to_be_visible()
    campaign.do("undo")
    expect(lantern).to_have_count(0)


def test_cells_that_touch_on_the_screen_are_neighbours_on_the_server(campaign, visit):
    page = visit(campaign.links["watch"])
    touching = """async ([name, cell]) => {
      const { GRIDS, sidesOf } = await import(`${document.documentElement.dataset.static}/js/map/grid.js`);
      return sidesOf(GRIDS[name], cell).map((side) => side.beyond);
    }"""
    for grid, x, y in product(get_args(Grid), range(3), range(3)):
        # Squares that share only a corner are neighbours too, but have no side in common.
        wanted = [(u, v) for u, v in neighbours(grid, (x, y)) if grid != "square" or u == x or v == y]
        assert sorted(map(tuple, page.evaluate(touching, [grid, [x, y]]))) == sorted(wanted)
