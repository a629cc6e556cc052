"""T1, T10–T12: where the party may walk, when it rolls, and what it uncovers."""

import pytest

from app.engine.geometry.grid import distance, neighbours
from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.model.fog import is_explored
from app.engine.model.world_map import Place
from tests.support.stage import CALM, ORDINARY, QUIET, draw_barriers, east, party_of, walk
from tests.support.table import Table, of_type


def cells_with_a_roll(table):
    return [cell for cell in range(1, 13) if of_type(walk(table, 1), "encounter_roll")]


@pytest.fixture
def stopped():
    """A march of six cells that was stopped on the fourth, with the encounter since dismissed."""
    table = party_of(2)
    walk(table, 6, dice=[ORDINARY], unfed=["bo"])
    table.answer("face")
    table.answer("dismiss")
    return table


def test_the_blank_world_is_empty_and_starts_in_the_corner():
    view = Table().view()
    assert (view["party"]["cell"], view["party"]["food"], view["party"]["cells_since_roll"]) == ([0, 0], 0, 0)
    assert (view["characters"], view["fight"], view["pending"], view["decisions"]) == ({}, None, None, [])


@pytest.mark.parametrize("cell", [[4, 4], [5, 4], [6, 4], [4, 5], [6, 5], [4, 6], [5, 6], [6, 6]])
def test_each_of_eight_neighbours_costs_the_same(cell):
    table = party_of(1, food=5)
    table.do("place_party", cell=[5, 5])
    table.do("travel", path=[cell])
    assert (table.view()["party"]["cell"], table.view()["party"]["food"]) == (cell, 0)


@pytest.mark.parametrize(
    ("grid", "cell", "around"),
    [
        ("hex_rows", (2, 2), {(1, 2), (3, 2), (1, 1), (2, 1), (1, 3), (2, 3)}),
        ("hex_rows", (2, 1), {(1, 1), (3, 1), (2, 0), (3, 0), (2, 2), (3, 2)}),
        ("hex_columns", (2, 2), {(2, 1), (2, 3), (1, 1), (1, 2), (3, 1), (3, 2)}),
        ("hex_columns", (1, 2), {(1, 1), (1, 3), (0, 2), (0, 3), (2, 2), (2, 3)}),
    ],
)
def test_a_hex_has_six_neighbours(grid, cell, around):
    assert set(neighbours(grid, cell)) == around
    assert {distance(grid, near, cell) for near in around} == {1}


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ([[0, 2]], "not_adjacent"),
        ([[0, 0]], "not_adjacent"),
        ([[0, 1], [0, 3]], "not_adjacent"),
        ([[-1, 0]], "off_the_map"),
        ([[1, 0], [2, 0]], "impassable"),
    ],
)
def test_a_bad_path_is_refused_whole(path, code):
    table = party_of(1)
    draw_barriers(table, "..#")
    assert table.refuses("travel", path=path) == code


def test_the_party_cannot_march_out_of_a_fight():
    table = party_of(1)
    table.add("orc", side="foes")
    table.do("start_fight", foes=["orc"], distance=3)
    assert table.refuses("travel", path=[[1, 0]]) == "in_a_fight"


@pytest.mark.parametrize(
    ("row", "final", "rolls"),
    [
        (7, False, [4, 8, 12]),
        (8, False, [3, 6, 9, 12]),
        (7, True, [2, 4, 6, 8, 10, 12]),
        (8, True, [2, 4, 6, 8, 10, 12]),
    ],
)
def test_rolls_come_at_the_regions_interval_and_sooner_after_the_final_decision(row, final, rolls):
    table = party_of(1)
    table.do("place_party", cell=[0, row])
    table.do("set_flag", flag="final_decision", on=True)
    table.do("set_flag", flag="final_decision", on=final)
    assert cells_with_a_roll(table) == rolls


@pytest.mark.parametrize(("cell", "rolls", "counter"), [([3, 8], 1, 0), ([3, 7], 0, 3)])
def test_with_the_counter_at_2_the_cell_just_entered_decides(cell, rolls, counter):
    table = party_of(1)
    table.do("place_party", cell=[0, 7])
    walk(table, 2)
    assert len(of_type(table.do("travel", path=[cell], dice=CALM), "encounter_roll")) == rolls
    assert table.view()["party"]["cells_since_roll"] == counter


