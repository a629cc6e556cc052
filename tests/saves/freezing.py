"""Making the frozen saves of the present format. `scripts/freeze` runs this."""

import gzip
import json
import shutil
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from sqlalchemy import insert

from app.engine.model.events.combat import FightEnded, FightStarted
from app.play.episodes import Span
from app.play.links import Claim, sign
from app.store import campaigns, keys
from app.store.assets import Assets
from app.store.checkpoints import CHECKPOINT_EVERY, checkpoint_row
from app.store.database import opened
from app.store.exporting import Source, zipped
from app.store.formats import FORMAT
from app.store.journal import Journal, append_all
from app.store.redacting import RedactedSource
from app.store.tables import CheckpointRow
from tests.saves.contents import missing, storable
from tests.saves.shapes import breaks, shapes
from tests.saves.tour import play_chapters
from tests.saves.tour.stage import Stage
from tests.support.table import ONE_OF_EACH, world_of

SAVES = Path(__file__).parent
EVERY_FORMAT = [SAVES / f"format-{n + 1}" for n in range(FORMAT)]
# The first has no list of its contents, no export by the GM and no `server.json`.
SINCE_THE_SECOND = EVERY_FORMAT[1:]
PRESENT = EVERY_FORMAT[-1]
NOW = 1_800_000_000.0


def facts_of(view):
    """What the public interface promises of a view. The rest may grow and change."""

    def only(part, *names):
        return part and {name: part[name] for name in names}

    return {
        "seq": view["seq"],
        "party": only(view["party"], "cell", "food", "cells_since_roll"),
        "characters": {
            key: only(character, "name", "hp", "max_hp", "alive")
            for key, character in view["characters"].items()
        },
        "fight": only(view["fight"], "round", "turn", "order"),
        "pending": only(view["pending"], "id", "kind", "options"),
    }


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def write_json(path, lines):
    """A line to each thing, so that a diff shows which has changed."""
    body = ",\n".join(
        f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in lines.items()
    )
    path.write_text(f"{{\n{body}\n}}\n", encoding="utf-8")


@contextmanager
def _repeatable():
    """The same keys and times on every run, so that only what has really changed shows in a diff."""
    random, today = Random(0), time.gmtime(NOW)
    with (
        patch("secrets.token_hex", lambda size: random.randbytes(size).hex()),
        patch("time.time", lambda: NOW),
        patch("time.gmtime", lambda *_: today),
    ):
        yield


def _write_history(journal, entries):
    assert not any(append_all(journal.database, [journal.appending(entry) for entry in entries]))
    # A server would wait longer for it, but opening from a later checkpoint is to be frozen too.
    row = checkpoint_row(journal.campaign, journal.world(at=CHECKPOINT_EVERY))
    with journal.database.begin() as connection:
        connection.execute(insert(CheckpointRow), row)


def _links(database, campaign, table):
    """Good for this database alone, whose key is no secret."""
    fight = (next(it.seq for it in table.journal if it.first(kind)) for kind in (FightStarted, FightEnded))
    key, player = keys.server_key(database), Claim(campaign, table.player.key)
    replay = Claim(campaign, keys.REPLAY_LINK + Span(*fight).key)
    return {
        "replaced_token": sign(key, player, 0),
        "player_token": sign(key, player, keys.raise_generation(database, *player)),
        "replay_token": sign(key, replay, keys.raise_generation(database, *replay)),
    }


def _keep_campaign(game, database, data):
    table = Stage(game)
    campaign = campaigns.create_campaign(database, table.world)
    assets = Assets(data, campaign)
    play_chapters(table, assets)
    _write_history(Journal(database, campaign, table.world.system), table.journal)
    sources = {table.system: Source, **({"gm": RedactedSource} if table.system == "d12" else {})}
    for name, source in sources.items():
        (data / f"{name}.zip").write_bytes(b"".join(zipped(source(database, campaign), assets.folder, bytes)))
    return {
        "id": campaign,
        **_links(database, campaign, table),
        "portrait": table.portrait,
        "view": facts_of(table.view()),
    }


def _keep_server(database):
    """The rows that no play makes."""
    copy = campaigns.Origin(submission="once", restored_from=NOW)
    deleted = campaigns.create_campaign(database, world_of("custom", "blank"), copy)
    campaigns.set_deleted(database, deleted, True)
    return {"owner_token": keys.new_owner_token(database, revoke_others=True), "deleted": deleted}


def freeze(target):
    with TemporaryDirectory() as folder:
        data = Path(folder)
        with _repeatable(), opened(data) as database:
            facts = {game.partition("/")[0]: _keep_campaign(game, database, data) for game in ONE_OF_EACH}
            write_json(data / "facts.json", facts)
            write_json(data / "server.json", _keep_server(database))
        (data / "waytable.db.gz").write_bytes(gzip.compress((data / "waytable.db").read_bytes(), mtime=0))
        if lacking := missing(storable(), data):
            sys.exit("\n".join(["Nothing was frozen. Teach these to tests/saves/tour/:", *lacking]))
        write_json(data / "shapes.json", shapes())
        (data / "contents.txt").write_text("\n".join(sorted(storable())) + "\n", encoding="utf-8")
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(data, target, ignore=shutil.ignore_patterns("waytable.db", "locks"))


def main(arguments):
    if arguments not in ([], ["--again"]):
        sys.exit("Usage: scripts/freeze [--again]")
    if arguments or not PRESENT.exists():
        freeze(PRESENT)
        print(f"Format {FORMAT} is frozen in {PRESENT}.")
    elif faults := breaks(read_json(PRESENT / "shapes.json"), shapes()):
        sys.exit("\n".join([f"These changes need a format after {FORMAT}:", *faults]))
    else:
        write_json(PRESENT / "shapes.json", shapes())
        print(f"Format {FORMAT} was frozen before, so only its new fields were recorded.")


if __name__ == "__main__":
    main(sys.argv[1:])
