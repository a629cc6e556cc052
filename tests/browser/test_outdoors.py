"""The land in play: a rule by terrain, the cheapest way, a search from a phone, and the weather."""

from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.maps import beside
from tests.support.browser.steps import button, open_screen, press, sends


def test_the_gm_prices_the_land_and_takes_the_cheapest_way(server, visit):
    campaign = server.campaign()
    campaign.add("ada")
    campaign.do("set_food", food=100)
    campaign.do("place_party", cell=[5, 5])
    campaign.do("paint_map", map="world", terrain=[{"cell": [6, y], "letters": "s"} for y in (4, 5, 6)])
    gm = open_screen(visit, campaign.links["gm"], "rules", **STILL)
    rule = gm.locator("#setting-terrain_food")
    rule.locator("summary").click()
    rule.get_by_label("Marsh").fill("500")
    rule.get_by_label("Plain").fill("80")
    press(gm, button(rule, "Save"))
    expect(rule.locator("summary")).to_have_text("Plain 80%, Marsh 500%")

    gm.get_by_role("link", name="World", exact=True).click()
    expect(gm.locator(".party .food")).to_contain_text("25 such cells")
    campaign.do("draw_lines", map="world", lines=[{"kind": "road", "cells": [[7, 5], [7, 6]]}])
    campaign.do("set_rule", name="terrain_food", value={".": 80, "s": 500, "road": 20})
    gm.get_by_role("button", name="Ruler").click()
    for cells in (0, 3):
        gm.mouse.click(*beside(gm.get_by_test_id("party-token"), cells))
    expect(gm.locator(".map-ruler").first).to_have_text("3 cells · 30 food")
    gm.keyboard.press("Escape")
    campaign.do("set_rule", name="terrain_food", value={".": 80, "s": 500})

    gm.mouse.click(*beside(gm.get_by_test_id("party-token"), 2))
    expect(gm.get_by_test_id("route-food")).to_have_text("29 food")
    gm.locator("[data-route-way=cheapest]").click()
    expect(gm.get_by_test_id("route-food")).to_have_text("16 food")
    press(gm, gm.get_by_test_id("confirm-route"))
    expect(gm.get_by_test_id("food")).to_have_text("84")


def test_a_phone_finds_a_hidden_place_and_everyone_sees_the_next_days_weather(server, visit):
    campaign = server.campaign("demo")
    campaign.do("save_place", map="world", place="tithe_cellar", find_harder=-30)
    campaign.do("place_party", cell=[9, 10])
    phone = visit(campaign.player_link(campaign.join("Anna", "pip")), phone=True, **STILL)
    spectator = visit(campaign.links["watch"], language="ru", **STILL)
    expect(spectator.locator("[data-place=gullwick]")).to_be_attached()
    expect(spectator.locator("[data-place=tithe_cellar]")).to_have_count(0)

    button(phone, "Around").click()
    press(phone, sends(phone, "search_cell"))
    expect(phone.locator(".news")).to_contain_text("The party finds The Tithe Cellar")
    expect(spectator.locator("[data-place=tithe_cellar]")).to_have_text("Десятинный погреб")

    campaign.answer("accept")
    campaign.do("rest", dice=[2])
    expect(phone.get_by_test_id("weather")).to_contain_text("Salt rain")
    expect(spectator.get_by_test_id("weather")).to_contain_text("Солёный дождь")
