"""Pings, the ruler and suggested routes, by mouse, finger and keyboard."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.maps import beside
from tests.support.browser.steps import press

NAME = "<i>Anna</i>"


@pytest.fixture
def game(server):
    game = server.campaign()
    game.add("ada", equip=["sword"], initiative=30)
    game.do("set_food", food=100)
    game.do("place_party", cell=[8, 8])
    game.link = game.player_link(game.join(NAME, "ada"))
    return game


def test_a_player_points_and_suggests_with_a_thumb_and_the_gm_accepts(game, visit):
    gm, phone = visit(game.links["gm"]), visit(game.link, phone=True)
    party = phone.get_by_test_id("party-token")
    expect(gm.get_by_test_id("party-token")).to_be_visible()
    phone.get_by_role("button", name="Point at a cell").tap()
    phone.touchscreen.tap(*beside(party, 1, 1))
    expect(gm.locator(".map-pings [data-cell='9,9']")).to_have_text(NAME)
    gm.mouse.click(*beside(gm.get_by_test_id("party-token"), -1, 0), button="right")
    expect(phone.locator(".map-pings [data-cell='7,8']")).to_have_text("Game master")

    phone.get_by_role("button", name="Suggest a route").tap()
    phone.touchscreen.tap(*beside(party, 2, 0))
    expect(gm.locator(".map-suggested")).to_have_text(NAME)
    gm.get_by_role("button", name="Preview").click()
    expect(gm.get_by_test_id("route-cells")).to_have_text("2 cells")
    assert game.view()["party"]["cell"] == [8, 8]
    press(gm, gm.get_by_test_id("confirm-route"))
    assert game.view()["party"]["cell"] == [10, 8]
    expect(phone.locator(".suggestion, .map-suggested > *")).to_have_count(0)


def test_the_ruler_and_pings_work_by_keyboard_on_both_maps_and_move_nobody(game, visit):
    page = visit(game.link)

    def keys(*names):
        for name in names:
            page.keyboard.press(name)

    expect(page.get_by_test_id("party-token")).to_be_visible()
    keys("l", "ArrowRight", "Enter", "ArrowRight", "ArrowRight", "ArrowDown", "Enter")
    expect(page.locator(".map-world .map-ruler")).to_have_text("2 cells · 10 food")
    expect(page.locator(".map-ruler .core")).to_have_css("stroke-width", "3.5px")
    game.add("orc", side="foes")
    game.do("start_fight", foes=["orc"], distance=4)
    expect(page.locator(".map-fight")).to_be_visible()
    seq, (x, y) = game.view()["seq"], game.view()["fight"]["cells"]["ada"]
    keys("l", "ArrowUp", "Enter", "ArrowUp", "ArrowUp", "ArrowUp", "Enter")
    expect(page.locator(".map-fight .map-ruler")).to_have_text("3 cells · 2 steps between")
    keys("Escape", "g", "ArrowLeft", "Enter")
    expect(page.locator(f".map-fight .map-pings [data-cell='{x - 1},{y}']")).to_have_count(1)
    expect(page.locator(".map-ruler > *")).to_have_count(0)
    assert game.view()["seq"] == seq
