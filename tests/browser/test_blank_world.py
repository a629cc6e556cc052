from playwright.sync_api import expect

from tests.support.browser.steps import drag_party, press


def test_the_party_is_dragged_out_of_the_corner_where_a_blank_world_starts(server, visit):
    campaign = server.campaign()
    campaign.add("ada")
    campaign.do("set_food", food=50)
    gm, spectator = visit(campaign.links["gm"]), visit(campaign.links["watch"])
    drag_party(gm, 2)
    press(gm, gm.get_by_test_id("confirm-route"))
    assert campaign.view()["party"]["cell"] == [2, 0]
    expect(spectator.get_by_test_id("food")).to_have_text("40")
