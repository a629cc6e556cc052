"""What players try beyond the rules, people to talk to, and drawing."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.maps import Fingers, beside, comes_to, pin_box, token
from tests.support.browser.steps import Hands, button, enter_dice, field, open_screen, press


def brawl(server, **monsters):
    """Ada and then Bo stand beside the foes, on open ground."""
    campaign = server.campaign()
    for key, initiative in (("ada", 30), ("bo", 29)):
        campaign.add(key, equip=["sword"], initiative=initiative, max_hp=50)
    campaign.do("start_fight", monsters=monsters, distance=0)
    return campaign, [key for key, it in campaign.view()["characters"].items() if it["side"] == "foes"]


def picture():
    Image.new("RGB", (600, 300), (40, 90, 140)).save(file := io.BytesIO(), "PNG")
    return {"name": "a.png", "mimeType": "image/png", "buffer": file.getvalue()}


def menu(page):
    return page.locator("#token-menu")


def test_a_shove_takes_the_gm_four_inputs_and_is_kept_and_used_again_by_another_hero(server, visit):
    campaign, (bandit,) = brawl(server, bandit=1)
    x, y = campaign.view()["fight"]["cells"][bandit]
    gm = visit(campaign.links["gm"], **STILL)
    anna = visit(campaign.player_link(campaign.join("Аня", "ada")), phone=True, language="ru", **STILL)
    finger = Fingers(anna).press(beside(token(anna, bandit)))
    expect(menu(anna)).to_be_visible()
    finger.lift()
    button(menu(anna), "Что-то ещё…").tap()
    anna.get_by_label("Что вы пытаетесь сделать?").fill("Толкаю его")
    press(anna, button(anna, "Спросить мастера"))

    expect(gm.locator(".prompt")).to_contain_text("Ada → Bandit")
    enter_dice(gm, "12 1")
    hands, card = Hands(gm), gm.locator(".ruling")
    hands.choose(card.locator("[name=check]"), "Endurance")
    hands.click(card.get_by_label("Opposed"))
    hands.click(card.get_by_role("group", name="If it works").get_by_label("Push"))
    hands.press(button(card, "Roll"))
    assert hands.count <= 4
    comes_to(anna, bandit, x + 1, y)
    expect(anna.locator("#log")).to_contain_text("Получилось")
    expect(anna.locator(".keep-ruling")).to_have_count(0)

    gm.get_by_label("Name of the ruling").fill("Shove")
    press(gm, button(gm, "Keep this ruling"))
    campaign.do("end_turn", actor="ada")
    campaign.do("place_fighter", character="bo", cell=[x + 2, y])
    campaign.do("place_fighter", character="ada", cell=[x - 3, y])
    enter_dice(gm, "12 1")
    press(gm, button(gm.locator(".actions .kept-ruling", has_text="Shove"), "Bandit"))
    comes_to(anna, bandit, x, y)
    assert (campaign.view()["pending"], campaign.view()["characters"]["bo"]["ap"]) == (None, 3)
    anna.goto(anna.url + "rules")
    expect(anna.locator("#own-ruling")).to_contain_text("встречная проверка: Выносливость")


def test_a_captured_bandit_is_given_a_name_and_a_home_and_is_later_spoken_as_there(server, visit):
    campaign, (captive, other) = brawl(server, bandit=2)
    x, y = campaign.view()["party"]["cell"]
    campaign.do("set_food", food=100)
    campaign.do(
        "save_place",
        map="world",
        place="ford",
        name="Ford",
        text="A wet town.",
        cell=[x + 1, y],
        vendor="inn",
    )
    gm = visit(campaign.links["gm"], **STILL)
    anna = visit(campaign.player_link(campaign.join("Anna", "ada")), **STILL)
    for key, choice in ((captive, "Surrenders"), (other, "Flees")):
        token(gm, key).click(button="right")
        press(gm, button(menu(gm), choice))
    expect(anna.locator(".people-here")).to_have_text("Bandit")

    gm.locator(".people-here").get_by_role("button", name="Bandit").click()
    menu(gm).get_by_role("link", name="Sheet").click()
    gm.locator("button.portrait").click()
    gm.locator("dialog [name=name]").fill("Grim")
    gm.get_by_label("Home").select_option(label="Ford")
    gm.set_input_files("dialog [type=file]", picture())
    expect(gm.locator("dialog .upload img")).to_be_visible()
    press(gm, gm.locator("dialog .primary"))
    gm.goto(gm.url.partition("characters")[0])
    expect(anna.locator(".people-here")).to_have_count(0)

    campaign.do("travel", path=[[x + 1, y]])
    expect(anna.locator("#town")).to_be_visible()
    expect(anna.locator("#town")).to_contain_text("A wet town. Grim")
    gm.locator(".people-here").get_by_role("button", name="Grim").click()
    button(menu(gm), "Speak as").click()
    for words in ("I know nothing.", "/me spits"):
        gm.keyboard.type(words)
        gm.keyboard.press("Enter")
        expect(gm.locator("#message")).to_have_value("")
    spoken = anna.locator("#log .line:has(.speech):has(.avatar img)")
    expect(spoken).to_have_text(["Grim I know nothing.", "Grim spits"])

    gm.locator(".errands .pick").click()
    gm.get_by_label("Prices after haggling").fill("80")
    gm.keyboard.press("Enter")
    anna.locator("#town .townsman").last.click()
    expect(anna.locator("dialog")).to_contain_text("prices are 80% of the usual")


def test_a_template_selects_the_tokens_under_it_for_one_effect_and_drawings_are_undone(server, visit):
    campaign, wolves = brawl(server, wolf=3)
    for key, cell in zip(wolves, ([15, 7], [16, 8], [15, 10]), strict=True):
        campaign.do("place_fighter", character=key, cell=cell)
    gm = visit(campaign.links["gm"], **STILL)
    anna = visit(campaign.player_link(campaign.join("Anna", "ada")), **STILL)
    expect(button(anna, "Draw")).to_have_count(0)
    start, end = beside(token(gm, wolves[0])), beside(token(gm, wolves[1]))

    def stroke():
        gm.mouse.move(*start)
        gm.mouse.down()
        gm.mouse.move(*end, steps=5)
        gm.mouse.up()

    button(gm, "Draw").click()
    gm.get_by_label("Only me", exact=True).check()
    stroke()
    expect(gm.locator(".map-drawings .pen.private")).to_have_count(1)
    gm.get_by_label("Only me", exact=True).uncheck()
    gm.get_by_role("radio", name="Circle").check()
    stroke()
    expect(anna.locator(".drawn")).to_have_class(re.compile("circle"))
    expect(menu(gm)).to_contain_text("2 tokens Wolf, Wolf 2")
    before = [campaign.view()["characters"][key]["hp"] for key in wolves]
    menu(gm).get_by_label("Amount").fill("3")
    press(gm, button(menu(gm), "Harm"))
    assert [
        hp - campaign.view()["characters"][key]["hp"] for key, hp in zip(wolves, before, strict=True)
    ] == [3, 3, 0]

    for key in wolves[1:]:
        token(gm, key).click(modifiers=["Shift"])
    token(gm, wolves[2]).click(button="right")
    press(gm, button(menu(gm), "Hide"))
    expect(anna.locator("[data-fighter]")).to_have_count(3)
    for _ in range(3):
        gm.keyboard.press("Control+KeyZ")
    expect(anna.locator(".drawn")).to_have_count(0)
    expect(gm.locator(".drawn")).to_have_count(1)

    campaign.do("edit_campaign", players_draw=True)
    anna.get_by_role("link", name="World").click()
    button(anna, "Draw").click()
    anna.get_by_role("radio", name="Text").check()
    anna.get_by_role("textbox", name="Text").fill("<b>Camp</b>")
    anna.mouse.click(*beside(anna.get_by_test_id("party-token"), 1, 1))
    expect(gm.locator(".map-world .drawn")).to_have_text("<b>Camp</b>")
    anna.get_by_role("radio", name="Eraser").check()
    anna.locator(".map-world .map-drawings .drawn").click()
    expect(gm.locator(".map-world .drawn")).to_have_count(0)


def test_a_monster_gets_a_picture_and_a_size_in_the_library_and_a_death_leaves_the_screen_alone(
    server, visit
):
    campaign, _ = brawl(server, wolf=1)
    gm = open_screen(visit, campaign.links["gm"], "library?subject=monster/troll", **STILL)
    field(gm, "size").fill("3")
    field(gm, "portrait").set_input_files(picture())
    expect(gm.locator(".preview-head img")).to_be_visible()
    press(gm, gm.locator("[data-save]"))
    anna = visit(campaign.player_link(campaign.join("Anna", "ada")), phone=True, **STILL)
    troll = token(anna, campaign.do("add_fighter", monster="troll")[0]["character"]["key"])
    expect(troll.locator("img")).to_have_js_property("naturalWidth", 384)
    assert 2.7 < troll.bounding_box()["width"] / pin_box(troll)["width"] < 3

    campaign.add("cy")
    campaign.do("set_stat", character="ada", name="hp", value=0)
    expect(anna.locator(".mourning")).to_contain_text("Ada")
    expect(anna.locator(".prompts .pick:visible, .prompt")).to_have_count(0)
    button(anna, "Play another hero").tap()
    expect(anna.locator(".mourning .pick").last).to_be_visible()
