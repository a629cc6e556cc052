"""Sections are kept between changes and shared between seats. Each must be what a fresh look would build."""

from random import Random

import pytest

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.views.characters import characters
from app.engine.views.seat_view import SeatView
from app.engine.views.sections import SECTIONS
from app.engine.views.travel import party
from tests.support.random_play import next_command
from tests.support.table import GAMES, Table


def sections(view):
    def built(section):
        try:
            return section(view)
        except Refusal as refusal:
            return refusal.code

    return {name: built(section) for name, section in SECTIONS.items()}


@pytest.mark.slow
@pytest.mark.parametrize("system", GAMES)
def test_a_kept_or_shared_section_is_what_a_fresh_one_is_whatever_is_played(system):
    table, random = Table(system, "demo", 1), Random(1)
    first, second, *_ = table.view()["characters"]
    seats = [GM, SPECTATOR, table.seat("Kim", first), table.seat("Lev", second)]
    table.do("set_hidden", character=second, hidden=True)
    wanted = {"fight_started", "damage", "undone"}
    for number in range(600):
        if number >= 120 and wanted <= {event["type"] for event in table.log()}:
            break
        table.attempt(*next_command(table.view(), random))
        subject = random.choice(["", first, second])
        # One seat fills the cache, and another must not be given what is not its own.
        other, seat = random.sample(seats, 2)
        sections(SeatView(table.world, other, subject))
        fresh = SeatView(table.world.copy(), seat, subject)
        assert sections(SeatView(table.world, seat, subject)) == sections(fresh), number
    assert wanted <= {event["type"] for event in table.log()}


def test_a_section_is_built_again_only_when_something_that_it_read_has_changed():
    table = Table("d12", "demo")
    view = SeatView(table.world, SPECTATOR)
    heroes, before = characters(view), party(view)
    table.do("set_food", food=7)
    assert characters(view) is heroes
    assert (before["food"], party(view)["food"]) == (130, 7)
