"""A group that only marches and fights, with the GM on a small laptop."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.steps import Hands, button, close_dialog, drag_party, enter_dice, press

LAPTOP = {**STILL, "viewport": {"width": 1280, "height": 800}}


def with_dice(page, *faces):
    """Each command in turn gets one of these faces, at the cost of no input."""
    left = list(faces)

    def send(route):
        route.continue_(post_data={**route.request.post_data_json, "dice": [left.pop(0)] if left else []})

    page.route("**/commands", send)


def test_the_demo_reaches_its_first_fight_in_five_inputs(server, visit):
    page = visit(server.login_link, **LAPTOP)
    gm = Hands(page)
    # An ordinary encounter, and the wolves on its table.
    with_dice(page, 4, 2)
    gm.click(button(page, "Open the demo"))
    expect(page.locator("body")).to_have_attribute("data-connection", "open")
    gm.count += 1
    drag_party(page, 4)
    for name in ("Set out", "Face it", "Start the fight"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
        expect(page.locator("dialog[open], :popover-open:not(#toasts), details[open]")).to_have_count(0)
        gm.press(button(page, name))
    expect(page.locator(".dock.actions")).to_be_visible()
    assert gm.count == 5


def test_three_in_four_first_rolls_of_the_demo_bring_foes(server):
    game, fights = server.campaign("demo"), 0
    for face in range(1, 13):
        game.do("travel", path=[[6, 11], [7, 11], [8, 11]], dice=[face])
        if game.view()["pending"]:
            game.answer("face", dice=[face])
            fights += bool(game.view()["pending"]["row"]["foes"])
        game.do("undo")
    assert fights == 9


def test_an_encounter_that_the_gm_calls_up_is_first_of_all_a_usual_one_of_the_region(server, visit):
    page = visit(server.campaign("demo").links["gm"], **LAPTOP)
    page.locator(".menu-button").click()
    button(page, "Encounter or vendor").click()
    expect(page.get_by_label("Roll on a table now")).to_have_value("lower_ordinary")


def test_an_encounter_leaves_the_party_and_the_chat_in_view(server, visit):
    game = server.campaign("demo")
    game.do("travel", path=[[6, 11], [7, 11], [8, 11]], dice=[4])
    game.answer("face", dice=[2])
    page = visit(game.links["gm"], **LAPTOP)
    expect(page.locator(".forecast-figures")).to_be_visible()
    expect(page.get_by_test_id("hp-pip")).to_be_in_viewport(ratio=1)
    enter_dice(page, "7")
    for part in (".say [name=text]", ".encounter-answers"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("system", ["d12", "d20"])
def test_a_heros_weapon_and_two_abilities_stand_abreast(server, visit, system):
    game = server.campaign("demo", system)
    if system == "d20":
        game.do("teach_ability", character="tamsin", ability="bind_wounds")
    game.do("start_fight", monsters={"wolf": 3}, distance=4)
    while (turn := game.view()["fight"]["turn"]) != "tamsin":
        game.do("end_turn", actor=turn)
    acts = visit(game.links["gm"], **LAPTOP).locator(".actions > .acts > .act")
    expect(acts).to_have_count(3)
    assert len({act.bounding_box()["y"] for act in acts.all()}) == 1


def test_a_new_party_is_given_food_from_the_route_that_would_starve_it(server, visit):
    game = server.campaign()
    game.add("ada")
    page = visit(game.links["gm"], **LAPTOP)
    drag_party(page, 2)
    button(page, "Add food").click()
    page.get_by_label("Food points").fill("50")
    with page.expect_response("**/commands"):
        page.keyboard.press("Tab")
    close_dialog(page)
    expect(page.locator(".route-food")).to_contain_text("40 will be left")
    expect(button(page, "Add food")).to_have_count(0)
    assert [event["type"] for event in press(page, button(page, "Set out"))] == ["marched"]