def test_a_counter_already_past_the_interval_rolls_on_the_next_cell():
    table = party_of(1)
    walk(table, 3)
    table.do("set_flag", flag="final_decision", on=True)
    assert of_type(walk(table, 1), "encounter_roll")
    assert table.view()["party"]["cells_since_roll"] == 0


def test_placing_the_party_is_free_and_leaves_the_counter_alone():
    table = party_of(1, food=50)
    walk(table, 2)
    table.do("place_party", cell=[23, 15])
    party = table.view()["party"]
    assert (party["cell"], party["food"], party["cells_since_roll"]) == ([23, 15], 40, 2)
    assert table.refuses("place_party", cell=[24, 15]) == "off_the_map"


def test_a_march_goes_through_quiet_rolls_and_pays_only_as_far_as_it_gets():
    table = party_of(2, food=200)
    events = walk(table, 12, dice=[QUIET, ORDINARY])
    party = table.view()["party"]
    assert [roll["result"] for roll in of_type(events, "encounter_roll")] == ["quiet", "ordinary"]
    assert (party["cell"], party["food"], party["route"]) == ([8, 0], 120, east(table, 4))
    assert party["trail"] == [[x, 0] for x in range(9)]
    assert table.refuses("resume_travel") == "paused"


def test_an_interrupted_route_is_resumed_with_the_same_people_unfed(stopped):
    assert stopped.view()["party"]["cell"] == [4, 0]
    stopped.do("resume_travel")
    party = stopped.view()["party"]
    assert (party["cell"], party["route"], party["food"]) == ([6, 0], [], 970)
    assert not stopped.character("bo")["alive"]
    assert stopped.refuses("resume_travel") == "no_route"


@pytest.mark.parametrize(
    ("command", "fields"),
    [("drop_route", {}), ("place_party", {"cell": [9, 9]}), ("travel", {"path": [[4, 1]]})],
)
def test_going_elsewhere_forgets_the_route(stopped, command, fields):
    stopped.do(command, **fields)
    assert stopped.refuses("resume_travel") == "no_route"


def test_only_the_gm_sees_the_route_ahead(stopped):
    assert stopped.view()["party"]["route"] == [[5, 0], [6, 0]]
    assert stopped.view(SPECTATOR)["party"]["route"] == []


def test_fog_lifts_around_each_cell_walked_and_no_further():
    table = party_of(1)
    table.do("set_rule", name="sight_cells", value=2)
    walk(table, 20, dice=[QUIET, QUIET, QUIET, ORDINARY])
    seen = {(x, y) for x in range(24) for y in range(16) if is_explored(table.world, "world", (x, y))}
    assert seen == {(x, y) for x in range(19) for y in range(3)}


def test_a_place_under_the_fog_is_not_in_the_players_map_until_they_come_near():
    table = party_of(1)
    table.put(Place(key="p", map="world", cell=(7, 0), name="Ravenhold", secret="A lich sleeps here"))
    draw_barriers(table, "........ .......#")

    def atlas(seat):
        return str(table.section("atlas", seat))

    assert all(secret in atlas(GM) for secret in ("Ravenhold", "lich", "#"))
    assert not any(secret in atlas(SPECTATOR) for secret in ("Ravenhold", "lich", "#"))
    events = walk(table, 7)
    assert "Ravenhold" in atlas(SPECTATOR)
    assert "#" in atlas(SPECTATOR)
    assert "lich" not in atlas(SPECTATOR) + str(table.log(SPECTATOR)) + str(table.view(SPECTATOR))
    assert of_type(events, "arrived")[0]["place"] == "Ravenhold"


def test_a_party_that_dies_on_a_towns_cell_does_not_reach_it():
    table = party_of(1, food=0)
    table.put(Place(key="town", map="world", cell=(1, 0), name="Gullwick"))
    table.do("set_stat", character="ada", name="hp", value=1)
    told = [event["type"] for event in walk(table, 1)]
    assert "party_lost" in told and "arrived" not in told
