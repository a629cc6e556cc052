"""A march and a fight in Firefox and in WebKit, and the notice for browsers that are too old."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.drivers import firefox, webkit

WIDTHS = (
    'document.fonts.ready.then(() => [...document.querySelectorAll(".turn")].map((it) => it.offsetWidth))'
)


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_a_march_and_a_fight(server, visit, tmp_path, browser):
    game = server.campaign()
    game.add("ada", equip=["sword"], melee=5, initiative=20)
    game.add("orc", side="foes")
    game.do("set_food", food=100)
    game.do("place_party", cell=[8, 8])
    with browser(tmp_path) as tab:
        tab.open(game.links["gm"])
        tab.until('document.body.dataset.connection === "open"')
        assert tab.value('getComputedStyle(document.querySelector(".old-browser")).display') == "none"
        tab.until('!!document.querySelector(".map-stage:not([data-painting]) canvas.leaflet-tile-loaded")')
        tab.press("[data-testid=party-token]", cells_right=1.2)
        tab.press("[data-testid=confirm-route]")
        tab.until('document.querySelector("[data-testid=food]").textContent.trim() === "95"')
        assert game.view()["party"]["cell"] == [9, 8]

        game.do("start_fight", foes=["orc"], distance=2)
        tab.press(".minor-acts button[data-command*=toward]")
        tab.press("[data-fighter=orc] .map-chance")
        tab.until('document.querySelector("#log").textContent.includes("Ada attacks Orc")')
        # Firefox gives a progress bar a width of its own.
        assert tab.value(WIDTHS) == pytest.approx(visit(game.links["gm"]).evaluate(WIDTHS), rel=0.1)


@pytest.mark.parametrize("path", ["", "panel-party"])
def test_a_browser_that_lacks_a_feature_is_told_what_it_needs(server, visit, path):
    def as_if_unknown(route):
        styles = route.fetch()
        route.fulfill(response=styles, body=styles.text().replace(":popover-open", ":not-invented-yet"))

    page = visit(server.campaign().links["watch"] + path)
    expect(notice := page.get_by_text("Safari 17.2 or OBS 31")).to_be_hidden()
    page.route("**/all.css", as_if_unknown)
    page.reload()
    expect(notice).to_be_in_viewport()
