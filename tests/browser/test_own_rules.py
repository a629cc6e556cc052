"""A GM writes rules without reading any docs, and plays them."""

import re
import tomllib

from playwright.sync_api import expect

from tests.support.browser.steps import Hands, button, enter_dice, field, join, open_screen, press, sends


def test_stealth_and_mana_are_added_to_d12_and_a_spell_uses_both(server, visit):
    campaign = server.campaign("demo")
    hero = next(iter(campaign.view()["characters"]))
    player = join(visit, campaign.links["invite"], "Аня", hero, phone=True, language="ru")
    page = visit(campaign.links["gm"])
    gm = Hands(page)

    gm.follow("Rules")
    gm.add_stat("skill", "Stealth", default="3")
    gm.follow("New pool")
    gm.type(field(page, "name"), "Mana")
    gm.type(field(page, "formula"), "2 * @inteligence")
    expect(page.locator("#note-formula mark")).to_have_text("@inteligence")
    field(page, "formula").fill("2 * @int")
    gm.click(page.get_by_role("option", name="Intelligence"))
    expect(page.locator("#note-formula")).to_contain_text("Brenna: 8")
    gm.save("rules#own-stat")
    expect(page.locator("#stat-mana")).to_contain_text("Mana = 2 × Intelligence")

    gm.follow("Library")
    gm.follow("Abilities")
    gm.follow("New ability")
    gm.type(field(page, "name"), "Shadow dart")
    gm.type(field(page, "range"), "6")
    gm.choose(field(page, "check"), "Stealth")
    gm.choose(field(page, "pool"), "Mana")
    gm.type(field(page, "cost"), "3")
    gm.type(field(page, "damage"), "1d4 + @stealth")
    expect(page.locator("#note-damage")).to_contain_text("Brenna: 4 to 7, mean 5.5")
    gm.save(r"ability/card\d")

    gm.follow("Characters")
    gm.click(button(page, "Abilities"))
    gm.press(page.get_by_role("button", name="Teach Shadow dart"))
    assert gm.count == 23

    campaign.add("orc", side="foes", initiative=0)
    campaign.do("start_fight", foes=["orc"])
    while (turn := campaign.view()["fight"]["turn"]) != hero:
        campaign.do("end_turn", actor=turn)
    campaign.do("set_stat", character=hero, name="stealth", value=10)
    campaign.do(
        "apply_effect", characters=[hero], effect={"kind": "modifier", "stat": "stealth", "amount": 1}
    )
    expect(player.get_by_test_id("pool-mana")).to_have_text("Mana: 8 / 8")
    press(player, player.locator(".act", has_text="Shadow dart").locator("button"))
    expect(player.get_by_test_id("pool-mana")).to_have_text("Mana: 5 / 8")
    expect(player.locator("#log")).to_contain_text(re.compile(r"Stealth: успех.*\+ Stealth 11", re.DOTALL))
    assert 15 <= campaign.view()["characters"]["orc"]["hp"] <= 18


def test_a_small_game_is_typed_from_nothing_and_fought_with(server, visit):
    page = visit(server.login_link)
    gm = Hands(page)
    gm.click(page.get_by_role("radio", name="From nothing"))
    gm.click(button(page, "Start my game"))
    expect(page.locator("#first-steps")).to_be_visible()

    gm.add_stat("attribute", "Might", default="2")
    gm.add_stat("derived value", "Guard", formula="8 + @might")
    for label, formula in (
        ("Formula of a check", "1d20 + @skill >= 12"),
        ("Steps in a turn", "5"),
        ("Actions in a turn", "1"),
        ("Formula to hit", "1d20 + @might >= @target.guard"),
        ("Formula of damage", "1d6 + @might"),
    ):
        gm.type(page.get_by_label(label), formula)
        with page.expect_response("**/commands"):
            page.keyboard.press("Enter")
    expect(page.locator("#rule-to_hit")).to_have_value("1d20 + @Might >= @Target.Guard")
    expect(page.locator("#rule-to_hit-reading")).to_contain_text("65%")

    gm.follow("Make a monster")
    gm.follow("New monster")
    gm.type(field(page, "name"), "Toad")
    gm.type(field(page, "stats.max_hp"), "7")
    gm.save(r"monster/monster\d")
    gm.click(page.locator("[data-stage-tab=world]"))
    gm.click(button(page, "Add a character"))
    gm.type(page.get_by_label("Name"), "Ada")
    gm.press(button(page, "Add"))
    gm.click(page.locator(".menu-button"))
    gm.click(button(page, "Start a fight"))
    gm.type(page.get_by_label("Toad"), "1")
    gm.press(page.locator("dialog").get_by_role("button", name="Start a fight"))
    gm.press(sends(page, "toward"))
    enter_dice(page, "8 3")
    gm.press(sends(page, "attack"))
    assert gm.count == 30

    expect(page.locator("#log")).to_contain_text(re.compile(r"1d20\s+8\s*\+ Might 2 >= target’s Guard 10"))
    expect(page.locator("#log")).to_contain_text("Toad takes 5 damage")
    expect(page.get_by_test_id("actions-left")).to_have_text("0 actions left")
    press(page, sends(page, "end_turn"))
    enter_dice(page, "1")
    press(page, sends(page, "play_turn"))
    enter_dice(page, "20 1")
    press(page, sends(page, "attack"))
    expect(page.locator("#log")).to_contain_text("victory")


def test_a_pack_is_exported_refused_when_broken_previewed_imported_and_undone(server, visit, tmp_path):
    source = server.campaign()
    source.do("save_to_library", things=[{"kind": "stat", "fields": {"name": "Скрытность"}}])
    page = open_screen(visit, source.links["gm"], "rules")
    with page.expect_download() as downloading:
        page.get_by_role("link", name="Export the pack").click()
    downloading.value.save_as(pack := tmp_path / "rules.toml")
    (broken := tmp_path / "broken.toml").write_bytes(pack.read_bytes().replace(b"@endurance", b"@endurnce"))

    page = open_screen(visit, server.campaign().links["gm"], "rules", phone=True, language="ru")
    page.locator("#rule-pack [type=file]").set_input_files(broken)
    expect(page.locator("#pack-refusal")).to_contain_text(re.compile("stat.max_hp.formula.*@endurance"))
    page.locator("#rule-pack [type=file]").set_input_files(pack)
    expect(page.locator(".pack-preview dd")).to_have_text(["Новых — 1: Скрытность"])
    button(page, "Загрузить").click()
    expect(page.locator("#stats-skill li").last).to_contain_text("Скрытность")
    press(page, page.get_by_role("button", name="Поднять выше: Скрытность"))
    expect(page.locator("#stats-skill li").last).to_contain_text("Кузнечное дело")
    for _ in ("the move", "the import"):
        press(page, page.locator(".undo-bar .undo"))
    expect(page.locator("#stats-skill")).not_to_contain_text("Скрытность")


def test_a_monster_is_given_a_weapon_without_leaving_its_form(server, visit):
    campaign = server.campaign(system="custom")
    page = open_screen(visit, campaign.links["gm"], "library?subject=monster/~")
    field(page, "name").fill("Wolf")
    page.locator("#arming-damage").fill("2d4")
    button(page, "Make it one").click()
    expect(page.locator(".chips span", has_text="Wolf: attack")).to_be_visible()
    expect(page.locator(".arming")).to_have_count(0)
    Hands(page).save(r"monster/monster\d")
    pack = tomllib.loads(campaign.fetch("exports/rules.toml").text)
    (wolf,) = pack["monster"].values()
    assert [pack["card"][key]["damage"] for key in wolf["equip"]] == ["2d4"]
