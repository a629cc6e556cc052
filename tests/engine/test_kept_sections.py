"""A room keeps sections from one change to the next. They must be what a fresh look would build."""

from random import Random

import pytest

from app.engine.refusal import Refusal
from app.engine.seats import GM, SPECTATOR
from app.engine.views import SECTIONS, Look
from app.systems import SYSTEMS
from tests.random_play import next_command
from tests.table import Table


def sections(look, names):
    def built(name):
        try:
            return look[name]
        except Refusal as refusal:
            return refusal.code

    return {name: built(name) for name in names}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_kept_look_shows_what_a_fresh_one_does_whatever_is_played(system):
    table, random = Table(system, "demo", 1), Random(1)
    packages = ("app.engine", table.world.system.package)
    names = [name for name, found in SECTIONS.items() if found.build.__module__.startswith(packages)]
    hero = next(iter(table.view()["characters"]))
    looks = [Look(table.world, seat) for seat in (GM, SPECTATOR, table.seat("Kim", hero))]
    for number in range(150):
        written = len(table.journal)
        table.attempt(*next_command(table.view(), random))
        for entry in table.journal[written:]:
            looks = [look.after(entry.changes) for look in looks]
        # Each seat in turn, so that what it keeps has lived through several changes.
        look = looks[number % len(looks)]
        assert sections(look, names) == sections(Look(table.world, look.seat), names), number
    assert {"fight_started", "damage", "undone"} <= {event["type"] for event in table.log()}


def test_a_section_is_built_again_only_when_something_that_it_read_has_changed():
    table = Table("d12", "demo")
    before = Look(table.world, SPECTATOR)
    characters, party = before["characters"], before["party"]
    table.do("set_food", food=7)
    after = before.after(table.journal[-1].changes)
    assert after["characters"] is characters
    assert (party["food"], after["party"]["food"]) == (130, 7)
