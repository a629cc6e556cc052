import math
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.geometry.grid import Grid, distance, neighbours, shortest_path, within
from app.engine.geometry.plane import cells_over, centre, corners

quick = settings(max_examples=60, derandomize=True, deadline=None)
grids = st.sampled_from(get_args(Grid))
cells = st.tuples(st.integers(-20, 500), st.integers(-20, 500))
small = st.tuples(st.integers(0, 7), st.integers(0, 7))


@quick
@given(grids, cells)
def test_neighbours_are_the_cells_whose_outlines_touch(grid, cell):
    def outline(of):
        return {(round(x, 6), round(y, 6)) for x, y in corners(grid, of)}

    touching = {near for near in within("square", cell, 2) if near != cell and outline(near) & outline(cell)}
    assert set(neighbours(grid, cell)) == touching
    assert min(math.dist(centre(grid, cell), centre(grid, near)) for near in touching) > 0.999999


@quick
@given(grids, cells, st.integers(0, 5))
def test_distance_counts_the_steps_from_neighbour_to_neighbour(grid, cell, radius):
    reached = {cell}
    for _ in range(radius):
        reached |= {near for each in reached for near in neighbours(grid, each)}
    assert set(within(grid, cell, radius)) == reached
    assert all(distance(grid, each, cell) == distance(grid, cell, each) for each in reached)


@quick
@given(grids, small, small, st.sets(small, max_size=30))
def test_the_shortest_path_is_as_long_as_a_flood_takes_to_get_there(grid, start, goal, walls):
    def exits(cell):
        return [
            near for near in neighbours(grid, cell) if near not in walls and 0 <= min(near) <= max(near) < 8
        ]

    steps, flooded = {start: 0}, [start]
    for cell in flooded:
        for near in set(exits(cell)) - steps.keys():
            steps[near] = steps[cell] + 1
            flooded.append(near)
    path = shortest_path(grid, start, goal, exits)
    assert (None if path is None else len(path)) == steps.get(goal)
    assert all(b in exits(a) for a, b in zip([start, *(path or [])], path or [], strict=False))


@quick
@given(grids, st.tuples(st.integers(0, 499), st.integers(0, 499)))
def test_a_box_at_any_corner_of_a_cell_is_found_to_touch_it(grid, cell):
    middle = centre(grid, cell)
    for corner in corners(grid, cell):
        inside = tuple(at + (towards - at) / 1000 for at, towards in zip(corner, middle, strict=True))
        assert cell in cells_over(grid, inside, inside, 500)


@quick
@given(grids, st.booleans())
def test_the_search_for_a_way_that_is_walled_off_ends_soon_on_a_map_without_end(grid, is_goal_shut_in):
    start, goal, asked = (0, 0), (3, 0), []
    walls = neighbours(grid, goal if is_goal_shut_in else start)

    def exits(cell):
        asked.append(cell)
        assert len(asked) < 500
        return [near for near in neighbours(grid, cell) if near not in walls]

    assert shortest_path(grid, start, goal, exits) is None
