"""The GM's battle maps: making and editing them in private. Nobody else is told."""

import math
from collections.abc import Collection, Iterable
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StrictBool

from app.engine.geometry.cells import Cell
from app.engine.geometry.floor import OBSTACLES, OPEN_GROUND
from app.engine.geometry.walls import LARGEST_SIDE, Ends, Wall, length
from app.engine.kernel.command import Action, Command
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.text import Title
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.backdrop import Backdrop
from app.engine.model.battle_map import (
    BattleMap,
    Walls,
    battle_map,
    change_doors,
    change_walls,
    doors_of,
    for_each_chunk,
    forget_progress,
    is_explored_now,
    set_walls,
    walls_of,
)
from app.engine.model.deleted import delete
from app.engine.model.events.battle_maps import BattleMapCreated, BattleMapDeleted
from app.engine.model.fixtures import FixtureKind, Light, Trap, all_fixtures_on, fixtures_on
from app.engine.model.monster import Monster, Post
from app.engine.rules.battle_maps.furnishing import (
    DoorEdit,
    Placed,
    place,
    replace_all,
    require_within_limits,
    take_away,
    with_edits,
)
from app.engine.rules.combat.ending import catch_up_with_the_editor
from app.engine.rules.exploration.posts import forget_posts

# A wall counts once for each cell of its length, or part of one.
MOST_WALLS = 30_000
MOST_DOORS = 1000
MOST_POSTS = 100
MOST_AT_ONCE = 1000

Side = Annotated[int, Field(strict=True, ge=1, le=LARGEST_SIDE)]
ManyWalls = Annotated[tuple[Wall, ...], Field(max_length=MOST_WALLS)]
Lights = Annotated[tuple[Light, ...], Field(max_length=Light.most_on_a_map)]
Letter = Annotated[str, Field(pattern=f"^[{OPEN_GROUND}{OBSTACLES}]$")]
Paint = dict[Letter, Annotated[tuple[Cell, ...], Field(max_length=LARGEST_SIDE**2)]]
Starts = dict[Literal["party", "foes"], Cell]
DoorEdits = Annotated[tuple[DoorEdit, ...], Field(max_length=MOST_DOORS)]
ManyPlaced = Annotated[tuple[Placed, ...], Field(max_length=MOST_AT_ONCE)]


def _tidy(walls: Iterable[Wall]) -> set[Wall]:
    """Each from its lesser end, so that a wall is the same whichever way it was drawn."""
    rounded = ((kind, round(x, 3), round(y, 3), round(u, 3), round(v, 3)) for kind, (x, y, u, v) in walls)
    return {(kind, min((x, y, u, v), (u, v, x, y))) for kind, x, y, u, v in rounded if (x, y) != (u, v)}


class _Extent(NamedTuple):
    right: float
    bottom: float
    cells: int
    doors: int

    def fits(self, width: int, height: int) -> bool:
        return self.right <= width and self.bottom <= height


def _extent(walls: Collection[Wall]) -> _Extent:
    right, bottom = (max((max(ends[axis::2]) for _, ends in walls), default=0) for axis in (0, 1))
    cells, doors = sum(math.ceil(length(ends)) for _, ends in walls), sum(kind == "door" for kind, _ in walls)
    return _Extent(right, bottom, cells, doors)


def _chunk_extent(chunk: Walls) -> _Extent:
    return _extent(chunk.with_doors())


def walls_fit(state: State, field: BattleMap) -> bool:
    width, height = field.width, field.height
    return all(it.fits(width, height) for it in for_each_chunk(state, field, _chunk_extent))


def _require_room(extents: list[_Extent], width: int, height: int) -> None:
    if not all(it.fits(width, height) for it in extents):
        raise Invalid("off_the_battle_map")
    if sum(it.cells for it in extents) > MOST_WALLS:
        raise Invalid("too_many_walls", most=MOST_WALLS)
    if sum(it.doors for it in extents) > MOST_DOORS:
        raise Invalid("too_many_doors", most=MOST_DOORS)


def checked_walls(walls: Iterable[Wall], width: int, height: int) -> set[Wall]:
    tidy = _tidy(walls)
    _require_room([_extent(tidy)], width, height)
    return tidy


def _stretched(ends: Ends, across: float, down: float) -> Ends:
    x, y, u, v = ends
    return x * across, y * down, u * across, v * down


def cells_in_use(state: State, field: BattleMap) -> list[Cell]:
    fixtures = (fixture.far_corner for fixture in all_fixtures_on(state, field.key))
    return [*field.starts.values(), *(post.cell for post in field.posts), *fixtures]


def _require_not_in_play(game: Transaction, field: BattleMap) -> None:
    if is_explored_now(game, field):
        raise Refusal("battle_map_in_play")


def _change_posts(game: Transaction, before: BattleMap, after: BattleMap) -> None:
    forget_posts(game, after, [post for post in after.posts if post not in before.posts])
    if is_explored_now(game, after):
        catch_up_with_the_editor(game)


class CreateBattleMap(Command):
    """Make a battle map of one `ground`, with what an edit could add. Its event tells the GM its key."""

    type = "create_battle_map"

    name: Title
    width: Side
    height: Side
    ground: Letter = "."
    walls: ManyWalls = ()
    backdrop: Backdrop | None = None
    dark: StrictBool = False
    lights: Lights = ()
    paint: Paint | None = None
    starts: Starts | None = None
    doors: DoorEdits = ()
    place: ManyPlaced = ()

    def run(self, game: Transaction) -> None:
        terrain = (self.ground * self.width,) * self.height
        field = BattleMap(
            key=game.new_key(BattleMap, "b"), name=self.name, terrain=terrain, backdrop=self.backdrop
        )
        added = {
            name: getattr(self, name) for name in ("dark", "lights", "paint", "starts", "doors", "place")
        }
        EditBattleMap(battle_map=game.put(field).key, **added).but(draw=self.walls).run(game)
        game.emit(BattleMapCreated(battle_map=field.key, name=self.name), GM_ONLY)

    def screen(self, game: Transaction) -> str:
        [key] = (change.key for change in game.changes() if change.entity == BattleMap.entity)
        return f"battle_map/{key}"


