"""Undo and Redo on each screen, the History list, and two tabs on one thing."""

from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.editor import at, open_editor, take
from tests.support.browser.slow_line import SlowLine
from tests.support.browser.steps import button, field, open_screen

ROWS = [{"low": 1, "high": 6, "text": "Fog"}, {"low": 7, "high": 12, "text": "Rain"}]


def undo_button(page):
    return page.locator("button.undo")


def is_all_shown(page):
    """The label is not cut short, and the button lies over no tab."""
    label = undo_button(page).locator("small")
    expect(label).to_be_in_viewport(ratio=1)
    reached = """(tabs) => tabs.every((tab) => {
      const { x, y, width, height } = tab.getBoundingClientRect();
      return tab.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    })"""
    return label.evaluate("it => it.scrollWidth <= it.clientWidth") and page.locator(".tabs a").evaluate_all(
        reached
    )


def test_undo_in_the_library_brings_back_what_was_deleted_there_and_leaves_play_alone(server, visit):
    game = server.campaign()
    game.do("save_to_library", things=[{"kind": "monster", "key": "imp", "fields": {"name": "Imp"}}])
    gm = open_screen(visit, game.links["gm"], "library?subject=monster/imp")
    field(gm, "name").fill("Greater imp")
    button(gm, "Save").click()
    expect(undo_button(gm)).to_contain_text("saving · Imp")
    game.do("set_food", food=9)
    undo_button(gm).click()
    expect(gm.locator(".toast")).to_have_text("Undone: saving · Imp")
    expect(field(gm, "name")).to_have_value("Imp")
    gm.keyboard.press("Control+Shift+KeyZ")
    expect(field(gm, "name")).to_have_value("Greater imp")
    gm.once("dialog", lambda dialog: dialog.accept())
    button(gm, "Delete").click()
    expect(gm.locator(".library-rest")).to_be_visible()
    expect(gm.locator("body")).to_have_attribute("data-connection", "open")
    gm.keyboard.press("Control+KeyZ")
    expect(gm.locator(".shelves").get_by_text("Greater imp")).to_be_visible()
    assert game.view()["party"]["food"] == 9


def test_ctrl_z_after_a_misplaced_party_moves_it_back_and_spares_the_stroke_before(server, visit):
    game = server.campaign()
    gm = open_editor(visit, game)
    take(gm, "Terrain")
    gm.mouse.click(*at(gm, 2, 2))
    take(gm, "Party")
    gm.mouse.click(*at(gm, 5, 5))
    gm.keyboard.press("Control+KeyZ")
    expect(gm.locator(".toast")).to_have_text("Undone: placing")
    assert (game.view()["party"]["cell"], game.get("map")["chunk:0,0"]["terrain"][2][2]) == ([0, 0], "f")
    gm.reload()
    expect(undo_button(gm)).to_contain_text("brush stroke")


def test_a_russian_phone_names_what_its_player_takes_back_and_the_gms_history_finds_an_old_deletion(
    server, visit
):
    game = server.campaign("demo")
    hero = next(iter(game.view()["characters"]))
    game.do("save_place", map=game.view()["party"]["map"], cell=game.view()["party"]["cell"], name="Camp")
    place = game.view()["party"]["place"]
    game.do("delete_place", place=place["key"])
    player = visit(game.player_link(game.join("Аня", hero)), phone=True, language="ru", **STILL)
    player.locator("button.eats").click()
    assert is_all_shown(player)
    undo_button(player).click()
    expect(player.locator(".toast")).to_contain_text("Вы отменили паёк · ")
    expect(button(player, "Повторить паёк · Бренна")).to_be_enabled()
    assert game.view()["party"]["unfed"] == []
    for food in (5, 6):
        game.do("set_food", food=food)
    expect(player.locator(".undo-bar")).to_have_count(0)

    gm = visit(game.links["gm"], phone=True, **STILL)
    assert is_all_shown(gm)
    gm.locator(".menu-button").click()
    button(gm, "History").click()
    gm.locator(".history").get_by_role("button", name="Undo food").last.click()
    expect(gm.locator(".toast")).to_contain_text("in the way: food")
    button(gm, "Deleted").click()
    button(gm, f"Undo deletion of a place · {place['name']}").click()
    expect(gm.locator(".history-row.undone")).to_have_count(1)
    assert game.view()["party"]["place"] == place


