"""A new campaign's world, from the files in `rules/`. The campaign keeps its own copy of all of it."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from pydantic import ValidationError

from app.engine.kernel.dice_source import Dice
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Json
from app.engine.kernel.world import Entity, World
from app.engine.model.campaign import Campaign
from app.engine.model.card import Card
from app.engine.model.fog import explore
from app.engine.model.party import Party
from app.engine.model.stat import Stat
from app.engine.model.system import System, system_of
from app.engine.model.talent import Talent
from app.engine.model.world_map import WorldMap, chunked
from app.engine.rules.library.things import OF_THE_RULES, kinds
from app.engine.rules.travel.march import stand_on
from app.importers.packs import Pack, read_pack
from app.resources import resource

Start = Literal["demo", "blank"]


class BadRulesFile(Exception):
    """Names the file and the key, for whoever edited it."""


class Setup(NamedTuple):
    """What a campaign's rules and library start as, beyond its system's own."""

    # One of `ready_packs`.
    pack: str | None = None
    empty_library: bool = False
    # A file of the GM's, which is laid over the rest.
    own_pack: Pack | None = None


USUAL = Setup()


@cache
def ready_packs(system: str) -> dict[str, Pack]:
    """Those that Waytable ships for this system."""
    packs = {
        path.stem: read_pack(path.read_bytes())
        for path in sorted((resource("rules") / "packs").glob("*.toml"))
    }
    return {key: pack for key, pack in packs.items() if pack.heading.system == system}


def found_world(system: System, start: Start, name: str | None = None, setup: Setup = USUAL) -> World:
    ready = ready_packs(system.key)
    if setup.pack not in (None, *ready):
        raise Invalid("no_pack", field="pack")
    if start == "demo" and setup.empty_library:
        raise Invalid("demo_needs_a_library", field="library")
    # A system that comes as packs has no library of its own, and the demo needs one.
    pack = setup.pack or next(iter(ready if start == "demo" else ()), None)
    world = World(system, _starting_entities(system, start, pack, resource("rules")))
    game = Transaction(world, Dice(Random(0)))
    if setup.empty_library or (ready and not pack):
        _empty_the_library(game)
    if setup.own_pack:
        system.registry.command(setup.own_pack.command(system.key)).run(game)
    if name is not None:
        game.put(game.get(Campaign).but(name=name))
    world.apply(game.changes())
    return world


def _empty_the_library(game: Transaction) -> None:
    """The stats stay, and so do the talents and cards that the system's own rules name."""
    for kind in set(kinds(game)) - {*OF_THE_RULES, Talent.entity}:
        for key in list(game.by_key(kind)):
            if kind != Card.entity or key not in system_of(game).hints.limbs:
                game.replace(kind, key, None)
    for world_map in game.all(WorldMap):
        game.put(world_map.but(regions=tuple(region.but(tables={}) for region in world_map.regions)))


@cache
def _starting_entities(system: System, start: Start, pack: str | None, rules: Path) -> tuple[Entity, ...]:
    """Every table in a file is named for a kind of entity, but for `layers` and `command`."""
    folders = (
        rules / "common",
        rules / system.key,
        rules / "worlds" / start,
        rules / "worlds" / start / (pack or system.key),
    )
    files = {path: _read(path) for folder in folders for path in sorted(folder.glob("*.toml"))}
    game = Transaction(World(system, seq=-1), Dice(Random(0)))
    for path, tables in files.items():
        for kind in tables.keys() - {"layers", "command"}:
            _add_entities(game, path, kind, tables[kind])
    if pack:
        with _blaming(rules / "packs" / f"{pack}.toml", "pack"):
            system.registry.command(ready_packs(system.key)[pack].command(system.key)).run(game)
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
        # A pack's refusal names its own key, and gives another as the cause.
        cause = refusal.values.get("cause", refusal)
        at = key if cause is refusal else refusal.field
        raise BadRulesFile(f"{path}: {at}: {cause.code} {cause.values}") from None
    except (KeyError, TypeError, ValueError) as error:
        raise BadRulesFile(f"{path}: {key}: {error}") from None


def _add_entities(game: Transaction, path: Path, kind: str, table: Json) -> None:
    """`[card.sword]` is one of many by key. `[party]`, whose keys are its fields, is the only one."""
    if kind not in game.system.registry.entities or not isinstance(table, dict):
        raise BadRulesFile(f"{path}: {kind}: not a kind of thing that a campaign has")
    keyed = not table.keys() <= game.system.registry.entities[kind].model_fields.keys()
    for key, fields in (table if keyed else {"": table}).items():
        with _blaming(path, f"{kind}.{key}".rstrip(".")):
            thing = game.system.registry.entity(kind, {"key": key, **fields})
            # Stats stand on the sheet as they do in the file.
            game.put(thing.but(place=len(game.by_key(kind)) + 1) if isinstance(thing, Stat) else thing)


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
