"""Sight and steps, against the plainest way of working them out: trying every wall."""

from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.geometry.floor import Floor
from app.engine.geometry.grid import neighbours
from app.engine.geometry.layout import Layout
from app.engine.geometry.walls import NO_DOORS, centre, crosses, solid

WIDTH, HEIGHT = 9, 7
CELLS = list(product(range(WIDTH), range(HEIGHT)))
seeded = settings(max_examples=120, derandomize=True, deadline=None, database=None)


def coordinate(side):
    """Often on a cell's corner or centre, where geometry goes wrong."""
    halves, anywhere = st.integers(0, 2 * side), st.integers(0, 1000 * side)
    return halves.map(lambda at: at / 2) | anywhere.map(lambda at: at / 1000)


points = st.tuples(coordinate(WIDTH), coordinate(HEIGHT))
segments = st.lists(points, min_size=2, max_size=2, unique=True).map(lambda ends: (*ends[0], *ends[1]))
walls = st.lists(st.tuples(st.sampled_from(["wall", "wall", "door", "window"]), segments), max_size=8)
cells = st.sampled_from(CELLS)


def laid_out(walls, rows=("." * WIDTH,) * HEIGHT):
    return Layout(Floor(rows), {"all": tuple(walls)})


def seen(layout, eye, doors=NO_DOORS):
    return {cell for cell in CELLS if layout.sight(eye, doors) & layout.bit(cell)}


def is_stopped(walls, kinds, a, b):
    return any(kind in kinds and crosses(solid(ends), centre(a), centre(b)) for kind, ends in walls)


def walked(layout, start, doors=NO_DOORS):
    reached = {start}
    for _ in CELLS:
        reached |= {near for cell in reached for near in layout.exits(cell, doors)}
    return reached


@seeded
@given(walls, cells)
def test_a_cell_is_seen_just_when_no_wall_or_closed_door_crosses_the_line_to_it(walls, eye):
    expected = {cell for cell in CELLS if not is_stopped(walls, ("wall", "door"), eye, cell)}
    assert seen(laid_out(walls), eye) == expected


@pytest.mark.slow
@seeded
@given(walls, cells, st.booleans())
def test_whoever_is_seen_can_see_back_and_a_step_can_be_taken_back(walls, eye, are_open):
    layout = laid_out(walls)
    doors = frozenset(layout.doors if are_open else ())
    assert seen(layout, eye, doors) == {it for it in CELLS if layout.sight(it, doors) & layout.bit(eye)}
    assert set(layout.exits(eye, doors)) == {it for it in CELLS if eye in layout.exits(it, doors)}


@seeded
@given(walls, cells)
def test_a_step_is_barred_just_when_a_wall_a_closed_door_or_a_window_crosses_it(walls, cell):
    near = (it for it in neighbours("square", cell) if it in CELLS)
    free = {it for it in near if not is_stopped(walls, ("wall", "door", "window"), cell, it)}
    assert set(laid_out(walls).exits(cell, NO_DOORS)) == free


@seeded
@given(st.lists(st.tuples(coordinate(WIDTH - 4).map(lambda x: x + 2), coordinate(HEIGHT)), min_size=2))
def test_no_eye_and_no_foot_gets_through_the_joints_of_a_crooked_wall(joints):
    line = [(joints[0][0], 0), *joints, (joints[-1][0], HEIGHT)]
    layout = laid_out([("wall", (*a, *b)) for a, b in pairwise(line) if a != b])
    beyond = {(WIDTH - 1, y) for y in range(HEIGHT)}
    assert not beyond & walked(layout, (0, 0))
    assert not any(beyond & seen(layout, (0, y)) for y in range(HEIGHT))


@pytest.mark.slow
@seeded
@given(st.integers(2000, 7000), st.integers(1000, 5000), st.integers(300, 1500))
def test_an_open_door_can_be_walked_through_however_narrow_or_far_off_the_grid(x, top, width):
    x, top, bottom = x / 1000, top / 1000, (top + width) / 1000
    door = (x, top, x, bottom)
    layout = laid_out([("wall", (x, 0, x, top)), ("door", door), ("wall", (x, bottom, x, HEIGHT))])
    assert (WIDTH - 1, 0) not in walked(layout, (0, 0))
    assert (WIDTH - 1, 0) in walked(layout, (0, 0), frozenset([door]))
    assert layout.doorsteps(door, walked(layout, (0, 0)))


def test_nobody_cuts_the_corner_of_a_wall_or_squeezes_between_two_trees():
    assert (1, 1) not in laid_out([("wall", (1, 0, 1, 1))]).exits((0, 0), NO_DOORS)
    assert laid_out([], (".T", "T.")).exits((0, 0), NO_DOORS) == []
    assert (1, 1) in laid_out([], (".T", "..")).exits((0, 0), NO_DOORS)


def test_masonry_is_seen_and_hides_what_is_behind_it_and_trees_hide_nothing():
    layout = laid_out([], (".T.##.",) * 3)
    assert layout.digits(layout.sight((0, 1), NO_DOORS)) == "111100" * 3
