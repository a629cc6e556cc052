"""F4: finding ways on the field. A fighter passes through allies, not enemies, and stops on nobody."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, chain

from app.engine.geometry.cells import Cell
from app.engine.geometry.floor import marking
from app.engine.geometry.footprints import Footprint
from app.engine.geometry.grid import off_line
from app.engine.geometry.steps import Flood, Steps
from app.engine.geometry.walls import NO_DOORS
from app.engine.kernel.lazy import cached_property
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.fight import piece_of
from app.engine.model.fixtures import Trap
from app.engine.rules.exploration.placing import on_the_field
from app.engine.rules.visibility.characters import knows_of
from app.engine.rules.visibility.fixtures import is_known_locked, is_locked, known_armed_traps
from app.engine.rules.visibility.sight import (
    doors_by_key,
    doors_thought_open,
    known_cells,
    layout_of,
    open_doors,
    party_sight,
)

_KNOWN = marking("1")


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
                if other.opposes(character) and other.is_up:
                    self.enemies.update(corners)
        self._character, self._opens_doors = character, opens_doors

    @cached_property
    def _steps(self) -> Steps:
        state, is_hero = self.state, self._character.side == "party"
        if not self.layout.hides:
            return self.layout.steps(NO_DOORS, self.size)
        doors = doors_thought_open(state, party_sight(state)) if is_hero else open_doors(state)
        if self._opens_doors:
            # A hero takes a door for unlocked until it has been tried, and finds out on coming to it.
            barring = is_known_locked if is_hero else is_locked
            barred = {door.ends for door in doors_by_key(state).values() if barring(state, door)}
            doors |= frozenset(self.layout.doors) - barred
        return self.layout.steps(doors, self.size)

    @cached_property
    def _traps(self) -> set[int]:
        """Heroes step on a trap that they know of only if that is where they are going, or to walk off it."""
        known = known_armed_traps(self.state) if self._character.side == "party" else []
        ahead = (trap for trap in known if not lies_under(trap, Footprint(self.start, self.size)))
        return {cell for trap in ahead for cell in self._over(trap.cell, trap.far_corner)}

    def _over(self, corner: Cell, far_corner: Cell) -> Iterator[int]:
        """Where it would have a part within this rectangle."""
        (x, y), (u, v), number = corner, far_corner, self._steps.number
        left, rows = max(0, x - self.size + 1), range(max(0, y - self.size + 1), v + 1)
        return chain.from_iterable(range(number((left, row)), number((u, row)) + 1) for row in rows)

    def _flooded(self, traps: set[int]) -> Flood:
        layout, steps = self.layout, self._steps
        if layout.hides and self._character.side == "party" and (known := known_cells(self.state)):
            allowed = bytearray(layout.digits(known).encode().translate(_KNOWN))
        else:
            allowed = bytearray(b"\1") * steps.cells
        for cell in steps.numbers(self.enemies):
            allowed[cell] = 0
        return Flood(steps, steps.number(self.start), allowed, traps)

    @cached_property
    def _flood(self) -> Flood:
        return self._flooded(self._traps)

    def cost(self, path: Iterable[Cell]) -> int:
        """The steps that a path costs. Difficult ground counts twice."""
        return sum(self.layout.step_cost(cell, self.size) for cell in path)

    def within(self, path: list[Cell], most: int) -> list[Cell]:
        """As much of the path as so many steps pay for."""
        costs = accumulate(self.layout.step_cost(cell, self.size) for cell in path)
        return [cell for cell, cost in zip(path, costs, strict=True) if cost <= most]

    def reach(self, most: int) -> dict[Cell, int]:
        """The cells to stop on within so many steps, with the steps to each."""
        rings = (map(self._steps.cell, ring) for ring in self._flood.rings(most))
        return {cell: step for step, ring in enumerate(rings, 1) for cell in ring if cell not in self.taken}

    def path_to(self, goal: Cell) -> list[Cell]:
        if goal == self.start:
            raise Refusal("already_there")
        if goal in self.taken:
            raise Refusal("cell_taken")
        goals = set(self._steps.numbers([goal]))
        if self._flood.nearest(goals):
            return self._flood.path_to(*goals)
        is_over_a_trap = self._traps and self._flooded(set()).nearest(goals)
        raise Refusal("trap_in_the_way" if is_over_a_trap else "no_way_there")

    def path_toward(self, goal: Footprint, most: int) -> list[Cell]:
        """Along the shortest way to stand beside the goal. Empty if there is no getting nearer."""
        beside = goal.corners_at(0, self.size)
        if self.layout.hides:
            seen = self.layout.sight_from(goal, open_doors(self.state), goal.size + self.size)
            beside = [it for it in beside if seen & self.layout.mask(Footprint(it, self.size))]
        if self.start in beside:
            return []
        gaps = range(-((self.size + goal.size) // 2), self._gap(self.start, goal))
        for cells in chain([beside], (goal.corners_at(gap, self.size) for gap in gaps)):
            stops = set(self._steps.numbers(cell for cell in cells if cell not in self.taken)) - self._traps
            if nearest := self._flood.nearest(stops):
                best = min(
                    map(self._steps.cell, nearest), key=lambda it: off_line(it, self.start, goal.corner)
                )
                return self.until_free(self.within(self.path_to(best), most))
        return []

    def path_away(self, threat: Footprint, most: int) -> list[Cell]:
        reach = self.reach(most)

        def rank(cell: Cell) -> tuple[int, int, int]:
            return -self._gap(cell, threat), reach[cell], off_line(cell, self.start, threat.corner)

        safe = (cell for cell in reach if self._steps.number(cell) not in self._traps)
        farthest = min(safe, key=rank, default=None)
        if farthest is None or self._gap(farthest, threat) <= self._gap(self.start, threat):
            return []
        return self.path_to(farthest)

    def _gap(self, cell: Cell, other: Footprint) -> int:
        return Footprint(cell, self.size).steps_to(other)

    def until_free(self, path: Iterable[Cell]) -> list[Cell]:
        """The path without any cells at its end that someone stands on."""
        cells = list(path)
        while cells and cells[-1] in self.taken:
            cells.pop()
        return cells
