"""A new campaign's world, from the files in `rules/`. The campaign keeps its own copy of all of it."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from random import Random
from typing import Literal

from pydantic import ValidationError

from app.engine.kernel.dice_source import Dice
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Json
from app.engine.kernel.world import Entity, World
from app.engine.model.campaign import Campaign
from app.engine.model.fog import explore
from app.engine.model.party import Party
from app.engine.model.system import System
from app.engine.model.world_map import WorldMap, chunked
from app.engine.rules.travel.march import stand_on
from app.resources import resource

Start = Literal["demo", "blank"]


class BadRulesFile(Exception):
    """Names the file and the key, for whoever edited it."""


def found_world(system: System, start: Start, name: str | None = None) -> World:
    world = World(system, _starting_entities(system, start, resource("rules")))
    if name is None:
        return world
    named = world.get(Campaign).but(name=name)
    return World(system, [*world.entities(), named])


@cache
def _starting_entities(system: System, start: Start, rules: Path) -> tuple[Entity, ...]:
    """Every table in a file is named for a kind of entity, but for `layers` and `command`."""
    folders = (
        rules / "common",
        rules / system.key,
        rules / "worlds" / start,
        rules / "worlds" / start / system.key,
    )
    files = {path: _read(path) for folder in folders for path in sorted(folder.glob("*.toml"))}
    game = Transaction(World(system, seq=-1), Dice(Random(0)))
    for path, tables in files.items():
        for kind in tables.keys() - {"layers", "command"}:
            _add_entities(game, path, kind, tables[kind])
    for path, tables in files.items():
        for key, layers in tables.get("layers", {}).items():
            with _blaming(path, f"layers.{key}"):
                _add_ground(game, game.get(WorldMap, key), layers)
        for number, command in enumerate(tables.get("command", []), start=1):
            with _blaming(path, f"command {number}"):
                system.registry.command(command).run(game)
    stand_on(game, game.get(Party).cell)
    return tuple(change.after for change in game.changes() if change.after)


def _read(path: Path) -> Json:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise BadRulesFile(f"{path}: {error}") from None


@contextmanager
def _blaming(path: Path, key: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        raise BadRulesFile(f"{path}: {'.'.join([key, *map(str, first['loc'])])}: {first['msg']}") from None
    except Refusal as refusal:
        raise BadRulesFile(f"{path}: {key}: {refusal.code} {refusal.values}") from None
    except (KeyError, TypeError, ValueError) as error:
        raise BadRulesFile(f"{path}: {key}: {error}") from None


def _add_entities(game: Transaction, path: Path, kind: str, table: Json) -> None:
    """`[card.sword]` is one of many by key. `[party]`, whose keys are its fields, is the only one."""
    if kind not in game.system.registry.entities or not isinstance(table, dict):
        raise BadRulesFile(f"{path}: {kind}: not a kind of thing that a campaign has")
    keyed = not table.keys() <= game.system.registry.entities[kind].model_fields.keys()
    for key, fields in (table if keyed else {"": table}).items():
        with _blaming(path, f"{kind}.{key}".rstrip(".")):
            game.put(game.system.registry.entity(kind, {"key": key, **fields}))


def _add_ground(game: Transaction, world_map: WorldMap, layers: Json) -> None:
    """The map drawn as text. Without `regions` the upper half is the first region (T12)."""
    width, height = world_map.width, world_map.height
    upper, lower = world_map.regions[0].mark, world_map.regions[-1].mark
    terrain = layers.get("terrain", "").split() or ["." * width] * height
    halves = [(upper if y < height // 2 else lower) * width for y in range(height)]
    regions = layers.get("regions", "").split() or halves
    if any(len(rows) != height or {len(row) for row in rows} != {width} for rows in (terrain, regions)):
        raise ValueError(f"a layer is not {width} by {height}")
    impassable = layers.get("impassable", "")
    barriers = ["".join("#" if letter in impassable else "." for letter in row) for row in terrain]
    for ground in chunked(world_map, terrain, barriers, regions):
        game.put(ground)
    known = enumerate(layers.get("explored", "").split())
    explore(game, world_map, [(x, y) for y, row in known for x, letter in enumerate(row) if letter == "1"])
