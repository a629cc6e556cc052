"""A new group plays two evenings in a world of its own, with the server shut down in between."""

from types import SimpleNamespace

from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.editor import at, hex_picture, take
from tests.support.browser.maps import beside, comes_to, drag, token
from tests.support.browser.steps import (
    button,
    caught_up,
    close_dialog,
    enter_dice,
    join,
    new_link_for,
    press,
    sends,
)
from tests.support.campaign import Campaign
from tests.support.warm.server import WarmServer

PHONE = {"phone": True, "language": "ru", **STILL}
COAST = "d6\tCoast road\n1-3\tGulls steal a hat\n4-5\t2 wolves leave the dunes\n6\tA drowned bell tolls"


class OpenCampaign(Campaign):
    """One that was made in the browser."""

    def __init__(self, site, gm_link):
        self.site, self.gm = site, gm_link.rpartition("/")[2]
        self.api = f"/api/v1/campaigns/{self.gm.partition('.')[0]}"


def test_a_new_group_plays_two_evenings_in_its_own_world(tmp_path, visit):
    with WarmServer(tmp_path / "data") as server:
        group = evening_one(server, visit)
        server.start()
        evening_two(group, server, visit)


def evening_one(server, visit):
    gm = visit(server.login_link, **STILL)
    gm.get_by_label("Campaign name").fill("The Isles")
    gm.locator("form.card button").first.click()
    arrive(gm, "table")
    make_the_world(gm)
    paste_the_table(gm)

    button(gm, "Invite players").click()
    invite, watch, gm_link = (link(gm, name) for name in ("Invite link", "Watch link", "GM link"))
    close_dialog(gm)
    group = SimpleNamespace(gm=gm, watch=watch, campaign=OpenCampaign(server, gm_link))
    group.phone = make_a_hero(join(visit, invite, "Катя", "", **PHONE), "Яра", "hedge_wizard")
    group.laptop = make_a_hero(join(visit, invite, "Ann", "", **STILL), "Bram", "guard")
    group.spectator = visit(watch, **STILL)
    group.yara, group.bram = group.campaign.view()["characters"]

    shop(group)
    march(group)
    fight_until_a_dodge(group)
    server.kill()
    for page in (gm, group.phone, group.laptop, group.spectator):
        expect(page.locator(".banner.offline")).to_be_visible()
        page.context.close()
    return group


def evening_two(group, server, visit):
    gm = group.gm = visit(server.login_link, **STILL)
    gm.locator("a.pick", has_text="The Isles").click()
    arrive(gm, "table")
    gm.locator("button.presence").click()
    expect(gm.locator(".seat", has_text="Ann").locator(".presence.away")).to_be_visible()
    # On her new phone, Katya has only the invitation from the group's chat.
    group.phone = visit(link(gm, "Invite link"), **PHONE)
    expect(group.phone.locator("main")).to_contain_text("Откройте свою личную ссылку")
    group.phone.goto(new_link_for(gm, "Катя"))
    arrive(group.phone, "table")
    close_dialog(gm)
    group.spectator = visit(group.watch, **STILL)

    finish_the_fight(group)
    craft(group)
    send_bram_home(group)
    explore(group)
    change_a_rule(group)


def link(page, name):
    return page.get_by_role("textbox", name=name).input_value()


def arrive(page, screen):
    expect(page.locator(f"body.screen-{screen}")).to_have_attribute("data-connection", "open")


def back_to_the_table(page):
    page.locator(".tabs a").first.click()
    arrive(page, "table")


def roll(group, dice, control):
    """The GM presses something with real dice entered. Returns the types of the events."""
    caught_up(group.gm, group.campaign.view()["seq"])
    enter_dice(group.gm, dice)
    return [event["type"] for event in press(group.gm, control)]


def make_the_world(gm):
    dialog = gm.locator("dialog")
    button(gm, "Upload or generate a map").click()
    dialog.get_by_label("Grid").select_option("hex_rows")
    dialog.get_by_label("Columns").fill("18")
    dialog.locator("[type=file]").set_input_files(hex_picture())
    gm.click("#create")
    gm.wait_for_selector("[data-ready][data-tool=picture]")
    button(gm, "Keep this grid").click()
    button(gm, "Bring the party here").click()
    with gm.expect_response("**/commands") as placed:
        gm.mouse.click(*at(gm, 2, 4, "hex_rows"))
    caught_up(gm, placed.value.json()["seq"])
    take(gm, "Places")
    gm.mouse.click(*at(gm, 2, 4, "hex_rows"))
    dialog.get_by_label("Name", exact=True).fill("Port")
    dialog.locator("[name=vendor]").select_option("town_market")
    press(gm, button(dialog, "Save"))
    back_to_the_table(gm)


