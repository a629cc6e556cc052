"""The GM edits a card, a table and a house rule."""

from playwright.sync_api import expect

from tests.support.browser.steps import field, open_screen


def test_a_card_is_copied_mistyped_mended_saved_found_and_deleted(server, visit):
    page = open_screen(visit, server.campaign().links["gm"], "library?subject=card/sword", language="ru")
    preview = page.locator("[data-preview]")
    page.get_by_role("button", name="Копия").click()
    expect(field(page, "name")).to_have_value("Меч (2)")
    field(page, "name").fill("Ёжик <b>")
    field(page, "damage").fill("2к")
    page.get_by_role("button", name="Сохранить").click()
    expect(field(page, "damage")).to_have_attribute("aria-invalid", "true")
    expect(field(page, "damage")).to_have_value("2к")
    field(page, "damage").fill("2к6+1")
    expect(page.locator("#note-damage")).to_have_text("от 3 до 13, в среднем 8")
    field(page, "price-gold").fill("2")
    page.locator("#add-critical_effects").click()
    field(page, "critical_effects.0.kind").select_option("damage_each_round")
    expect(field(page, "critical_effects.0.rounds")).to_have_value("2")
    field(page, "icon").click()
    page.get_by_role("button", name="acorn").click()
    expect(preview.locator("use[href*='acorn']")).to_be_attached()
    expect(preview).to_contain_text("2 з 30 с")
    page.get_by_role("button", name="Сохранить").click()
    expect(page.locator(".editor-head h2")).to_have_text("Ёжик <b>")

    page.get_by_role("searchbox").fill("ЕЖИК")
    expect(page.locator(".spines li:visible")).to_have_text(["Ёжик <b>"])
    page.get_by_role("button", name="Удалить").click()
    expect(page.locator(".spines li:visible")).to_contain_text(["удалено"])
    page.get_by_role("button", name="Восстановить").click()
    expect(page.locator(".spines li:visible")).to_have_text(["Ёжик <b>"])

    page.get_by_role("button", name="EN", exact=True).click()
    expect(page.locator(".editor-head h2")).to_have_text("Ёжик <b>")
    expect(preview).to_contain_text("1 damage a round for 2 rounds")


def test_a_new_table_warns_until_it_is_whole_is_test_rolled_and_then_plays(server, visit):
    campaign = server.campaign()
    campaign.add("ada")
    page = open_screen(visit, campaign.links["gm"], "library?subject=table", phone=True)
    preview = page.locator("[data-preview]")
    page.get_by_role("link", name="New table").click()
    field(page, "name").fill("Trail")
    field(page, "die").fill("1d4")
    for place, text in enumerate(("Nothing stirs.", "Wolves!")):
        page.get_by_role("button", name="Add a row").click()
        field(page, f"rows.{place}.text").fill(text)
    expect(preview).to_contain_text("Gap: no row for 3–4.")
    page.get_by_role("button", name="Fight", exact=True).click()
    field(page, "rows.1.foes.0.monster").select_option(label="Wolf")
    field(page, "rows.1.high").fill("4")
    expect(preview).to_contain_text("Every roll has exactly one row.")
    expect(page.locator(".odds small")).to_have_text(["1/4", "3/4"])
    page.get_by_role("button", name="Remove: row 1", exact=True).click()
    expect(preview).to_contain_text("Gap: no row for 1.")
    page.locator(".row-head").click()
    field(page, "rows.0.low").fill("1")

    seq = campaign.view()["seq"]
    page.get_by_role("button", name="Test roll").click()
    expect(preview.locator(".trial")).to_contain_text("Wolves!")
    assert campaign.view()["seq"] == seq

    page.get_by_role("button", name="Save").click()
    expect(page.locator(".editor-head h2")).to_have_text("Trail")
    preview.get_by_text("Use it in a region").click()
    preview.get_by_role("button", name="Deadly encounters").first.click()
    expect(preview.get_by_role("listitem")).to_contain_text(["Deadly encounters"])
    campaign.do("start_encounter", table=page.url.rsplit("/", 1)[1])
    assert [foes["name"] for foes in campaign.view()["pending"]["row"]["foes"]] == ["Wolf"]


def test_a_house_rule_is_changed_refused_and_reset_and_a_players_page_follows(server, visit):
    campaign = server.campaign()
    gm = open_screen(visit, campaign.links["gm"], "rules")
    player = open_screen(visit, campaign.player_link(campaign.join("Anna")), "rules#T3", phone=True)
    hunger, shown = gm.get_by_label("Health lost to hunger"), player.locator("#setting-hunger_percent")
    hunger.fill("250")
    hunger.press("Enter")
    expect(hunger).to_have_attribute("aria-invalid", "true")
    gm.get_by_role("button", name="two dice").click()
    expect(player.locator("#setting-encounter_dice b")).to_have_text("two dice")
    expect(gm.get_by_role("button", name="two dice")).to_have_attribute("aria-pressed", "true")
    expect(hunger).to_have_value("250")
    expect(gm.locator("#setting-hunger_percent .field-error")).to_be_visible()

    hunger.fill("25")
    hunger.press("Enter")
    expect(player.locator("#T3")).to_contain_text("25%")
    expect(shown).to_contain_text("By default: 15")
    gm.locator("#setting-hunger_percent").get_by_role("button", name="Reset").click()
    expect(shown.locator("b")).to_have_text("15")
    expect(shown).not_to_contain_text("By default")
    expect(hunger).to_have_value("15")


def test_wares_share_a_long_list_of_cards_and_a_slow_save_says_so(server, visit):
    campaign = server.campaign()
    gems = [
        {"kind": "card", "key": f"gem{n}", "fields": {"name": f"Gem {n}", "type": "goods"}}
        for n in range(300)
    ]
    stock = [{"card": f"gem{n}"} for n in range(30)]
    bazaar = {"kind": "vendor", "key": "bazaar", "fields": {"name": "Bazaar", "stock": stock}}
    campaign.do("save_to_library", things=[*gems, bazaar])
    page = open_screen(visit, campaign.links["gm"], "library?subject=vendor/bazaar")
    last = field(page, "stock.29.card")
    expect(last.locator("option")).to_have_text(["Gem 29"])
    last.focus()
    expect(last).to_have_value("gem29")
    expect(last.locator("[value=gem29]")).to_have_count(1)
    last.select_option(label="Gem 250")
    expect(page.locator("[data-preview]")).to_contain_text("Gem 250")

    held = []
    page.route("**/commands", lambda route: held.append(route))
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Working on it")).to_be_visible()
    held[0].continue_()
    expect(page.get_by_text("Working on it")).to_have_count(0)
    assert "gem250" in campaign.page(campaign.gm, "library", "vendor/bazaar").text
