"""What play has made of a battle map's fixtures and locks, and which of them the party knows of."""

from app.engine.geometry.walls import Doors
from app.engine.kernel.world import Draft, State
from app.engine.model.battle_map import Door, FoundDoors, current_map, found_doors, progress_on_map
from app.engine.model.fixtures import Chest, F, Findable, Fixture, Trap, here
from app.engine.rules.visibility.sight import doors_by_key, known_cells, layout_of

Thing = Fixture | Door


def is_spent(state: State, fixture: Fixture) -> bool:
    return fixture.id in progress_on_map(state).spent


def is_locked(state: State, thing: Door | Chest) -> bool:
    return thing.locked and thing.id not in progress_on_map(state).unlocked


def is_known_locked(state: State, thing: Door | Chest) -> bool:
    return is_locked(state, thing) and thing.id in progress_on_map(state).known_locks


def locked_doors(state: State) -> Doors:
    return frozenset(door.ends for door in doors_by_key(state).values() if is_locked(state, door))


def is_unfound(state: State, thing: Thing) -> bool:
    if isinstance(thing, Door):
        return thing.secret and thing.id not in found_doors(state, current_map(state).key).doors
    if isinstance(thing, Trap) and thing.look == "trigger":
        return True
    return isinstance(thing, Findable) and thing.hidden and thing.id not in progress_on_map(state).found


def known_here(state: State, kind: type[F]) -> list[F]:
    """The fixtures of this kind on cells that the party has seen, unless they are hidden or gone."""
    fixtures = here(state, kind)
    layout, known = layout_of(state), known_cells(state) if fixtures else 0
    return [
        it
        for it in fixtures
        if not (
            is_unfound(state, it) or (isinstance(it, Chest) and it.look == "pile" and is_spent(state, it))
        )
        if known & layout.box(it.cell, it.far_corner)
    ]


def armed_traps(state: State) -> list[Trap]:
    return [trap for trap in here(state, Trap) if not is_spent(state, trap)]


def known_armed_traps(state: State) -> list[Trap]:
    return [trap for trap in known_here(state, Trap) if not is_spent(state, trap)]


def note(draft: Draft, among: str, id: object, *, is_so: bool = True) -> None:
    """Add to one of the lists of the map's progress, or take out of it."""
    progress = progress_on_map(draft)
    if (id in (ids := getattr(progress, among))) != is_so:
        draft.put(progress.but(**{among: (*ids, id) if is_so else tuple(it for it in ids if it != id)}))


def set_found(draft: Draft, thing: Thing, *, is_found: bool = True) -> None:
    if not isinstance(thing, Door):
        note(draft, "found", thing.id, is_so=is_found)
    elif thing.secret:
        found = found_doors(draft, current_map(draft).key)
        others = tuple(key for key in found.doors if key != thing.key)
        draft.put(FoundDoors(key=found.key, doors=(*others, thing.key) if is_found else others))
