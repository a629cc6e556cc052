from playwright.sync_api import expect

ROAD = "d12\tEvent\n1-11\t<b>Howling</b>: 1d4 wolves\n12\tFog\n\nd4\tOmens\n1-2\tCrows\n4\tSmoke"


def open_import(visit, campaign, **options):
    page = visit(campaign.links["gm"], **options)
    page.click(".menu-button")
    page.click("#menu a[href=import]")
    page.wait_for_selector(".importing[data-ready]")
    return page


def save_and_meet_wolves_on_the_north_road(page, campaign):
    page.get_by_role("button", name="Save the ticked ones").click()
    expect(page.locator("#import-status")).to_contain_text("Saved: 1.")

    campaign.add("ada")
    campaign.do("set_food", food=50)
    campaign.do("travel", path=[[x, 0] for x in range(1, 9)], dice=[5])
    campaign.answer("face", dice=[3])
    asked = campaign.view()["pending"]
    assert (asked["table"], asked["row"]["foes"][0]["monster"]) == ("North road", "wolf")


def test_a_pasted_table_is_previewed_saved_and_met_on_the_road(server, visit):
    campaign = server.campaign()
    page = open_import(visit, campaign)
    page.get_by_label("Or paste a table").fill(ROAD)
    page.get_by_role("button", name="Preview").click()
    road, omens = page.locator(".import-item").first, page.locator(".import-item").last
    expect(road).to_contain_text("<b>Howling</b>: 1d4 wolves")
    expect(road.locator(".chips")).to_have_text("Wolf × 1d4")
    expect(omens).to_contain_text("No row covers these rolls of 1d4: 3.")
    omens.get_by_label("Keep Omens").uncheck()
    road.get_by_label("Name of the table").fill("North road")
    road.get_by_role("combobox").select_option(index=1)
    save_and_meet_wolves_on_the_north_road(page, campaign)


def test_a_phone_uploads_cards_after_a_refused_file(server, visit):
    campaign = server.campaign()
    page = open_import(visit, campaign, phone=True, language="ru")

    def upload(content):
        page.set_input_files("[type=file]", {"name": "вещи.csv", "mimeType": "text/csv", "buffer": content})

    upload(b"%PDF-1.7")
    expect(page.locator("#import-status")).to_contain_text("Такой файл импортировать нельзя")
    upload("Название;Тип;Цена\nЯнтарь;самоцвет;300\nЛаты из ничего;броня;5".encode("cp1251"))
    expect(page.get_by_label("Сохранить: Латы из ничего")).to_be_disabled()
    page.get_by_role("button", name="Сохранить отмеченное").click()
    expect(page.locator("#import-status")).to_contain_text("Сохранено: 1.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Карточки, CSV").click()
    assert "Янтарь" in download.value.path().read_text(encoding="utf-8-sig")


def test_a_roll_in_chat_shows_how_it_was_read(server, visit):
    campaign = server.campaign()
    page = visit(campaign.links["watch"])
    campaign.do("say", text="/r 3к6!dl1+2 # <i>climb</i>", dice=[6, 3, 1, 4])
    line = page.locator("#log .line").last
    expect(line).to_contain_text("rolls 15 · <i>climb</i>")
    expect(line.locator(".throw")).to_have_text(["6 exploded", "3", "1 dropped", "4"])


def test_a_wrong_guess_is_corrected_in_the_preview_and_the_party_marches_into_that_table(server, visit):
    campaign = server.campaign()
    page = open_import(visit, campaign)
    sheet = "Our road\nWhat is going on;Seems;Often\nAn ambush;1d4 wolves;11\nOnly weather;Fog;1"
    page.set_input_files(
        "[type=file]", {"name": "road.csv", "mimeType": "text/csv", "buffer": sheet.encode("utf-16")}
    )
    expect(page.locator("#import-preview")).to_contain_text("No table or cards were recognised")
    page.get_by_label("This is").select_option(label="A table to roll on")
    page.get_by_label("Name of the table").fill("North road")
    page.get_by_label("Line 2 is the header").check()
    expect(page.locator(".import-rows tr")).to_have_count(2)
    for column, role in enumerate(("GM’s secret", "Read out", "Weight"), 1):
        page.get_by_label(f"What column {column} holds").select_option(label=role)
    expect(page.locator(".import-rows tr").first).to_contain_text("1–11")
    expect(page.locator(".import-secret").first).to_contain_text("An ambush")
    page.get_by_label("Use it in a region").select_option(index=1)
    save_and_meet_wolves_on_the_north_road(page, campaign)


def test_a_refused_correction_is_taken_back_and_a_new_header_keeps_the_roles(server, visit):
    page = open_import(visit, server.campaign(), expected=["%22split%22%7D%7D%7D%7D"])
    rows = "".join(f"{roll};Fog;Spy {roll}\n" for roll in range(1, 502))
    page.get_by_label("Or paste a table").fill(f"Roll;Event;Text\n{rows}")
    page.get_by_role("button", name="Preview").click()
    role = page.get_by_label("What column 3 holds")
    role.select_option("split")
    expect(page.locator("#import-status")).to_contain_text("500")
    expect(role).to_have_value("text")
    role.select_option("ignore")
    page.get_by_label("Line 2 is the header").check()
    expect(page.locator(".import-rows tr")).to_have_count(500)
    expect(role).to_have_value("ignore")


def test_a_bestiary_is_previewed_in_the_readers_words_with_the_controls_folded(server, visit):
    page = open_import(visit, server.campaign(), language="ru")
    page.locator("textarea").fill("Name,HP,Damage\nТритон,7,1d4")
    page.locator("form:has(textarea) button").click()
    weapon, newt = page.locator(".import-changes").first, page.locator(".import-changes").last
    expect(weapon).to_contain_text("Оружие")
    expect(newt.locator("dt")).to_have_text(["Предел здоровья", "В руках и надето"], ignore_case=True)
    expect(newt.locator("dd")).to_have_text(["7", "Тритон: атака"])
    expect(page.locator(".import-cells")).to_be_hidden()
