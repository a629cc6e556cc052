"""The GM's battle maps: making and editing them in private. Nobody is told, and undo leaves edits alone."""

import math
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field as Bounds

from app.engine.characters.bestiary import Monster
from app.engine.command import Action, Command
from app.engine.events import GM_ONLY
from app.engine.fights.field import (
    OBSTACLES,
    OPEN_GROUND,
    Field,
    Post,
    battle_map,
    prepared_fields,
    set_walls,
    walls_of,
)
from app.engine.fights.fight import Exploration
from app.engine.fights.visibility import Survey
from app.engine.fights.walls import LARGEST_SIDE, Wall, length
from app.engine.game import Game
from app.engine.maps.world_map import Place
from app.engine.refusal import Invalid, Refusal
from app.engine.values import Cell, Key, Title

# A wall counts once for each cell of its length, or part of one.
MOST_WALLS = 30_000
MOST_DOORS = 1000
MOST_POSTS = 100

Side = Annotated[int, Bounds(strict=True, ge=1, le=LARGEST_SIDE)]
ManyWalls = Annotated[tuple[Wall, ...], Bounds(max_length=MOST_WALLS)]
Letter = Annotated[str, Bounds(pattern=f"^[{OPEN_GROUND}{OBSTACLES}]$")]


def _tidy(walls: Iterable[Wall]) -> set[Wall]:
    """Each from its lesser end, so that a wall is the same whichever way it was drawn."""
    return {(kind, min(ends, (*ends[2:], *ends[:2]))) for kind, ends in walls if length(ends) > 0}


def _fits(field: Field, wall: Wall) -> bool:
    x1, y1, x2, y2 = wall[1]
    return max(x1, x2) <= field.width and max(y1, y2) <= field.height


def _build(game: Game, field: Field, walls: set[Wall]) -> Field:
    if not all(_fits(field, wall) for wall in walls):
        raise Invalid("off_the_battle_map")
    if sum(math.ceil(length(ends)) for _, ends in walls) > MOST_WALLS:
        raise Invalid("too_many_walls", most=MOST_WALLS)
    if sum(kind == "door" for kind, _ in walls) > MOST_DOORS:
        raise Invalid("too_many_doors", most=MOST_DOORS)
    return set_walls(game, field, walls)


def _require_not_in_play(game: Game, field: Field) -> None:
    if (exploration := game.find(Exploration)) and exploration.field == field.key:
        raise Refusal("battle_map_in_play")


class CreateBattleMap(Command):
    """Make a battle map of so many cells, all of one `ground`. Its event tells the GM its key."""

    type = "create_battle_map"

    name: Title
    width: Side
    height: Side
    ground: Letter = "."
    walls: ManyWalls = ()

    def run(self, game: Game) -> None:
        terrain = (self.ground * self.width,) * self.height
        field = Field(key=game.new_key(Field, "b"), name=self.name, terrain=terrain)
        _build(game, field, _tidy(self.walls))
        game.emit("battle_map_created", audience=GM_ONLY, battle_map=field.key, name=self.name)


class EditBattleMap(Command):
    """Change what is named: `erase` and `draw` walls, `paint` cells by letter, or set the other fields."""

    type = "edit_battle_map"

    battle_map: Key
    name: Title | None = None
    erase: ManyWalls = ()
    draw: ManyWalls = ()
    paint: dict[Letter, Annotated[tuple[Cell, ...], Bounds(max_length=LARGEST_SIDE**2)]] | None = None
    starts: dict[Literal["party", "foes"], Cell] | None = None
    posts: Annotated[tuple[Post, ...], Bounds(max_length=MOST_POSTS)] | None = None
    places: Annotated[tuple[Key, ...], Bounds(max_length=1000)] | None = None

    def run(self, game: Game) -> None:
        field = battle_map(game, self.battle_map)
        cells = [*(self.starts or {}).values(), *(post.cell for post in self.posts or ())]
        if not all(map(field.holds, cells)):
            raise Invalid("off_the_battle_map")
        for post in set(self.posts or ()) - set(field.posts):
            game.get(Monster, post.monster)
        self._take_places(game)
        named = {name: getattr(self, name) for name in ("name", "starts", "posts", "places")}
        changes = {name: value for name, value in named.items() if value is not None}
        field = game.put(field.but(terrain=self._painted(field), **changes))
        if self.erase or self.draw:
            _build(game, field, set(walls_of(game, field)) - _tidy(self.erase) | _tidy(self.draw))

    def _painted(self, field: Field) -> tuple[str, ...]:
        rows = [list(row) for row in field.terrain]
        for letter, cells in (self.paint or {}).items():
            for x, y in cells:
                if not field.holds((x, y)):
                    raise Invalid("off_the_battle_map")
                rows[y][x] = letter
        return tuple("".join(row) for row in rows)

    def _take_places(self, game: Game) -> None:
        """A place has one battle map."""
        taken = {game.get(Place, key).key for key in self.places or ()}
        for other in prepared_fields(game):
            if taken.intersection(other.places):
                game.put(other.but(places=tuple(key for key in other.places if key not in taken)))


class ResizeBattleMap(Command):
    """Add or cut cells at the right and the bottom. It is refused if a wall or a monster would be cut off."""

    type = "resize_battle_map"

    battle_map: Key
    width: Side
    height: Side

    def run(self, game: Game) -> None:
        field = battle_map(game, self.battle_map)
        _require_not_in_play(game, field)
        rows = [row[: self.width].ljust(self.width, row[-1]) for row in field.terrain[: self.height]]
        resized = field.but(terrain=(*rows, *[rows[-1]] * (self.height - len(rows))))
        cells = (*field.starts.values(), *(post.cell for post in field.posts))
        if not all(map(resized.holds, cells)) or not all(_fits(resized, it) for it in walls_of(game, field)):
            raise Refusal("would_cut_off", field="width")
        game.put(resized)


class DeleteBattleMap(Action):
    """Delete a battle map. Undo brings it back."""

    type = "delete_battle_map"
    works_in_pause = True

    battle_map: Key

    def run(self, game: Game) -> None:
        field = battle_map(game, self.battle_map)
        _require_not_in_play(game, field)
        set_walls(game, field, ())
        game.remove(Field, field.key)
        game.remove(Survey, field.key)
        game.emit("battle_map_deleted", audience=GM_ONLY, name=field.name)
