"""What a player with a small screen, and the log closed, must still be able to do and see."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.maps import pin_box, token
from tests.support.browser.slow_line import SlowLine
from tests.support.browser.steps import caught_up, open_screen, press, sends


@pytest.fixture
def campaign(server):
    return server.campaign("demo")


@pytest.fixture
def phone(campaign, visit):
    return visit(campaign.player_link(campaign.join("Katya", "tamsin")), phone=True)


def test_an_asked_check_is_rolled_from_the_map_or_the_sheet_and_its_result_is_shown(campaign, phone):
    campaign.do("ask_check", characters=["tamsin"], skill="traveller")
    press(phone, sends(phone, "answer", "roll").filter(visible=True))
    expect(phone.locator("[data-module='chat/glance']")).to_contain_text("Traveller")

    phone.get_by_role("link", name="Characters").click()
    expect(phone.locator("body.screen-characters")).to_have_attribute("data-connection", "open")
    campaign.do("ask_check", characters=["tamsin"], skill="cooking")
    press(phone, sends(phone, "answer", "roll").filter(visible=True))
    expect(phone.locator(".latest .fresh").last).to_contain_text("Cooking")
    assert campaign.view()["pending"] is None


def test_an_ability_wins_a_fight_and_the_loot_is_offered_under_the_map(campaign, phone):
    campaign.add("rat", side="foes", equip=["mace"], max_hp=1, initiative=0)
    campaign.do("set_stat", character="tamsin", name="initiative", value=30)
    campaign.do("start_fight", foes=["rat"], distance=2)
    press(phone, sends(phone, "use_ability", "steady_breath"))
    assert campaign.view()["characters"]["tamsin"]["conditions"]
    campaign.do("attack", actor="tamsin", target="rat", dice=[12, 1])
    campaign.answer("take")

    expect(phone.locator(".news")).to_contain_text("Mace")
    phone.locator(".news").get_by_role("button", name="Open the stash").click()
    press(phone, phone.get_by_role("button", name="Take: Mace"))
    expect(phone.locator(".news")).to_have_count(0)


def test_a_half_typed_message_keeps_its_text_and_focus_while_turns_pass(campaign, phone):
    campaign.do("start_fight", monsters={"wolf": 1}, distance=5)
    phone.locator(".log-toggle").click()
    phone.locator(".say [name=text]").click()
    for word in ("Hold ", "on, ", "I ", "am ", "coming"):
        phone.keyboard.type(word)
        caught_up(phone, campaign.send("end_turn", actor=campaign.view()["fight"]["turn"]).json()["seq"])
    with phone.expect_response("**/commands"):
        phone.keyboard.press("Enter")
    expect(phone.locator("#log")).to_contain_text("Hold on, I am coming")


def test_a_camp_with_no_food_foretells_hunger_and_not_healing(campaign, visit):
    campaign.do("set_food", food=4)
    gm = visit(campaign.links["gm"], phone=True)
    gm.locator(".errand", has_text="Rest").click()
    expect(gm.locator(".camper", has_text="Pip").get_by_text("Health from 30 to 25")).to_be_visible()
    press(gm, gm.get_by_role("button", name="Rest for a day"))
    assert campaign.view()["characters"]["pip"]["hp"] == 25


def test_the_dock_is_as_low_with_many_foes_as_with_one_and_any_of_them_can_be_shot(campaign, phone):
    campaign.do("set_stat", character="tamsin", name="initiative", value=30)
    heights = []
    for wolves in (1, 6):
        caught_up(phone, campaign.send("start_fight", monsters={"wolf": wolves}, distance=3).json()["seq"])
        expect(sends(phone, "attack")).to_have_count(wolves)
        heights.append(phone.locator(".dock.actions").bounding_box()["height"])
        if wolves == 1:
            campaign.do("undo")
    assert heights[0] == heights[1]
    phone.get_by_role("group", name="Bow").get_by_label("Other targets: 5").click()
    last = sends(phone, "attack").last
    name = last.locator(".target-name").text_content()
    assert press(phone, last)[0]["target"]["name"] == name
    expect(phone.locator(".other-aims:visible")).to_have_count(0)


@pytest.mark.parametrize("hero", ["brenna", "tamsin", "osric", "pip"])
def test_a_demo_heros_actions_are_all_in_sight_and_told_in_full_in_russian(campaign, visit, hero):
    campaign.do("set_stat", character=hero, name="initiative", value=30)
    campaign.do("start_fight", monsters={"wolf": 3}, distance=4)
    phone = visit(campaign.player_link(campaign.join("Катя", hero)), phone=True, language="ru")
    expect(phone.locator(".actions .gist").first).to_be_visible()
    for part in phone.locator(".actions > .acts, .actions .gist").all():
        assert part.evaluate("(it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight")
    words = "дальность: вплотную" if hero in ("brenna", "pip") else "ещё 2"
    expect(phone.locator(".dock.actions")).to_contain_text(words)


def test_a_field_too_small_for_everyone_shows_the_fighter_and_the_nearest_foe(campaign, visit):
    campaign.do("set_stat", character="brenna", name="initiative", value=30)
    campaign.do("start_fight", monsters={"wolf": 8}, distance=5)
    gm = visit(campaign.links["gm"], phone=True)
    for key in ("brenna", campaign.view()["actions"]["attacks"][0]["targets"][0]["target"]):
        expect(token(gm, key)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("hero", ["brenna", "osric"])
def test_a_d20_fight_leaves_a_third_of_the_gms_phone_to_the_field(server, visit, hero):
    campaign = server.campaign("demo", "d20")
    campaign.do("start_fight", monsters={"wolf": 3}, distance=2)
    while (turn := campaign.view()["fight"]["turn"]) != hero:
        campaign.do("end_turn", actor=turn)
    gm = visit(campaign.links["gm"], phone=True, language="ru")
    expect(gm.locator(".live-odds p")).to_be_visible()
    assert gm.locator("#map").bounding_box()["height"] > gm.viewport_size["height"] / 3


def test_names_on_a_small_map_do_not_cover_each_other_and_come_back_on_a_large_one(campaign, visit):
    gm = open_screen(visit, campaign.links["gm"], "maps", phone=True, language="ru")
    # The town outranks the sea, and the known place the one that is still to be found.
    for name, opacity in (("Терпеливое", 0), ("Студёная", 1), ("Десятинный", 0), ("Затонувший", 1)):
        expect(gm.locator(".map-label", has_text=name)).to_have_css("opacity", str(opacity))
    gm.set_viewport_size({"width": 1280, "height": 800})
    gm.get_by_role("button", name="Вернуть в центр").click()
    expect(gm.locator(".map-label.crowded-out")).to_have_count(0)


def test_a_formula_field_tells_in_russian_what_each_rule_in_it_is(campaign, visit):
    gm = open_screen(visit, campaign.links["gm"], "rule?subject=stat/max_hp", phone=True, language="ru")
    expect(gm.get_by_text("hp_base — Базовое здоровье: 20")).to_be_visible()
    gm.locator("[data-formula]").first.fill("@Правило.ap_base + 1")
    expect(gm.get_by_text("ap_base — Базовые ОД:")).to_be_visible()


def is_on_top(part):
    return part.evaluate("""(it) => {
      const { x, y, width, height } = it.getBoundingClientRect();
      return it.parentElement.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")


def test_an_encounters_story_hides_no_fighter_and_a_cut_name_keeps_its_number(campaign, phone):
    campaign.do("set_stat", character="tamsin", name="initiative", value=30)
    campaign.do("travel", path=[[6, 11], [7, 11], [8, 11]], dice=[4])
    campaign.answer("face", dice=[2])
    campaign.answer("accept")
    expect(phone.locator(".news")).to_contain_text("Wolves")
    pin_box(token(phone, "tamsin"))
    assert is_on_top(token(phone, "tamsin"))
    news, field = (phone.locator(it).bounding_box() for it in (".news", "#map"))
    assert news["y"] >= field["y"] + field["height"] - 1

    wolf = campaign.view()["actions"]["attacks"][0]["targets"][0]["target"]
    campaign.do("edit_profile", character=wolf, name="The wettest wolf in the world 7")
    expect(name := sends(phone, "attack", wolf).locator(".target-name")).to_contain_text("world 7")
    assert name.evaluate("(it) => it.scrollWidth <= it.clientWidth")
    assert name.locator("span").evaluate("(it) => it.scrollWidth > it.clientWidth")


def test_the_last_lines_keep_off_the_partys_flag(server, visit):
    game = server.campaign()
    game.add("ada")
    game.do("set_food", food=100)
    phone = visit(game.player_link(game.join("Ann", "ada")), phone=True)
    game.do("travel", path=[[1, 0], [2, 0], [3, 0]])
    expect(phone.locator(".glance.low")).to_contain_text("travels 3 cells")
    assert is_on_top(phone.get_by_test_id("party-token"))


def test_an_old_roll_does_not_stay_over_the_map(campaign, phone):
    campaign.do("say", text="/r 1d6")
    for lines, rolls in ((1, 1), (4, 0)):
        for _ in range(lines):
            campaign.do("say", text="Onward")
        phone.reload(wait_until="networkidle")
        expect(phone.locator(".glance .line")).to_have_count(rolls)


def test_a_new_heros_missing_name_is_not_left_under_the_totals(campaign, visit):
    phone = open_screen(visit, campaign.player_link(campaign.join("Katya")), "new_hero", phone=True)
    phone.locator("[name=kit]").first.tap()
    name = phone.locator(".creation [name=name]")
    name.evaluate("(it) => it.closest('main').scrollBy(0, it.getBoundingClientRect().top - 740)")
    assert not is_on_top(name)
    phone.locator(".totals .button").tap()
    expect(name).to_be_focused()
    assert is_on_top(name)


def test_a_slow_reply_is_shown_without_covering_the_logs_tabs(phone):
    phone.locator(".log-toggle").tap()
    line = SlowLine(phone, "**/commands")
    phone.locator(".say [name=text]").fill("Wait for me")
    phone.keyboard.press("Enter")
    expect(phone.locator(".working")).to_be_visible()
    assert phone.locator(".working").bounding_box()["height"] < 6
    assert all(map(is_on_top, phone.locator(".log-filters input").all()))
    line.let_go()
    expect(phone.locator(".working")).to_have_count(0)
