import re

from playwright.sync_api import expect

from tests.support.browser.steps import press


def fights_played(page):
    return int(re.search(r"From (\d+) fight", page.locator(".prompt .forecast").inner_text())[1])


def test_the_gm_sees_a_forecast_that_sharpens_and_changes_nothing(server, visit):
    campaign = server.campaign("demo")
    x, y = campaign.view()["party"]["cell"]
    campaign.do("travel", path=[[x + step, y] for step in (1, 2, 3)], dice=[4])
    gm, spectator = visit(campaign.links["gm"]), visit(campaign.links["watch"])
    campaign.answer("face", dice=[1])
    before = campaign.view()
    assert before["pending"]["row"]["foes"]

    expect(gm.locator(".prompt .forecast")).to_contain_text(re.compile(r"Victory\s*\d+%.*±\d+%", re.DOTALL))
    first = fights_played(gm)
    expect(gm.locator(".prompt .forecast")).not_to_contain_text(f"From {first} fight")
    assert fights_played(gm) > first
    assert campaign.view() == before
    expect(spectator.locator(".forecast")).to_have_count(0)
    press(gm, gm.get_by_role("button", name="Start the fight"))
    expect(gm.locator(".forecast")).to_have_count(0)


def test_a_row_is_forecast_from_the_table_editor(server, visit):
    gm = visit(server.campaign("demo", "d20").links["gm"])
    gm.goto(gm.url + "library?subject=table/upper_ordinary")
    gm.get_by_role("button", name="Forecast the fight").first.click()
    expect(gm.locator(".forecast-figures")).to_contain_text("Victory")
