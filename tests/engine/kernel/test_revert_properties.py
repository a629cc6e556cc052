"""What must hold of any revert, over seeded random play and editing in each system."""

import json
from collections import Counter
from random import Random

import pytest

from app.engine.kernel.history import last_action
from app.engine.kernel.journal import undone
from app.engine.kernel.reducer import advance
from app.engine.kernel.seats import GM, SPECTATOR, Seat
from app.engine.model.character import Character, belongings
from app.engine.views.history import undo_bar
from app.engine.views.seat_view import SeatView
from app.engine.views.sections import board_of
from app.locales import words
from app.store.formats import dump_entry, load_entry
from tests.support.edits import next_edit
from tests.support.random_play import next_command
from tests.support.stage import HEROES, party_of, save
from tests.support.table import GAMES, Table
from tests.support.twin_secrets import LURKER, next_pair, tell_the_same

pytestmark = [
    # The three packs are three runs of one system.
    pytest.mark.parametrize(
        ("system", "seed"), [*zip(GAMES, (0, 0, 0, 1, 2), strict=True), ("d12", 1), ("d20", 1)]
    ),
    pytest.mark.slow,
]


def go_on(table, random):
    """The entry of the next command, or None if it was refused."""
    seq = table.world.seq
    table.attempt(
        *(next_edit(table, random) if random.random() < 0.5 else next_command(table.view(), random))
    )
    return table.journal[-1] if table.world.seq > seq else None


def sender(table, entry):
    """A note is its author's to take back. All else is the GM's."""
    return entry.seat if "note" in entry.command["type"] and table.world.find(Seat, entry.seat) else "gm"


def test_any_command_and_its_revert_restore_the_world_and_so_does_the_redo(system, seed):
    table, random, reverted = Table(system, "demo", seed), Random(seed), set()
    for _ in range(300):
        before, last = table.state(), table.view()["undo"]
        entry = go_on(table, random)
        if entry is None or not entry.changes:
            continue
        after, by = table.state(), sender(table, entry)
        outcome = table.attempt(by, {"type": "revert", "seq": entry.seq})
        assert (table.state(), table.view()["undo"]) == (before, last), (entry.command, outcome)
        outcome = table.attempt(by, {"type": "revert", "seq": table.world.seq})
        assert table.state() == after, (entry.command, outcome)
        reverted.add(entry.command["type"])
    assert len(reverted) > 35


def test_reverting_any_entry_leaves_a_world_that_is_whole_shows_saves_and_plays_on(system, seed):
    table, random, outcomes = Table(system, "demo", seed), Random(seed), Counter()
    start, registry = table.world.copy(), table.world.system.registry
    for _ in range(350):
        go_on(table, random)
        if not table.journal or random.random() < 0.4:
            continue
        entry = random.choice(table.journal[-random.choice([6, 25, 400]) :])
        outcome = table.attempt(sender(table, entry), {"type": "revert", "seq": entry.seq})
        outcomes[outcome[0] if isinstance(outcome, tuple) else "done"] += 1
        if isinstance(outcome, tuple):
            assert words("ru")(f"refusal.{outcome[0]}", **outcome[1])
            continue
        assert [fault for check in registry.checks for fault in check.faults(table.world)] == [], (
            entry.command
        )
        for seat in (GM, SPECTATOR):
            assert table.view(seat) and board_of(SeatView(table.world, seat))
        if top := last_action(table.world):
            assert top not in undone(table.journal, table.journal)
    assert outcomes["done"] > 50 and {"in_the_way", "in_the_way_named"} & outcomes.keys(), outcomes
    for entry in table.journal:
        loaded = load_entry(start.system, json.loads(dump_entry(entry)))
        assert all(start.lookup(kind, key) == before for kind, key, before, _ in loaded.changes)
        advance(start, loaded)
    assert start.entities() == table.world.entities()


def test_a_revert_shows_no_seat_what_it_may_not_see(system, seed):
    """Two runs differ only in secrets, and everyone tries to take back anything."""
    runs, random, done = [Table(system, "demo", seed) for _ in range(2)], Random(seed), Counter()
    for table in runs:
        table.seat("Anna", next(iter(table.view()["characters"])))

    def shown(table, seat):
        view = SeatView(table.world, seat)
        return (
            table.view(seat),
            table.log(seat),
            [undo_bar(view, screen) for screen in ("table", "characters")],
        )

    for _ in range(320):
        players = runs[0].world.all(Seat)
        by, pair = next_pair(runs[0].view(), random)
        if random.random() < 0.3:
            seq = max(1, runs[0].world.seq - random.choice([0, 0, 1, 3, 20]))
            by, pair = (
                # Most that players try is refused, so the GM has as many tries as all of them.
                random.choice(["gm", random.choice(players or [GM]).key]),
                [{"type": "revert", "seq": seq}] * 2,
            )
        forks = [table.fork() for table in runs]
        first, second = (table.attempt(by, command) for table, command in zip(forks, pair, strict=True))
        assert by == "gm" or tell_the_same(first, second)
        lurkers = [table.world.find(Character, LURKER) for table in forks]
        # The secret is sprung, or the GM could do in one run what was in the way in the other.
        if any(it and not it.hidden for it in lurkers) or forks[0].world.seq != forks[1].world.seq:
            continue
        runs = forks
        done[pair[0]["type"]] += isinstance(first, list)
        for seat in (SPECTATOR, *runs[0].world.all(Seat)[:1]):
            assert shown(runs[0], seat) == shown(runs[1], seat), pair
    assert done["revert"] > 10


def test_no_order_of_gifts_edits_undos_and_redos_makes_or_loses_a_thing(system, seed):
    table, random, done = party_of(3, system=system), Random(seed), Counter()
    for card in "abc":
        save(table, "card", card, name=card, type="weapon", hands=1)
        table.do("deal_item", to="ada", card=card)
    table.do("deal_coins", to="ada", coins={"gold": 3})
    start = table.world.seq
    for _ in range(600):
        (giver, taker), card = random.sample(HEROES[:3], 2), random.choice("abc")
        command = random.choice(
            [
                {"type": "give_item", "actor": giver, "to": taker, "card": card},
                {"type": "give_coins", "actor": giver, "to": taker, "coins": {"gold": 1}},
                {"type": random.choice(["equip", "equip", "unequip"]), "actor": giver, "card": card},
                {
                    "type": "save_to_library",
                    "things": [{"kind": "card", "key": card, "fields": {"hands": random.randint(1, 2)}}],
                },
                *[{"type": "revert", "seq": max(start + 1, table.world.seq - random.randrange(8))}] * 3,
            ]
        )
        done[command["type"]] += isinstance(table.attempt("gm", command), list)
        heroes = table.world.all(Character)
        cards = sorted(item.card for hero in heroes for item in belongings(hero) for _ in range(item.count))
        assert (cards, sum(hero.purse.gold for hero in heroes)) == (["a", "b", "c"], 3), command
    assert done["revert"] > 60
