"""A game is typed from nothing, given a world from files, played, and begun again from its pack."""

import re

from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.editor import at, take
from tests.support.browser.steps import Hands, button, close_dialog, enter_dice, field, press, sends
from tests.support.map_files import VALE, dungeon


def test_a_game_from_nothing_is_played_and_begun_again_from_its_pack(server, visit):
    gm = visit(server.login_link, **STILL)
    gm.get_by_role("radio", name="From nothing").check()
    gm.get_by_label("What it is called").fill("Fenland")
    button(gm, "Start my game").click()
    write_the_rules(gm)
    import_the_world(gm)
    tie_the_world_together(gm)
    phone = make_a_hero(gm, visit)
    shop_and_talk(gm, phone)
    meet_a_newt_at_the_dungeon(gm, phone)
    phone.close()

    go(gm, "rules")
    with gm.expect_download() as downloading:
        gm.get_by_text("Export the pack").click()
    gm.goto(server.url)
    expect(gm.get_by_role("link", name=re.compile("^Fenland")).first).to_contain_text("A game of your own")
    gm.get_by_label("Campaign name").fill("Fenland again")
    gm.get_by_text("More choices").click()
    gm.locator("[name=rules]").set_input_files(downloading.value.path())
    button(gm, "Create").click()
    expect(gm.locator("#rule-damage")).to_have_value("@Weapon + @Might")
    fight_in_the_second_campaign(gm)


def go(page, screen):
    page.goto(re.sub(r"(?<=/gm/).*", screen, page.url))
    expect(page.locator("body")).to_have_attribute("data-connection", "open")


def write_the_rules(gm):
    hands = Hands(gm)
    hands.add_stat("attribute", "Might", default="2")
    expect(gm.locator("#stat-might")).to_contain_text("starts at 2")
    gm.get_by_label("Formula of damage").fill("@weapon + @might")
    with gm.expect_response("**/commands"):
        gm.keyboard.press("Enter")

    hands.follow("Make a weapon or a spell")
    hands.follow("New weapon")
    field(gm, "name").fill("Spear")
    hands.save(r"weapon/card\d")
    go(gm, "library?subject=kit/~")
    field(gm, "name").fill("Fenman")
    field(gm, "purse.silver").fill("1")
    hands.choose(field(gm, "equip"), "Spear")
    hands.save(r"kit/kit\d")
    go(gm, "library?subject=vendor/~")
    field(gm, "name").fill("Orla")
    field(gm, "food_price").fill("1")
    hands.save(r"vendor/vendor\d")


