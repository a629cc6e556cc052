import re
from collections import Counter
from itertools import pairwise
from typing import get_args

from hypothesis import example, given, settings
from hypothesis import strategies as st

from app.engine.geometry.grid import Grid, distance
from app.engine.model.world_map import Place
from app.engine.rules.maps.generator.world import SMALLEST_SIDE, generate
from app.web.routes.map_generator import lore
from tests.support.table import Table

sides = st.integers(SMALLEST_SIDE, 45)


def world(grid="hex_rows", width=36, height=24, seed="1"):
    return generate(grid, width, height, seed, lore(), {"inn", "town_market"})


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.sampled_from(get_args(Grid)), sides, sides, st.text(max_size=5))
@example("square", SMALLEST_SIDE, 500, "")
@example("hex_columns", 90, 90, "x")
def test_any_generated_world_can_be_played(grid, width, height, seed):
    made = world(grid, width, height, seed)
    table = Table()
    table.do("create_map", name="New", **made)

    def letter(layer, cell):
        return made[layer][cell[1]][cell[0]]

    shares = Counter("".join(made["terrain"]).replace("p", "f"))
    assert 0.25 < shares["~"] / (width * height) < 0.35
    assert min(shares[kind] for kind in "f^n.") > 0

    lines = {
        kind: [line["cells"] for line in made["lines"] if line["kind"] == kind] for kind in ("road", "river")
    }
    assert all(distance(grid, *step) == 1 for line in made["lines"] for step in pairwise(line["cells"]))
    assert all(letter("barriers", cell) == "." for road in lines["road"] for cell in road)
    for number, river in enumerate(lines["river"]):
        joins = any(river[-1] in earlier for earlier in lines["river"][:number])
        assert joins or letter("terrain", river[-1]) == "~"

    towns = {place.cell for place in table.world.all(Place) if place.style == "site"}
    assert towns
    assert {letter("terrain", town) for town in towns} <= set("VK")
    reached = {min(towns)}
    for _ in lines["road"]:
        reached.update(*(road for road in lines["road"] if not reached.isdisjoint(road)))
    assert towns <= reached

    for language, alphabet in (("en", "[A-Za-z ]+"), ("ru", "[А-Яа-яЁё ]+")):
        names = [place["name"][language] for place in made["places"]]
        assert len(set(names)) == len(names)
        assert all(re.fullmatch(alphabet, name) for name in names)


def test_the_seed_alone_decides_the_world():
    assert world(seed="1") == world(seed="1")
    assert world(seed="1")["terrain"] != world(seed="2")["terrain"]


def test_a_world_of_the_usual_size_has_rivers_roads_and_trade():
    made = world()
    assert {line["kind"] for line in made["lines"]} == {"river", "road"}
    assert "town_market" in {place.get("vendor") for place in made["places"]}
