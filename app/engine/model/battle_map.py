"""The ground that a fight is on: a field made for it, or a battle map that the GM has prepared."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import chain, count
from typing import Annotated, Literal, TypeVar, cast

from pydantic import StrictBool

from app.engine.geometry.cells import Cell, Rows, chunk_key
from app.engine.geometry.walls import Ends, Wall
from app.engine.kernel.merging import Merge
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.text import Title
from app.engine.kernel.values import Key
from app.engine.kernel.world import Draft, Entity, State
from app.engine.model.backdrop import Backdrop
from app.engine.model.dungeon import Lock
from app.engine.model.effect import Harder
from app.engine.model.fight import Exploration, Fight
from app.engine.model.monster import Post

T = TypeVar("T")


class BattleMap(Entity):
    """A letter to a cell. One that has a name is a battle map, and outlives its fights."""

    entity = "field"
    is_edited = True
    terrain: Annotated[Rows, Merge.CELLS]
    name: Title | None = None
    # Shown in place of the terrain, which still says where one can walk.
    backdrop: Backdrop | None = None
    starts: dict[Literal["party", "foes"], Cell] = {}  # noqa: RUF012 (pydantic copies it)
    posts: Annotated[tuple[Post, ...], Merge.SET] = ()
    # Only what is lit can be seen.
    dark: bool = False

    @property
    def width(self) -> int:
        return len(self.terrain[0])

    @property
    def height(self) -> int:
        return len(self.terrain)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height


class DoorTraits(Lock):
    # It is a wall in every way until it is found.
    secret: StrictBool = False
    find_harder: Harder = 0
    # The party finds it open on its first visit, unless it is locked or secret.
    starts_open: StrictBool = False
    # A portcullis: shut, it stops a step, but not the eye, light or a shot.
    see_through: StrictBool = False


class Door(DoorTraits):
    """Play knows it by its key, which stays when the map is stretched and its ends move."""

    key: Key
    ends: Ends

    @property
    def id(self) -> str:
        return self.key


class Walls(Entity):
    """The walls that begin in one chunk of a field, so that drawing one rewrites little."""

    entity = "walls"
    is_edited = True
    is_blank_when_absent = True
    walls: Annotated[tuple[tuple[Literal["wall", "window"], Ends], ...], Merge.SET] = ()
    doors: Annotated[tuple[Door, ...], Merge.SET] = ()

    def with_doors(self, disguises: Mapping[str, Iterable[Ends]] | None = None) -> tuple[Wall, ...]:
        """A door whose key is in `disguises` gives way to those walls."""
        hidden = disguises or {}
        doors: list[Wall] = [
            ("wall" if door.key in hidden else "door", ends)
            for door in self.doors
            for ends in hidden.get(door.key, (door.ends,))
        ]
        return (*self.walls, *doors) if doors else self.walls


def current_map(state: State) -> BattleMap:
    scene = state.find(Fight) or state.find(Exploration)
    if scene is None:
        raise Refusal("no_fight")
    return state.get(BattleMap, scene.field)


def is_in_an_open_fight(state: State) -> bool:
    """Whether a fight is on that is not on a battle map. Such a field is small, and has no walls."""
    return state.find(Fight) is not None and state.find(Exploration) is None


def is_explored_now(state: State, field: BattleMap) -> bool:
    exploration = state.find(Exploration)
    return exploration is not None and exploration.field == field.key


def prepared_maps(state: State) -> list[BattleMap]:
    return [field for field in state.all(BattleMap) if field.name]


def battle_map(state: State, key: str) -> BattleMap:
    field = state.find(BattleMap, key)
    if field is None or not field.name:
        raise Refusal("no_battle_map", field="battle_map")
    return field


def wall_chunks(state: State, field: BattleMap) -> list[Walls]:
    prefix, chunks = f"{field.key}/", cast("Mapping[str, Walls]", state.by_key(Walls.entity))
    return [chunks[key] for key in sorted(chunks) if key.startswith(prefix)]


def for_each_chunk(state: State, field: BattleMap, work: Callable[[Walls], T]) -> list[T]:
    """Each result is kept for as long as its chunk stays the same, so one wall drawn redoes one chunk."""
    done: dict[str, tuple[Walls, T]] = state.kept(work, (), lambda _: {})
    for gone in done.keys() - state.by_key(Walls.entity).keys():
        done.pop(gone, None)

    def result(chunk: Walls) -> T:
        if (last := done.get(chunk.key)) is None or last[0] is not chunk:
            last = done[chunk.key] = chunk, work(chunk)
        return last[1]

    return list(map(result, wall_chunks(state, field)))


def doors_of(state: State, field: BattleMap) -> list[Door]:
    return [door for chunk in wall_chunks(state, field) for door in chunk.doors]


def walls_of(state: State, field: BattleMap) -> list[Wall]:
    """A field's walls, doors and windows."""
    doors: list[Wall] = [("door", door.ends) for door in doors_of(state, field)]
    return doors + [wall for chunk in wall_chunks(state, field) for wall in chunk.walls]


