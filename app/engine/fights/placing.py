"""F2: who stands where, and finding a cell for a newcomer."""

from collections.abc import Iterable, Iterator
from itertools import islice

from app.engine.characters.character import Character, is_public
from app.engine.fights.field import field_of
from app.engine.fights.fight import Fighter, Figure
from app.engine.fights.layout import NO_DOORS, Doors, Layout, layout_of
from app.engine.fights.terrains import MIDDLE, ROWS
from app.engine.maps.grid import distance, within
from app.engine.refusal import Refusal
from app.engine.values import Cell
from app.engine.world import Draft, State

# Cells behind each side.
ROOM_TO_RETREAT = 12
_SPACED_ROWS = (0, -2, 2, -4, 4)
_MOST_SPACED = 3 * len(_SPACED_ROWS)


def on_the_field(state: State) -> list[tuple[Character, Cell]]:
    """The living, whether they fight or not."""
    pieces: list[Fighter | Figure] = [*state.all(Fighter), *state.all(Figure)]
    found = ((state.find(Character, piece.key), piece.cell) for piece in pieces)
    return [(character, cell) for character, cell in found if character and character.alive]


def require_free(state: State, cell: Cell) -> None:
    if not field_of(state).is_open(cell) or any(cell == taken for _, taken in on_the_field(state)):
        raise Refusal("cell_taken")


def in_line(cells: Iterable[Cell], front: Cell, facing: int) -> list[Cell]:
    """From the middle of a side's front outward, filling a column before the one behind."""

    def rank(cell: Cell) -> tuple[bool, int]:
        behind = (front[0] - cell[0]) * facing
        return behind < 0, 4 * abs(behind) + abs(cell[1] - front[1])

    return sorted(cells, key=rank)


def formation(count: int, column: int, facing: int, gap: int) -> list[Cell]:
    """A cell apart, to leave room for name tags, unless that takes the wings further than `gap` steps."""
    wing = max(map(abs, _SPACED_ROWS[:count]), default=0)
    if count <= _MOST_SPACED and wing <= gap + 1:
        ranks = ((column - facing * 2 * rank, MIDDLE + row) for rank in range(count) for row in _SPACED_ROWS)
        return list(islice(ranks, count))
    behind = ((column - facing * rank, y) for y in range(ROWS) for rank in range(ROOM_TO_RETREAT))
    return in_line(behind, (column, MIDDLE), facing)[:count]


def place_in_line(state: State, front: Cell, facing: int, avoiding: Iterable[Cell] = ()) -> Cell:
    field, taken = field_of(state), {*avoiding, *(cell for _, cell in on_the_field(state))}
    cells = ((x, y) for y in range(field.height) for x in range(field.width))
    return in_line((cell for cell in cells if field.is_open(cell) and cell not in taken), front, facing)[0]


def _spread(layout: Layout, start: Cell, doors: Doors) -> Iterator[list[Cell]]:
    """The cells that are no steps away, then one, then two."""
    edge, reached = [start], {start}
    while edge:
        yield edge
        edge = list(
            dict.fromkeys(it for cell in edge for it in layout.exits(cell, doors) if it not in reached)
        )
        reached.update(edge)


def _nearest_open(layout: Layout, mark: Cell) -> list[Cell]:
    cells = ((x, y) for y in range(layout.height) for x in range(layout.width))
    return sorted(filter(layout.field.is_open, cells), key=lambda cell: distance("square", cell, mark))


def place_near(state: State, mark: Cell) -> Cell:
    """In the same room while it has space, and there with a cell to spare if that can be had nearby."""
    layout, others = layout_of(state), on_the_field(state)
    taken = {cell for _, cell in others}
    # Nobody keeps a distance from the hidden, which would give them away.
    crowded = {near for other, cell in others if not other.hidden for near in within("square", cell, 1)}
    for doors, most, avoided in (
        (NO_DOORS, 4, crowded),
        (NO_DOORS, None, taken),
        (layout.doors, None, taken),
    ):
        cells = (cell for edge in islice(_spread(layout, mark, frozenset(doors)), most) for cell in edge)
        free = (cell for cell in cells if layout.field.is_open(cell) and cell not in taken)
        if found := next((cell for cell in free if cell not in avoided), None):
            return found
    if found := next((cell for cell in _nearest_open(layout, mark) if cell not in taken), None):
        return found
    raise Refusal("field_full")


def step_aside(draft: Draft, figure: Figure) -> None:
    """To the nearest free cell, if someone else stands on its own."""
    if any(cell == figure.cell and other.key != figure.key for other, cell in on_the_field(draft)):
        draft.put(figure.but(cell=place_near(draft, figure.cell)))


def party_start(state: State) -> Cell:
    """Where the GM marked it, or else near the middle, and if possible not inside a pillar or a cupboard."""
    layout = layout_of(state)
    if marked := layout.field.starts.get("party"):
        return marked
    middle = layout.width // 2, layout.height // 2
    cells = _nearest_open(layout, middle)[:200]
    roomy = (cell for cell in cells if sum(map(len, islice(_spread(layout, cell, NO_DOORS), 4))) >= 12)
    return next(roomy, middle)


def foes_start(state: State, gap: int) -> Cell:
    """So many steps' walk from the party, as far as the room allows, unless the GM marked a cell."""
    layout = layout_of(state)
    if marked := layout.field.starts.get("foes"):
        return marked
    return list(islice(_spread(layout, where_the_party_is(state), NO_DOORS), gap + 2))[-1][0]


def where_the_party_is(state: State) -> Cell:
    cells = (cell for hero, cell in on_the_field(state) if hero.side == "party" and is_public(state, hero))
    return next(cells, None) or party_start(state)
