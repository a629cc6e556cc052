"""A campaign that the first release saved in mid-dodge is played on, and given rules of its own."""

import gzip
import json
import shutil

from playwright.sync_api import expect

from tests.saves.freezing import SAVES
from tests.support.browser.devices import STILL
from tests.support.browser.steps import Hands, button, field, press, sends
from tests.support.warm.server import WarmServer

FROZEN = SAVES / "format-1"


def test_the_dodge_is_answered_and_undone_and_a_new_skill_and_spell_are_used(tmp_path, visit):
    data, facts = tmp_path / "data", json.loads((FROZEN / "facts.json").read_bytes())["d12"]
    shutil.copytree(FROZEN / "assets", data / "assets")
    (data / "waytable.db").write_bytes(gzip.decompress((FROZEN / "waytable.db.gz").read_bytes()))
    with WarmServer(data) as server:
        old_link = f"{server.url}/c/{facts['id']}/play/enter/{facts['player_token']}"
        phone = visit(old_link, phone=True, language="ru", **STILL)
        page = visit(server.login_link, **STILL)
        page.goto(f"{server.url}/campaigns/{facts['id']}")
        expect(page.locator("body")).to_have_attribute("data-connection", "open")
        gm, whose_turn = Hands(page), page.locator(".order [aria-current]")

        expect(phone.locator("#turn-yozhik img")).to_have_js_property("naturalWidth", 24)
        assert "dodge" in press(phone, sends(phone, "answer", "dodge"))[0]["type"]
        expect(page.locator(".prompt")).to_have_count(0)
        # The attack that is taken back was made before the upgrade.
        expect(page.locator(".undo")).to_contain_text("attack")
        gm.press(page.locator(".undo"))
        expect(phone.locator("#log .undone").last).to_contain_text("Ёжик")

        gm.follow("Rules")
        gm.add_stat("skill", "Sorcery", default="4")
        for name in ("Library", "Abilities", "New ability"):
            gm.follow(name)
        gm.type(field(page, "name"), "Spark")
        gm.type(field(page, "damage"), "3 + @sorcery")
        gm.save(r"ability/card\d")
        gm.follow("Characters")
        gm.follow("Ёжик")
        gm.click(button(page, "Abilities"))
        taught = page.locator("dialog li b")
        expect(taught.filter(has_text="Spark").first).to_be_visible()
        assert (names := taught.all_inner_texts()) == sorted(names, key=str.lower)
        gm.press(button(page, "Teach Spark"))
        page.keyboard.press("Escape")
        gm.follow("Fight")
        while whose_turn.get_attribute("id") != "turn-yozhik":
            gm.press(sends(page, "end_turn"))

        press(phone, phone.locator(".act", has_text="Spark").locator("button").first)
        expect(phone.locator("#log")).to_contain_text("7 умение")
        phone.get_by_role("link", name="Персонажи").tap()
        expect(phone.locator("body.screen-characters")).to_have_attribute("data-connection", "open")
        press(phone, phone.get_by_role("button", name="Sorcery"))
        expect(result := phone.locator(".latest .fresh").last).to_contain_text("Sorcery 4")
        roll, call = result.bounding_box(), phone.locator(".banner.call").bounding_box()
        assert roll["y"] + roll["height"] <= call["y"]
