"""Every dialog about things, and the prompt of every shipped row, can be drawn."""

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.kernel.text import LANGUAGES
from app.engine.model.character import heroes
from app.engine.model.encounter_table import Table as EncounterTable
from app.engine.views.seat_view import SeatView
from app.engine.views.sections import SECTIONS
from app.web.outlines import outline
from tests.support.shopping import RENDERER
from tests.support.table import ONE_OF_EACH, Table

DIALOGS = ("pack", "item", "coins", "stash", "shop", "workshop", "quests")
GM_DIALOGS = ("gm/deal", "gm/meeting", "gm/quest", "gm/rest")


def dialog(table, name, seat, subject, language="en"):
    template = f"dialogs/{name}.html"
    sections = {
        need: SECTIONS[need](SeatView(table.world, seat, subject))
        for need in outline(template).needs
        if need in SECTIONS
    }
    system = RENDERER.macros(language, table.world.system.key, "parts")
    return RENDERER.render(
        template, language, subject=subject, system=system, seq=table.world.seq, **sections
    )


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_each_dialog_is_drawn_for_each_seat_whatever_its_subject(system):
    table = Table(system, "demo")
    hero, held = heroes(table.world)[0].key, heroes(table.world)[0].hands[0].card
    seats = (GM, SPECTATOR, table.seat("Ann", hero))
    for card in {card["type"]: card for card in table.section("dealable")}.values():
        table.do("deal_item", to=hero, card=card["key"], count=2)
    table.do("open_vendor", vendor="town_market")
    benches = [f"{hero}.{bench}" for bench in ("alchemy.sword.none", "smithing", "cooking")]
    for subject in ("", "./<b>", hero, f"{hero}/{held}", "town_market.", *benches):
        for seat in seats:
            for name in (*DIALOGS, *(GM_DIALOGS if seat.is_gm else ())):
                assert 'id="dialog-title"' in dialog(table, name, seat, subject, "ru")


def test_a_players_workshop_and_quests_name_nothing_that_is_still_secret():
    table = Table("d12", "demo")
    ann, secrets = table.seat("Ann", "osric"), ("The Final Decision", "wolf_blood")

    def told(seat):
        html = dialog(table, "quests", seat, "") + dialog(table, "workshop", seat, "osric.alchemy")
        return [secret in html for secret in secrets]

    assert (told(GM), told(ann)) == ([True, True], [False, False])


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_the_gm_is_shown_every_shipped_row_with_no_dead_link(system):
    table = Table(system, "demo")
    for found in table.world.all(EncounterTable):
        table.do("start_encounter", table=found.key)
        for number in range(len(found.rows)):
            table.do("pick_row", decision=table.section("pending")["id"], row=number)
            asked = table.section("pending")
            assert asked["row"]["dead_links"] == [], (found.key, number)
            for language in LANGUAGES:
                assert (
                    '"accept"'
                    in RENDERER.macros(language, system, "decisions")["encounter"](
                        asked, {}, {}, True
                    ).unescape()
                )
        table.answer("dismiss")


def test_a_shop_promises_food_for_ordinary_cells_once_some_terrain_takes_more():
    table = Table("d12", "demo")
    table.do("open_vendor", vendor="town_market")
    table.do("set_rule", name="terrain_food", value={})
    assert "For 5 cells" in dialog(table, "shop", GM, "")
    table.do("set_rule", name="terrain_food", value={"f": 150})
    assert "For 5 ordinary cells" in dialog(table, "shop", GM, "")
