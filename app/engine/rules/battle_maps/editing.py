"""The GM's battle maps: making and editing them in private. Nobody else is told."""

import math
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from app.engine.geometry.cells import Cell
from app.engine.geometry.walls import LARGEST_SIDE, Ends, Wall, length
from app.engine.kernel.command import Action, Command
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.text import Title
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.model.backdrop import Backdrop
from app.engine.model.battle_map import (
    OBSTACLES,
    OPEN_GROUND,
    BattleMap,
    Door,
    MapProgress,
    battle_map,
    doors_of,
    is_explored_now,
    set_walls,
    walls_of,
)
from app.engine.model.deleted import delete
from app.engine.model.events.battle_maps import BattleMapCreated, BattleMapDeleted
from app.engine.model.monster import Monster, Post
from app.engine.rules.combat.ending import catch_up_with_the_editor
from app.engine.rules.exploration.posts import forget_posts

# A wall counts once for each cell of its length, or part of one.
MOST_WALLS = 30_000
MOST_DOORS = 1000
MOST_POSTS = 100

Side = Annotated[int, Field(strict=True, ge=1, le=LARGEST_SIDE)]
ManyWalls = Annotated[tuple[Wall, ...], Field(max_length=MOST_WALLS)]
Letter = Annotated[str, Field(pattern=f"^[{OPEN_GROUND}{OBSTACLES}]$")]


def _tidy(walls: Iterable[Wall]) -> set[Wall]:
    """Each from its lesser end, so that a wall is the same whichever way it was drawn."""
    rounded = ((kind, round(x, 3), round(y, 3), round(u, 3), round(v, 3)) for kind, (x, y, u, v) in walls)
    return {(kind, min((x, y, u, v), (u, v, x, y))) for kind, x, y, u, v in rounded if (x, y) != (u, v)}


def walls_fit(walls: Iterable[Wall], width: int, height: int) -> bool:
    return all(max(x, u) <= width and max(y, v) <= height for _, (x, y, u, v) in walls)


def checked_walls(walls: Iterable[Wall], width: int, height: int) -> set[Wall]:
    tidy = _tidy(walls)
    if not walls_fit(tidy, width, height):
        raise Invalid("off_the_battle_map")
    if sum(math.ceil(length(ends)) for _, ends in tidy) > MOST_WALLS:
        raise Invalid("too_many_walls", most=MOST_WALLS)
    if sum(kind == "door" for kind, _ in tidy) > MOST_DOORS:
        raise Invalid("too_many_doors", most=MOST_DOORS)
    return tidy


def _build(game: Transaction, field: BattleMap, walls: Iterable[Wall], doors: Iterable[Door] = ()) -> None:
    """These `doors` keep their keys, if they are among the walls."""
    keys = {ends: door.key for door in doors for _, ends in _tidy([("door", door.ends)])}
    set_walls(game, game.put(field), checked_walls(walls, field.width, field.height), keys)


def _stretched(ends: Ends, across: float, down: float) -> Ends:
    x, y, u, v = ends
    return x * across, y * down, u * across, v * down


def _require_not_in_play(game: Transaction, field: BattleMap) -> None:
    if is_explored_now(game, field):
        raise Refusal("battle_map_in_play")


def _change_posts(game: Transaction, before: BattleMap, after: BattleMap) -> None:
    forget_posts(game, after, [post for post in after.posts if post not in before.posts])
    if is_explored_now(game, after):
        catch_up_with_the_editor(game)


class CreateBattleMap(Command):
    """Make a battle map of so many cells, all of one `ground`. Its event tells the GM its key."""

    type = "create_battle_map"

    name: Title
    width: Side
    height: Side
    ground: Letter = "."
    walls: ManyWalls = ()
    backdrop: Backdrop | None = None

    def run(self, game: Transaction) -> None:
        terrain = (self.ground * self.width,) * self.height
        field = BattleMap(
            key=game.new_key(BattleMap, "b"), name=self.name, terrain=terrain, backdrop=self.backdrop
        )
        _build(game, field, self.walls)
        game.emit(BattleMapCreated(battle_map=field.key, name=self.name), GM_ONLY)


class BattleMapEdit(Command):
    battle_map: Key

    def screen(self, game: Transaction) -> str:
        return f"battle_map/{self.battle_map}"


class EditBattleMap(BattleMapEdit):
    """Change what is named: `erase` and `draw` walls, `paint` cells by letter, or set the other fields."""

    type = "edit_battle_map"

    name: Title | None = None
    erase: ManyWalls = ()
    draw: ManyWalls = ()
    paint: dict[Letter, Annotated[tuple[Cell, ...], Field(max_length=LARGEST_SIDE**2)]] | None = None
    starts: dict[Literal["party", "foes"], Cell] | None = None
    posts: Annotated[tuple[Post, ...], Field(max_length=MOST_POSTS)] | None = None

    def run(self, game: Transaction) -> None:
        field = battle_map(game, self.battle_map)
        cells = [*(self.starts or {}).values(), *(post.cell for post in self.posts or ())]
        if not all(map(field.holds, cells)):
            raise Invalid("off_the_battle_map")
        for post in set(self.posts or ()) - set(field.posts):
            game.get(Monster, post.monster)
        named = {name: getattr(self, name) for name in ("name", "starts", "posts")}
        changes = {name: value for name, value in named.items() if value is not None}
        edited = game.put(field.but(terrain=self._painted(field), **changes))
        if self.erase or self.draw:
            _build(
                game,
                edited,
                set(walls_of(game, edited)) - _tidy(self.erase) | _tidy(self.draw),
                doors_of(game, edited),
            )
        if edited.posts != field.posts:
            _change_posts(game, field, edited)

    def _painted(self, field: BattleMap) -> tuple[str, ...]:
        rows = [list(row) for row in field.terrain]
        for letter, cells in (self.paint or {}).items():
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
        cells = (*field.starts.values(), *(post.cell for post in field.posts))
        walls, doors = walls_of(game, field), doors_of(game, field)
        if backdrop := field.backdrop:
            across, down = self.width / field.width, self.height / field.height
            scale = backdrop.scale[0] / across, backdrop.scale[1] / down
            resized = resized.but(backdrop=backdrop.revised(scale=scale))
            walls = [(kind, _stretched(ends, across, down)) for kind, ends in walls]
            doors = [door.but(ends=_stretched(door.ends, across, down)) for door in doors]
        if not all(map(resized.holds, cells)) or not walls_fit(_tidy(walls), self.width, self.height):
            raise Refusal("would_cut_off", field="width")
        _build(game, resized, walls, doors)


class DeleteBattleMap(Action):
    """Delete a battle map. Undo brings it back."""

    type = "delete_battle_map"
    works_in_pause = True

    battle_map: Key

    def run(self, game: Transaction) -> None:
        field = battle_map(game, self.battle_map)
        _require_not_in_play(game, field)
        set_walls(game, field, (), {})
        delete(game, field, field.name or field.key)
        game.remove(MapProgress, field.key)
        game.emit(BattleMapDeleted(name=field.name or field.key), GM_ONLY)
