import json
import re

from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.steps import button, open_screen
from tests.support.map_files import VALE, dungeon
from tests.support.uvtt import line, picture, uvtt


def choose(field, name, content):
    field.set_input_files({"name": name, "mimeType": "", "buffer": content})


def test_maps_come_in_by_the_import_screen_and_where_maps_are_made(server, visit):
    campaign = server.campaign()
    page = open_screen(visit, campaign.links["gm"], "import", **STILL)
    page.wait_for_selector(".importing[data-ready]")
    choose(page.locator("[type=file]"), "cellars.json", dungeon())
    expect(page.locator(".map-import")).to_contain_text("1 secret door")
    button(page, "Create the map").click()
    expect(page.locator(".battle-tools h1")).to_have_text("Cellars of the Salt Abbot")
    expect(page.locator(".map-fixture.pin")).to_have_count(2)
    expect(page.locator("body")).to_have_attribute("data-connection", "open")

    # One Undo takes it all back, which leaves the editor for the list.
    page.keyboard.press("Control+z")
    expect(page.locator("main")).to_contain_text("There are no battle maps yet")
    page.wait_for_load_state("networkidle")
    choose(page.locator("[type=file]"), "town.tmx", b'<map tilewidth="32"></map>')
    expect(page.locator("form [role=status]")).to_contain_text("This is a Tiled file")
    hall = json.loads(uvtt(portals=[{"bounds": line((12, 21), (12, 22)), "closed": False}]))
    choose(page.locator("[type=file]"), "Hall.uvtt", json.dumps(hall | {"image": "hall.png"}).encode())
    page.get_by_label("The file marks 1 opening").select_option("doors")
    # Or the form under the dialog could make the map a second time.
    expect(page.locator("main [type=file]")).to_have_value("")
    expect(page.locator("main .file-field output")).to_be_empty()
    choose(page.locator("dialog [type=file]"), "hall.png", picture())
    button(page.locator("dialog"), "Create the map").click()
    expect(page.locator(".battle-tools h1")).to_have_text("Hall")
    expect(page.locator(".pictured .door.core")).to_have_attribute("d", "M2 1 2 2")

    page.goto(re.sub(r"battle_map\?.*", "maps", page.url))
    page.get_by_role("button", name="New map").click()
    page.wait_for_load_state("networkidle")
    page.get_by_label("A Text Mapper file").check()
    choose(page.locator("dialog [type=file]"), "Vale.txt", VALE.encode())
    expect(page.locator("dialog")).to_contain_text("The party stays where it is")
    button(page, "Create the map").click()
    expect(page.locator("#map")).to_contain_text("Oakford")