def paste_the_table(gm):
    gm.get_by_role("link", name="Bring your tables").click()
    gm.wait_for_selector(".importing[data-ready]")
    gm.get_by_label("Or paste a table").fill(COAST)
    button(gm, "Preview").click()
    expect(gm.locator(".import-item .chips")).to_have_text("Wolf × 2")
    gm.locator(".import-item select").select_option(index=1)
    button(gm, "Save the ticked ones").click()
    expect(gm.locator("#import-status")).to_contain_text("Saved: 1.")
    back_to_the_table(gm)


def make_a_hero(page, name, kit):
    page.locator(".prompt a[href=new_hero]").click()
    arrive(page, "new_hero")
    page.locator(f".kit:has([value={kit}])").click()
    page.locator("[name=name]").fill(name)
    page.locator(".totals button").click()
    arrive(page, "characters")
    back_to_the_table(page)
    return page


def shop(group):
    phone, laptop = group.phone, group.laptop
    phone.get_by_role("button", name="Городской рынок").tap()
    press(phone, phone.get_by_role("button", name="На 5 клеток"))
    press(phone, button(phone, "Купить: Репа"))
    close_dialog(phone)
    laptop.get_by_role("button", name="Town market").click()
    press(laptop, button(laptop, "Buy: Iron bar"))
    close_dialog(laptop)
    expect(group.spectator.get_by_test_id("food")).to_have_text("50")


def march(group):
    gm = group.gm
    drag(gm.get_by_test_id("party-token"), (8, 0))
    expect(gm.locator("#route-preview")).to_contain_text("Runs out on cell 6")
    assert roll(group, "6", gm.get_by_test_id("confirm-route")) == ["marched", "encounter_roll"]
    expect(group.phone.locator(".prompt")).to_contain_text("Обойти стороной")
    assert roll(group, "12", sends(gm, "answer", "avoid")) == ["check", "encounter_avoided"]

    button(gm, "March on").click()
    assert roll(group, "6", sends(gm, "resume_travel")) == ["marched", "hunger", "hunger", "encounter_roll"]
    # Three cells without food, at 15% of 28 each, rounded up.
    expect(group.phone.get_by_test_id(f"hp-{group.yara}")).to_have_text("13 / 28")
    roll(group, "4", sends(gm, "answer", "face"))
    expect(gm.locator(".prompt")).to_contain_text("2 wolves leave the dunes")
    expect(group.spectator.locator(".question")).to_have_text("The game master is deciding…")
    assert "dunes" not in group.spectator.content()
    press(gm, button(gm, "Start the fight"))
    expect(group.laptop.locator("#log")).to_contain_text("2 wolves leave the dunes")


def fight_until_a_dodge(group):
    gm, phone, campaign = group.gm, group.phone, group.campaign
    _, wolf, other_wolf, _ = campaign.view()["fight"]["order"]
    group.wolves = (wolf, other_wolf)
    # Katya ends her turn by mistake, and gets it back.
    press(phone, button(phone, "Закончить ход"))
    expect(gm.locator(f"#turn-{wolf}")).to_have_attribute("aria-current", "true")
    press(gm, gm.locator("button.undo"))
    expect(phone.locator(f"#turn-{group.yara}")).to_have_attribute("aria-current", "true")

    campaign.do("end_turn", actor=group.yara)
    campaign.do("move", actor=wolf, toward=group.yara, steps=4)
    roll(group, "9 1", sends(gm, "attack", group.yara).first)
    expect(phone.locator(".prompt h2")).to_have_text("Волк атакует вас!")
    expect(gm.locator(".waited-for")).to_contain_text("Waiting for Катя")


