"""Making the frozen saves of the present format. `scripts/freeze` runs this."""

import gzip
import json
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from pydantic import ValidationError
from sqlalchemy import insert

from app.engine.kernel.command import Action
from app.engine.kernel.decisions import Decision
from app.play.links import Claim, sign
from app.store import campaigns, keys
from app.store.assets import Assets
from app.store.checkpoints import CHECKPOINT_EVERY, checkpoint_row
from app.store.database import opened
from app.store.exporting import Source, zipped
from app.store.formats import FORMAT
from app.store.journal import Journal, append_all
from app.store.tables import CheckpointRow
from tests.saves.shapes import breaks, shapes
from tests.saves.tour import tour
from tests.support.inventor import Inventor
from tests.support.pictures import picture
from tests.support.random_play import next_command
from tests.support.table import ONE_OF_EACH, Table

SAVES = Path(__file__).parent
PRESENT = SAVES / f"format-{FORMAT}"
ROUNDS = 60
COMMANDS_IN_A_ROUND = 10
TRIES = 8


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


def unused(table):
    """The commands that have not been sent, and the kinds of entity that have never been stored."""
    known = table.world.system.registry
    sent = {entry.command["type"] for entry in table.journal}
    changed = {change.entity for entry in table.journal for change in entry.changes}
    stored = changed | {entity.entity for entity in table.world.entities()}
    return sorted(known.commands.keys() - sent), sorted(known.entities.keys() - stored)


def play_everything(table, random):
    """Random play, and between its rounds an attempt at each command that it has not come to."""
    commands = table.world.system.registry.commands
    schemas = {name: command.model_json_schema() for name, command in commands.items()}
    for _ in range(ROUNDS):
        for _ in range(COMMANDS_IN_A_ROUND):
            table.attempt(*next_command(table.view(), random))
        for name in unused(table)[0]:
            seq = table.world.seq
            for _ in range(TRIES):
                fields = Inventor(table.world, random, schemas[name]).fields(schemas[name])
                with suppress(ValidationError):
                    table.attempt("gm", {**fields, "type": name, "id": name})
                if table.world.seq > seq:
                    # Made-up numbers would spoil the game. What is undone is still in the history.
                    if issubclass(commands[name], Action):
                        table.attempt("gm", {"type": "undo"})
                    break


def stop_in_a_fight(table, portrait):
    """In a system that has reactions, with a player being asked for one."""
    for _ in range(100):
        if view := table.view()["pending"]:
            table.attempt("gm", {"type": "answer", "decision": view["id"], "option": view["options"][-1]})
        table.attempt("gm", {"type": "end_fight", "outcome": "talk"})
        if not table.world.all(Decision):
            break
    table.do("edit_campaign", quick_fights=False)
    table.do("add_character", key="yozhik", name="Ёжик", equip=["sword"], stats={"max_hp": 500})
    table.do("edit_profile", character="yozhik", portrait=portrait)
    seat = table.seat("Аня", "yozhik")
    for key, character in table.view()["characters"].items():
        if character["side"] == "party" and key != "yozhik":
            table.do("set_stat", character=key, name="hp", value=0)
    # Unskilled, a d12 orc needs a 12, and may never land the blow that asks for a dodge.
    skill = {"melee": 10} if table.world.system.key == "d12" else {}
    if skill:
        table.do("set_rule", name="check_base", value=12)
    table.add("frozen-orc", side="foes", equip=["sword"], max_hp=500, **skill)
    table.do("edit_campaign", name="Вечная мерзлота")
    table.do("start_fight", foes=["frozen-orc"], distance=0)
    for _ in range(20):
        table.attempt("gm", {"type": "attack", "actor": "frozen-orc", "target": "yozhik"})
        if table.view()["pending"]:
            break
        table.do("end_turn", actor=table.view()["fight"]["turn"])
    return seat


def keep(game, database, data):
    table = Table(game, "demo", seed=1)
    system = table.world.system.key
    campaign = campaigns.create_campaign(database, table.world)
    journal, assets = Journal(database, campaign, table.world.system), Assets(data, campaign)
    tour(table, assets)
    play_everything(table, Random(1))
    portrait = assets.add_picture(picture(), 24)
    seat = stop_in_a_fight(table, portrait)
    assert not any(append_all(database, [journal.appending(entry) for entry in table.journal]))
    for seq in range(CHECKPOINT_EVERY, table.world.seq, CHECKPOINT_EVERY):
        # More than a server would keep, so that more is frozen.
        row = checkpoint_row(campaign, journal.world(at=seq))
        with database.begin() as connection:
            connection.execute(insert(CheckpointRow), row)
    (data / f"{system}.zip").write_bytes(b"".join(zipped(Source(database, campaign), assets.folder, bytes)))
    commands, entities = unused(table)
    print(f"{system}: {table.world.seq} entries. Missing entities: {entities}. Missing commands: {commands}.")
    return {
        "id": campaign,
        # Good for this database alone, whose key is no secret.
        "player_token": sign(keys.server_key(database), Claim(campaign, seat.key), 0),
        "portrait": portrait,
        "view": facts_of(table.view()),
    }


def write_json(path, lines):
    """A line to each thing, so that a diff shows which has changed."""
    body = ",\n".join(
        f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in lines.items()
    )
    path.write_text(f"{{\n{body}\n}}\n", encoding="utf-8")


def freeze():
    with TemporaryDirectory() as folder:
        data = Path(folder)
        with opened(data) as database:
            facts = {game.partition("/")[0]: keep(game, database, data) for game in ONE_OF_EACH}
            write_json(data / "facts.json", facts)
        write_json(data / "shapes.json", shapes())
        (data / "waytable.db.gz").write_bytes(gzip.compress((data / "waytable.db").read_bytes()))
        shutil.rmtree(PRESENT, ignore_errors=True)
        shutil.copytree(data, PRESENT, ignore=shutil.ignore_patterns("waytable.db", "locks"))


def main(arguments):
    if arguments not in ([], ["--again"]):
        sys.exit("Usage: scripts/freeze [--again]")
    if arguments or not PRESENT.exists():
        return freeze()
    if faults := breaks(json.loads((PRESENT / "shapes.json").read_text(encoding="utf-8")), shapes()):
        sys.exit("\n".join([f"These changes need a format after {FORMAT}:", *faults]))
    write_json(PRESENT / "shapes.json", shapes())
    return print(f"Format {FORMAT} was frozen before, so only its new fields were recorded.")


if __name__ == "__main__":
    main(sys.argv[1:])
