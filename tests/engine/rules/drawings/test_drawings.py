"""Drawing on the maps."""

import pytest
from pydantic import ValidationError

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.rules.drawings.commands import MOST_DRAWINGS
from app.engine.views.history import undo_bar
from app.engine.views.seat_view import SeatView
from tests.support.dungeon import Dungeon
from tests.support.stage import duel, end_turn, party_of

STROKE = {"kind": "pen", "points": [[1, 1], [2.504, 3]]}


def draw(table, by=GM, on="world", **fields):
    table.do("draw", by=by, on=on, **{**STROKE, **fields})
    return table.world.seq, max(table.view(by)["drawings"], key=lambda key: int(key[2:]))


def test_players_draw_only_with_leave_and_erase_only_their_own():
    table = party_of(2)
    anna, boris = table.seat("Anna", "ada"), table.seat("Boris", "bo")
    assert table.refuses("draw", by=anna, on="world", **STROKE) == "drawing_not_allowed"
    table.do("edit_campaign", players_draw=True)
    _, key = draw(table, anna)
    assert table.view(SPECTATOR)["drawings"][key]["points"] == [[1, 1], [2.5, 3]]
    assert table.refuses("erase_drawings", by=boris, drawings=[key]) == "not_your_drawing"
    table.do("erase_drawings", drawings=[key])
    assert table.view(anna)["drawings"] == {}


def test_a_private_drawing_is_its_authors_alone_until_it_is_shared():
    table = party_of(1)
    anna = table.seat("Anna", "ada")
    table.do("edit_campaign", players_draw=True)
    (seq, own), (_, gms) = draw(table, anna, shared=False), draw(table, shared=False)
    assert [list(table.view(seat)["drawings"]) for seat in (anna, GM, SPECTATOR)] == [[own], [gms], []]
    assert table.refuses("erase_drawings", drawings=[own]) == table.refuses("erase_drawings", drawings=["x"])
    assert table.refuses("revert", seq=seq) == "no_entry"
    table.do("share_drawings", by=anna, drawings=[own])
    assert list(table.view(SPECTATOR)["drawings"]) == [own]


def test_the_tables_undo_takes_back_whichever_came_last_of_a_drawing_and_play():
    table = duel()
    end_turn(table)
    seq, _ = draw(table, on="field")
    bar = undo_bar(SeatView(table.world, GM), "table")
    assert (bar["undo"].seq, bar["is_play"]) == (seq, False)
    table.do("revert", seq=seq)
    bar = undo_bar(SeatView(table.world, GM), "table")
    assert (table.view()["drawings"], bar["undo"].command, bar["is_play"], bar["redo"].command) == (
        {},
        "end_turn",
        True,
        "draw",
    )


def test_a_drawing_stays_with_its_map_and_not_with_the_next_fight_in_the_open():
    table = duel()
    _, key = draw(table, on="field")
    table.do("end_fight", outcome="talk")
    assert table.refuses("draw", on="field", **STROKE) == "no_fight"
    table.do("undo")
    assert list(table.view()["drawings"]) == [key]
    table.do("end_fight", outcome="talk")
    table.do("start_fight", foes=["orc"])
    assert table.view()["drawings"] == {}
    crypt = Dungeon()
    _, key = draw(crypt, on="field")
    crypt.do("leave_battle_map")
    crypt.do("open_battle_map", battle_map=crypt.key)
    assert list(crypt.view()["drawings"]) == [key]


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "cone"} | {"points": [[1, 1]]},
        {"kind": "text", "points": [[1, 1]]},
        {"points": [[float("nan"), 1]]},
        {"points": [[1, 1]] * 301},
    ],
)
def test_a_malformed_drawing_is_refused(fields):
    with pytest.raises(ValidationError):
        draw(party_of(1), **fields)


def test_a_seat_has_only_so_many_on_a_map():
    table = party_of(1)
    for _ in range(MOST_DRAWINGS):
        table.do("draw", on="world", **STROKE)
    assert table.refuses("draw", on="world", **STROKE) == "too_many_drawings"
