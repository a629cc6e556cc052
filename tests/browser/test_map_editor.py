import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from app.engine.geometry.plane import centre
from tests.support.browser.devices import STILL
from tests.support.browser.editor import (
    LAND,
    ORIGIN,
    SCALE,
    at,
    hex_picture,
    in_picture,
    on_screen,
    open_editor,
    take,
)
from tests.support.browser.maps import Fingers, beside, drag


def colour_at(page, point):
    expect(page.locator("[data-painting]")).to_have_count(0)
    shot = page.screenshot(clip={"x": point[0], "y": point[1], "width": 2, "height": 2})
    return Image.open(io.BytesIO(shot)).convert("RGB").getpixel((0, 0))


def edited(page, campaign, gesture):
    """Do something that sends one command, and return the map as it then is."""
    seq = campaign.view()["seq"]
    gesture()
    expect(page.locator("body")).to_have_attribute("data-seq", str(seq + 1))
    return campaign.get("map")


def test_an_uploaded_picture_and_a_pasted_table_lead_to_a_hex_march_that_meets_a_row(server, visit):
    campaign = server.campaign()
    campaign.add("ada")
    campaign.do("set_food", food=50)
    page = open_editor(visit, campaign)
    page.get_by_role("button", name="New map").click()
    dialog = page.locator("dialog")
    dialog.get_by_label("Name").fill("Isles")
    dialog.get_by_label("Grid").select_option("hex_rows")
    dialog.get_by_label("Columns").fill("20")
    dialog.locator("[type=file]").set_input_files({**hex_picture(), "buffer": b"%PDF-1.7"})
    page.click("#create")
    expect(dialog).to_contain_text("or it is damaged")
    dialog.locator("[type=file]").set_input_files(hex_picture())
    page.click("#create")
    page.wait_for_selector("[data-ready][data-tool=picture]")

    def tried(name):
        return [float(page.input_value(f"[name='backdrop.{name}.{axis}']")) for axis in (0, 1)]

    for cell in ((4, 4), (5, 4), (8, 7), (14, 10)):
        pixel = zip(in_picture(centre("hex_rows", cell)), tried("origin"), tried("scale"), strict=True)
        page.mouse.click(*on_screen(page, [(at - start) / scale for at, start, scale in pixel]))
    edited(page, campaign, page.get_by_role("button", name="Keep this grid").click)
    take(page, "Party")
    shown = edited(page, campaign, lambda: page.mouse.click(*at(page, 3, 2, "hex_rows")))["map"]
    assert (shown["width"], shown["height"]) == (17, 13)
    assert shown["backdrop"]["scale"] == pytest.approx([SCALE, SCALE], abs=0.5)
    assert shown["backdrop"]["origin"] == pytest.approx(ORIGIN, abs=4)

    page.click(".menu-button")
    page.click("#menu a[href=import]")
    page.wait_for_selector(".importing[data-ready]")
    page.get_by_label("Or paste a table").fill("d6\tEvent\n1-5\tGulls steal a hat\n6\tA drowned bell tolls")
    page.get_by_role("button", name="Preview").click()
    key = campaign.view()["party"]["map"]
    north = page.locator(f".import-item option[value*='\"{key}\"']").first
    page.locator(".import-item select").select_option(north.get_attribute("value"))
    page.get_by_role("button", name="Save the ticked ones").click()
    expect(page.locator("#import-status")).to_contain_text("Saved: 1.")

    page.goto(campaign.links["gm"])
    watcher = visit(campaign.links["watch"], **STILL)
    token, ahead = page.get_by_test_id("party-token"), (8, 2)
    assert colour_at(watcher, at(watcher, *ahead, "hex_rows")) != pytest.approx(LAND, abs=40)
    drag(token, (4, 0))
    expect(page.get_by_test_id("route-cells")).to_have_text("4 cells")
    page.click(".real-dice summary")
    page.fill("#entered-dice", "5")
    page.get_by_test_id("confirm-route").click()
    expect(watcher.get_by_test_id("party-token")).to_have_attribute("aria-label", "The party, on cell 7, 2")
    campaign.answer("face", dice=[6])
    expect(page.locator(".prompts")).to_contain_text("A drowned bell tolls")
    beside(watcher.get_by_test_id("party-token"))
    assert colour_at(watcher, at(watcher, *ahead, "hex_rows")) == pytest.approx(LAND, abs=8)


