"""Checkpoints and journal entries as JSON. Each carries a format number and is upgraded on reading."""

import json

from pydantic import TypeAdapter
from pydantic_core import to_json

from app.engine.kernel.dice_source import Roll
from app.engine.kernel.events import Audience, Logged
from app.engine.kernel.journal import Entry
from app.engine.kernel.text import AnyText, Text
from app.engine.kernel.values import Json
from app.engine.kernel.world import Change, Entity, World
from app.engine.model.system import System
from app.store.errors import StorageError
from app.store.upgrades import UPGRADES

FORMAT = 1 + len(UPGRADES)
_AUDIENCE: TypeAdapter[Audience] = TypeAdapter(Audience)
_NAME: TypeAdapter[Text] = TypeAdapter(AnyText)


class NewerFormat(StorageError):
    """Written by a later Waytable. It is left untouched."""

    def __init__(self) -> None:
        super().__init__("newer_data")


def upgraded(format: int, body: str) -> Json:
    return upgrade_data(format, json.loads(body))


def upgrade_data(format: int, data: Json) -> Json:
    if format > FORMAT:
        raise NewerFormat
    for upgrade in UPGRADES[format - 1 :]:
        data = upgrade(data)
    return data


def dump_world(world: World) -> str:
    entities = [(entity.entity, entity) for entity in world.entities()]
    return to_json({"seq": world.seq, "stamps": world.stamps, "entities": entities}).decode()


def load_world(system: System, data: Json) -> World:
    entities = (system.registry.entity(kind, fields) for kind, fields in data["entities"])
    world = World(system, entities, data["seq"])
    world.stamps = data["stamps"]
    return world


def dump_entry(entry: Entry) -> str:
    events = [
        {"type": it.event.type, "data": it.event.whole(), "audience": it.audience} for it in entry.events
    ]
    return to_json({**vars(entry), "events": events}, fallback=dict).decode()


def load_entry(system: System, data: Json, *, with_changes: bool = True) -> Entry:
    """The log needs no changes, and is much quicker to read without them."""

    def entity(kind: str, fields: Json | None) -> Entity | None:
        return system.registry.entity(kind, fields) if fields is not None else None

    return Entry(
        seq=data["seq"],
        seat=data["seat"],
        command=data["command"],
        action=data["action"],
        reverts=tuple(data["reverts"]),
        rolls=tuple(Roll(**roll) for roll in data["rolls"]),
        events=tuple(_load_event(system, event) for event in data["events"]),
        changes=tuple(
            Change(kind, key, entity(kind, before), entity(kind, after))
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
