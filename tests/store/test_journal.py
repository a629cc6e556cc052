"""Appending entries, on each database."""

import pytest

from app.store.campaigns import create_campaign, list_campaigns
from app.store.database import opened
from app.store.journal import ROWS_IN_A_STATEMENT, Journal, Taken, append_all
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
