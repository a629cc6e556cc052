"""Four heroes against six foes, all in one knot."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.devices import STILL
from tests.support.browser.maps import pin_box, token
from tests.support.browser.steps import Hands, button, caught_up, close_dialog, press
from tests.support.melee import melee_of_ten

# Each thing that is drawn on or beside one token and reaches into another, as a pair of their keys.
COVERED = """() => {
  const tokens = [...document.querySelectorAll("[data-fighter]")];
  const meet = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const parts = (token) =>
    [token, ...token.querySelectorAll(":scope > *, i")].map((it) => it.getBoundingClientRect());
  return tokens.flatMap((one) =>
    tokens
      .filter((other) => other !== one && parts(one).some((a) => parts(other).some((b) => meet(a, b))))
      .map((other) => [one.dataset.fighter, other.dataset.fighter]),
  );
}"""
IS_CUT = "parts => parts.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent)"


@pytest.mark.parametrize("system", ["d12", "d20"])
def test_a_quick_round_takes_the_gm_one_press_and_can_be_read_at_a_desk_and_on_a_russian_phone(
    server, visit, system
):
    campaign = melee_of_ten(server, system)
    hero = campaign.view()["fight"]["order"][-1]
    gm = visit(campaign.links["gm"], **STILL)
    phone = visit(campaign.player_link(campaign.join("Аня")), phone=True, language="ru", **STILL)
    gm.locator(".menu-button").click()
    expect(gm.locator("#menu h2")).to_have_text(["Play", "Preparation", "Records"])
    gm.locator("#menu [hx-get='dialog/party']").click()
    press(gm, gm.get_by_label("Quick fights"))
    close_dialog(gm)

    hands = Hands(gm)
    attacks = [it for it in hands.press(button(gm, "Play the round")) if it["type"] == "attack"]
    assert (campaign.view()["fight"]["round"], campaign.view()["pending"], hands.count) == (2, None, 1)
    caught_up(phone, campaign.view()["seq"])
    for page, results in (
        (gm, "Miss|Dodged|Hit|\\d+ damage"),
        (phone, "Промах|Уворот|Попадание|Урон \\d+"),
    ):
        expect(page.locator("#log .attack-card summary b").last).to_have_text(re.compile(f"^({results})"))
        assert page.evaluate(COVERED) == [] and pin_box(token(page, hero))["width"] >= 35
        assert page.locator(".map-tag, .glance p").evaluate_all(IS_CUT) == []
        expect(page.locator("[data-strike]")).to_have_count(len(campaign.view()["fight"]["targets"]))
    assert len(campaign.view()["fight"]["targets"]) >= 4
    expect(gm.locator("#log .attack-card")).to_have_count(len(attacks))
    assert gm.locator(".order ol, .order b span").evaluate_all(IS_CUT) == []
    # Short fights are soon forecast.
    for key in campaign.view()["fight"]["order"]:
        campaign.do("set_stat", character=key, name="hp", value=15)
    expect(gm.locator(".live-odds")).to_contain_text(
        re.compile(r"Victory \d+% · a death \d+%"), timeout=60_000
    )
    expect(phone.locator(".live-odds")).to_have_count(0)


def test_an_attack_stays_one_card_through_the_defence_for_players_and_spectators_and_after_a_reload(
    server, visit
):
    campaign = server.campaign()
    anna, watcher = (
        visit(campaign.player_link(campaign.set_up_duel()), **STILL),
        visit(campaign.links["watch"], **STILL),
    )
    campaign.do("attack", actor="orc", target="ada", dice=[12, 1])
    campaign.do("say", text="Ouch")
    expect(anna.locator("#log .attack-card summary p")).to_have_text("Hit · Orc → Ada")
    damage = campaign.answer("dodge", dice=[1])[1]["damage"]
    for page in (watcher, anna, anna):
        expect(page.locator("#log .attack-card summary p")).to_have_text(f"{damage} damage · Orc → Ada")
        expect(page.locator("#log .attack-rolls > div")).to_have_count(4)
        page.reload()
    anna.locator("#log .attack-card summary").click()
    expect(anna.locator("#log").get_by_text("needs 7+")).to_be_visible()


def test_the_gm_is_warned_of_a_deadly_encounter_talks_first_and_is_warned_again_in_the_fight(server, visit):
    campaign = server.campaign()
    campaign.add("ada", equip=["sword"])
    rows = [{"low": 1, "high": 1, "foes": [{"monster": "troll", "count": "3"}], "distance": 0}]
    campaign.do(
        "save_to_library",
        things=[{"kind": "table", "key": "t", "fields": {"name": "T", "die": "1", "rows": rows}}],
    )
    gm = visit(campaign.links["gm"], **STILL)
    campaign.do("start_encounter", table="t")
    expect(gm.locator(".forecast-advice")).to_contain_text("roll again, or talk first", timeout=60_000)
    press(gm, button(gm, "Talk first"))
    expect(gm.locator(".people-here button")).to_have_count(3)
    press(gm, button(gm.locator(".parley"), "Fight"))
    expect(gm.locator(".live-odds")).to_contain_text("may be wiped out", timeout=60_000)
