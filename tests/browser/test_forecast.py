import re

from playwright.sync_api import expect

from tests.support.browser.steps import button, field, open_screen, press
from tests.support.trials import set_up_duel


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


def test_a_rule_is_tried_cancelled_and_only_then_saved(server, visit):
    campaign = server.campaign("demo")
    seq = campaign.view()["seq"]
    gm = open_screen(visit, campaign.links["gm"], "rules")
    gm.locator("#setting-food_per_cell").get_by_role("button", name="Try another value").click()
    gm.get_by_label("New value").fill("-1")
    button(gm, "Compare").click()
    expect(gm.locator("dialog .field-error")).to_be_visible()
    gm.get_by_label("New value").fill("9")
    button(gm, "Compare").click()
    expect(gm.locator("[data-measure=food]").get_by_role("img", name="Food left")).to_be_visible()
    button(gm, "Cancel").click()
    expect(gm.locator("dialog")).to_contain_text("Stopped")
    assert campaign.view()["seq"] == seq
    press(gm, button(gm, "Save the change"))
    expect(gm.locator("#rule-food_per_cell")).to_have_value("9")


def test_a_monster_is_tuned_compared_saved_and_forecast(server, visit):
    campaign = set_up_duel(server.campaign("blank", "custom"))
    gm = open_screen(visit, campaign.links["gm"], "library?subject=monster/duellist")
    field(gm, "stats.max_hp").fill("9")
    button(gm, "Try it").click()
    gm.get_by_text("Tune to 70% wins").click()
    button(gm, "Find its health").click()
    button(gm, "Put health 1 into the draft").click(timeout=60_000)
    expect(field(gm, "stats.max_hp")).to_have_value("1")

    field(gm, "stats.max_hp").fill("40")
    button(gm, "Try it").click()
    button(gm, "Compare").click()
    expect(gm.locator("[data-measure=wins] strong.bad")).to_be_visible()
    press(gm, button(gm, "Save the change"))

    gm = visit(campaign.links["gm"])
    gm.locator(".menu-button").click()
    button(gm, "Start a fight").click()
    gm.get_by_label("Duellist").fill("1")
    expect(gm.locator("dialog .forecast")).to_contain_text(re.compile(r"Victory\s*0%"))
    gm.get_by_label("Duellist").fill("")
    expect(gm.locator("dialog .forecast")).to_be_hidden()
