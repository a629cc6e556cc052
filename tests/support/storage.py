"""What the store's tests share: a place for data, a campaign worth keeping, and ways to compare."""

import io
import sys
import zipfile
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import pytest
from PIL import Image
from sqlalchemy import MetaData, select

from app.cli import main
from app.store.assets import Assets
from app.store.connections import connected
from tests.support.campaign import Campaign, bearer
from tests.support.pictures import picture
from tests.support.site import running_site

NAME = 'Ёжики "в" <тумане>'


class Home(NamedTuple):
    data: Path
    url: str | None = None

    @contextmanager
    def serving(self, **settings):
        with running_site(self.data, database_url=self.url, **settings) as site:
            site.http.get(f"/login/{site.owner_token}", follow_redirects=False)
            yield site

    def run(self, *arguments):
        """The `waytable` command, in this process."""
        options = ["--data", self.data, *(["--database-url", self.url] if self.url else [])]
        with (
            patch.object(sys, "argv", ["waytable", *map(str, [*arguments, *options])]),
            redirect_stdout(io.StringIO()) as out,
            redirect_stderr(io.StringIO()) as errors,
            pytest.raises(SystemExit) as ended,
        ):
            main()
        return SimpleNamespace(code=ended.value.code, out=out.getvalue().strip(), errors=errors.getvalue())

    def refuses(self, *arguments):
        """The one line that it fails with."""
        done = self.run(*arguments)
        assert done.code == 1 and len(done.errors.splitlines()) == 1, done
        return done.errors

    def sql(self, statement):
        with connected(*self) as database, database.begin() as connection:
            connection.exec_driver_sql(statement)

    def everything(self):
        """Every table's columns and rows, and every file that is not the database's own."""
        with connected(*self) as database, database.connect() as connection:
            found = MetaData()
            found.reflect(connection)
            tables = {
                name: (table.c.keys(), set(connection.execute(select(table))))
                for name, table in found.tables.items()
            }
        paths = (path.relative_to(self.data).as_posix() for path in self.data.rglob("*"))
        return tables, {path for path in paths if not path.startswith(("waytable.db", "locks"))}


def played_campaign(site):
    """With Cyrillic, a player, a picture, a map's tile and something to undo."""
    game = site.campaign(name=NAME)
    game.add("ada")
    game.player = game.join("Аня", "ada")
    assets = Assets(site.data, game.id)
    game.portrait = assets.add_picture(picture(), 24)
    for name in ("map/3/0_1.webp", "map/cache/big.webp"):
        (assets.folder / name).parent.mkdir(parents=True)
        (assets.folder / name).write_bytes(picture(colour="gold"))
    game.do("set_food", food=7)
    game.do("set_food", food=40, id="forty")
    game.do("say", text="Привет\u2028\u0000всем")
    return game


def seated(site, campaign):
    """A `Campaign` for one that is already there."""
    return Campaign(site, campaign, *map(site.room(campaign).links.token, ("gm", "watch", "invite")))


def pixels(path):
    with Image.open(path) as opened:
        return opened.size, opened.convert("RGBA").tobytes()


def state(site, campaign):
    """All that must survive: the world, the history and the pictures."""
    room = site.room(campaign)
    files = (path for path in room.assets.folder.rglob("*") if path.is_file() and "cache" not in path.parts)
    pictures = {path.relative_to(room.assets.folder): pixels(path) for path in files}
    return room.world.entities(), dict(room.world.stamps), room.journal.after(0), pictures


def export(game, token=None):
    """The owner's, which is whole, unless another token is given."""
    reply = game.fetch("export", token or game.site.owner_token)
    return reply.raise_for_status().content


def send_archive(site, archive):
    return site.http.post("/api/v1/campaigns/import", content=archive, headers=bearer(site.owner_token))


def is_admitted(game, token):
    return game.site.http.get(f"{game.api}/view", headers=bearer(token)).is_success


def members(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as zip:
        return {name: zip.read(name) for name in zip.namelist()}
