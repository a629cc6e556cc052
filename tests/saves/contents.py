"""All that the present format can store, by name, and what of it a folder of saves holds."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import get_args
from zipfile import ZipFile

from sqlmodel import SQLModel

from app.engine.kernel.decisions import Decision, Question
from app.engine.model.effect import When
from app.engine.rules.effects.applying import LASTING_AND_TEXT
from app.store.assets import REWRITTEN
from app.store.exporting import ASSETS, JOURNAL, MANIFEST, START
from app.systems import SYSTEMS
from tests.saves.shapes import shapes

# Registered, but no play can store them.
OUT_OF_REACH = {
    # Only d12 has madness to take a hero over, and a limit on potions.
    *(
        f"{system} {name}"
        for system in ("d20", "custom")
        for name in ("command hand_back", "event handed_back", "event overdose")
    ),
    # It tells `round_given_up` instead.
    "d20 event turn_ended",
    # Nothing asks a question between the queuing of these steps and their running.
    *(f"step {name}" for name in ("dawn", "row_check", "row_onward", "weather_row", "d20.tactics")),
}


def storable():
    names = {*shapes(), *(f"trigger {when}" for when in get_args(When))}
    for key, system in SYSTEMS.items():
        registry = system.registry
        names |= {f"{key} command {name}" for name in registry.commands}
        names |= {f"{key} effect {kind}" for kind in (*LASTING_AND_TEXT, *system.effects)}
        names |= {f"{key} asks {name}" for name, step in registry.steps.items() if issubclass(step, Question)}
    # A sound is kept as it came, so one type of sound stands for all.
    names |= {f"file {suffix}" for suffix in (*REWRITTEN, ".mp3")}
    names |= {f"column {column}" for table in SQLModel.metadata.tables.values() for column in table.c}
    return names - OUT_OF_REACH


def unpack(saves, folder):
    """Make a data folder of them, and return the database's path."""
    shutil.copytree(saves / "assets", folder / "assets")
    (path := folder / "waytable.db").write_bytes(gzip.decompress((saves / "waytable.db.gz").read_bytes()))
    return path


def missing(names, saves):
    """The saves are read as they were written, with no model and no upgrade, so any format will do."""
    columns = {name for name in names if name.startswith("column ")}
    return sorted((names - _in_database(saves)) | (names - columns - _in_archives(saves)))


def _in_database(saves):
    names = {f"file {file.suffix}" for file in (saves / "assets").rglob("*.*")}
    with TemporaryDirectory() as folder, closing(sqlite3.connect(unpack(saves, Path(folder)))) as database:
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            rows = database.execute(f"SELECT * FROM {table}")
            columns = [column[0] for column in rows.description]
            filled = {name for row in rows for name, it in zip(columns, row, strict=True) if it is not None}
            names |= {f"column {table}.{name}" for name in filled}
        for table in ("checkpoint", "entry"):
            bodies = f"SELECT system, body FROM {table} JOIN campaign ON campaign.id = {table}.campaign"
            for system, body in database.execute(bodies):
                names.update(_in_body(system, json.loads(body)))
    return names


def _in_archives(saves):
    names = set()
    for path in saves.glob("*.zip"):
        with ZipFile(path) as archive:
            system = json.loads(archive.read(MANIFEST))["system"]
            names |= {f"file {PurePath(it).suffix}" for it in archive.namelist() if it.startswith(ASSETS)}
            for record in (archive.read(START), *archive.read(JOURNAL).splitlines()):
                names.update(_in_body(system, json.loads(record)["body"]))
    return names


def _in_body(system, body):
    if "command" in body:
        yield f"{system} command {body['command']['type']}"
        yield from (f"{system} event {event['type']}" for event in body["events"])
    changed = [(kind, after) for kind, _, _, after in body.get("changes", ()) if after]
    for kind, fields in (*body.get("entities", ()), *changed):
        yield f"{system} {kind}"
        if kind == Decision.entity:
            yield f"{system} asks {fields['question']['type']}"
            yield from (f"step {part['type']}" for part in _objects(fields) if "type" in part)
    for part in _objects(body):
        if {"kind", "amount", "on"} <= part.keys():
            yield f"{system} effect {part['kind']}"
        elif {"when", "effects"} <= part.keys():
            yield f"trigger {part['when']}"


def _objects(data):
    if isinstance(data, dict):
        yield data
        data = list(data.values())
    for part in data if isinstance(data, list) else ():
        yield from _objects(part)
