import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.maps import beside, comes_to, drag, pin_box, token


@pytest.fixture
def duel(server):
    """Ada has the turn, with an orc three steps to her right."""
    campaign = server.campaign()
    campaign.add("ada", equip=["sword"], max_ap=12, initiative=12, max_hp=30)
    campaign.add("orc", side="foes", equip=["sword"], initiative=1, max_hp=50)
    campaign.do("start_fight", foes=["orc"], distance=3)
    assert campaign.view()["fight"]["turn"] == "ada"
    return campaign


def test_a_player_on_a_phone_steps_closes_in_and_attacks_by_tapping(duel, visit):
    phone = visit(duel.player_link(duel.join("Anna", "ada")), phone=True, **STILL)
    (x, y), (orc_x, _) = duel.view()["fight"]["cells"]["ada"], duel.view()["fight"]["cells"]["orc"]
    stage = phone.locator(".map-fight").bounding_box()
    for box in (pin_box(token(phone, key)) for key in ("ada", "orc")):
        assert stage["x"] <= box["left"] and box["right"] <= stage["x"] + stage["width"]
        assert stage["y"] <= box["top"] and box["bottom"] <= stage["y"] + stage["height"]

    phone.touchscreen.tap(*beside(token(phone, "ada"), 1, 0))
    comes_to(phone, "ada", x + 1, y)

    token(phone, "orc").tap()
    phone.locator(".map-callout").get_by_role("button", name="Close in: 2 steps · 2 AP").tap()
    comes_to(phone, "ada", orc_x - 1, y)

    expect(token(phone, "orc").locator(".map-chance")).to_contain_text("%")
    with phone.expect_response("**/commands") as answered:
        token(phone, "orc").tap()
    attack = answered.value.json()["events"][0]
    assert (attack["type"], attack["target"]["key"]) == ("attack", "orc")


def test_the_gm_moves_the_acting_fighter_at_a_cost_and_places_any_other_for_free(duel, visit):
    gm = visit(duel.links["gm"], **STILL)
    (x, y), (orc_x, orc_y) = (duel.view()["fight"]["cells"][key] for key in ("ada", "orc"))

    drag(token(gm, "ada"), (-2, 0))
    comes_to(gm, "ada", x - 2, y)
    drag(token(gm, "orc"), (0, 1))
    comes_to(gm, "orc", orc_x, orc_y + 1)

    gm.locator(".map-fight").focus()
    gm.keyboard.press("ArrowUp")
    gm.keyboard.press("Enter")
    comes_to(gm, "ada", x - 2, y - 1)

    gm.get_by_role("button", name="Place fighters for free").click()
    token(gm, "ada").click()
    gm.mouse.click(*beside(token(gm, "ada"), 2, 1))
    comes_to(gm, "ada", x, y)
    assert duel.view()["characters"]["ada"]["ap"] == 12 - 3


def test_a_spectator_sees_who_is_deciding_but_no_hidden_fighter_and_no_moves(duel, visit):
    watcher = visit(duel.links["watch"])
    duel.do("end_turn", actor="ada")
    duel.do("add_fighter", monster="wolf", hidden=True)
    duel.do("move", actor="orc", toward="ada", steps=3)
    duel.do("attack", actor="orc", target="ada", dice=[12, 1])

    expect(token(watcher, "ada")).to_have_accessible_name(re.compile("Deciding…"))
    expect(watcher.locator(".deciding .map-state")).to_be_visible()
    comes_to(watcher, "orc", *duel.view()["fight"]["cells"]["orc"])
    expect(watcher.locator("[data-fighter]")).to_have_count(2)
    expect(watcher.locator(".map-reach i")).to_have_count(0)


def test_a_token_tells_its_conditions_apart_and_counts_those_that_do_not_fit(duel, visit):
    def lay(kind, amount, **more):
        effect = {"kind": kind, "amount": amount, "rounds": 3, **more}
        duel.do("apply_effect", characters=["orc"], effect=effect)

    lay("modifier", -1, stat="dodge")
    lay("modifier", 1, stat="melee")
    lay("damage_each_round", 1)
    icons = [condition["icon"] for condition in duel.view()["characters"]["orc"]["conditions"]]
    assert icons == ["broken-shield", "upgrade", "drop"]

    lay("modifier", 1, stat="armour", name="Hide")
    orc = token(visit(duel.links["gm"], **STILL), "orc")
    expect(orc.locator(".map-badges i")).to_have_text(["", "", "+2"])
    expect(orc.locator(".map-badges i").last).to_have_attribute("title", "a condition, Hide")
