"""A table in memory: the real rules and the real starter cards, with no server and no database."""

from copy import copy
from random import Random

import pytest

from app.engine.kernel.history import BOOKKEEPING
from app.engine.kernel.reducer import advance, decide
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import GM, Seat
from app.engine.kernel.text import localise
from app.engine.kernel.world import Change
from app.engine.views.seat_view import SeatView
from app.engine.views.sections import SECTIONS, api_view
from app.play.founding import Setup, found_world, ready_packs
from app.systems import SYSTEMS

# Every system with something to play it with: its own library, or each of its ready packs.
GAMES = [f"{key}/{pack}" if pack else key for key in SYSTEMS for pack in ready_packs(key) or [None]]
# One of each system, for a test that names a wolf or a sword.
ONE_OF_EACH = ["d12", "d20", "custom/d20_ac"]


def world_of(game, start):
    system, _, pack = game.partition("/")
    return found_world(SYSTEMS[system], start, setup=Setup(pack or None))


class Table:
    def __init__(self, system="d12", start="blank", seed=0):
        self.world = world_of(system, start)
        self.random = Random(seed)
        self.journal = []

    def do(self, type, /, *, by=GM, **fields):
        """Run a command, and return the events that its sender hears."""
        command = self.world.system.registry.command({"type": type, **fields})
        entry = decide(self.world, by, command, self.random, self)
        advance(self.world, entry)
        self.journal.append(entry)
        return localise(entry.told_to(by), "en")

    def step(self, seq):
        steps = [entry.step for entry in self.journal if entry.seq == seq]
        return [entry for entry in self.journal if entry.step in steps]

    def changing(self, kinds, since):
        later = (entry for entry in reversed(self.journal) if entry.seq > since)
        return (entry for entry in later if any(change.entity in kinds for change in entry.changes))

    def state(self):
        """The world, but for what Undo and Redo would do next."""
        return [entity for entity in self.world.entities() if entity.entity not in BOOKKEEPING]

    def refuses(self, type, /, **fields):
        """Run a command that must be refused, and return the refusal's code."""
        before = self.world.entities()
        with pytest.raises(Refusal) as refused:
            self.do(type, **fields)
        assert self.world.entities() == before
        return refused.value.code

    def attempt(self, seat, command):
        """Run a command from the seat with this key. Return its events, or the refusal's code and values."""
        by = GM if seat == GM.key else self.world.get(Seat, seat)
        try:
            return self.do(command["type"], by=by, **{k: v for k, v in command.items() if k != "type"})
        except Refusal as refusal:
            return refusal.code, refusal.values

    def fork(self):
        """A table that goes on from here with the same dice, and leaves this one as it is."""
        other = copy(self)
        other.world, other.random, other.journal = self.world.copy(), copy(self.random), [*self.journal]
        return other

    def put(self, *entities):
        """Set the stage with entities of the test's own, outside the journal."""
        self.world.apply([Change(entity.entity, entity.key, None, entity) for entity in entities])

    def log(self, seat=GM):
        return localise([event for entry in self.journal for event in entry.told_to(seat)], "en")

    def section(self, name, seat=GM, subject=""):
        return SECTIONS[name](SeatView(self.world, seat, subject))

    def view(self, seat=GM):
        return localise(api_view(SeatView(self.world, seat)), "en")

    def add(
        self, key, *, side="party", equip=(), pack=(), talents=(), companion=False, hidden=False, **stats
    ):
        traits = {"talents": talents, "companion": companion, "hidden": hidden}
        self.do(
            "add_character",
            key=key,
            name=key.title(),
            side=side,
            stats=stats,
            equip=equip,
            pack=pack,
            **traits,
        )

    def seat(self, name, character=None):
        joined = self.do("add_seat", name=name, character=character)[0]
        return self.world.get(Seat, joined["seat"])

    def answer(self, option, *, by=GM, **fields):
        return self.do("answer", by=by, decision=self.view(by)["pending"]["id"], option=option, **fields)

    def character(self, key):
        return self.view()["characters"][key]


def of_type(events, type):
    return [event for event in events if event["type"] == type]


def section(world, seat, name, subject):
    """As a page would get it, or the refusal."""
    try:
        return SECTIONS[name](SeatView(world, seat, subject))
    except Refusal as refusal:
        return refusal.code, refusal.values
