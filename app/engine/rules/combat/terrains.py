"""Fields made from the terrain of the party's cell. They take a seed, so entered dice go to the rolls."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from app.engine.geometry.cells import Cell
from app.engine.geometry.floor import MASONRY, OBSTACLES
from app.engine.kernel.world import State
from app.engine.model.battle_map import BattleMap
from app.engine.model.party import Party, party_map, party_spot

ROWS = 17
MIDDLE = ROWS // 2
_IS_OPEN = {code: "0" if chr(code) in OBSTACLES else "1" for code in range(128)}


class Box(NamedTuple):
    """Its edges are inside it."""

    left: int
    top: int
    right: int
    bottom: int

    def holds(self, cell: Cell) -> bool:
        return self.left <= cell[0] <= self.right and self.top <= cell[1] <= self.bottom

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def cells(self) -> tuple[Cell, ...]:
        return _cells(self)


@lru_cache(maxsize=128)
def _cells(box: Box) -> tuple[Cell, ...]:
    return tuple((x, y) for y in range(box.top, box.bottom + 1) for x in range(box.left, box.right + 1))


@lru_cache(maxsize=8)
def _grass(box: Box) -> dict[Cell, str]:
    return dict.fromkeys(box.cells(), ".")


class FieldPainter:
    """No obstacle can be put on the three middle rows, nor on or beside a cell where someone is to stand."""

    def __init__(self, width: int, stands: list[Cell], seed: int) -> None:
        self.random = Random(seed)
        self.whole = Box(0, 0, width - 1, ROWS - 1)
        self.letters = _grass(self.whole).copy()
        xs, ys = zip(*stands, strict=True)
        self.arena = Box(min(xs), min(ys), max(xs), max(ys)).grown(1)
        self.kept = set(Box(0, MIDDLE - 1, width - 1, MIDDLE + 1).cells())
        self.kept.update(*[Box(x - 1, y - 1, x + 1, y + 1).cells() for x, y in stands])
        # Whoever stands off the middle has a straight way to it.
        self.kept.update((x, row) for x, y in stands for row in range(min(y, MIDDLE), max(y, MIDDLE)))

    def put(self, cell: Cell, letter: str) -> None:
        # With no masonry between them, the sides see each other.
        barred = cell in self.kept or (letter == MASONRY and self.arena.holds(cell))
        if cell in self.letters and not (barred and letter in OBSTACLES):
            self.letters[cell] = letter

    def scatter(self, letters: str, near: float, far: float, on: str = ".") -> None:
        """Each cell's chance grows from `near` in the middle row to `far` at the edge."""
        chances = [near + (far - near) * abs(y - MIDDLE) / MIDDLE for y in range(ROWS)]
        draw = self.random.random
        for cell, letter in self.letters.items():
            if letter in on and draw() < chances[cell[1]]:
                self.put(cell, self.random.choice(letters))

    def patches(self, letter: str, every: int, radius: float) -> None:
        """Paint round patches of a letter, one for `every` so many cells of the field."""
        for x, y in self.random.sample(list(self.letters), len(self.letters) // every):
            size = radius * self.random.uniform(0.6, 1.2)
            for u, v in Box(x, y, x, y).grown(round(size) + 1).cells():
                if ((u - x) / 1.3) ** 2 + (v - y) ** 2 <= size**2:
                    self.put((u, v), letter)

    def road(self, rows: int = 2) -> None:
        top = MIDDLE
        for x in range(self.whole.right + 1):
            top = max(MIDDLE - 2, min(MIDDLE + 1, top + self.random.choice((-1, 0, 0, 0, 1))))
            for y in range(top, top + rows):
                self.put((x, y), "d")

    def river(self) -> None:
        """Between the sides. Where it may not be deep, it is a bridge or a shallow."""
        x = middle = (self.arena.left + self.arena.right) // 2
        for y in range(ROWS):
            on_bridge = abs(y - MIDDLE) <= 1
            bend = self.random.choice((-1, 0, 0, 1))
            x = middle if abs(y - MIDDLE) <= 2 else max(middle - 1, min(middle + 1, x + bend))
            for cell in ((x, y), (x + 1, y)):
                self.put(cell, "=" if on_bridge else "m" if cell in self.kept else "~")

    def houses(self, fallen: float) -> None:
        """Along both sides of the road, each with a doorway onto it. So much of the masonry has fallen."""
        for is_north in (True, False):
            left = self.random.randint(0, 3)
            while (right := left + self.random.randint(4, 6)) < self.whole.right:
                is_beside = left <= self.arena.right and right >= self.arena.left
                wing = MIDDLE - self.arena.top if is_north else self.arena.bottom - MIDDLE
                front = max(2, wing if is_beside else 0) + 1
                back = min(MIDDLE, front + self.random.randint(3, 4))
                if back - front >= 2:
                    top, bottom = (-back, -front) if is_north else (front, back)
                    self._house(Box(left, MIDDLE + top, right, MIDDLE + bottom), is_north, fallen)
                left = right + self.random.randint(2, 4)

    def _house(self, box: Box, is_north: bool, fallen: float) -> None:
        inside, random = box.grown(-1), self.random
        for cell in box.cells():
            self.put(cell, "o" if inside.holds(cell) or random.random() < fallen else MASONRY)
        door = random.randint(inside.left + 1, inside.right - 1)
        self.put((door, box.bottom if is_north else box.top), "o")
        self.put((door, box.bottom + 1 if is_north else box.top - 1), "d")
        for x, letter in zip((inside.left, inside.right), random.sample("cFco", 2), strict=True):
            self.put((x, inside.top if is_north else inside.bottom), letter)

    def rows(self) -> tuple[str, ...]:
        """Whatever cannot be walked to is filled in."""
        # A cell to a bit, with masonry after each row so that no step wraps round.
        width, letters = self.whole.right + 1, "".join(self.letters.values())
        line = MASONRY.join([letters[at : at + width] for at in range(0, len(letters), width)])
        ground, down = int(line.translate(_IS_OPEN)[::-1], 2), width + 1
        reached, last = 1 << MIDDLE * down, 0
        while reached != last:
            last = reached
            reached |= (last << 1 | last >> 1 | last << down | last >> down) & ground
        filled, cut_off = list(line), ground & ~reached
        while cut_off:
            at = cut_off.bit_length() - 1
            filled[at] = {"m": "~", ".": "T"}.get(filled[at], "R")
            cut_off ^= 1 << at
        return tuple("".join(filled[at : at + width]) for at in range(0, len(filled), down))


def _plain(sketch: FieldPainter) -> None:
    """A clearing: programs count on free steps all around the lines."""
    arena = sketch.arena
    sketch.kept.update(arena.grown(1).cells())
    sketch.kept.update(Box(arena.left - 3, MIDDLE - 4, arena.right + 3, MIDDLE + 4).cells())
    sketch.kept.update(Box(0, MIDDLE - 2, sketch.whole.right, MIDDLE + 2).cells())
    sketch.road()
    sketch.scatter("TTTTR", 0.2, 0.45)


def _forest(sketch: FieldPainter, trees: str = "TTTTTTPR") -> None:
    sketch.road(rows=1)
    sketch.scatter(trees, 0.18, 0.45)


def _pines(sketch: FieldPainter) -> None:
    _forest(sketch, "PPPPPPR")


def _hills(sketch: FieldPainter) -> None:
    sketch.patches("d", every=45, radius=1.6)
    sketch.scatter("RRRRTP", 0.08, 0.22, on=".d")


def _mountains(sketch: FieldPainter) -> None:
    sketch.patches("d", every=12, radius=2.2)
    sketch.scatter("RRRRRP", 0.1, 0.45, on=".d")


def _marsh(sketch: FieldPainter) -> None:
    sketch.patches("m", every=18, radius=2.2)
    sketch.patches("~", every=30, radius=1.5)
    sketch.scatter("T", 0.02, 0.2)


def _farmland(sketch: FieldPainter) -> None:
    for left in range(sketch.random.randint(-3, 0), sketch.whole.right, 8):
        for top in (1, MIDDLE + 3):
            for cell in Box(left, top, left + 6, top + 4).cells() if sketch.random.random() < 0.8 else ():
                sketch.put(cell, "w")
    sketch.road()
    sketch.scatter("TTTcR", 0.02, 0.25)


def _village(sketch: FieldPainter) -> None:
    sketch.road()
    sketch.houses(fallen=0)
    sketch.scatter("TTcc", 0.05, 0.15)


def _ruin(sketch: FieldPainter) -> None:
    sketch.road()
    sketch.houses(fallen=0.28)
    sketch.scatter("TTRR", 0.06, 0.25)


def _ford(sketch: FieldPainter) -> None:
    sketch.road()
    sketch.river()
    sketch.scatter("TTTR", -0.05, 0.4)


# By the letters of the world map. A `~` that the party stands on is a crossing.
FIELD_KINDS: dict[str, Callable[[FieldPainter], None]] = {
    ".": _plain,
    "f": _forest,
    "p": _pines,
    "n": _hills,
    "^": _mountains,
    "s": _marsh,
    "w": _farmland,
    "V": _village,
    "K": _ruin,
    "~": _ford,
}


def terrain_underfoot(state: State) -> str:
    cell, letter = state.get(Party).cell, party_spot(state).terrain
    on_river = any(line.kind == "river" and cell in line.cells for line in party_map(state).lines)
    return "~" if on_river and letter not in "VK" else letter


def generate_field(terrain: str, width: int, stands: list[Cell], seed: int) -> BattleMap:
    sketch = FieldPainter(width, stands, seed)
    FIELD_KINDS.get(terrain, _plain)(sketch)
    return BattleMap(key="open", terrain=sketch.rows())
