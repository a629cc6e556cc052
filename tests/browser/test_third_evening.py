"""The story ends, a hero falls and another comes, and the campaign moves to a new server. Then a d20 duel."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.steps import drag_party, enter_dice, join, new_link_for, press, sends
from tests.support.warm.server import WarmServer


@pytest.fixture
def table(server, visit):
    game = server.campaign("demo")
    for quest in ("voice", "laid_table"):
        game.do("set_quest_status", quest=quest, status="done")
    return SimpleNamespace(
        game=game,
        gm=visit(game.links["gm"], **STILL),
        laptop=join(visit, game.links["invite"], "Ann", "brenna", **STILL),
        phone=join(visit, game.links["invite"], "Катя", "tamsin", phone=True, language="ru"),
        spectator=visit(game.links["watch"], **STILL),
    )


def test_a_group_ends_the_story_loses_a_hero_and_plays_on_at_a_new_server(table, visit, tmp_path):
    make_the_final_decision(table)
    meet_something_deadly(table)
    lose_tamsin(table)
    bring_in_another_hero(table)
    watch_the_replay(table.laptop)

    table.gm.locator(".menu-button").click()
    with table.gm.expect_download() as downloading:
        table.gm.get_by_role("link", name="Export the campaign").click()
    food = table.game.view()["party"]["food"]
    for page in (table.gm, table.laptop, table.phone, table.spectator):
        page.close()
    with WarmServer(tmp_path / "data") as clean:
        play_on(visit, clean, downloading.value.path(), food)


def make_the_final_decision(table):
    table.phone.get_by_role("button", name="Квесты").tap()
    expect(table.phone.locator(".quest.open", has_text="Финальное решение")).to_be_visible()
    table.gm.get_by_role("button", name="Quests").click()
    press(table.gm, sends(table.gm, "final_decision", "done"))
    expect(table.phone.locator(".quest.open", has_text="Дорога домой")).to_be_visible()
    for page in (table.gm, table.phone):
        page.keyboard.press("Escape")
    for page in (table.laptop, table.spectator):
        expect(page.locator("#log")).to_contain_text("The roads grow restless")


def meet_something_deadly(table):
    gm = table.gm
    enter_dice(gm, "1")
    drag_party(gm, 4)
    press(gm, gm.get_by_test_id("confirm-route"))
    # The die now comes after two cells of the four.
    assert len(table.game.view()["party"]["route"]) == 2
    expect(table.laptop.locator(".prompt")).to_contain_text(re.compile("deadly", re.IGNORECASE))
    enter_dice(gm, "1")
    press(gm, sends(gm, "answer", "face"))
    expect(gm.locator(".prompt")).to_contain_text("opens an eye")
    expect(gm.locator(".prompt .forecast")).to_contain_text("%")
    expect(table.spectator.locator("body")).not_to_contain_text("opens an eye")
    press(gm, gm.get_by_role("button", name="Start the fight"))


def lose_tamsin(table):
    game, gm, phone = table.game, table.gm, table.phone
    fight = game.view()["fight"]
    (serpent,) = (key for key in fight["order"] if game.view()["characters"][key]["side"] == "foes")
    for key in fight["order"][fight["order"].index(fight["turn"]) : fight["order"].index(serpent)]:
        game.do("end_turn", actor=key)
    game.do("set_stat", character="tamsin", name="hp", value=1)
    x, y = fight["cells"]["tamsin"]
    game.do("place_fighter", character=serpent, cell=[x + 1, y])
    game.do("attack", actor=serpent, target="tamsin", dice=[11, 1])
    expect(sends(phone, "answer", "take")).to_be_visible()
    press(phone, sends(phone, "answer", "take"))
    expect(phone.locator(".mourning")).to_contain_text("Тамсин больше не с нами")
    expect(table.spectator.locator("#log")).to_contain_text("Tamsin dies")
    gm.get_by_role("button", name="End the fight").click()
    press(gm, gm.get_by_role("button", name="By flight"))


def bring_in_another_hero(table):
    phone = table.phone
    phone.get_by_role("button", name="Сыграть другим героем").tap()
    phone.get_by_role("link", name="Новый герой").tap()
    phone.locator(".kit").first.tap()
    phone.locator("[name=name]").fill("Ярина")
    phone.get_by_role("button", name="Создать").tap()
    expect(phone.locator(".roster [aria-current]")).to_have_text("Ярина")
    for page in (table.gm, table.laptop):
        expect(page.locator(".hero", has_text="Ярина")).to_contain_text("Катя")
    expect(table.spectator.locator(".company")).to_contain_text("Ярина")


def watch_the_replay(page):
    page.locator(".menu-button").click()
    page.get_by_role("button", name="Replays").click()
    page.get_by_role("link", name="Fight:").click()
    page.get_by_label("Speed").select_option("4")
    expect(page.locator(".caption")).to_contain_text("The fight is over")
    assert not page.locator(".outcome").is_visible()
    expect(page.get_by_test_id("hp-tamsin")).to_have_text(re.compile("^0 /"))
    expect(page.get_by_role("button", name="Zoom in").filter(visible=True)).to_have_count(1)
    expect(page.locator("#map [data-hotkey=KeyG]")).to_have_count(0)
    page.get_by_role("slider").press("Home")
    expect(page.get_by_test_id("hp-tamsin")).to_have_text("28 / 28")
    expect(page.locator("main")).not_to_contain_text("Ярина")


def play_on(visit, server, archive, food):
    gm = visit(server.login_link, **STILL)
    expect(chooser := gm.get_by_label("Choose a zip")).to_be_enabled()
    chooser.set_input_files(archive)
    gm.wait_for_url(re.compile("/gm/"))
    expect(gm.get_by_test_id("food")).to_have_text(str(food))
    # Nobody can come back by an old link, so the new ones are offered unasked.
    expect(gm.locator("#toasts")).to_contain_text("make each player a new one")
    expect(gm.locator("dialog .notice b").first).to_have_css("font-family", re.compile("monospace"))
    link = new_link_for(gm, "Катя")
    gm.keyboard.press("Escape")
    phone = visit(link, phone=True, language="ru")
    expect(phone.locator(".hero", has_text="Ярина").get_by_role("button")).to_be_visible()
    enter_dice(gm, "1")
    gm.locator("[data-march-on]").click()
    events = press(gm, sends(gm, "resume_travel"))
    assert [event["type"] for event in events] == ["marched", "encounter_roll"]
    # Two cells, and four who eat: the dead do not.
    expect(phone.get_by_test_id("food")).to_have_text(str(food - 40))
    expect(sends(phone, "answer", "avoid")).to_be_visible()
    for page in (gm, phone):
        page.close()


def test_two_daggers_fight_a_shield_in_d20(server, visit):
    game = server.campaign("demo", system="d20")
    game.do("edit_campaign", players_enter_dice=True)
    game.add("guard", side="foes", equip=["sword", "shield"], blades=5, shields=2, max_hp=30)
    game.do("set_stance", actor="guard", stance="block")
    gm = visit(game.links["gm"], **STILL)
    phone = join(visit, game.links["invite"], "Катя", "pip", phone=True, language="ru")
    enter_dice(gm, "2 2 2 19 18")
    gm.locator(".menu-button").click()
    gm.get_by_role("button", name="Start a fight").click()
    gm.locator("[name='foes[]'][value=guard]").check()
    gm.locator("[name=distance]").fill("0")
    press(gm, gm.locator("dialog").get_by_role("button", name="Start a fight"))
    x, y = game.view()["fight"]["cells"]["pip"]
    game.do("place_fighter", character="guard", cell=[x + 1, y])
    phone.locator(".log-toggle").tap()
    enter_dice(phone, "12 11 15 3")
    phone.locator(".log-toggle").tap()
    both = phone.locator('[data-with="both"] .aim')
    expect(both).to_contain_text("74%")
    press(phone, both)
    # AC 14. The main hand's 12 + 5 hits for 8. The off hand's 11 misses, but pushes 20 against 3 for 7.
    expect(gm.get_by_test_id("hp-guard")).to_have_text("15 / 30")
    expect(phone.locator("#log")).to_contain_text("Пип продавливает блок: 100% урона")
    news, guard = (phone.locator(it).bounding_box() for it in (".glance", "#map [data-fighter=guard]"))
    assert news["y"] > guard["y"] + guard["height"] or news["y"] + news["height"] < guard["y"]

    enter_dice(gm, "2")
    press(gm, gm.locator('[data-with="shield"] .aim', has_text="Pip"))
    expect(gm.get_by_test_id("hp-pip")).to_have_text("50 / 50")
    for key in game.view()["fight"]["order"][2:]:
        game.do("end_turn", actor=key)
    phone.locator(".log-toggle").tap()
    enter_dice(phone, "15 16")
    phone.locator(".log-toggle").tap()
    press(phone, both)
    expect(gm.locator("#log")).to_contain_text("The fight is over: victory")
    # Back on the world map, the bottom belongs to the loot.
    expect(phone.locator(".glance:not(.low)")).to_be_attached()
    phone.locator(".journal-tab").tap()
    expect(phone.locator(".diary")).to_contain_text("Добыча")
    expect(phone.locator(".diary").get_by_role("button", name="Открыть обоз")).to_have_count(0)
