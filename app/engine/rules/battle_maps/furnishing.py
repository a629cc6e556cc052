"""Putting fixtures on a battle map, and setting its doors' locks."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from app.engine.geometry.cells import Cell
from app.engine.geometry.walls import Ends
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key, Value
from app.engine.kernel.world import State
from app.engine.model.battle_map import BattleMap, Door, DoorTraits, FoundDoors, MapProgress
from app.engine.model.fixtures import (
    FIXTURES,
    Chest,
    Fixture,
    FixtureKind,
    Light,
    Pin,
    Room,
    Stairs,
    Trap,
    fixture_key,
    fixtures_on,
)
from app.engine.model.shapes import plain_values
from app.engine.rules.characters.naming import resolved

V = TypeVar("V", bound=Value)
# The kind of thing that each of these fields names. `bad_names` knows the rest.
LINKS = {"battle_map": "field", "table": "table", "vendor": "vendor"}


class DoorEdit(DoorTraits):
    """Fields that are left out stay as they are."""

    door: Ends | Key


class Placed(Value):
    """One fixture of each kind that is named. It takes the place of the one on its cell."""

    light: Light | None = None
    trap: Trap | None = None
    chest: Chest | None = None
    room: Room | None = None
    pin: Pin | None = None
    stairs: Stairs | None = None


def checked(state: State, thing: V, path: str = "") -> V:
    """With keys in its formulas, or a refusal that names the field."""
    thing = resolved(state, thing, path)
    for at, name, key in plain_values(thing, path):
        if name in LINKS and not state.lookup(LINKS[name], key):
            raise Invalid(f"no_{LINKS[name]}", field=at, key=key)
    return thing


def _start_afresh(game: Transaction, field: BattleMap, id: str) -> None:
    """What is put where something else once was has not been found, unlocked or sprung."""
    if progress := game.find(MapProgress, field.key):
        lists = ("found", "spent", "unlocked", "known_locks")
        kept = {name: tuple(it for it in getattr(progress, name) if it != id) for name in lists}
        game.put(progress.but(**kept, failed=tuple(it for it in progress.failed if it[0] != id)))


def place(game: Transaction, field: BattleMap, fixture: Fixture, path: str) -> None:
    if not (field.holds(fixture.cell) and field.holds(fixture.far_corner)):
        raise Invalid("off_the_battle_map", field=f"{path}cell")
    fixture = fixture.on_map(field.key)
    old = game.base.lookup(fixture.entity, fixture.key)
    game.put(fixture if fixture == old else checked(game, fixture, path))
    if old is None:
        _start_afresh(game, field, fixture.id)


def replace_all(game: Transaction, field: BattleMap, kind: type[Fixture], new: Sequence[Fixture]) -> None:
    for old in fixtures_on(game, kind, field.key):
        game.remove(kind, old.key)
    for at, fixture in enumerate(new):
        place(game, field, fixture, f"{kind.entity}s.{at}.")


def take_away(game: Transaction, field: BattleMap, named: Iterable[tuple[FixtureKind, Cell]]) -> None:
    for kind, cell in named:
        game.remove(FIXTURES[kind], fixture_key(field.key, cell))


def require_within_limits(state: State, field: BattleMap) -> None:
    for kind in FIXTURES.values():
        if len(fixtures_on(state, kind, field.key)) > kind.most_on_a_map:
            raise Refusal("too_many_fixtures", most=kind.most_on_a_map)


def with_edits(
    game: Transaction, field: BattleMap, doors: Iterable[Door], edits: Sequence[DoorEdit]
) -> list[Door]:
    """A door that is locked or made secret again is so whatever the party has done, and it is shut."""
    edited = {door.key: door for door in doors}
    keys = {door.ends: door.key for door in edited.values()}
    for at, edit in enumerate(edits):
        named = edit.door
        key = named if isinstance(named, str) else keys.get(named) or keys.get((*named[2:], *named[:2]))
        if key is None or key not in edited:
            raise Refusal("no_door", field=f"doors.{at}.door")
        traits = checked(game, edit, f"doors.{at}.").model_dump(exclude={"door"}, exclude_unset=True)
        old, edited[key] = edited[key], edited[key].but(**traits)
        if edited[key].locked > old.locked or edited[key].secret > old.secret:
            _shut_again(game, field, key)
    return list(edited.values())


def _shut_again(game: Transaction, field: BattleMap, key: str) -> None:
    _start_afresh(game, field, key)
    if progress := game.find(MapProgress, field.key):
        game.put(progress.but(open_doors=tuple(it for it in progress.open_doors if it != key)))
    if found := game.find(FoundDoors, field.key):
        game.put(found.but(doors=tuple(it for it in found.doors if it != key)))