class BattleMapEdit(Command):
    battle_map: Key

    def screen(self, game: Transaction) -> str:
        return f"battle_map/{self.battle_map}"


class EditBattleMap(BattleMapEdit):
    """`erase` and `draw` walls, `paint` cells, `place` and `remove` fixtures, or set the other fields."""

    type = "edit_battle_map"

    name: Title | None = None
    erase: ManyWalls = ()
    draw: ManyWalls = ()
    paint: Paint | None = None
    starts: Starts | None = None
    posts: Annotated[tuple[Post, ...], Field(max_length=MOST_POSTS)] | None = None
    dark: StrictBool | None = None
    # Null takes the picture away.
    backdrop: Backdrop | None = None
    doors: DoorEdits = ()
    lights: Lights | None = None
    traps: Annotated[tuple[Trap, ...], Field(max_length=Trap.most_on_a_map)] | None = None
    remove: Annotated[tuple[tuple[FixtureKind, Cell], ...], Field(max_length=MOST_AT_ONCE)] = ()
    place: ManyPlaced = ()

    def run(self, game: Transaction) -> None:
        field = battle_map(game, self.battle_map)
        cells = [*(self.starts or {}).values(), *(post.cell for post in self.posts or ())]
        if not all(map(field.holds, cells)):
            raise Invalid("off_the_battle_map")
        for post in set(self.posts or ()) - set(field.posts):
            game.get(Monster, post.monster)
        named = {name: getattr(self, name) for name in ("name", "starts", "posts", "dark")}
        changes = {name: value for name, value in named.items() if value is not None}
        if "backdrop" in self.model_fields_set:
            changes["backdrop"] = self.backdrop
        edited = game.put(field.but(terrain=self._painted(field), **changes))
        if self.erase or self.draw:
            change_walls(game, edited, _tidy(self.erase), _tidy(self.draw))
            _require_room(for_each_chunk(game, edited, _chunk_extent), edited.width, edited.height)
        if self.doors:
            change_doors(game, edited, with_edits(game, edited, doors_of(game, edited), self.doors))
        self._furnish(game, edited)
        if edited.posts != field.posts:
            _change_posts(game, field, edited)

    def _furnish(self, game: Transaction, field: BattleMap) -> None:
        for kind, fixtures in ((Light, self.lights), (Trap, self.traps)):
            if fixtures is not None:
                replace_all(game, field, kind, fixtures)
        take_away(game, field, self.remove)
        for at, placed in enumerate(self.place):
            for name, fixture in placed:
                if fixture:
                    place(game, field, fixture, f"place.{at}.{name}.")
        require_within_limits(game, field)

    def _painted(self, field: BattleMap) -> tuple[str, ...]:
        if not self.paint:
            return field.terrain
        rows = [list(row) for row in field.terrain]
        for letter, cells in self.paint.items():
            for x, y in cells:
                if not field.holds((x, y)):
                    raise Invalid("off_the_battle_map")
                rows[y][x] = letter
        return tuple("".join(row) for row in rows)


class ResizeBattleMap(BattleMapEdit):
    """Add or cut cells at the right and the bottom. A picture and its walls are stretched to the new grid."""

    type = "resize_battle_map"

    width: Side
    height: Side

    def run(self, game: Transaction) -> None:
        field = battle_map(game, self.battle_map)
        _require_not_in_play(game, field)
        rows = [row[: self.width].ljust(self.width, row[-1]) for row in field.terrain[: self.height]]
        resized = field.but(terrain=(*rows, *[rows[-1]] * (self.height - len(rows))))
        walls, doors = walls_of(game, field), doors_of(game, field)
        if backdrop := field.backdrop:
            across, down = self.width / field.width, self.height / field.height
            scale = backdrop.scale[0] / across, backdrop.scale[1] / down
            resized = resized.but(backdrop=backdrop.revised(scale=scale))
            walls = [(kind, _stretched(ends, across, down)) for kind, ends in walls]
            doors = [door.but(ends=_stretched(door.ends, across, down)) for door in doors]
            lights = fixtures_on(game, Light, field.key)
            moved = [
                it.but(cell=(int((it.cell[0] + 0.5) * across), int((it.cell[1] + 0.5) * down)))
                for it in lights
            ]
            replace_all(game, resized, Light, moved)
        # They keep their keys and their locks.
        doors = [door.but(ends=ends) for door in doors for _, ends in _tidy([("door", door.ends)])]
        fits = _extent(_tidy(walls)).fits(self.width, self.height)
        if not (fits and all(map(resized.holds, cells_in_use(game, field)))):
            raise Refusal("would_cut_off", field="width")
        set_walls(game, game.put(resized), checked_walls(walls, self.width, self.height), doors)


class DeleteBattleMap(Action):
    """Delete a battle map. Undo brings it back."""

    type = "delete_battle_map"
    works_in_pause = True

    battle_map: Key

    def run(self, game: Transaction) -> None:
        field = battle_map(game, self.battle_map)
        _require_not_in_play(game, field)
        set_walls(game, field, (), ())
        for fixture in all_fixtures_on(game, field.key):
            game.remove(type(fixture), fixture.key)
        delete(game, field, field.name or field.key)
        forget_progress(game, field.key)
        game.emit(BattleMapDeleted(name=field.name or field.key), GM_ONLY)
