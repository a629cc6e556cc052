import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect


@pytest.fixture
def campaign(server):
    campaign = server.campaign()
    campaign.add("ada", equip=["sword"], melee=5)
    return campaign


def open_sheets(visit, link, **options):
    page = visit(link, **options)
    page.locator('.tabs a[href^="characters"]').click()
    expect(page.locator("body.screen-characters")).to_have_attribute("data-connection", "open")
    return page


def player_of(campaign, character=None):
    return campaign.player_link(campaign.join("Kim", character))


def test_typing_on_a_sheet_survives_turns_the_gms_damage_and_the_gms_own_notes(campaign, visit):
    campaign.add("orc", side="foes")
    campaign.do("start_fight", foes=["orc"])
    campaign.do("edit_profile", character="ada", notes="Born at sea")
    page = open_sheets(visit, player_of(campaign, "ada"), phone=True)
    notes = page.get_by_label("Notes")
    expect(notes).to_have_value("Born at sea")
    # With the page's timers stopped, what is typed stays unsaved while the table moves on.
    page.clock.install()
    page.clock.pause_at(4_000_000_000)
    notes.click()
    page.keyboard.press("Control+End")
    page.keyboard.type("\nOwes Bo thr")
    top = notes.bounding_box()["y"]

    campaign.do("end_turn", actor="ada")
    campaign.do("edit_profile", character="ada", notes="Cursed\nBorn at sea")
    campaign.do("set_stat", character="ada", name="hp", value=12)
    expect(page.get_by_test_id("hp-ada")).to_have_text("12 / 30")
    expect(notes).to_be_focused()
    expect(notes).to_have_value("Born at sea\nOwes Bo thr")
    assert notes.bounding_box()["y"] == pytest.approx(top, abs=2)

    page.keyboard.type("ee")
    page.clock.resume()
    expect(notes).to_have_value("Cursed\nBorn at sea\nOwes Bo three")
    page.keyboard.type(" coins")
    expect(page.locator(".notes [role=status]")).to_have_text("Saved")
    page.reload()
    expect(notes).to_have_value("Cursed\nBorn at sea\nOwes Bo three coins")
    expect(page.get_by_test_id("hp-ada")).to_have_text("12 / 30")


def test_a_player_without_a_hero_makes_one_and_rolls_from_its_sheet(campaign, visit):
    page = open_sheets(visit, player_of(campaign), phone=True)
    page.get_by_role("link", name="New hero").click()
    expect(page.locator("body.screen-new_hero")).to_have_attribute("data-connection", "open")
    page.get_by_label("From nothing").check()
    page.get_by_label("Name").fill("<b>Ёжик</b>")
    page.get_by_role("spinbutton", name="Endurance").fill("6")
    expect(page.get_by_test_id("derived-max_hp")).to_have_text("32")
    expect(page.get_by_test_id("budget-attribute")).to_contain_text("1 too many")
    page.get_by_role("button", name="Create").click()
    expect(page.locator(".toast")).to_contain_text("1 more than the 25 allowed")

    page.get_by_role("button", name="Lower Luck").click()
    page.get_by_role("button", name="Raise Melee").click()
    expect(page.get_by_test_id("budget-skill")).to_contain_text("19 of 20 left")
    page.get_by_role("button", name="Create").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Ёжик</b>")
    page.get_by_role("button", name="Raise Melee for 1").click()
    expect(page.locator(".unspent")).to_contain_text("18")
    page.locator("#skill-melee .skill").click()
    expect(page.locator(".latest .fresh").last).to_contain_text("needs 10+ (12 − Melee 2)")


def test_an_uploaded_portrait_shows_until_an_emblem_is_chosen(campaign, visit):
    page, picture = open_sheets(visit, player_of(campaign, "ada")), io.BytesIO()
    Image.new("RGB", (60, 40), "teal").save(picture, "PNG")
    page.get_by_role("button", name="Name and portrait").click()
    upload = {"name": "me.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    page.get_by_label("Or upload a picture").set_input_files(upload)
    expect(page.locator(".upload img")).to_be_visible()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".portrait img")).to_have_js_property("naturalWidth", 60)

    page.get_by_role("button", name="Name and portrait").click()
    page.get_by_label("Emblem 1", exact=True).check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".portrait .icon")).to_be_visible()


def test_the_gm_corrects_bad_dice_kills_a_hero_and_passes_on_the_gear(campaign, visit):
    campaign.add("bo")
    page = open_sheets(visit, campaign.links["gm"])
    page.locator(".gm-tools").get_by_role("button", name="Harm or heal").click()
    amount = page.get_by_label("Amount")
    amount.fill("40+")
    page.get_by_role("button", name="Apply").click()
    expect(amount).to_have_attribute("aria-invalid", "true")
    amount.press("End")
    page.keyboard.type("1d4\n")
    page.get_by_role("button", name="Pass on").click()
    expect(page.locator(".slot-main_hand")).to_contain_text("Empty")
    campaign.do("set_hands", actor="bo", cards=["sword"])


def test_a_kit_suggests_its_talent_and_a_talent_is_not_given_up_unasked(server, visit):
    campaign = server.campaign(system="d20")
    page = visit(campaign.player_link(campaign.join("Lev")))
    page.get_by_role("link", name="New hero").click()
    expect(page.locator(".totals button")).to_have_attribute("data-confirm", re.compile("Attributes: 9"))
    page.locator("[name=name]").fill("Ilya")
    page.locator(".kit", has=page.locator("[value=guard]")).click()
    expect(page.get_by_test_id("budget-skill")).to_contain_text(re.compile(r"\b0\b"))
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.locator(".totals button").click()
    assert asked == ["Talents: 1 point left. What is not spent now is lost. Create the hero anyway?"]
    assert campaign.view()["characters"] == {}

    page.locator(".kit", has=page.locator("[value=duellist]")).click()
    expect(page.get_by_test_id("budget-talent")).to_contain_text(re.compile(r"\b0\b"))
    page.locator(".totals button").click()
    expect(page.locator("body.screen-characters")).to_be_visible()
    assert len(asked) == 1
