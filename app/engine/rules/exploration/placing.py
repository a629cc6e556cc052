"""F2: who stands where, and finding a cell for a newcomer."""

from collections.abc import Iterator
from itertools import chain, islice

from app.engine.geometry.cells import Cell
from app.engine.geometry.footprints import Footprint
from app.engine.geometry.grid import within
from app.engine.geometry.layout import Layout
from app.engine.geometry.walls import NO_DOORS, Doors
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import Draft, State
from app.engine.model.battle_map import current_map
from app.engine.model.character import Character, Profile
from app.engine.model.fight import Exploration, Fighter, Figure
from app.engine.rules.visibility.characters import is_public
from app.engine.rules.visibility.sight import layout_of, remembered


def on_the_field(state: State) -> list[tuple[Character, Cell]]:
    """The living, whether they fight or not."""
    return state.kept(on_the_field, (Fighter, Figure, Character), _on_the_field)


def _on_the_field(state: State) -> list[tuple[Character, Cell]]:
    pieces: list[Fighter | Figure] = [*state.all(Fighter), *state.all(Figure)]
    found = ((state.find(Character, piece.key), piece.cell) for piece in pieces)
    return [(character, cell) for character, cell in found if character and character.alive]


def occupants(state: State, size: int = 1, but: str = "") -> dict[Cell, Character]:
    """Whom a figure of this size would run into, by the cell of its corner."""
    others = ((other, Footprint(cell, other.size)) for other, cell in on_the_field(state) if other.key != but)
    return {cell: other for other, stands in others for cell in stands.corners_overlapping(size)}


def require_unoccupied(state: State, character: Character, cell: Cell) -> None:
    """For the GM, who may put it on a tree or in a river."""
    if not all(map(current_map(state).holds, Footprint(cell, character.size).cells)):
        raise Refusal("off_the_field", field="cell")
    if cell in occupants(state, character.size, but=character.key):
        raise Refusal("cell_taken")


def _spread(layout: Layout, start: Cell, doors: Doors) -> Iterator[list[Cell]]:
    """The cells that are no steps away, then one, then two."""
    edge, reached = [start], {start}
    while edge:
        yield edge
        edge = list(
            dict.fromkeys(it for cell in edge for it in layout.exits(cell, doors) if it not in reached)
        )
        reached.update(edge)


def _nearest_open(layout: Layout, mark: Cell) -> Iterator[Cell]:
    for gap in range(-1, max(layout.width, layout.height, *mark)):
        ring = set(filter(layout.floor.is_open, Footprint(mark).corners_at(gap, 1)))
        yield from sorted(ring, key=lambda cell: cell[::-1])


def place_near(state: State, mark: Cell, size: int = 1) -> Cell:
    """A free cell near the mark: in the same room while it has space, and if possible beside nobody."""
    layout, taken = layout_of(state), occupants(state, size)

    def is_free(cell: Cell) -> bool:
        return cell not in taken and layout.has_room(Footprint(cell, size))

    # Nobody keeps a distance from the hidden, which would give them away.
    crowded = {
        near for cell, other in taken.items() if not other.hidden for near in within("square", cell, 1)
    }
    for doors, most, avoided in (
        (NO_DOORS, 4, crowded),
        (NO_DOORS, None, taken),
        (layout.doors, None, taken),
    ):
        cells = (cell for edge in islice(_spread(layout, mark, frozenset(doors)), most) for cell in edge)
        if found := next((cell for cell in cells if cell not in avoided and is_free(cell)), None):
            return found
    # One that is too large for every room is squeezed in anywhere.
    squeezed = (
        cell
        for cell in _nearest_open(layout, mark)
        if cell not in taken and layout.floor.holds(Footprint(cell, size).cells[-1])
    )
    if found := next(chain(filter(is_free, _nearest_open(layout, mark)), squeezed), None):
        return found
    raise Refusal("field_full")


def step_aside(draft: Draft, figure: Figure) -> None:
    """To the nearest free cell, if someone else stands on its own."""
    size = draft.get(Character, figure.key).size
    if figure.cell in occupants(draft, size, but=figure.key):
        draft.put(figure.but(cell=place_near(draft, figure.cell, size)))


def party_start(state: State) -> Cell:
    """Where the GM marked it, or else near the middle, and if possible not inside a pillar or a cupboard."""
    layout = layout_of(state)
    if marked := current_map(state).starts.get("party"):
        return marked
    middle = layout.width // 2, layout.height // 2
    cells = islice(_nearest_open(layout, middle), 200)
    roomy = (cell for cell in cells if sum(map(len, islice(_spread(layout, cell, NO_DOORS), 4))) >= 12)
    return next(roomy, middle)


def so_far_from(state: State, cell: Cell, gap: int) -> Cell:
    """A cell so many steps' walk away, or as far as the room allows."""
    return list(islice(_spread(layout_of(state), cell, NO_DOORS), gap + 2))[-1][0]


def foes_start(state: State, gap: int) -> Cell:
    return current_map(state).starts.get("foes") or so_far_from(state, where_the_party_is(state), gap)


def cells_around_the_party(state: State, doors: Doors) -> set[Cell]:
    """The cells that the party can walk to through these doors."""
    return {cell for edge in _spread(layout_of(state), where_the_party_is(state), doors) for cell in edge}


def where_the_party_is(state: State) -> Cell:
    cells = (cell for hero, cell in on_the_field(state) if hero.side == "party" and is_public(state, hero))
    return next(cells, None) or party_start(state)


def _may_have_stood_there(state: State, figure: Figure) -> bool:
    """A revert does not move a hero who stood on the same cell of both maps."""
    layout = layout_of(state)
    is_hero = state.get(Character, figure.key).side == "party"
    return is_hero and layout.floor.holds(figure.cell) and bool(remembered(state) & layout.bit(figure.cell))


def make_room(game: Transaction) -> None:
    """After a revert, move or remove the figures that an edit has put on the map since."""
    now, before = game.find(Exploration), game.base.find(Exploration)
    for figure in game.all(Figure):
        if figure is not game.base.find(Figure, figure.key) or not game.find(Character, figure.key):
            continue
        is_elsewhere = now is None or before is None or now.field != before.field
        if is_elsewhere and not (now and _may_have_stood_there(game, figure)):
            game.remove(Figure, figure.key)
            if game.get(Character, figure.key).is_passing:
                game.remove(Character, figure.key)
                game.remove(Profile, figure.key)
        elif game.get(Character, figure.key).alive:
            step_aside(game, figure)