def finish_the_fight(group):
    gm, phone, campaign, (wolf, other_wolf) = group.gm, group.phone, group.campaign, group.wolves
    expect(phone.locator(".prompt h2")).to_have_text("Волк атакует вас!")
    events = press(phone, sends(phone, "answer", "dodge"))
    assert events[0]["type"] == "dodge"

    campaign.do("set_stat", character=other_wolf, name="hp", value=0)
    campaign.do("set_stat", character=wolf, name="hp", value=6)
    campaign.do("end_turn", actor=wolf)
    # Ann is away, so the GM plays Bram.
    expect(gm.locator(".actions h2")).to_have_text("Bram")
    press(gm, sends(gm, "move", "toward").first)
    assert "fight_ended" in roll(group, "9 1 1", sends(gm, "attack", wolf).first)
    expect(group.spectator.locator("#log")).to_contain_text("The fight is over: victory")


def craft(group):
    gm, phone = group.gm, group.phone
    button(phone, "Ремёсла").tap()
    press(phone, button(phone, "Сварить: Лечебное зелье"))
    button(phone, "Готовка").tap()
    press(phone, button(phone, "Готовить: Репа"))
    close_dialog(phone)
    view = group.campaign.view()
    assert view["party"]["food"] in (5, 10)
    assert "healing_potion" in [item["card"] for item in view["belongings"][group.yara]["pack"]]

    enter_dice(gm, "12")
    button(gm, "Workshop").click()
    button(gm.locator("dialog"), "Bram").click()
    expect(button(gm.locator("dialog"), "Bram")).to_have_attribute("aria-pressed", "true")
    button(gm, "Smithing").click()
    press(gm, button(gm, "Improve Sword with Iron bar"))
    close_dialog(gm)
    expect(group.spectator.locator("#log")).to_contain_text("Bram improves Sword")


def send_bram_home(group):
    gm = group.gm
    gm.locator(".party").get_by_role("link", name="Bram").click()
    arrive(gm, "characters")
    gm.locator(".gm-tools button").last.click()
    press(gm, gm.locator("dialog .pick", has_text="Absent"))
    expect(group.phone.locator(f"#hero-{group.bram}.away")).to_be_attached()


def explore(group):
    gm, phone, campaign, yara = group.gm, group.phone, group.campaign, group.yara
    doors = [["door", [2, 0, 2, 1]], ["door", [5, 0, 5, 1]]]
    key = campaign.do("create_battle_map", name="Crypt", width=7, height=1, walls=doors)[0]["battle_map"]
    lurker = {"monster": "skeleton", "cell": [3, 0], "hidden": True}
    campaign.do("edit_battle_map", battle_map=key, starts={"party": [0, 0]}, posts=[lurker])
    gm.click(".menu-button")
    gm.click("#menu a[href=battle_maps]")
    arrive(gm, "battle_maps")
    button(gm, "Explore").click()
    expect(gm.locator(".fighter.foe.unseen")).to_be_visible()

    comes_to(phone, yara, 0, 0)
    expect(phone.locator("[data-fighter]")).to_have_count(1)
    phone.touchscreen.tap(*beside(token(phone, yara), 1))
    comes_to(phone, yara, 1, 0)
    press(phone, phone.get_by_role("button", name="Открыть дверь"))
    assert "паломник" not in phone.content()
    phone.touchscreen.tap(*beside(token(phone, yara), 2))
    comes_to(phone, yara, 2, 0)
    expect(phone.locator(".fighter.foe")).to_contain_text("паломник")
    expect(group.spectator.locator(".fighter.foe")).to_contain_text("Bone pilgrim")
    press(gm, button(gm, "Leave"))


def change_a_rule(group):
    gm, campaign = group.gm, group.campaign
    gm.locator(".tabs").get_by_role("link", name="Rules").click()
    arrive(gm, "rules")
    hunger = gm.get_by_label("Health lost to hunger")
    hunger.fill("25")
    hunger.press("Enter")
    expect(gm.locator("#T3")).to_contain_text("25%")

    campaign.do("set_food", food=0)
    campaign.do("set_stat", character=group.yara, name="hp", value=28)
    campaign.do("travel", path=[[11, 4]])
    # A quarter of 28. Bram is away, and does not starve.
    expect(group.phone.get_by_test_id(f"hp-{group.yara}")).to_have_text("21 / 28")
    assert campaign.view()["characters"][group.bram]["hp"] == 18
