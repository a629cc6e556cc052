"""Things and towns, as a player on a phone and the GM at a desk go about them in the demo."""

from playwright.sync_api import expect

from tests.support.browser.steps import button, close_dialog, press, sends


def test_a_town_visit_from_buying_food_to_brewing_and_drinking(server, visit):
    campaign = server.campaign("demo")
    campaign.do("set_stat", character="osric", name="hp", value=1)
    phone = visit(campaign.player_link(campaign.join("Katya", "osric")), phone=True)
    store = phone.get_by_role("button", name="Village store")
    expect(store).to_have_count(0)
    campaign.do("place_party", cell=[3, 12])
    before = campaign.view()

    store.click()
    phone.get_by_label("How many: Food").fill("35")
    press(phone, button(phone, "Buy: Food"))
    expect(phone.locator(".toast")).to_contain_text("Osric buys 35 food")
    expect(phone.get_by_test_id("food")).to_have_text(str(before["party"]["food"] + 35))
    press(phone, button(phone, "Buy: Bloodmoss"))
    press(phone, button(phone, "Sell: Dagger"))
    expect(button(phone, "Sell: Dagger")).to_have_count(0)
    close_dialog(phone)

    button(phone, "Workshop").click()
    button(phone, "Add: Bloodmoss").click()
    expect(button(phone, "Take out: Bloodmoss")).to_be_visible()
    button(phone, "Add: Black salt").click()
    expect(phone.locator(".cauldron")).to_contain_text("This makes: Healing potion")
    press(phone, button(phone, "Brew"))
    close_dialog(phone)

    button(phone, "Pack").click()
    press(phone, button(phone, "Drink: Healing potion"))
    healed = campaign.view()["characters"]["osric"]["hp"]
    assert healed > 1
    expect(phone.get_by_test_id("hp-osric")).to_contain_text(f"{healed} /")


def test_the_fourth_potion_is_behind_a_plain_warning(server, visit):
    campaign = server.campaign("demo")
    campaign.do("deal_item", to="pip", card="healing_potion", count=4)
    for _ in range(3):
        campaign.do("use_item", actor="pip", card="healing_potion")
    page = visit(campaign.player_link(campaign.join("Lev", "pip")))
    page.get_by_role("link", name="Characters").click()
    button(page, "Drink: Healing potion").click()
    expect(page.locator("dialog")).to_contain_text("This potion will kill Pip at once.")
    assert campaign.view()["characters"]["pip"]["alive"]
    press(page, button(page, "Drink and die"))
    assert not campaign.view()["characters"]["pip"]["alive"]


def test_the_gm_writes_a_quest_and_a_player_takes_its_reward_from_the_stash(server, visit):
    campaign = server.campaign()
    campaign.add("ada")
    gm, player = visit(campaign.links["gm"]), visit(campaign.player_link(campaign.join("Ann", "ada")))
    player.locator(".errand", has_text="Quests").click()
    gm.locator(".errand", has_text="Quests").click()
    button(gm, "New quest").click()
    gm.get_by_label("Name", exact=True).fill("Rats <b>")
    gm.get_by_label("Your own notes").fill("The cat did it")
    gm.get_by_label("Reward in copper").fill("1d")
    button(gm, "Save").click()
    expect(gm.locator("[name=money]")).to_have_attribute("aria-invalid", "true")
    gm.get_by_label("Reward in copper").fill("250")
    for card in ("sword", "rope"):
        button(gm, "Add a thing to the reward").click()
        gm.locator("[data-row] select").last.select_option(card)
    button(gm, "Take out of the reward").first.click()
    gm.get_by_label("How many").fill("2")
    press(gm, button(gm, "Save"))
    press(gm, button(gm, "Reveal: Rats <b>"))
    expect(player.locator(".quest h3")).to_have_text("Rats <b>")
    assert "The cat did it" not in player.content()
    press(gm, button(gm, "Complete: Rats <b>"))

    close_dialog(player)
    button(player, "Open the stash").click()
    press(player, sends(player, "share_coins"))
    assert campaign.view()["belongings"]["ada"]["purse"]["worth"] == 250
    assert [(item["card"], item["count"]) for item in campaign.view()["stash"]["pack"]] == [("rope", 2)]
