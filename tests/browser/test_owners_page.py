"""The owner exports, imports, deletes and restores a campaign, by clicking."""

from playwright.sync_api import expect

from tests.support.warm.server import WarmServer


def test_a_campaign_is_exported_imported_deleted_brought_back_and_restored(visit, tmp_path):
    with WarmServer(tmp_path / "data") as server:
        game = server.campaign(name="Ёжики в тумане")
        game.do("set_food", food=41)
        page = visit(game.links["gm"])
        page.on("dialog", lambda question: question.accept())
        page.locator(".menu-button").click()
        with page.expect_download() as downloading:
            page.get_by_role("link", name="Export the campaign").click()
        assert downloading.value.suggested_filename.startswith("Ёжики-в-тумане-")
        archive = downloading.value.path().read_bytes()

        def choose(content):
            expect(chooser := page.get_by_label("Choose a zip")).to_be_enabled()
            chooser.set_input_files({"name": "saved.zip", "mimeType": "application/zip", "buffer": content})

        page.goto(server.login_link)
        page.get_by_role("button", name="Back up now").click()
        expect(page.get_by_text("made by hand")).to_be_visible()
        game.do("set_food", food=5)
        page.get_by_role("button", name="Restore: Ёжики").click()
        expect(page.get_by_role("textbox", name="Invite link")).to_be_visible()
        expect(page.get_by_test_id("food")).to_contain_text("41")

        page.goto(server.login_link)
        choose(archive[:-50])
        expect(page.get_by_text("cut off, damaged")).to_be_visible()
        choose(archive)
        expect(page.get_by_test_id("food")).to_contain_text("41")
        assert game.id not in page.url

        page.goto(server.login_link)
        campaigns = page.locator("a.pick")
        page.get_by_role("button", name="Delete: Ёжики").last.click()
        expect(campaigns).to_have_count(2)
        page.get_by_role("button", name="Bring back: Ёжики").click()
        expect(campaigns).to_have_count(3)
        assert game.view()["party"]["food"] == 5
        page.close()
