"""The demo's undercroft from the brazier to the boss, and furnishing a map of one's own."""

from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.maps import beside, comes_to, token
from tests.support.browser.steps import button, field, open_screen, press

FURNISHING = "Locks, traps, light and more"


def deed(page, name):
    return page.locator(f".at-hand-deeds [id^=deed-{name}-]")


def test_a_phone_plays_through_the_undercroft_while_a_spectator_sees_only_what_it_does(server, visit):
    campaign = server.campaign("demo")
    phone = visit(campaign.player_link(campaign.join("Anna", "brenna")), phone=True, language="ru", **STILL)
    watcher = visit(campaign.links["watch"], **STILL)
    gm = visit(campaign.links["gm"], **STILL)
    # The story must not hang on the dice: a search finds all, and Brenna outlasts the boss.
    for name in ("max_hp", "hp"):
        campaign.do("set_stat", character="brenna", name=name, value=900)
    campaign.do("edit_battle_map", battle_map="undercroft", posts=[])
    campaign.do("set_rule", name="search_with", value="")
    campaign.do("open_battle_map", battle_map="undercroft")

    def walk(*cells):
        """Nobody walks further than their light has reached."""
        for cell in cells:
            campaign.do("move", actor="brenna", to=cell)
        comes_to(phone, "brenna", *cells[-1])

    def open_door():
        press(phone, phone.get_by_role("button", name="Открыть дверь").last)

    expect(watcher.locator("#log")).to_contain_text("kept the brazier burning")
    expect(watcher.locator(".map-darkness")).to_be_attached()
    press(phone, deed(phone, "light"))
    phone.touchscreen.tap(*beside(token(phone, "brenna"), 1))
    comes_to(watcher, "brenna", 4, 7)
    open_door()
    walk((8, 7), (9, 7))
    assert "tripwire" not in phone.content() + watcher.content()
    press(phone, deed(phone, "search"))
    expect(watcher.locator(".map-fixture.trap")).to_be_visible()
    walk((10, 7))
    press(phone, deed(phone, "disarm"))
    expect(watcher.locator(".map-fixture.trap.spent")).to_be_visible()

    walk((13, 7))
    open_door()
    expect(deed(phone, "pick")).to_contain_text("%")
    walk((9, 5))
    open_door()
    walk((8, 3))
    press(phone, deed(phone, "take"))

    walk((8, 9))
    open_door()
    walk((8, 11))
    walk((10, 11))
    secret_door = watcher.locator(".map-doors .door.core[d*='M11 11']")
    expect(secret_door).to_have_count(0)
    expect(gm.locator(".map-door.secret")).to_be_attached()
    press(phone, deed(phone, "search"))
    expect(watcher.locator("#log")).to_contain_text("a secret door")
    expect(secret_door).to_have_count(1)
    open_door()
    walk((12, 11))
    press(phone, deed(phone, "open"))
    gm.locator(".map-fixture.chest").click()
    press(gm, button(gm, "Unlocked"))
    gm.keyboard.press("Escape")
    press(phone, deed(phone, "open"))
    expect(watcher.locator("#log")).to_contain_text("Thirty years’ wages")

    walk((13, 7))
    press(phone, deed(phone, "unlock"))
    walk((15, 6), (16, 3), (19, 2))
    press(phone, deed(phone, "stairs"))
    expect(watcher.locator("#log")).to_contain_text("something long turns over")
    assert "Mother of Eels" not in watcher.content()
    walk((5, 3), (7, 5))
    campaign.do("move", actor="brenna", to=[9, 5])
    expect(watcher.locator(".fighter.foe")).to_contain_text("Mother of Eels")
    campaign.do("start_fight")

    def play_on():
        if pending := (view := campaign.view())["pending"]:
            return campaign.answer(pending["options"][0])
        return campaign.do("play_turn", actor=view["fight"]["turn"])

    # The page keeps only its last lines, so the second phase is looked for when it begins.
    while "The old hide splits" not in str(play_on()):
        assert campaign.view()["fight"]
    expect(watcher.locator("#log")).to_contain_text("The old hide splits")
    while campaign.view()["fight"]:
        play_on()
    expect(watcher.locator("#log")).to_contain_text("victory")


