"""Dice as they are typed into the chat and the table editor, and as the log shows them."""

from playwright.sync_api import expect

from tests.support.browser.steps import enter_dice, field, open_screen


def test_the_log_shows_what_became_of_real_dice_and_a_label_as_it_was_written(server, visit):
    page = visit(server.campaign().links["gm"], language="ru")
    enter_dice(page, "3 5  1 4  6 6 2  2 5")
    formula = "к66 + 2к6min2 + 1к6!![<b>max</b> @hp #1] + {1к8+1,1к6}kh1"
    page.locator(".say [name=text]").fill(f"/r {formula} # лаз")
    page.keyboard.press("Enter")
    line = page.locator("#log .line", has_text="лаз")
    expect(line).to_contain_text("выбрасывает 60")
    expect(line.locator(".throw")).to_have_text(
        ["3", "5", "1→2 поднят", "4", "6+6+2→14 взорвался и сложен в один кубик", "2", "5"]
    )
    expect(line.locator(".roll-label")).to_have_text("[<b>max</b> @hp #1]")
    expect(line.locator("s")).to_have_text(["1d8 2", "+ 1"])


def test_a_d66_table_is_written_row_by_row_with_no_false_gap(server, visit):
    page = open_screen(visit, server.campaign().links["gm"], "library?subject=table", phone=True)
    preview = page.locator("[data-preview]")
    page.get_by_role("link", name="New table").click()
    field(page, "name").fill("Omens")
    field(page, "die").fill("d66")
    expect(page.locator("#note-die")).to_contain_text("38.5")
    for place, (low, high) in enumerate((("11", "16"), ("21", "66"))):
        page.get_by_role("button", name="Add a row").click()
        expect(field(page, f"rows.{place}.low")).to_have_value(low)
        field(page, f"rows.{place}.high").fill(high)
        expect(page.locator(".row-head b", has_text=f"{low}–{high}")).to_be_visible()
    expect(preview).to_contain_text("Every roll has exactly one row.")
    expect(page.locator(".odds small")).to_have_text(["1/6", "5/6"])
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".editor-head h2")).to_have_text("Omens")
