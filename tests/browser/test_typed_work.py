"""What was typed is kept, and only that."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.editor import at, hex_picture, open_editor, take
from tests.support.browser.slow_line import SlowLine
from tests.support.browser.steps import button, enter_dice, field, open_screen, press, sends


def answering(page, agree):
    """The questions that the page asks from now on."""
    asked = []

    def answer(question):
        asked.append(question.message)
        question.accept() if agree[0] else question.dismiss()

    page.on("dialog", answer)
    return asked


def test_real_dice_wait_in_their_field_through_the_dodge(server, visit):
    game = server.campaign()
    cleaver = {"type": "weapon", "name": "Cleaver", "hands": 1, "damage": "1d8"}
    game.do("save_to_library", things=[{"kind": "card", "key": "cleaver", "fields": cleaver}])
    game.add("ada")
    game.add("orc", side="foes", equip=["cleaver"], melee=5, initiative=20)
    game.do("start_fight", foes=["orc"], distance=0)
    gm = visit(game.links["gm"], **STILL)
    enter_dice(gm, "9 3 2 8 4")
    press(gm, sends(gm, "attack", "ada").first)
    expect(gm.locator("#entered-dice")).to_have_value("2 8 4")
    dodge, damage = press(gm, sends(gm, "answer", "dodge"))[:2]
    assert (dodge["face"], dodge["entered"], damage["terms"][0]["rolls"][0]["face"]) == (2, True, 8)
    expect(gm.locator("#entered-dice")).to_have_value("4")


@pytest.mark.parametrize("phone", [False, True])
def test_a_mistyped_whisper_stays_in_the_box_under_a_reason_that_covers_nothing(server, visit, phone):
    game = server.campaign()
    page = visit(game.player_link(game.join("Anna")), phone=phone)
    if phone:
        page.locator(".log-toggle").tap()
    box = page.locator(".say [name=text]")
    box.fill("/gm I take the ring")
    box.press("Enter")
    expect(error := page.locator(".composer .field-error")).to_contain_text("type two: //")
    expect(box).to_have_value("/gm I take the ring")
    expect(error).to_be_in_viewport(ratio=1)
    listener = page.locator("#listener").bounding_box()
    assert listener["y"] + listener["height"] <= error.bounding_box()["y"]
    assert "ring" not in str(game.get("log", game.spectator))
    page.reload()
    expect(box).to_have_value("/gm I take the ring")


def test_the_cauldron_is_empty_after_a_brew(server, visit):
    game = server.campaign("demo")
    for card in ("bloodmoss", "sea_salt"):
        game.do("deal_item", to="osric", card=card, count=3)
    phone = visit(game.player_link(game.join("Katya", "osric")), phone=True)
    button(phone, "Workshop").tap()
    for name in ("Bloodmoss", "Black salt"):
        button(phone, f"Add: {name}").tap()
        expect(button(phone, f"Take out: {name}")).to_be_visible()
    press(phone, button(phone, "Brew"))
    expect(phone.get_by_role("button", name="Take out:")).to_have_count(0)
    expect(button(phone, "Add: Bloodmoss")).to_be_visible()


def test_no_way_of_closing_a_dialog_throws_typed_text_away_unasked(server, visit):
    page, agree = open_editor(visit, server.campaign()), [False]
    asked, dialog = answering(page, agree), page.locator("dialog")
    take(page, "Places")
    page.mouse.click(*at(page, 5, 5))
    dialog.locator("[name=secret]").fill("The miller did it")
    ways = (
        lambda: page.mouse.click(5, 5),
        *[lambda: page.keyboard.press("Escape")] * 3,
        dialog.locator(".dialog-head [data-close]").click,
    )
    for count, close in enumerate(ways, start=1):
        close()
        expect(dialog.locator("[name=secret]")).to_have_value("The miller did it")
        assert len(asked) == count
    agree[0] = True
    page.mouse.click(5, 5)
    expect(dialog).to_be_hidden()


def test_a_new_picture_and_its_grid_are_the_gms_draft_until_kept(server, visit):
    game = server.campaign("demo")
    page, agree, before = open_editor(visit, game), [False], game.get("map", game.spectator)
    asked = answering(page, agree)
    take(page, "Picture")
    page.set_input_files(".aligner [type=file]", hex_picture())
    expect(draft := page.get_by_text("Only you see this")).to_be_visible()
    game.do("set_food", food=3)
    page.get_by_role("radio", name="Places", exact=True).click()
    expect(draft).to_be_visible()
    assert len(asked) == 1
    assert game.get("map", game.spectator)["map"] == before["map"]
    press(page, page.locator(".aligner .primary"))
    assert game.get("map", game.spectator)["map"]["backdrop"] != before["map"]["backdrop"]


def test_a_renamed_copy_has_its_new_name_for_russian_players(server, visit):
    game = server.campaign()
    page = open_screen(visit, game.links["gm"], "library?subject=card/sword")
    page.locator("[data-command*=copy_in_library]").click()
    expect(field(page, "name")).to_have_value("Sword (2)")
    field(page, "name").fill("Flamberge")
    press(page, button(page, "Save"))
    page.get_by_role("button", name="RU", exact=True).click()
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    expect(page.locator(".editor-head h2")).to_have_text("Flamberge")


def test_a_field_that_saves_itself_sends_what_was_changed_while_it_was_sending(server, visit):
    game = server.campaign()
    game.add("ada")
    gm = visit(game.links["gm"])
    gm.get_by_test_id("food").click()
    food, line = gm.locator("dialog [name=food]"), SlowLine(gm, "**/commands")
    for _ in range(3):
        food.press("ArrowUp")
    line.let_go()
    expect(gm.get_by_test_id("food")).to_have_text("3")
