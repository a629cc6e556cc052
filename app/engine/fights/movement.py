"""F4: moving on the field. A fighter passes through allies, not enemies, and stops on nobody."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field, model_validator

from app.engine.characters.character import Character
from app.engine.characters.telling import tell
from app.engine.fights.field import field_of
from app.engine.fights.fight import Fighter, steps_between
from app.engine.fights.hiding import chosen_target, known_to, reveal
from app.engine.fights.turns import TurnAction, standing
from app.engine.game import Game
from app.engine.maps.grid import off_line, shortest_path
from app.engine.refusal import Invalid, Refusal
from app.engine.values import Cell, Key
from app.engine.world import State


@dataclass
class Walker:
    """The field as one fighter knows it, so that no path or refusal gives a hidden enemy away."""

    state: State
    character: Character

    def __post_init__(self) -> None:
        self.field = field_of(self.state)
        self.start = self.state.get(Fighter, self.character.key).cell
        others = known_to(self.state, self.character)
        sides = {self.state.get(Fighter, other.key).cell: other.side for other in others}
        self.taken = set(sides)
        self.enemies = {cell for cell, side in sides.items() if side != self.character.side}

    def exits(self, cell: Cell) -> list[Cell]:
        return [near for near in self.field.exits(cell) if near not in self.enemies]

    def reach(self, most: int) -> dict[Cell, int]:
        """The cells to stop on within so many steps, with the steps to each."""
        steps, edge = {self.start: 0}, [self.start]
        while edge and (step := steps[edge[0]] + 1) <= most:
            edge = list(
                dict.fromkeys(near for cell in edge for near in self.exits(cell) if near not in steps)
            )
            steps |= dict.fromkeys(edge, step)
        return {cell: step for cell, step in steps.items() if step and cell not in self.taken}

    def path_to(self, goal: Cell) -> list[Cell]:
        if goal == self.start:
            raise Refusal("already_there")
        if goal in self.taken:
            raise Refusal("cell_taken")
        path = shortest_path("square", self.start, goal, self.exits) if self.field.is_open(goal) else None
        if path is None:
            raise Refusal("no_way_there")
        return path

    def path_toward(self, goal: Cell, most: int) -> list[Cell]:
        """Along the shortest way to stand beside the goal. Empty if there is no getting nearer."""
        if steps_between(self.start, goal) <= 0:
            return []
        everywhere = self.reach(self.field.width * self.field.height)
        beside = self._best(everywhere, goal, nearest=True)
        if beside is None or steps_between(beside, goal) >= steps_between(self.start, goal):
            return []
        return self.until_free(self.path_to(beside)[:most])

    def path_away(self, threat: Cell, most: int) -> list[Cell]:
        farthest = self._best(self.reach(most), threat, nearest=False)
        if farthest is None or steps_between(farthest, threat) <= steps_between(self.start, threat):
            return []
        return self.path_to(farthest)

    def _best(self, cells: dict[Cell, int], mark: Cell, *, nearest: bool) -> Cell | None:
        def rank(cell: Cell) -> tuple[int, int, int]:
            gap = steps_between(cell, mark)
            return gap if nearest else -gap, cells[cell], off_line(cell, self.start, mark)

        return min(cells, key=rank, default=None)

    def until_free(self, path: Iterable[Cell]) -> list[Cell]:
        cells = list(path)
        while cells and cells[-1] in self.taken:
            cells.pop()
        return cells


def walk(game: Game, actor: Character, path: list[Cell]) -> None:
    """Walking into a hidden fighter reveals it and ends the move. Only the steps taken are paid for."""
    if len(path) > (stride := game.system.turns.stride(game, actor.key)):
        raise Refusal("too_far", steps=len(path), most=stride)
    walker = Walker(game, actor)
    others = {game.get(Fighter, other.key).cell: other for other in standing(game) if other.key != actor.key}
    met = next((cell for cell in path if cell in others and cell not in walker.taken), None)
    if met is not None:
        path = walker.until_free(path[: path.index(met)])
    if path:
        game.put(game.get(Fighter, actor.key).but(cell=path[-1]))
        tell(game, "moved", character=actor, steps=len(path), path=[walker.start, *path])
    if met is not None:
        reveal(game, others[met].key)
    game.system.turns.moved(game, actor.key, len(path))


class Move(TurnAction):
    """Move `to` a cell, or so many `steps` `toward` or `away` from a fighter."""

    type = "move"

    to: Cell | None = None
    toward: Key | None = None
    away: Key | None = None
    steps: Annotated[int, Field(strict=True, ge=1, le=1000)] | None = None

    @model_validator(mode="after")
    def _has_one_aim(self) -> Self:
        aims = [aim for aim in (self.to, self.toward, self.away) if aim is not None]
        if len(aims) != 1 or (self.to is None) == (self.steps is None):
            raise ValueError(Invalid("move_needs_aim"))
        return self

    def act(self, game: Game, actor: Character) -> None:
        walker = Walker(game, actor)
        if self.to is not None:
            path = walker.path_to(self.to)
        else:
            other = chosen_target(game, game.seat, actor, self.toward or self.away or "")
            find = walker.path_toward if self.toward else walker.path_away
            path = find(game.get(Fighter, other.key).cell, self.steps or 0)
        if not path:
            raise Refusal("no_room")
        walk(game, actor, path)
