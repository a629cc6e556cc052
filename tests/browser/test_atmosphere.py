from playwright.sync_api import expect

from tests.support.browser.steps import button, close_dialog, open_screen, press
from tests.support.pictures import picture
from tests.support.sounds import wav

MUSIC = "audio[data-channel=music]"
PLAYS = f"() => [...document.querySelectorAll({MUSIC!r})].some((it) => !it.paused && it.currentTime > %s)"


def from_menu(page, name):
    page.locator(".menu-button").click()
    page.locator("#menu").get_by_role("button", name=name, exact=True).click()


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def test_music_waits_for_a_touch_and_a_picture_fills_every_screen(server, visit):
    game = server.campaign()
    gm = visit(game.links["gm"])
    anna = visit(game.player_link(game.join("Anna")), phone=True)
    stream = visit(game.links["watch"])

    from_menu(gm, "Music and ambience")
    gm.locator("#channel-music [type=file]").set_input_files(
        [file("Dark_road.wav", wav(30)), file("a.mp3", b"no")]
    )
    expect(gm.locator(".toast")).to_contain_text("a.mp3: This is not an MP3")
    button(gm, "Attach or change Dark road").click()
    gm.locator("[name=scene]").select_option(f"map/{game.view()['party']['map']}")
    press(gm, button(gm, "Attach"))
    close_dialog(gm)
    gm.wait_for_function(PLAYS % 0)

    expect(anna.locator("#mute.waiting")).to_be_visible()
    expect(anna.locator("audio")).to_have_count(0)
    anna.locator("#mute").tap()
    anna.wait_for_function(PLAYS % 1)
    # It goes on, from where it was, on another screen.
    anna.locator(".journal-tab").tap()
    anna.wait_for_url("**/journal")
    anna.wait_for_function(PLAYS % 0)
    assert anna.locator(MUSIC).evaluate("it => it.played.start(0)") >= 1
    anna.locator("#mute").tap()
    expect(anna.locator(MUSIC)).to_have_js_property("paused", True)
    from_menu(anna, "Volume")
    expect(anna.locator("[name=muted]")).to_be_checked()
    close_dialog(anna)

    from_menu(gm, "Show a picture")
    gm.locator("dialog [type=file]").set_input_files(file("Traitor.png", picture(size=(300, 200))))
    expect(button(gm, "Traitor")).to_be_visible()
    gm.locator("[name=caption]").fill("A stranger")
    press(gm, button(gm, "Traitor"))
    for page in (gm, anna, stream):
        expect(page.get_by_role("img", name="A stranger")).to_have_js_property("naturalWidth", 300)
        assert page.locator("#shown-picture").bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    button(anna, "Put aside").tap()
    expect(anna.locator("#shown-picture")).to_be_hidden()
    button(anna, "Look at the picture again").tap()
    expect(anna.locator("#shown-picture")).to_be_visible()
    press(gm, button(gm, "Take down for everyone"))
    for page in (anna, stream):
        expect(page.locator("#shown-picture")).to_have_count(0)


def test_a_link_is_picked_while_typing_and_leads_to_the_map_and_dice_roll(server, visit):
    game = server.campaign(world="demo")
    gm = open_screen(visit, game.links["gm"], "journal")
    button(gm, "New note").click()
    gm.locator("[name=title]").fill("Plans")
    gm.locator("[name=text]").fill("Wolves: 2d6, near [[copp")
    gm.locator(".add-link").click()
    expect(gm.locator(".link-choices button").first).to_have_text("Copperford")
    gm.keyboard.press("Enter")
    expect(gm.locator("[name=text]")).to_have_value("Wolves: 2d6, near [[Copperford]]")
    button(gm, "Save").click()
    gm.wait_for_url("**/journal?subject=*")
    press(gm, button(gm, "2d6"))
    expect(gm.locator(".latest .fresh")).to_contain_text("2d6")
    button(gm, "Copperford").click()
    gm.get_by_role("link", name="Show on the map").click()
    expect(gm.locator(".map-cards h3")).to_have_text("Copperford")
