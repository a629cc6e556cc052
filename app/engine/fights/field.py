"""The ground that a fight is on."""

from random import Random

from app.engine.fights.fight import Fight
from app.engine.maps.grid import neighbours
from app.engine.maps.world_map import Rows
from app.engine.values import Cell
from app.engine.world import Entity, State

OBSTACLES = "#TRcF~"
# Cells behind each side, and rows in all.
ROOM_TO_RETREAT = 12
ROWS = 17


class Field(Entity):
    """A letter to a cell: `.` grass, `d` dirt, `o` floor, `=` bridge, or one of the obstacles."""

    entity = "field"
    terrain: Rows

    @property
    def width(self) -> int:
        return len(self.terrain[0])

    @property
    def height(self) -> int:
        return len(self.terrain)

    def is_open(self, cell: Cell) -> bool:
        x, y = cell
        return 0 <= x < self.width and 0 <= y < self.height and self.terrain[y][x] not in OBSTACLES

    def exits(self, cell: Cell) -> list[Cell]:
        return [near for near in neighbours("square", cell) if self.is_open(near)]


def field_of(state: State) -> Field:
    return state.get(Field, state.get(Fight).field)


def open_field(key: str, distance: int, seed: int) -> Field:
    """A road through a clearing. It takes a seed and no dice, so that entered faces go to the rolls."""
    random, width, middle = Random(seed), distance + 2 + 2 * ROOM_TO_RETREAT, ROWS // 2
    rows = [["."] * width for _ in range(ROWS)]
    road = middle
    for x in range(width):
        road = max(middle - 2, min(middle + 1, road + random.choice((-1, 0, 0, 0, 1))))
        rows[road][x] = rows[road + 1][x] = "d"
        for y in range(ROWS):
            if random.random() < (abs(y - middle) - 4) * 0.11:
                rows[y][x] = random.choice("TTTR")
    return Field(key=key, terrain=tuple("".join(row) for row in rows))