def bring(gm, name, content):
    go(gm, "import")
    gm.wait_for_selector(".importing[data-ready]")
    gm.locator("[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})


def import_the_world(gm):
    bring(gm, "beasts.csv", b"Name,HP,Damage\nNewt,5,1d4")
    button(gm, "Save the ticked ones").click()
    expect(gm.locator("#import-status")).to_contain_text("Saved: 2")
    bring(gm, "cellars.json", dungeon())
    button(gm, "Create the map").click()
    gm.wait_for_url(re.compile("battle_map"))
    bring(gm, "Vale.txt", VALE.replace("hill keep", 'hill keep "Abbey"').encode())
    button(gm, "Create the map").click()
    gm.wait_for_selector(".map-editing[data-ready]")
    editor = gm.url
    bring(gm, "road.txt", b"d2 The road\n1 1 newt\n2 Fog")
    button(gm, "Save the ticked ones").click()
    expect(gm.locator("#import-status")).to_contain_text("Saved: 1")
    gm.goto(editor)
    gm.wait_for_selector(".map-editing[data-ready]")


def tie_the_world_together(gm):
    take(gm, "Regions")
    button(gm, "Change South").click()
    gm.get_by_label("Cells between encounter rolls").select_option("1")
    gm.get_by_label("Ordinary encounters").select_option(label="The road")
    press(gm, button(gm, "Save"))

    take(gm, "Places")
    button(gm, "Abbey").click()
    gm.locator("dialog [name=battle_map]").select_option(index=1)
    press(gm, button(gm, "Save"))

    button(gm, "Oakford").click()
    gm.locator("dialog [name=vendor]").select_option(label="Orla")
    gm.locator("dialog [name=text]").fill("A mill town.")
    gm.get_by_label("Someone new to talk to").fill("Maren")
    press(gm, button(gm, "Add"))
    expect(gm.locator("dialog").get_by_role("link", name="Maren")).to_be_in_viewport()
    gm.get_by_label("Someone new to talk to").fill("Tam")
    button(gm, "Save").click()
    expect(gm.locator("dialog")).to_be_hidden()

    take(gm, "Party")
    with gm.expect_response("**/commands"):
        gm.mouse.click(*at(gm, 2, 1, "hex_columns"))
    go(gm, "")


def make_a_hero(gm, visit):
    button(gm, "Invite players").click()
    invitation = gm.get_by_role("textbox", name="Invite link").input_value()
    close_dialog(gm)
    phone = visit(invitation, phone=True, language="ru", **STILL)
    phone.locator("[name=name]").fill("Аня")
    phone.locator("main form button").tap()
    phone.get_by_role("link", name="Новый герой").tap()
    expect(phone.locator("body")).to_have_attribute("data-connection", "open")
    phone.get_by_role("radio", name="Fenman").tap()
    phone.get_by_label("Имя").fill("Веста")
    button(phone, "Создать").tap()
    expect(phone.get_by_role("heading", name="Веста")).to_be_visible()
    phone.locator("[data-stage-tab=world]").tap()
    expect(phone.locator("body")).to_have_attribute("data-connection", "open")
    return phone


def shop_and_talk(gm, phone):
    phone.locator(".people-here").get_by_role("button", name="Oakford").tap()
    expect(phone.locator(".town")).to_contain_text(re.compile("A mill town.*Maren.*Tam", re.DOTALL))
    phone.locator(".vendors-here button").tap()
    press(phone, phone.get_by_role("button", name="На 10 клеток"))
    close_dialog(phone)
    expect(gm.get_by_test_id("food")).to_have_text("50")

    gm.locator(".people-here").get_by_role("button", name="Maren").click()
    button(gm, "Speak as").click()
    gm.keyboard.type("Mind the newts.\n")
    expect(phone.locator("#log")).to_contain_text("Mind the newts.")


def meet_a_newt_at_the_dungeon(gm, phone):
    enter_dice(gm, "5 1")
    gm.mouse.click(*at(gm, 2, 2, "hex_columns"))
    press(gm, gm.get_by_test_id("confirm-route"))
    press(gm, button(gm, "Start the fight"))
    expect(phone.locator("#log")).to_contain_text("Cellars of the Salt Abbot")
    press(phone, sends(phone, "toward"))
    enter_dice(gm, "3")
    press(gm, sends(gm, "attack"))
    expect(phone.locator("#log")).to_contain_text("победа")

    gm.get_by_role("button", name="Locked door").click()
    expect(gm.get_by_role("link", name="Choose one")).to_be_visible()
    assert gm.locator("dialog").evaluate("it => it.scrollHeight - it.clientHeight") == 0
    gm.get_by_role("link", name="Choose one").click()
    expect(gm.get_by_label("Force locks with")).to_be_in_viewport()


def fight_in_the_second_campaign(gm):
    go(gm, "")
    button(gm, "Add a character").click()
    gm.get_by_label("Name").fill("Ada")
    press(gm, button(gm, "Add"))
    gm.locator(".menu-button").click()
    button(gm, "Start a fight").click()
    gm.get_by_label("Newt").fill("1")
    press(gm, gm.locator("dialog").get_by_role("button", name="Start a fight"))
    press(gm, sends(gm, "end_turn"))
    enter_dice(gm, "3")
    press(gm, sends(gm, "play_turn"))
    expect(gm.locator("#log")).to_contain_text(re.compile(r"5 damage.*Newt: attack", re.DOTALL))
