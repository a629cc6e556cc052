"""Routes that players suggest."""

import pytest

from app.engine.geometry.cells import CHUNK, chunk_key
from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.model.fog import Fog
from app.engine.model.world_map import Ground
from tests.support.stage import party_of, walk


def walled(*cells):
    table = party_of(1)
    ground = table.world.get(Ground, chunk_key(table.view()["party"]["map"], (0, 0)))
    rows = tuple("".join("#" if (x, y) in cells else "." for x in range(CHUNK)) for y in range(CHUNK))
    table.put(ground.but(barriers=rows))
    table.anna, table.chunk = table.seat("Anna", "ada"), ground.key
    return table


def suggested(table, seat=GM):
    return [[tuple(cell) for cell in found["path"]] for found in table.view(seat)["suggestions"]]


def test_a_suggestion_is_shown_to_all_costs_nothing_and_replaces_the_last():
    table = walled()
    party = table.view()["party"]
    table.do("suggest_route", by=table.anna, to=[0, 5])
    table.do("suggest_route", by=table.anna, to=[2, 0])
    assert suggested(table) == suggested(table, SPECTATOR) == [[(1, 0), (2, 0)]]
    assert table.view()["party"] == party


@pytest.mark.parametrize("goal", [[12, 0], [9, 0]])
def test_what_the_fog_hides_changes_neither_the_route_nor_the_answer(goal):
    open_land, barred = walled(), walled(*((9, y) for y in range(CHUNK)))
    told = [table.do("suggest_route", by=table.anna, to=goal) for table in (open_land, barred)]
    assert told[0] == told[1]
    assert suggested(barred, barred.anna) == suggested(open_land, open_land.anna) != []


def test_a_route_goes_round_what_the_party_has_seen():
    table = walled((2, 0), (2, 1))
    table.put(Fog(key=table.chunk, seen=("1" * CHUNK,) * CHUNK))
    assert table.refuses("suggest_route", by=table.anna, to=[2, 0]) == "impassable"
    table.do("suggest_route", by=table.anna, to=[4, 0])
    assert suggested(table) == [[(1, 1), (2, 2), (3, 1), (4, 0)]]


def test_a_march_ends_a_suggestion_and_undoing_the_march_brings_it_back():
    table = walled()
    table.do("suggest_route", by=table.anna, to=[1, 0])
    walk(table, 1)
    assert suggested(table) == []
    table.do("undo")
    assert suggested(table) == [[(1, 0)]]


def test_only_its_player_or_the_gm_drops_a_suggestion():
    table = walled()
    for dropper, event in ((table.anna, "route_withdrawn"), (GM, "route_declined")):
        table.do("suggest_route", by=table.anna, to=[1, 0])
        assert table.refuses("drop_suggestion", by=table.seat("Boris"), seat=table.anna.key) == "gm_only"
        assert table.do("drop_suggestion", by=dropper, seat=table.anna.key)[0]["type"] == event
        assert suggested(table) == []


@pytest.mark.parametrize(("goal", "code"), [([0, 0], "already_there"), ([-1, 0], "off_the_map")])
def test_a_suggestion_must_lead_somewhere(goal, code):
    table = walled()
    assert table.refuses("suggest_route", by=table.anna, to=goal) == code
