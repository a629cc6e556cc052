"""Checkpoints and journal entries as JSON. Each carries a format number and is upgraded on reading."""

import json
from collections.abc import Iterable

from pydantic import TypeAdapter
from pydantic_core import to_json

from app.engine.kernel.dice_source import Roll
from app.engine.kernel.events import Audience, Logged
from app.engine.kernel.journal import Entry
from app.engine.kernel.staleness import stamp
from app.engine.kernel.text import AnyText, Text
from app.engine.kernel.values import Json
from app.engine.kernel.world import Change, Entity, World
from app.engine.model.system import System
from app.store.errors import StorageError
from app.store.upgrades import UPGRADES

FORMAT = 1 + len(UPGRADES)
LONG_BODY = 250_000
_AUDIENCE: TypeAdapter[Audience] = TypeAdapter(Audience)
_NAME: TypeAdapter[Text] = TypeAdapter(AnyText)


class NewerFormat(StorageError):
    """Written by a later Waytable. It is left untouched."""

    def __init__(self) -> None:
        super().__init__("newer_data")


def upgraded(format: int, body: str) -> Json:
    # The parser lets go of the interpreter lock only in a call back to Python.
    pause = (lambda found: found) if len(body) > LONG_BODY else None
    return upgrade_data(format, json.loads(body, object_hook=pause))


def upgrade_data(format: int, data: Json) -> Json:
    if format > FORMAT:
        raise NewerFormat
    for upgrade in UPGRADES[format - 1 :]:
        data = upgrade(data)
    return data


def dump_world(world: World) -> str:
    """An entity at a time, because `to_json` holds the interpreter lock until it is done."""
    entities = b",".join(to_json((entity.entity, entity)) for entity in world.entities())
    return (b'{"seq":%d,"stamps":%b,"entities":[%b]}' % (world.seq, to_json(world.stamps), entities)).decode()


def load_world(system: System, data: Json, entries: Iterable[Json] = ()) -> World:
    """A checkpoint, and the entries after it. Of those, only what nothing later replaces is validated."""
    entities = (system.registry.entity(kind, fields) for kind, fields in data["entities"])
    world = World(system, entities, data["seq"])
    world.stamps = data["stamps"]
    outcome: dict[tuple[str, str], Json | None] = {}
    # A stamp comes from the last entry to change a kind of entity, or from the last public one.
    stamping: dict[tuple[str, bool], Json] = {}
    for entry in entries:
        world.seq = entry["seq"]
        is_public = any(event["audience"] is None for event in entry["events"])
        for kind, key, _, after in entry["changes"]:
            outcome[kind, key], stamping[kind, is_public] = after, entry
    changes = (
        Change(kind, key, world.lookup(kind, key), _load_entity(system, kind, after))
        for (kind, key), after in outcome.items()
    )
    world.apply([change for change in changes if change.before or change.after])
    for _, entry in sorted({entry["seq"]: entry for entry in stamping.values()}.items()):
        stamp(world, load_entry(system, entry))
    return world


def _load_entity(system: System, kind: str, fields: Json | None) -> Entity | None:
    return system.registry.entity(kind, fields) if fields is not None else None


def dump_entry(entry: Entry) -> str:
    events = [
        {"type": it.event.type, "data": it.event.whole(), "audience": it.audience} for it in entry.events
    ]
    return to_json({**vars(entry), "events": events}, fallback=dict).decode()


def load_entry(system: System, data: Json, *, with_changes: bool = True) -> Entry:
    """The log needs no changes, and is much quicker to read without them."""
    return Entry(
        seq=data["seq"],
        seat=data["seat"],
        command=data["command"],
        action=data["action"],
        reverts=tuple(data["reverts"]),
        rolls=tuple(Roll(**roll) for roll in data["rolls"]),
        events=tuple(_load_event(system, event) for event in data["events"]),
        changes=tuple(
            Change(kind, key, _load_entity(system, kind, before), _load_entity(system, kind, after))
            for kind, key, before, after in (data["changes"] if with_changes else ())
        ),
    )


def _load_event(system: System, data: Json) -> Logged:
    event = system.registry.events[data["type"]].model_validate(data["data"])
    return Logged(event, _AUDIENCE.validate_python(data["audience"]))


def dump_name(name: Text) -> str:
    return to_json(name, fallback=dict).decode()


def load_name(stored: str) -> Text:
    return _NAME.validate_json(stored)
