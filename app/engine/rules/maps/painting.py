"""The GM's brush: terrain, impassable cells, regions and fog, and the roads and rivers over them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Annotated

from pydantic import Field, StringConstraints

from app.engine.geometry.cells import CHUNK, Cell, Rows, chunk_key
from app.engine.geometry.grid import distance
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Value
from app.engine.kernel.world import Draft
from app.engine.model.fog import PaintedFog, fog_layers
from app.engine.model.world_map import LARGEST_SIDE, TERRAINS, Ground, Line, WorldMap
from app.engine.rules.maps.map_edit import MapEdit

KEEP = "_"
MOST_LINE_CELLS = 50_000


class Run(Value):
    """Letters for a cell and those to the right of it. `_` leaves a cell as it is."""

    cell: Cell
    letters: Annotated[str, StringConstraints(min_length=1, max_length=LARGEST_SIDE)]


Runs = Annotated[tuple[Run, ...], Field(max_length=2 * LARGEST_SIDE)]
Lines = Annotated[tuple[Line, ...], Field(max_length=1000)]


def alphabets(world_map: WorldMap) -> dict[str, str]:
    marks = "".join(region.mark for region in world_map.regions)
    return {"terrain": TERRAINS, "barriers": ".#", "regions": marks, "fog": "01"}


def require_letters(letters: str, allowed: str, layer: str) -> None:
    if strays := set(letters) - set(allowed):
        raise Invalid("bad_map_letter", field=layer, letter=ascii(min(strays)), allowed=allowed)


def _by_chunk(world_map: WorldMap, runs: Runs) -> dict[str, Rows]:
    chunks: dict[str, list[str]] = defaultdict(lambda: [KEEP * CHUNK] * CHUNK)
    for run in runs:
        x, y = run.cell
        if not (world_map.holds((x, y)) and world_map.holds((x + len(run.letters) - 1, y))):
            raise Refusal("off_the_map")
        letters = KEEP * (x % CHUNK) + run.letters
        for start in range(0, len(letters), CHUNK):
            rows = chunks[chunk_key(world_map.key, (x + start, y))]
            rows[y % CHUNK] = painted_over(rows[y % CHUNK], letters[start : start + CHUNK].ljust(CHUNK, KEEP))
    return {key: tuple(rows) for key, rows in chunks.items()}


class PaintMap(MapEdit):
    """Paint cells: terrain (`~.fp^nswVK`), barriers (`#` or `.`), regions (marks) or fog (`1` lifts it)."""

    type = "paint_map"

    terrain: Runs = ()
    barriers: Runs = ()
    regions: Runs = ()
    fog: Runs = ()

    def run(self, game: Transaction) -> None:
        world_map = game.get(WorldMap, self.map)
        for layer, allowed in alphabets(world_map).items():
            runs: Runs = getattr(self, layer)
            require_letters("".join(run.letters for run in runs), allowed + KEEP, layer)
            for key, painted in _by_chunk(world_map, runs).items():
                if layer == "fog":
                    paint_fog(game, key, painted)
                else:
                    ground = game.get(Ground, key)
                    game.put(ground.but(**{layer: tuple(map(painted_over, getattr(ground, layer), painted))}))


Step = tuple[str, Cell, Cell]


def _steps(lines: Iterable[Line]) -> set[Step]:
    """The steps from cell to cell along these lines, each in both directions."""
    pairs = [(line.kind, a, b) for line in lines for a, b in pairwise(line.cells)]
    return {*pairs, *((kind, b, a) for kind, a, b in pairs)}


def _without(line: Line, steps: set[Step]) -> Iterator[Line]:
    cuts = [index for index, (a, b) in enumerate(pairwise(line.cells), 1) if (line.kind, a, b) in steps]
    for start, end in pairwise([0, *cuts, len(line.cells)]):
        if end - start > 1:
            yield line.but(cells=line.cells[start:end])


def _joined(lines: list[Line], new: Line) -> list[Line]:
    """A line that carries on from another becomes part of it, so that it curves through the joint."""
    rest = []
    for line in lines:
        ends = {new.cells[0], new.cells[-1]}
        if line.kind != new.kind or ends.isdisjoint((line.cells[0], line.cells[-1])):
            rest.append(line)
            continue
        head = line.cells if line.cells[-1] in ends else line.cells[::-1]
        tail = new.cells if new.cells[0] == head[-1] else new.cells[::-1]
        new = new.but(cells=head + tail[1:])
    return [*rest, new]


def require_lines(world_map: WorldMap, lines: Iterable[Line]) -> None:
    cells = 0
    for line in lines:
        cells += len(line.cells)
        if cells > MOST_LINE_CELLS:
            raise Refusal("too_many_lines", most=MOST_LINE_CELLS)
        if not all(map(world_map.holds, line.cells)):
            raise Refusal("off_the_map")
        # Neighbours on hexes are neighbours on squares too, so a change of grid breaks no line.
        if len(line.cells) < 2 or any(distance("square", a, b) != 1 for a, b in pairwise(line.cells)):
            raise Invalid("broken_line", field="lines")


class DrawLines(MapEdit):
    """Add roads and rivers, each as the cells that it runs through."""

    type = "draw_lines"

    lines: Lines

    def run(self, game: Transaction) -> None:
        world_map = game.get(WorldMap, self.map)
        require_lines(world_map, self.lines)
        lines, drawn = list(world_map.lines), _steps(world_map.lines)
        for line in self.lines:
            for new in _without(line, drawn):
                lines = _joined(lines, new)
            drawn |= _steps([line])
        if sum(len(line.cells) for line in lines) > MOST_LINE_CELLS:
            raise Refusal("too_many_lines", most=MOST_LINE_CELLS)
        game.put(world_map.but(lines=tuple(lines)))


class EraseLines(MapEdit):
    """Take these stretches out of the roads and rivers."""

    type = "erase_lines"

    lines: Lines

    def run(self, game: Transaction) -> None:
        world_map, erased = game.get(WorldMap, self.map), _steps(self.lines)
        game.put(
            world_map.but(lines=tuple(part for line in world_map.lines for part in _without(line, erased)))
        )


@lru_cache(maxsize=4096)
def _recoated(coats: str, seen: str, painted: str) -> str:
    cells = zip(coats, seen, painted, strict=True)
    return "".join(chr(ord(coat) + 1) if paint == "0" and saw == coat else coat for coat, saw, paint in cells)


@lru_cache(maxsize=4096)
def painted_over(row: str, painted: str) -> str:
    """A row with another painted over it, in which `_` leaves a cell as it is."""
    return "".join(old if new == KEEP else new for old, new in zip(row, painted, strict=False))


def paint_fog(draft: Draft, key: str, painted: Rows) -> None:
    """`1` lifts the fog from a cell of this chunk, and `0` covers it until the party next sees it."""
    fog, paint = fog_layers(draft, key)
    lifted = map(painted_over, paint.lifted, painted)
    coats = map(_recoated, paint.coats, fog.seen, painted)
    draft.put(PaintedFog(key=key, lifted=tuple(lifted), coats=tuple(coats)))