def test_two_tabs_merge_a_note_and_show_both_sides_where_they_collide(server, visit):
    game = server.campaign()
    note = game.do("write_note", title="Plan", text="one\ntwo")[0]["note"]
    gm = open_screen(visit, game.links["gm"], f"journal?subject={note}")
    gm.locator("[hx-get^='dialog/note?subject=n']").click()
    text = gm.locator("dialog textarea")
    text.fill("mine\ntwo")
    game.do("write_note", note=note, title="Plan", text="theirs\ntwo\nthree")
    button(gm, "Save").click()
    expect(gm.locator(".collision")).to_contain_text("The other version: theirs")
    expect(text).to_have_value("mine\ntwo")
    text.fill("mine and theirs\ntwo")
    with gm.expect_navigation():
        text.press("Tab")
        gm.locator("dialog form").evaluate("form => form.requestSubmit()")
    assert game.get(f"notes/{note}")["text"] == "mine and theirs\ntwo\nthree"


def test_a_notes_editor_that_starts_late_leaves_the_caret_where_it_was_put(server, visit):
    game = server.campaign()
    note = game.do("write_note", title="Plan", text="one")[0]["note"]
    gm = open_screen(visit, game.links["gm"], f"journal?subject={note}")
    line = SlowLine(gm, "**/notes/editor.js")
    with gm.expect_request("**/notes/editor.js"):
        gm.locator("[hx-get^='dialog/note?subject=n']").click()
    expect(gm.locator("dialog [name=title]")).to_be_focused()
    text = gm.locator("dialog textarea")
    text.evaluate("({ form }) => form.addEventListener('started', () => (form.dataset.started = ''))")
    text.press("ControlOrMeta+a")
    line.let_go()
    expect(gm.locator("dialog form[data-started]")).to_be_attached()
    expect(text).to_be_focused()
    gm.keyboard.type("two")
    expect(text).to_have_value("two")


def test_two_tabs_keep_each_others_rows_of_a_table(server, visit):
    game = server.campaign()
    game.do(
        "save_to_library", things=[{"kind": "table", "key": "sky", "fields": {"name": "Sky", "rows": ROWS}}]
    )
    tabs = [open_screen(visit, game.links["gm"], "library?subject=table/sky") for _ in range(2)]
    for place, (tab, text) in enumerate(zip(tabs, ("Mist", "Hail"), strict=True)):
        tab.locator(f"[data-row='{place}']").click()
        field(tab, f"rows.{place}.text").fill(text)
    for tab in tabs:
        button(tab, "Save").click()
        expect(tab.locator(".toast")).to_be_visible()
    for tab in tabs:
        expect(tab.locator(".row-head .told")).to_have_text(["Mist", "Hail"])


def test_the_battle_map_editor_follows_another_tab_and_its_undo_leaves_a_won_fight_alone(server, visit):
    game = server.campaign()
    key = game.do("create_battle_map", name="Cellar", width=8, height=6)[0]["battle_map"]
    gm = open_screen(visit, game.links["gm"], f"battle_map?subject={key}")
    game.do("edit_battle_map", battle_map=key, draw=[["wall", [2, 0, 2, 3]]])
    expect(gm.locator(".wall.core")).to_have_attribute("d", "M2 0 2 3")
    game.add("ada")
    game.add("orc", side="foes")
    game.do("start_fight", foes=["orc"])
    game.do("set_stat", character="orc", name="hp", value=0)
    undo_button(gm).click()
    expect(gm.locator(".wall.core[d='M2 0 2 3']")).to_have_count(0)
    expect(undo_button(gm)).to_contain_text("new battle map")
    assert game.view()["fight"] is None


def test_a_player_removed_by_mistake_is_given_the_seat_back_with_a_new_link(server, visit):
    game = server.campaign()
    game.add("ada")
    game.do("remove_seat", seat=game.join("Anna", "ada").split(".")[1])
    gm = visit(game.links["gm"], **STILL)
    gm.locator("[hx-get='links/all']").first.click()
    button(gm, "Give the seat back").click()
    expect(gm.locator("#dialog-title")).to_contain_text("Anna")
    player = visit(gm.locator("dialog input[readonly]").input_value(), **STILL)
    expect(player.locator("button.eats")).to_be_visible()
