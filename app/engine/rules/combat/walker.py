"""F4: finding ways on the field. A fighter passes through allies, not enemies, and stops on nobody."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate, islice

from app.engine.geometry.cells import Cell
from app.engine.geometry.footprints import Footprint
from app.engine.geometry.grid import off_line, shortest_path
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.fight import piece_of
from app.engine.model.fixtures import Trap
from app.engine.rules.exploration.placing import on_the_field
from app.engine.rules.visibility.characters import knows_of
from app.engine.rules.visibility.fixtures import is_known_locked, is_locked, known_armed_traps
from app.engine.rules.visibility.line_of_fire import is_clear_between
from app.engine.rules.visibility.sight import (
    doors_by_key,
    doors_thought_open,
    known_cells,
    layout_of,
    open_doors,
    party_sight,
)


def lies_under(trap: Trap, stands: Footprint) -> bool:
    return any(map(trap.covers, stands.cells))


class Walker:
    """The field as one character knows it, so that no path or refusal gives away an enemy or a room."""

    def __init__(self, state: State, character: Character, *, opens_doors: bool = False) -> None:
        piece = piece_of(state, character.key)
        if piece is None:
            raise Refusal("no_fighter")
        self.state, self.start, self.layout = state, piece.cell, layout_of(state)
        self.size = character.size
        # The cells that its corner cannot stop on, and those that it cannot pass through either.
        self.taken, self.enemies = set[Cell](), set[Cell]()
        for other, cell in on_the_field(state):
            if knows_of(state, character, other):
                corners = Footprint(cell, other.size).corners_overlapping(self.size)
                self.taken.update(corners)
                self.enemies.update(corners if other.opposes(character) and other.is_up else ())
        self._known, self._doors = "", open_doors(state)
        if self.layout.hides and character.side == "party":
            self._known = self.layout.digits(known_cells(state))
            self._doors = doors_thought_open(state, party_sight(state))
        if opens_doors:
            # A hero takes a door for unlocked until it has been tried, and finds out on coming to it.
            barring = is_known_locked if character.side == "party" else is_locked
            barred = {door.ends for door in doors_by_key(state).values() if barring(state, door)}
            self._doors |= frozenset(self.layout.doors) - barred
        # Heroes step on a trap that they know of only if that is where they are going, or to walk off it.
        known = known_armed_traps(state) if character.side == "party" else []
        self._traps = [trap for trap in known if not lies_under(trap, Footprint(self.start, self.size))]

    def cost(self, path: Iterable[Cell]) -> int:
        """In steps. Difficult ground counts twice."""
        return sum(self.layout.step_cost(cell, self.size) for cell in path)

    def within(self, path: list[Cell], most: int) -> list[Cell]:
        """As much of the path as so many steps pay for."""
        costs = accumulate(self.layout.step_cost(cell, self.size) for cell in path)
        return [cell for cell, cost in zip(path, costs, strict=True) if cost <= most]

    def _springs_a_trap(self, cell: Cell) -> bool:
        return any(lies_under(trap, Footprint(cell, self.size)) for trap in self._traps)

    def exits(self, cell: Cell) -> list[Cell]:
        return [] if self._traps and self._springs_a_trap(cell) else self._exits_despite_traps(cell)

    def _exits_despite_traps(self, cell: Cell) -> list[Cell]:
        free = [near for near in self.layout.exits(cell, self._doors, self.size) if near not in self.enemies]
        if not self._known:
            return free
        return [(x, y) for x, y in free if self._known[y * self.layout.width + x] == "1"]

    def _rings(self) -> Iterator[list[Cell]]:
        """The cells to stop on that are one step away, then two, and so on."""
        edge, beyond, reached = [self.start], list[Cell](), {self.start}
        while edge or beyond:
            entered = dict.fromkeys(it for cell in edge for it in self.exits(cell) if it not in reached)
            reached.update(entered)
            slow = [cell for cell in entered if self.layout.step_cost(cell, self.size) > 1]
            edge, beyond = [*beyond, *(cell for cell in entered if cell not in slow)], slow
            yield [cell for cell in edge if cell not in self.taken]

    def reach(self, most: int) -> dict[Cell, int]:
        """The cells to stop on within so many steps, with the steps to each."""
        return {cell: step for step, ring in enumerate(islice(self._rings(), most), 1) for cell in ring}

    def path_to(self, goal: Cell) -> list[Cell]:
        if goal == self.start:
            raise Refusal("already_there")
        if goal in self.taken:
            raise Refusal("cell_taken")
        cost = partial(self.layout.step_cost, size=self.size)
        is_open = self.size > 1 or self.layout.floor.is_open(goal)
        path = shortest_path("square", self.start, goal, self.exits, cost) if is_open else None
        if path is None:
            over = (
                is_open
                and self._traps
                and shortest_path("square", self.start, goal, self._exits_despite_traps)
            )
            raise Refusal("trap_in_the_way" if over else "no_way_there")
        return path

    def path_toward(self, goal: Footprint, most: int) -> list[Cell]:
        """Along the shortest way to stand beside the goal. Empty if there is no getting nearer."""
        around = Footprint((goal.corner[0] - 1, goal.corner[1] - 1), goal.size + 2).corners_overlapping(
            self.size
        )
        touching = (cell for cell in around if self._gap(cell, goal) == 0)
        safe = (cell for cell in touching if not self._springs_a_trap(cell))
        beside = {it for it in safe if is_clear_between(self.state, goal, Footprint(it, self.size))}
        if self.start in beside:
            return []
        steps: dict[Cell, int] = {}
        for step, ring in enumerate(self._rings(), 1):
            if arrived := beside.intersection(ring):
                steps = {cell: step for cell in ring if cell in arrived}
                break
            steps |= dict.fromkeys(ring, step)
        best = self._best(steps, goal, nearest=True)
        if best and (best in beside or self._gap(best, goal) < self._gap(self.start, goal)):
            return self.until_free(self.within(self.path_to(best), most))
        return []

    def path_away(self, threat: Footprint, most: int) -> list[Cell]:
        farthest = self._best(self.reach(most), threat, nearest=False)
        if farthest is None or self._gap(farthest, threat) <= self._gap(self.start, threat):
            return []
        return self.path_to(farthest)

    def _gap(self, cell: Cell, other: Footprint) -> int:
        return Footprint(cell, self.size).steps_to(other)

    def _best(self, cells: dict[Cell, int], mark: Footprint, *, nearest: bool) -> Cell | None:
        def rank(cell: Cell) -> tuple[int, int, int]:
            gap = self._gap(cell, mark)
            return gap if nearest else -gap, cells[cell], off_line(cell, self.start, mark.corner)

        return min((cell for cell in cells if not self._springs_a_trap(cell)), key=rank, default=None)

    def until_free(self, path: Iterable[Cell]) -> list[Cell]:
        cells = list(path)
        while cells and cells[-1] in self.taken:
            cells.pop()
        return cells
