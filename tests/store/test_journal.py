"""Appending entries and keeping checkpoints, on each database."""

from itertools import pairwise
from random import Random

import pytest
from sqlmodel import select

from app.engine.model.card import Card
from app.store.campaigns import create_campaign, list_campaigns
from app.store.checkpoints import PRICE
from app.store.database import opened
from app.store.formats import dump_world
from app.store.journal import ROWS_IN_A_STATEMENT, Journal, Taken, append_all
from app.store.tables import CheckpointRow, EntryRow
from tests.support.random_play import next_command
from tests.support.table import Table

pytestmark = pytest.mark.slow


@pytest.fixture
def database(home):
    with opened(*home) as database:
        yield database


def begun(database):
    table = Table("d12")
    return table, Journal(database, create_campaign(database, table.world), table.world.system)


@pytest.mark.parametrize("count", [1, ROWS_IN_A_STATEMENT, ROWS_IN_A_STATEMENT + 1])
def test_a_batch_of_any_size_is_read_back_as_it_was(database, count):
    table, journal = begun(database)
    for number in range(count):
        table.do("say", text=f"100% of ? and %s, 'да' {number}")
    assert append_all(database, list(map(journal.appending, table.journal))) == [None] * count
    assert journal.after(0) == table.journal


def test_a_taken_seq_fails_alone_and_its_new_name_with_it(database):
    (table, ours), (other, theirs) = begun(database), begun(database)
    table.do("say", text="First")
    other.do("edit_campaign", name="Second")
    said, renamed = table.journal[0], other.journal[0]
    assert append_all(database, [ours.appending(said)]) == [None]
    for late, own in ((said, renamed), (renamed, None)):
        batch = [ours.appending(late), *([theirs.appending(own)] if own else [])]
        failure, *rest = append_all(database, batch)
        assert isinstance(failure, Taken) and not any(rest)
    assert [it.id for it in list_campaigns(database) if it.name == "Second"] == [theirs.campaign]
    assert (ours.after(0), theirs.after(0)) == ([said], [renamed])


def test_a_connection_that_has_appended_can_still_roll_back(database):
    table, journal = begun(database)
    table.do("say", text="Kept")
    append_all(database, [journal.appending(table.journal[0])])
    with database.connect() as connection:
        connection.exec_driver_sql("DELETE FROM entry")
    assert journal.after(0) == table.journal


def sizes(journal, table):
    """Of each body in bytes, by seq."""
    with journal.database.connect() as connection:
        rows = connection.execute(select(table.seq, table.body).order_by(table.seq))
        return {seq: len(body.encode()) for seq, body in rows}


def talk(table, journal, lines):
    for _ in range(lines):
        table.do("say", text="Долгая речь. " * 70)
    append_all(journal.database, list(map(journal.appending, table.journal[-lines:])))
    journal.offer_checkpoint(table.world)


@pytest.mark.parametrize("processes", [1, 3])
def test_a_checkpoint_is_kept_as_soon_as_the_entries_have_paid_for_it_and_no_sooner(database, processes):
    table, journal = begun(database)
    journals = [Journal(database, journal.campaign, journal.system) for _ in range(processes)]
    for turn in range(25):
        talk(table, journals[turn % processes], 10)
    entries, checkpoints = sizes(journal, EntryRow), sizes(journal, CheckpointRow)
    assert len(checkpoints) >= 3
    for last, seq in pairwise(checkpoints):
        paid = [entries[it] for it in range(last + 1, seq + 1)]
        assert sum(paid[:-10]) < PRICE * checkpoints[seq] <= sum(paid)


def test_a_world_that_has_grown_waits_for_more_entries(database):
    table, journal = begun(database)
    table.put(*(card.but(key=f"{card.key}_2") for card in table.world.all(Card)))
    while len(sizes(journal, CheckpointRow)) == 1:
        talk(table, journal, 10)
    assert sum(sizes(journal, EntryRow).values()) >= PRICE * len(dump_world(table.world).encode())


def test_skipping_to_the_outcome_of_many_entries_gives_the_world_that_playing_them_did(tmp_path):
    table, random, past = Table("d12", "demo"), Random(2), []
    with opened(tmp_path) as database:
        journal = Journal(database, create_campaign(database, table.world), table.world.system)
        for _ in range(15):
            for _ in range(10):
                table.attempt(*next_command(table.view(), random))
            past.append(table.world.copy())
        append_all(database, list(map(journal.appending, table.journal)))
        for then in past:
            read = journal.world(at=then.seq)
            assert (read.seq, read.stamps, read.entities()) == (then.seq, then.stamps, then.entities())
