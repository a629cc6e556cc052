"""Exploring a dungeon, and drawing one."""

from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.maps import Fingers, beside, comes_to, token


def test_a_player_opens_a_door_walks_into_a_hidden_foe_and_the_gm_makes_a_fight_of_it(server, visit):
    campaign = server.campaign()
    campaign.add("ada", equip=["sword"])
    walls = [["door", [2, 0, 2, 1]]]
    key = campaign.do("create_battle_map", name="Crypt", width=6, height=1, walls=walls)[0]["battle_map"]
    lurker = {"monster": "wolf", "cell": [3, 0], "hidden": True}
    campaign.do("edit_battle_map", battle_map=key, starts={"party": [0, 0]}, posts=[lurker])
    phone = visit(campaign.player_link(campaign.join("Anna", "ada")), phone=True, **STILL)
    gm = visit(campaign.links["gm"], **STILL)
    gm.goto(f"{gm.url}battle_maps")
    gm.get_by_role("button", name="Explore").click()

    expect(gm.locator(".fighter.foe.unseen")).to_be_visible()
    door = phone.get_by_role("button", name="Open the door")
    comes_to(phone, "ada", 0, 0)
    expect(door).to_have_count(0)
    phone.touchscreen.tap(*beside(token(phone, "ada"), 1))
    door.tap()
    expect(phone.get_by_role("button", name="Close the door")).to_be_visible()
    assert "Wolf" not in phone.content()

    phone.touchscreen.tap(*beside(token(phone, "ada"), 2))
    comes_to(phone, "ada", 2, 0)
    expect(phone.locator(".fighter.foe")).to_contain_text("Wolf")
    assert campaign.view()["fight"] is None

    gm.locator(".exploring").get_by_role("button", name="Start a fight").click()
    gm.locator("dialog").get_by_role("button", name="Start a fight").click()
    expect(phone.locator(".order li")).to_have_count(2)
    campaign.do("end_fight", outcome="talk")
    gm.get_by_role("button", name="Leave", exact=True).click()
    expect(phone.locator("body")).to_have_attribute("data-stage", "world")


def test_a_tap_on_the_cell_beyond_an_open_door_walks_through_it(server, visit):
    campaign = server.campaign()
    campaign.add("ada")
    walls = [["door", [2, 0, 2, 1]]]
    key = campaign.do("create_battle_map", name="Crypt", width=6, height=1, walls=walls)[0]["battle_map"]
    campaign.do("edit_battle_map", battle_map=key, starts={"party": [1, 0]})
    campaign.do("open_battle_map", battle_map=key)
    campaign.do("set_door", door=[2, 0, 2, 1], open=True)
    phone = visit(campaign.player_link(campaign.join("Anna", "ada")), phone=True, **STILL)
    expect(phone.get_by_role("button", name="Close the door")).to_be_visible()
    phone.touchscreen.tap(*beside(token(phone, "ada"), 1))
    comes_to(phone, "ada", 2, 0)


def test_the_gm_draws_moves_erases_and_undoes_by_finger_and_mouse(server, visit):
    campaign = server.campaign()
    campaign.add("ada")
    page = visit(campaign.links["gm"], has_touch=True, **STILL)
    page.goto(f"{page.url}battle_maps")
    page.get_by_label("Name").fill("Cellar")
    page.get_by_label("Columns").fill("8")
    page.get_by_label("Rows").fill("6")
    page.get_by_role("button", name="Create the map").click()
    expect(page.locator("output")).to_have_text("Saved")
    campaign.do("open_battle_map", battle_map=page.url.rpartition("=")[2])

    def at(x, y):
        cell = page.locator(".map-walls svg").bounding_box()
        return cell["x"] + x * cell["width"], cell["y"] + y * cell["height"]

    def take(tool):
        page.locator(".battle-toolbox label", has_text=tool).click()

    def saved(part):
        expect(page.locator("output")).to_have_text("Saved")
        return campaign.get("map")["field"][part]

    take("Wall")
    Fingers(page).press(at(2.1, 0.1)).slide(at(1.9, 3.1)).lift()
    expect(page.locator(".wall.core")).to_have_attribute("d", "M2 0 2 3")
    assert saved("walls") == "M2 0 2 3"
    take("Window")
    page.mouse.click(*at(2, 1))
    page.mouse.click(*at(2, 2))
    assert (saved("walls"), saved("windows")) == ("M2 0 2 1M2 2 2 3", "M2 1 2 2")
    take("Move")
    page.mouse.move(*at(2, 3))
    page.mouse.down()
    page.mouse.move(*at(3, 2), steps=4)
    page.mouse.up()
    assert saved("walls") == "M2 0 2 1M2 2 3 2"
    take("Erase")
    page.mouse.click(*at(2, 0.5))
    assert saved("walls") == "M2 2 3 2"
    take("Rectangle")
    page.get_by_label("Ground").select_option("~")
    page.mouse.click(*at(6.5, 0.5))
    page.mouse.click(*at(7.5, 1.5))
    assert saved("terrain")[:3] == ["oooooo~~", "oooooo~~", "oooooooo"]

    for _ in range(4):
        page.keyboard.press("Control+z")
    expect(page.locator(".wall.core")).to_have_attribute("d", "M2 0 2 3")
    assert (saved("walls"), saved("windows")) == ("M2 0 2 3", "")
    assert saved("terrain")[0] == "oooooooo"
    assert campaign.view()["exploration"] is not None
