"""A layout is worked out by chunk. Neither their borders nor what is taken over may change an answer."""

from itertools import product
from random import Random

import pytest

from app.engine.geometry.floor import Floor
from app.engine.geometry.footprints import Footprint
from app.engine.geometry.grid import neighbours, shortest_path
from app.engine.geometry.layout import Layout
from app.engine.geometry.steps import Flood
from app.engine.geometry.walls import NO_DOORS, centre, crosses, joined, solid

WIDTH, HEIGHT = 36, 20
CELLS = list(product(range(WIDTH), range(HEIGHT)))
PLAIN = ("." * WIDTH,) * HEIGHT


def run_of_walls(random):
    """End to end, on the grid or off it, and often over the border of a chunk."""
    (x, y), kinds = (random.randint(8, 24), random.randint(8, 13)), ("wall", "wall", "wall", "door", "window")
    dx, dy = random.choice([(2, 0), (0, 1), (round(random.uniform(0.2, 2), 1), round(random.random(), 1))])
    joints = [(round(x + n * dx, 3), round(y + n * dy, 3)) for n in range(random.randint(2, 7))]
    return {(random.choice(kinds), (*joints[n], *joints[n + 1])) for n in range(len(joints) - 1)}


def scattered(random, letters):
    return tuple("".join(random.choice(letters) for _ in range(WIDTH)) for _ in range(HEIGHT))


def laid_out(rows, walls, before=None):
    groups = {
        half: tuple(sorted(it for it in walls if (it[1][0] < 16) == (half == "west")))
        for half in ("west", "east")
    }
    return Layout(Floor(rows), groups, before)


def answers(layout, eyes):
    doors = frozenset(sorted(layout.doors)[::2])
    return (
        [layout.exits(cell, doors) for cell in CELLS],
        [(layout.sight(eye, doors), layout.glow(eye, 4, doors)) for eye in eyes],
        [patch.outline(part, NO_DOORS) for patch, part in layout.patches.under(layout.everything)],
        [layout.doors_in(layout.bit(cell)) for cell in CELLS[::5]],
    )


@pytest.mark.parametrize("seed", range(4))
def test_walls_block_across_the_borders_of_chunks_as_they_do_anywhere(seed):
    random = Random(seed)
    walls = {("wall", ends) for _ in range(6) for _, ends in run_of_walls(random)}
    layout, solids = laid_out(PLAIN, walls), [solid(ends) for _, ends in walls]

    def clear_from(cell, others):
        return {it for it in others if not any(crosses(wall, centre(cell), centre(it)) for wall in solids)}

    for cell in product(range(14, 18), repeat=2):
        assert set(layout.exits(cell, NO_DOORS)) == clear_from(cell, neighbours("square", cell))
    for eye in random.sample(CELLS, 3):
        assert {it for it in CELLS if layout.sight(eye, NO_DOORS) & layout.bit(it)} == clear_from(eye, CELLS)
    assert {it for patch, _ in layout.patches.under(layout.everything) for it in patch.walls} == {
        *joined(walls)
    }


@pytest.mark.parametrize("seed", range(3))
def test_a_layout_that_takes_over_from_another_answers_as_a_fresh_one_does(seed):
    random = Random(seed)
    rows, walls, layout = scattered(random, "." * 60 + "#T"), set(), None
    eyes = random.sample(CELLS, 3)
    for _ in range(8):
        if random.random() < 0.3:
            x, y = random.choice([(15, 15), (16, 3), (33, 17), (17, 16)])
            rows = (*rows[:y], f"{rows[y][:x]}#{rows[y][x + 1 :]}", *rows[y + 1 :])
        else:
            walls = walls - set(random.sample(sorted(walls), len(walls) // 4)) | run_of_walls(random)
        layout = laid_out(rows, walls, layout)
        assert answers(layout, eyes) == answers(laid_out(rows, walls), eyes)


def test_a_wall_makes_only_the_chunks_near_it_be_worked_out_again():
    far = {("wall", (34, 2, 34, 6))}
    before = laid_out(PLAIN, far)
    answers(before, [])
    after = laid_out(PLAIN, far | {("wall", (4, 4, 6, 4))}, before)
    assert set(before.patches) - set(after.patches) == {(0, 0)}
    assert after.patches[2, 0] is before.patches[2, 0]


def flood_from(layout, start, size=1):
    steps = layout.steps(NO_DOORS, size)
    return steps, Flood(steps, steps.number(start), bytearray([1]) * steps.cells)


@pytest.mark.parametrize("size", [1, 2])
def test_a_flood_takes_the_very_path_that_a_search_does(size):
    random = Random(size)
    layout = laid_out(scattered(random, "." * 12 + "rrT"), run_of_walls(random) | run_of_walls(random))
    room = [cell for cell in CELLS if layout.has_room(Footprint(cell, size))]
    for start, goal in (random.sample(room, 2) for _ in range(15)):
        steps, flood = flood_from(layout, start, size)
        expected = shortest_path(
            "square",
            start,
            goal,
            lambda it: layout.exits(it, NO_DOORS, size),
            lambda it: layout.step_cost(it, size),
        )
        goal = steps.number(goal)
        assert (flood.path_to(goal) if flood.nearest({goal}) else None) == expected


def test_a_flood_gives_up_on_a_shut_room_without_crossing_the_map():
    room = [(50, 50, 53, 50), (50, 53, 53, 53), (50, 50, 50, 53), (53, 50, 53, 53)]
    layout = Layout(Floor(("." * 200,) * 200), {"room": tuple(("wall", ends) for ends in room)})
    steps, flood = flood_from(layout, (45, 51))
    assert flood.nearest({steps.number((51, 51))}) == []
    assert len(flood.costs) < 1000
