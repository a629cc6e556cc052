"""Opening data from an earlier or a later version."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlmodel import SQLModel

from app.resources import resource
from app.store import formats, journal, schema
from app.store.backups import list_backups
from app.store.database import opened
from tests.support.storage import played_campaign, state

pytestmark = pytest.mark.slow

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", "{latest}"

def upgrade():
    op.create_table("novelty", sa.Column("id", sa.String, primary_key=True))
    with op.batch_alter_table("campaign") as campaign:
        campaign.add_column(sa.Column("motto", sa.String))
        campaign.alter_column("system", nullable=True)
    {ending}
"""


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Turns this Waytable into one that has a further migration."""

    def with_a_migration(ending=""):
        scripts = shutil.copytree(resource("alembic"), tmp_path / "alembic")
        source = NEXT_MIGRATION.format(latest=schema.revisions()[0], ending=ending)
        (scripts / "versions" / "next.py").write_text(source, encoding="utf-8")
        monkeypatch.setattr(schema, "resource", lambda _: scripts)

    return with_a_migration


@pytest.fixture
def game(home):
    with home.serving() as site:
        game = played_campaign(site)
        game.then = state(site, game.id)
    return game


def test_the_migrations_make_exactly_the_tables_of_the_models(home):
    with opened(*home) as database, database.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
    assert list_backups(home.data) == []


def test_older_tables_are_backed_up_once_and_migrated_though_several_start_at_once(home, game, release):
    def start(_):
        with opened(*home) as database, database.connect() as connection:
            return schema.revision_of(connection)

    release()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(start, range(4))) == ["next"] * 4
    (backup,) = list_backups(home.data)
    assert backup.label.reason == "upgrade"
    assert home.run("restore", backup.name).code == 0
    with home.serving() as game.site:
        assert state(game.site, game.id) == game.then
        game.do("undo")


def test_a_migration_that_fails_halfway_leaves_the_tables_as_they_were(home, game, release):
    tables, _ = home.everything()
    release(ending="raise ZeroDivisionError")
    with pytest.raises(ZeroDivisionError), opened(*home):
        pass
    assert home.everything()[0] == tables


def test_an_older_format_is_backed_up_then_upgraded_on_reading_and_plays_on(home, game, monkeypatch):
    def double_the_food(body):
        pairs = [(kind, fields) for kind, _, *sides in body.get("changes", ()) for fields in sides]
        for kind, fields in (*pairs, *body.get("entities", ())):
            if kind == "party":
                fields["food"] *= 2
        return body

    monkeypatch.setattr(formats, "UPGRADES", (*formats.UPGRADES, double_the_food))
    for module in (journal, formats):
        monkeypatch.setattr(module, "FORMAT", module.FORMAT + 1)
    assert home.run("token").code == 0
    with home.serving() as game.site:
        assert [backup.label.reason for backup in list_backups(home.data)] == ["upgrade"]
        assert game.view()["party"]["food"] == 80
        game.do("undo")
    with home.serving() as game.site:
        assert game.view()["party"]["food"] == 14
    assert len(list_backups(home.data)) == 1


@pytest.mark.parametrize(
    "by_a_newer_version",
    [
        "UPDATE alembic_version SET version_num = 'future'",
        "UPDATE entry SET format = 99 WHERE seq = 2",
        "UPDATE checkpoint SET format = 99",
    ],
)
def test_newer_data_is_refused_untouched_in_one_line(home, game, by_a_newer_version):
    home.sql(by_a_newer_version)
    before = home.everything()
    for command in (["serve", "--port", "0", "--no-browser"], ["token"], ["migrate"], ["backup"]):
        assert "newer Waytable" in home.refuses(*command)
    assert home.everything() == before


def test_going_back_to_the_last_version_restores_its_backup_but_not_a_newer_one(
    home, new_home, game, release, monkeypatch
):
    release()
    newer = home.run("backup").out
    monkeypatch.undo()
    older = list_backups(home.data)[-1].folder
    assert "newer Waytable" in home.refuses("restore", newer)
    if home.url:
        # Tables that we do not know are not ours to drop, so PostgreSQL needs an empty database.
        assert "newer Waytable" in home.refuses("restore", older)
        home = new_home("data")
    assert home.run("restore", older).code == 0
    with home.serving() as site:
        assert state(site, game.id) == game.then