def _chunk_of(field: BattleMap, wall: Wall) -> str:
    return chunk_key(field.key, (int(wall[1][0]), int(wall[1][1])))


def _store(draft: Draft, field: BattleMap, walls: Iterable[Wall], known: Iterable[Door]) -> None:
    """A new door's key is made from its ends: a counted one would tell how many others there are."""
    chunks: dict[str, tuple[list[tuple[Literal["wall", "window"], Ends]], list[Door]]] = defaultdict(
        lambda: ([], [])
    )
    by_ends = {door.ends: door for door in known}
    taken = {door.key for door in by_ends.values()}
    for kind, ends in sorted(walls):
        held, doors = chunks[_chunk_of(field, (kind, ends))]
        if kind != "door":
            held.append((kind, ends))
            continue
        stem = "d" + "-".join(str(round(at * 1000)) for at in ends)
        unused = (key for key in chain([stem], (f"{stem}-{n}" for n in count(2))) if key not in taken)
        doors.append(by_ends.get(ends) or Door(key=next(unused), ends=ends))
    for key, (held, doors) in chunks.items():
        draft.put(Walls(key=key, walls=tuple(held), doors=tuple(doors)))


def set_walls(draft: Draft, field: BattleMap, walls: Iterable[Wall], known: Iterable[Door]) -> None:
    for old in wall_chunks(draft, field):
        draft.remove(Walls, old.key)
    _store(draft, field, walls, known)


def change_walls(draft: Draft, field: BattleMap, erased: set[Wall], drawn: set[Wall]) -> None:
    """Erase and draw walls, rewriting only the chunks that they begin in."""
    known, walls = doors_of(draft, field), set[Wall]()
    for key in sorted({_chunk_of(field, wall) for wall in erased | drawn}):
        if old := draft.find(Walls, key):
            walls.update(old.with_doors())
            draft.remove(Walls, key)
    _store(draft, field, walls - erased | drawn, known)


def change_doors(draft: Draft, field: BattleMap, doors: Iterable[Door]) -> None:
    """Put each of these doors in place of the one with its key."""
    by_key = {door.key: door for door in doors}
    for chunk in wall_chunks(draft, field):
        if (changed := tuple(by_key.get(door.key, door) for door in chunk.doors)) != chunk.doors:
            draft.put(chunk.but(doors=changed))


class Survivor(Post):
    """A monster as the party left it."""

    # The map's post that it woke from, if the GM did not bring it in by hand.
    post: Post | None = None


class MapProgress(Entity):
    """What play has done to the field of the same key. It is apart from that, so that undo restores it."""

    entity = "survey"
    # The cells ever seen, as a mask in hexadecimal, and the size of the field that it was made for.
    seen: str = "0"
    size: Cell = (0, 0)
    open_doors: tuple[Key, ...] = ()
    # Those that were open when the party last saw them.
    left_open: tuple[Key, ...] = ()
    # The posts whose monsters have come and gone from the map, and those who were alive when the party left.
    woken: tuple[Post, ...] = ()
    survivors: tuple[Survivor, ...] = ()
    # False for a visit made in format 1, whose monsters do not name their posts.
    has_origins: bool = False
    # By their ids: what was hidden and is not, what has been sprung, disarmed, opened or read out, the locks
    # that are open, and those that the party has tried and knows of.
    found: Annotated[tuple[Key, ...], Merge.SET] = ()
    spent: Annotated[tuple[Key, ...], Merge.SET] = ()
    unlocked: Annotated[tuple[Key, ...], Merge.SET] = ()
    known_locks: Annotated[tuple[Key, ...], Merge.SET] = ()
    # The tries that have failed and cannot be made again: a thing's id, the way and the hero.
    failed: Annotated[tuple[tuple[Key, Key, Key], ...], Merge.SET] = ()

    def reveals(self, before: Entity | None) -> bool:
        shown = ("seen", "left_open", "found", "known_locks")
        return any(getattr(self, name) != getattr(before, name, None) for name in shown)


class FoundDoors(Entity):
    """The secret doors that were found on a field. They are apart, because they change its layout."""

    entity = "found_doors"
    is_blank_when_absent = True
    doors: Annotated[tuple[Key, ...], Merge.SET] = ()

    def reveals(self, before: Entity | None) -> bool:
        return True


def forget_progress(draft: Draft, key: str) -> None:
    draft.remove(MapProgress, key)
    draft.remove(FoundDoors, key)


def progress_on_map(state: State) -> MapProgress:
    key = current_map(state).key
    return state.find(MapProgress, key) or MapProgress(key=key)


def found_doors(state: State, key: str) -> FoundDoors:
    return state.find(FoundDoors, key) or FoundDoors(key=key)
