"""Finding a route, and a preview that agrees with the march."""

from random import Random

import pytest

from app.engine.kernel.refusal import Refusal
from app.engine.model.world_map import Place
from app.engine.rules.travel.commands import ResumeTravel, Travel
from app.engine.rules.travel.previews import foretell
from app.engine.rules.travel.routes import route_through
from tests.support.stage import CALM, HEROES, draw_barriers, east, party_of, walk
from tests.support.table import Table, of_type

WALL = """
    ..#..
    ..#..
    .....
"""


def test_a_route_goes_round_what_cannot_be_crossed():
    table = party_of(1)
    draw_barriers(table, WALL)
    assert route_through(table.world, [(4, 0)]) == [(1, 1), (2, 2), (3, 1), (4, 0)]


def test_a_route_over_open_ground_is_straight_and_keeps_to_its_waypoints():
    assert route_through(party_of(1).world, [(2, 0), (2, 2)]) == [(1, 0), (2, 0), (2, 1), (2, 2)]


def test_a_drag_over_a_wall_still_gives_a_route_that_can_be_walked():
    table = party_of(1)
    draw_barriers(table, WALL)
    path = route_through(table.world, [(1, 0), (2, 0), (3, 0)])
    table.do("travel", path=path, dice=CALM)
    assert table.view()["party"]["cell"] == [3, 0]


@pytest.mark.parametrize(
    ("goal", "code"),
    [((5, 5), "no_way_there"), ((2, 0), "impassable"), ((0, 0), "already_there"), ((0, 16), "off_the_map")],
)
def test_a_goal_out_of_reach_is_refused_with_the_reason(goal, code):
    table = party_of(1)
    draw_barriers(table, "..# ..# ###")
    with pytest.raises(Refusal, match=code):
        route_through(table.world, [goal])


def test_a_preview_names_the_cost_the_shortage_the_deaths_and_the_rolls_and_changes_nothing():
    table = party_of(2, food=20)
    table.do("set_stat", character="bo", name="hp", value=10)
    before = table.world.entities()
    preview = foretell(table.world, Travel(path=[(x, 0) for x in range(1, 6)]))
    assert (preview["food_cost"], preview["food_left"], preview["runs_out_on"]) == (20, 0, 3)
    assert preview["hurt"] == {
        "ada": {"before": 30, "hp": 15, "dies_on": None},
        "bo": {"before": 10, "hp": 0, "dies_on": 4},
    }
    assert [cell["roll"] for cell in preview["cells"]] == [False, False, False, True, False]
    assert preview["odds"]["chances"] == {
        "deadly": 2 / 12,
        "ordinary": 5 / 12,
        "quiet": 3 / 12,
        "special": 2 / 12,
    }
    assert table.world.entities() == before


@pytest.mark.parametrize("seed", range(25))
def test_a_preview_agrees_with_the_march(seed):
    random = Random(seed)
    size = random.randint(1, 4)
    table = party_of(size, food=random.randint(0, 150))
    for key in HEROES[:size]:
        table.do("set_stat", character=key, name="hp", value=random.randint(1, 30))
    table.do("set_rule", name="hunger_base", value=random.choice(["max", "current"]))
    table.do("set_flag", flag="final_decision", on=random.random() < 0.3)
    table.do("set_counter", cells_since_roll=random.randint(0, 3))
    table.do("place_party", cell=[0, random.randint(4, 11)])
    path = route_through(table.world, [(random.randint(3, 14), random.randint(4, 11))])
    unfed = [key for key in HEROES[:size] if random.random() < 0.25]
    before = table.view()
    preview = foretell(table.world, Travel(path=path, unfed=unfed))

    events = table.do("travel", path=path, unfed=unfed, dice=CALM)
    for _ in path:
        if table.view()["pending"]:
            events += table.answer("feed", dice=CALM)
        if table.view()["party"]["route"]:
            events += table.do("resume_travel", dice=CALM)

    after = table.view()
    assert after["party"]["cell"] == list(preview["cells"][-1]["cell"])
    assert after["party"]["food"] == preview["food_left"] == before["party"]["food"] - preview["food_cost"]
    assert len(of_type(events, "encounter_roll")) == sum(cell["roll"] for cell in preview["cells"])
    hurt = {
        key: hero["hp"]
        for key, hero in after["characters"].items()
        if hero["hp"] < before["characters"][key]["hp"]
    }
    assert hurt == {key: harm["hp"] for key, harm in preview["hurt"].items()}


def test_a_place_with_its_own_encounter_shows_as_a_stop_and_its_roll_on_the_next_cell():
    table = party_of(2)
    table.put(Place(key="inn", map="world", cell=(4, 0), name="Inn", encounter="upper_ordinary"))
    shown = foretell(table.world, Travel(path=east(table, 6)))["cells"]
    assert [step["stop"] for step in shown] == [None] * 3 + [{"for": "place", "place": "Inn"}] + [None] * 2
    assert [step["roll"] for step in shown] == [False] * 4 + [True, False]
    assert of_type(walk(table, 6), "encounter_roll") == []
    table.answer("dismiss")
    assert [step["roll"] for step in foretell(table.world, ResumeTravel())["cells"]] == [True, False]


def test_the_odds_are_those_of_the_heroes_who_will_be_alive():
    table = party_of(2, luck=2)
    table.do("set_stat", character="bo", name="luck", value=10)
    table.do("set_stat", character="bo", name="hp", value=25)
    shown = foretell(table.world, Travel(path=east(table, 8), unfed=["bo"]))
    rolls = of_type(walk(table, 8, unfed=["bo"], dice=[9, 9]), "encounter_roll")
    assert shown["hurt"]["bo"]["dies_on"] == 5
    assert [odds["luck"] for odds in (shown["odds"], *shown["later_odds"])] == [it["luck"] for it in rolls]
    assert [roll["luck"] for roll in rolls] == [12, 2]


def test_a_roll_that_falls_on_a_place_is_not_shown_as_the_places_own_encounter():
    table = Table("custom")
    table.add("ada")
    table.do("set_food", food=500)
    for x in (4, 8, 12):
        table.put(Place(key=f"mill{x}", map="world", cell=(x, 0), name="Mill"))
    shown = foretell(table.world, Travel(path=east(table, 12)))["cells"]
    assert [(step["cell"][0], step["stop"]) for step in shown if step["roll"]] == [
        (4, None),
        (8, None),
        (12, None),
    ]