def test_a_mouse_and_a_keyboard_paint_fill_draw_and_take_it_back(server, visit):
    campaign = server.campaign()
    campaign.do("set_food", food=7)
    page = open_editor(visit, campaign)

    def stroke(start, end):
        page.mouse.move(*at(page, *start))
        page.mouse.down()
        page.mouse.move(*at(page, *end), steps=2)
        page.mouse.up()

    def row(atlas, layer="terrain"):
        return atlas["chunk:0,0"][layer][5][:8]

    take(page, "Terrain", "Water")
    wall = edited(page, campaign, lambda: stroke((4, 0), (4, 15)))
    assert (row(wall), row(wall, "barriers")) == ("....~...", "....#...")
    take(page, "Fill", "Forest")
    assert row(edited(page, campaign, lambda: page.mouse.click(*at(page, 2, 9)))) == "ffff~..."
    campaign.do("paint_map", map="world", terrain=[{"cell": [1, 5], "letters": "K"}])
    expect(page.locator("body")).to_have_attribute("data-seq", str(campaign.view()["seq"]))
    assert row(edited(page, campaign, lambda: page.keyboard.press("Control+KeyZ"))) == "ffff~..."
    assert row(edited(page, campaign, page.get_by_role("button", name="Redo").click)) == "fKff~..."
    assert campaign.view()["party"]["food"] == 7

    take(page, "Roads")
    page.focus(".map-stage")
    for key in ("ArrowUp", "Enter", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    [road] = edited(page, campaign, lambda: page.keyboard.press("Enter"))["lines:0,0"]
    assert len(road["cells"]) == 5
    take(page, "Erase")
    assert "lines:0,0" not in edited(page, campaign, lambda: page.mouse.click(*at(page, *road["cells"][2])))
    [back] = edited(page, campaign, page.get_by_role("button", name="Undo erasing a line").click)["lines:0,0"]
    assert back["cells"] in (road["cells"], road["cells"][::-1])


def test_a_finger_lifts_fog_and_writes_a_rumour_that_is_all_a_spectator_learns(server, visit):
    campaign = server.campaign()
    page, watcher = open_editor(visit, campaign, phone=True), visit(campaign.links["watch"], **STILL)
    take(page, "Fog")
    fingers, seq = Fingers(page), campaign.view()["seq"]
    fingers.press(at(page, 9, 9)).slide(at(page, 12, 9)).interrupt()
    lifted = edited(page, campaign, lambda: fingers.press(at(page, 9, 6)).slide(at(page, 12, 6)).lift())
    assert (lifted["seq"], lifted["chunk:0,0"]["seen"][6]) == (seq + 1, "0" * 9 + "1111000")

    take(page, "Places")
    page.touchscreen.tap(*at(page, 8, 4))
    dialog = page.locator("dialog")
    dialog.get_by_label("Name", exact=True).fill("Wyrm's lair")
    dialog.get_by_label("A rumour:").fill("<b>Smoke</b> at dusk")
    edited(page, campaign, dialog.get_by_role("button", name="Save").click)
    watcher.get_by_role("button", name="Rumour").click()
    expect(watcher.locator(".map-callout")).to_contain_text("<b>Smoke</b> at dusk")
    assert "Wyrm" not in watcher.content() + str(campaign.get("map", campaign.spectator))


def test_editing_a_place_keeps_the_other_language_and_its_card_offers_the_way_there(server, visit):
    campaign = server.campaign("demo")
    page = open_editor(visit, campaign)
    page.get_by_role("button", name="Gullwick").click()
    page.get_by_label("What only you know").fill("Nothing")
    edited(page, campaign, page.get_by_role("button", name="Save", exact=True).click)
    russian = visit(campaign.links["gm"], language="ru", **STILL)
    russian.get_by_role("button", name="Чайкино").click()
    expect(russian.locator(".map-callout .secret")).to_contain_text("Nothing")
    russian.get_by_role("button", name="Маршрут сюда").click()
    expect(russian.get_by_test_id("route-cells")).to_have_text("2 клетки")


def test_a_gm_adds_a_region_swaps_the_picture_and_renames_and_deletes_a_map(server, visit):
    campaign = server.campaign()
    spare = campaign.do("create_map", name="Spare", width=9, height=9)[0]["map"]
    page = open_editor(visit, campaign)
    dialog = page.locator("dialog")
    save = dialog.get_by_role("button", name="Save").click

    take(page, "Regions")
    page.get_by_role("button", name="New region").click()
    dialog.get_by_label("Name").fill("Bog")
    dialog.get_by_label("Cells between").select_option("2")
    assert {"mark": "a", "name": "Bog", "interval": 2} in edited(page, campaign, save)["regions"]

    def upload():
        page.set_input_files(".aligner [type=file]", hex_picture())
        expect(page.get_by_text("Only you see this")).to_be_visible()
        page.locator(".aligner .primary").click()
        expect(page.locator(".aligner")).to_be_hidden()
        take(page, "Picture")

    take(page, "Picture")
    first, second = (edited(page, campaign, upload)["map"]["backdrop"] for _ in range(2))
    assert first["picture"] != second["picture"]
    assert first["scale"] == second["scale"] == [50, 50]

    page.get_by_role("button", name="Name and size").click()
    dialog.get_by_label("Name").fill("Home")
    assert edited(page, campaign, save)["map"]["name"] == "Home"

    page.select_option("#edited-map", spare)
    page.wait_for_url(f"**={spare}")
    page.wait_for_selector(".map-editing[data-ready]")
    page.get_by_role("button", name="Name and size").click()
    page.once("dialog", lambda question: question.accept())
    dialog.get_by_role("button", name="Delete the map").click()
    expect(page.locator("#edited-map option")).to_have_text(["Home"])
