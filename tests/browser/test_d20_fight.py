from playwright.sync_api import expect

from tests.support.browser.steps import enter_dice


def aim(page, way):
    return page.locator(f'[data-with="{way}"] .aim')


def test_two_players_fight_a_monster_to_its_end(server, visit):
    campaign = server.campaign(system="d20")
    campaign.do("edit_campaign", players_enter_dice=True)
    campaign.add(
        "ada", equip=["sword", "shield"], strength=3, weightlifting=2, dexterity=3, blades=5, shields=5
    )
    campaign.add("bob", equip=["bow", "arrows"], perception=4, archery=5, max_hp=500)
    ann = visit(campaign.player_link(campaign.join("Ann", "ada")))
    ben = visit(campaign.player_link(campaign.join("Ben", "bob")), phone=True, language="ru")
    gm = visit(campaign.links["gm"])
    campaign.do("start_fight", monsters={"boar": 1}, distance=0, dice=[19, 2, 10])
    boar = campaign.view()["fight"]["order"][1]
    for name, value in {"ac": 18, "max_hp": 24}.items():
        campaign.do("set_stat", character=boar, name=name, value=value)
    campaign.do("set_stance", actor=boar, stance="dodge")

    # Before the blow, its chance and damage. After it, the sums and the blows that are left.
    expect(aim(ann, "main")).to_contain_text("65%")
    expect(aim(ann, "main")).to_contain_text("11–23 damage")
    enter_dice(ann, "12")
    aim(ann, "main").click()
    expect(ann.locator("#log")).to_contain_text("12 (d20) + Dexterity 3 + Blades 5 = 20")
    expect(ann.locator("#log")).to_contain_text("quality 4 × 2 + Strength 3 + Weightlifting 2")
    expect(gm.get_by_test_id(f"hp-{boar}")).to_have_text("11 / 24")
    expect(ben.locator("#turn-ada").get_by_role("img", name="Меч: осталось 1 из 2")).to_be_visible()

    # A stance is taken in the monster's pass, and the monster then has to push through it.
    ann.get_by_role("button", name="Block").click()
    expect(gm.locator("#turn-ada").get_by_role("img", name="blocks")).to_be_visible()
    enter_dice(gm, "7 12 5")
    gm.locator('[data-hotkey="KeyP"]').click()
    expect(ann.locator("#log")).to_contain_text("Boar pushes through the block: 50% of the damage")
    expect(ann.get_by_test_id("hp-ada")).to_have_text("45 / 50")

    # The GM calls the target motionless, which the archer's chance shows at once.
    expect(aim(ben, "main")).to_contain_text("45%")
    gm.locator("#aiming summary").click()
    gm.get_by_role("button", name="motionless").click()
    expect(aim(ben, "main")).to_contain_text("60%")
    ben.locator(".log-toggle").tap()
    enter_dice(ben, "20")
    ben.locator(".log-toggle").tap()
    aim(ben, "main").tap()

    for page in (ann, ben, gm):
        expect(page.locator(".order")).to_have_count(0)
    assert campaign.view()["fight"] is None
