"""Checkpoints and journal entries as JSON. Each carries a format number and is upgraded on reading."""

import json
from collections.abc import Callable

from pydantic_core import to_json

from app.engine.kernel.dice_source import Roll
from app.engine.kernel.events import Event
from app.engine.kernel.journal import Entry
from app.engine.kernel.values import Json
from app.engine.kernel.world import Change, Entity, World
from app.engine.model.system import System
from app.store.errors import StorageError

# One function for each step, from format 1 on. It takes a checkpoint's or an entry's body as plain data,
# and must not import today's models: they will have moved on.
UPGRADES: tuple[Callable[[Json], Json], ...] = ()
FORMAT = 1 + len(UPGRADES)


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
    return to_json(vars(entry)).decode()


def load_entry(system: System | None, data: Json) -> Entry:
    """Without a system the changes are left out, which is all that the log needs and much quicker."""

    def entity(kind: str, fields: Json | None) -> Entity | None:
        return system.registry.entity(kind, fields) if system and fields is not None else None

    return Entry(
        seq=data["seq"],
        seat=data["seat"],
        command=data["command"],
        action=data["action"],
        rolls=tuple(Roll(**roll) for roll in data["rolls"]),
        events=tuple(Event(**event) for event in data["events"]),
        changes=tuple(
            Change(kind, key, entity(kind, before), entity(kind, after))
            for kind, key, before, after in (data["changes"] if system else ())
        ),
    )
