"""Every entry of every frozen save is read without loss, and today's rules can go on from it."""

import json
from zipfile import ZipFile

import pytest

from app.engine.kernel.answering import may_answer, pending
from app.engine.kernel.history import substance
from app.engine.kernel.reducer import advance
from app.engine.kernel.seats import GM, SPECTATOR, Seat
from app.store.exporting import JOURNAL, START
from app.store.formats import dump_entry, dump_world, load_entry, load_world, upgrade_data
from app.systems import SYSTEMS
from tests.saves.freezing import EVERY_FORMAT, SINCE_THE_SECOND, read_json
from tests.support.table import Table

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize(
        ("saves", "system"),
        [
            pytest.param(saves, system, id=f"{saves.name}-{system}")
            for saves in EVERY_FORMAT
            for system in read_json(saves / "facts.json")
        ],
    ),
]


def bodies(saves, system):
    """The first state, and then each entry."""
    with ZipFile(saves / f"{system}.zip") as archive:
        records = map(json.loads, (archive.read(START), *archive.read(JOURNAL).splitlines()))
    return [upgrade_data(record["format"], record["body"]) for record in records]


def moments(saves, system):
    """One table, as it was at first and then after each entry."""
    start, *entries = bodies(saves, system)
    table = Table(system)
    table.world = load_world(SYSTEMS[system], start)
    yield table
    for body in entries:
        table.journal.append(entry := load_entry(SYSTEMS[system], body))
        for change in entry.changes:
            assert table.world.lookup(change.entity, change.key) == change.before
        advance(table.world, entry)
        yield table


def lost(stored, read, path=""):
    """The places of what was stored and has not come back the same. New fields may have joined it."""
    if isinstance(stored, dict) and isinstance(read, dict):
        parts = [(key, part, read.get(key, ...)) for key, part in stored.items()]
    elif isinstance(stored, list) and isinstance(read, list) and len(stored) == len(read):
        parts = zip(range(len(stored)), stored, read, strict=True)
    else:
        return [] if stored == read else [path]
    return [place for key, before, now in parts for place in lost(before, now, f"{path}.{key}")]


def test_every_stored_value_is_read_as_it_was_written(saves, system):
    start, *entries = bodies(saves, system)
    world = json.loads(dump_world(load_world(SYSTEMS[system], start)))
    stored, read = ({f"{kind} {it['key']}": it for kind, it in body["entities"]} for body in (start, world))
    assert lost(json.loads(json.dumps(stored)), read) == []
    for body in entries:
        assert lost(body, json.loads(dump_entry(load_entry(SYSTEMS[system], body)))) == [], body["seq"]


def test_every_decision_that_was_ever_pending_can_be_seen_and_answered(saves, system):
    answered = 0
    for table in moments(saves, system):
        for decision in pending(table.world):
            if decision.asked_at < table.world.seq:
                continue
            for seat in (GM, SPECTATOR, *table.world.all(Seat)):
                shown = {it["id"] for it in table.view(seat)["decisions"]}
                assert (decision.key in shown) == may_answer(table.world, seat, decision)
            for option in decision.question.options:
                fork = table.fork()
                fork.do("answer", decision=decision.key, option=option)
                assert fork.world.lookup("decision", decision.key) is None
                answered += 1
    assert answered > 10


def test_every_step_can_be_taken_back_and_redone(saves, system):
    for table in moments(saves, system):
        entry = table.journal[-1] if table.journal else None
        if entry is None or not entry.changes or entry.step != entry.seq:
            continue
        fork = table.fork()
        sender = GM if entry.action else fork.world.find(Seat, entry.seat) or GM
        fork.do("revert", by=sender, seq=entry.seq)
        for change in substance(entry.changes):
            assert fork.world.lookup(change.entity, change.key) == change.before, entry.command
        # Format 1 left no mark of a deletion, without which one that leaves a link dangling is not redone.
        if saves not in SINCE_THE_SECOND and entry.command["type"] == "delete_from_library":
            continue
        fork.do("revert", by=sender, seq=fork.world.seq)
        for change in substance(entry.changes):
            assert fork.world.lookup(change.entity, change.key) == change.after, entry.command
