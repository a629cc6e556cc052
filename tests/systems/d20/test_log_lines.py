import re

import pytest

from app.engine.kernel.seats import SPECTATOR
from app.engine.views.rules import own_names
from app.engine.views.seat_view import SeatView
from app.locales import with_names
from app.web.rendering import Renderer
from tests.support.d20_duel import attack, duel

RENDERER = Renderer("", "test")


def read(table, language="en"):
    """The last command's lines, as a spectator reads them."""
    with with_names(own_names(SeatView(table.world, SPECTATOR))):
        lines = [RENDERER.log_line(language, "d20", event) for event in table.journal[-1].told_to(SPECTATOR)]
    return " ".join(re.sub("<[^>]+>|&nbsp;", " ", " ".join(lines)).split())


def test_a_pushed_blow_shows_every_number_but_the_foes_health():
    table = duel(["greatsword"], foe={"dexterity": 4, "blades": 5, "strength": 5}, stance="block")
    attack(table, 9, 9, 5)
    log = read(table)
    for part in (
        "9 (d20) + Dexterity 3 + Blades 5 = 17",
        "AC 19 = 10 + Dexterity 4 + Blades 5",
        "Ada: 9 (d20) + Strength 3 + Weightlifting 2 = 14",
        "Orc: 5 (d20) + Strength 5 = 10",
        "12 damage",
        "(quality 3 + weapon 1) × 3 + Strength 3 + Weightlifting 2, +50% for two hands",
        "50% through the block",
    ):
        assert part in log
    assert "988" not in log


@pytest.mark.parametrize(
    ("equip", "way", "dice"),
    [
        (["sword", "dagger"], "both", [1, 20]),
        (["sword", "shield"], "shield", [15]),
        (["bow", "arrows"], "main", [20]),
        ([], "kick", [12]),
    ],
)
@pytest.mark.parametrize("stance", ["dodge", "deflect"])
def test_every_term_of_a_blow_has_a_russian_name(equip, way, dice, stance):
    table = duel(equip, talents=["two_weapon_style"], foe={"dodge": 1}, foe_equip=["shield"], stance=stance)
    attack(table, *dice, way=way)
    assert set(re.findall("[A-Za-z_]{2,}", read(table, "ru"))) == {"Ada", "Orc"}
