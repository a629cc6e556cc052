"""Fields made for a fight."""

from itertools import combinations

import pytest

from app.engine.geometry.floor import OBSTACLES, Floor
from app.engine.geometry.footprints import Footprint
from app.engine.geometry.grid import shortest_path
from app.engine.geometry.layout import Layout
from app.engine.geometry.walls import NO_DOORS
from app.engine.kernel.seats import SPECTATOR
from app.engine.model.battle_map import current_map
from app.engine.rules.combat.formation import ROOM_TO_RETREAT, formation
from app.engine.rules.combat.terrains import FIELD_KINDS, MIDDLE, generate_field
from tests.support.table import Table


@pytest.mark.parametrize("terrain", FIELD_KINDS)
@pytest.mark.parametrize(("count", "gap"), [(1, 0), (1, 9), (4, 4), (5, 1), (14, 6), (30, 2)])
def test_every_field_is_connected_and_the_sides_see_and_reach_each_other(terrain, count, gap):
    party = formation(count, ROOM_TO_RETREAT, 1, gap)
    foes = formation(count, ROOM_TO_RETREAT + gap + 1, -1, gap)
    for seed in range(2):
        field = generate_field(terrain, gap + 2 + 2 * ROOM_TO_RETREAT, party + foes, seed)
        layout, reached, edge = Layout(Floor(field.terrain), {}), {party[0]}, [party[0]]
        while edge:
            fresh = set(layout.exits(edge.pop(), NO_DOORS)) - reached
            reached |= fresh
            edge += fresh
        assert len(reached) == sum(letter not in OBSTACLES for row in field.terrain for letter in row)
        assert reached >= {*party, *foes, *((x, MIDDLE) for x in range(field.width))}
        assert all(layout.sight(party[-1], NO_DOORS) & layout.bit(cell) for cell in foes)
        way = shortest_path("square", party[0], foes[0], lambda cell, on=layout: on.exits(cell, NO_DOORS))
        assert len(way) == gap + 1


@pytest.mark.parametrize(("count", "gap"), [(1, 3), (4, 0), (4, 4), (16, 4), (30, 10)])
def test_a_plain_is_open_around_the_lines_and_wholly_in_view(count, gap):
    table = Table()
    for number in range(count):
        table.add(f"hero{number}")
    table.do("start_fight", monsters={"wolf": count}, distance=gap)
    cells, field = list(table.view(SPECTATOR)["fight"]["cells"].values()), current_map(table.world)
    assert len(set(map(tuple, cells))) == 2 * count
    xs, ys = zip(*cells, strict=True)
    around = [(x, y) for x in range(min(xs) - 2, max(xs) + 3) for y in range(min(ys) - 2, max(ys) + 3)]
    assert all(Floor(field.terrain).is_open(cell) for cell in around if field.holds(cell))
    assert table.section("field", SPECTATOR)["terrain"] == field.terrain


def test_a_line_leaves_room_for_name_tags_unless_that_would_break_the_stated_distance():
    assert all(
        Footprint(a).steps_to(Footprint(b)) > 0 for a, b in combinations(formation(8, 12, 1, gap=4), 2)
    )
    assert [Footprint(cell).steps_to(Footprint((13, MIDDLE))) for cell in formation(3, 12, 1, gap=0)] == [
        0,
        0,
        0,
    ]


@pytest.mark.parametrize(("cell", "letter"), [([11, 11], "="), ([3, 12], "#")])
def test_the_field_follows_the_ground_that_the_party_is_on(cell, letter):
    table = Table("d12", "demo")
    table.do("place_party", cell=cell)
    table.do("start_fight", monsters={"wolf": 1})
    assert letter in "".join(current_map(table.world).terrain)