def test_the_gm_furnishes_a_map_with_a_few_clicks_and_undoes_it(server, visit):
    campaign = server.campaign()
    campaign.add("ada")
    walls = [["door", [4, 1, 4, 2]]]
    key = campaign.do("create_battle_map", name="Crypt", width=8, height=6, walls=walls)[0]["battle_map"]
    page = open_screen(visit, campaign.links["gm"], f"battle_map?subject={key}", **STILL)
    campaign.do("open_battle_map", battle_map=key)

    def put(tool, x, y):
        page.locator(f".battle-toolbox label:has([value={tool}])").click()
        cell = page.locator(".map-walls > svg").bounding_box()
        page.mouse.click(cell["x"] + x * cell["width"], cell["y"] + y * cell["height"])

    def save():
        press(page, button(page, "Save"))
        expect(page.locator("dialog")).to_be_hidden()

    def placed():
        expect(page.locator("output")).to_have_text("Saved")
        return {it["id"]: it for it in campaign.get("field")["fixtures"]}

    page.get_by_text(FURNISHING).click()
    press(page, page.get_by_label("Dark"))
    put("light", 1.5, 1.5)
    put("lock", 4, 1.5)
    field(page, "locked").check()
    field(page, "card").select_option(label="Iron key")
    save()
    put("trap", 2.5, 3.5)
    field(page, "name").fill("Pit")
    page.once("dialog", lambda question: question.dismiss())
    page.keyboard.press("Escape")
    expect(field(page, "name")).to_have_value("Pit")
    save()
    put("pin", 6.5, 4.5)
    field(page, "text").fill("The <b>butler</b>")
    save()
    assert placed().keys() == {"light-1-1", "trap-2-3", "pin-6-4"} and placed()["trap-2-3"]["name"] == "Pit"
    assert campaign.get("field")["field_sight"]["doors"][0]["locked"]
    put("erase", 2.5, 3.5)
    expect(page.locator(".map-fixture.trap")).to_have_count(0)
    page.keyboard.press("Control+z")
    expect(page.locator(".map-fixture.trap")).to_have_count(1)
    assert placed()["trap-2-3"]["name"] == "Pit"


def test_a_plain_map_has_its_furnishing_folded_and_folding_it_puts_its_tool_down(server, visit):
    campaign = server.campaign()
    walls = [["door", [4, 1, 4, 2]]]
    key = campaign.do("create_battle_map", name="Crypt", width=8, height=6, walls=walls)[0]["battle_map"]
    page = open_screen(visit, campaign.links["gm"], f"battle_map?subject={key}", **STILL)
    tools = page.locator(".battle-toolbox label:visible")
    expect(tools).to_have_count(10)
    page.get_by_text(FURNISHING).press("Enter")
    expect(tools).to_have_count(19)
    page.locator("[name=tool][value=lock]").press("ArrowRight")
    expect(page.get_by_label("Radius")).to_be_visible()
    page.get_by_text(FURNISHING).press("Enter")
    expect(page.locator("[name=tool]:checked")).to_have_value("move")
    expect(page.get_by_label("Radius")).to_be_hidden()


def test_both_rows_of_tools_keep_their_height_on_a_phone(server, visit):
    link = server.campaign("demo").links["gm"]
    phone = open_screen(visit, link, "battle_map?subject=undercroft", phone=True, language="ru")
    for tool in ("wall", "light"):
        expect(phone.locator(f"label:has([value={tool}])")).to_be_in_viewport(ratio=1)


def test_the_gm_is_told_which_monsters_the_players_have_not_seen_until_they_do(server, visit):
    campaign, words = server.campaign("demo"), "Not yet seen by the players"
    campaign.do("open_battle_map", battle_map="undercroft")
    key = next(key for key, it in campaign.view()["characters"].items() if it["name"] == "Bilge rat ?1")
    gm = visit(campaign.links["gm"], **STILL)
    expect(token(gm, key)).to_have_attribute("title", words)
    expect(token(gm, key).locator(".not-yet-seen")).to_have_attribute("data-number", "1")
    gm.locator(f"#figure-{key}").click()
    expect(gm.locator("#token-menu")).to_contain_text(words)

    x, y = map(int, token(gm, "brenna").locator("..").get_attribute("data-cell").split(","))
    campaign.do("place_fighter", character=key, cell=[x - 1, y])
    expect(token(gm, key)).to_have_attribute("title", "")
    expect(token(gm, key).locator(".not-yet-seen")).to_have_count(0)


def test_the_keyboard_reaches_a_doors_lock_and_any_cell_of_a_wide_trap(server, visit):
    campaign = server.campaign()
    walls = [["door", [4, 1, 4, 2]]]
    key = campaign.do("create_battle_map", name="Crypt", width=8, height=6, walls=walls)[0]["battle_map"]
    pit = {"cell": [2, 0], "to": [3, 2], "name": "Pit"}
    campaign.do("edit_battle_map", battle_map=key, starts={"party": [2, 1]}, traps=[pit])
    page = open_screen(visit, campaign.links["gm"], f"battle_map?subject={key}", **STILL)

    def choose(tool, *keys):
        page.locator(f".battle-toolbox label:has([value={tool}])").click()
        page.locator(".map-stage").focus()
        for key in keys:
            page.keyboard.press(key)

    choose("lock", "ArrowRight", "Enter")
    expect(field(page, "locked")).to_be_visible()
    page.keyboard.press("Escape")
    choose("trap", "ArrowDown", "Enter")
    expect(field(page, "name")).to_have_value("Pit")
