from app.engine.kernel.seats import SPECTATOR
from tests.support.sounds import file_of
from tests.support.table import Table

GATE = file_of("gate")


def test_a_picture_taken_down_is_left_nowhere_and_can_be_put_back():
    table = Table()
    table.do("show_picture", picture=GATE, caption="The gate")
    shown = table.view(SPECTATOR)["shown_picture"]
    assert (shown["picture"], shown["caption"]) == (GATE, "The gate")
    table.do("hide_picture")
    received = str([table.view(SPECTATOR), table.log(SPECTATOR)])
    assert GATE not in received and "The gate" not in received
    assert table.refuses("hide_picture") == "no_showing"
    table.do("revert", seq=table.world.seq)
    assert table.view(SPECTATOR)["shown_picture"] == shown


def test_deleting_the_shown_slide_takes_it_down():
    table = Table()
    table.do("add_slide", name="Gate", picture=GATE)
    table.do("show_picture", picture=GATE)
    table.do("delete_slide", slide=table.view()["slides"][0]["key"])
    assert table.view()["shown_picture"] is None


def test_the_gm_is_offered_the_pictures_of_notes_but_not_of_a_players_private_one():
    table = Table()
    table.do("write_note", title="Gate", text=f"![](pictures/{GATE})")
    table.do("write_note", by=table.seat("Anna"), title="Mine", text=f"![](pictures/{file_of('mine')})")
    assert table.section("other_pictures") == [{"key": None, "name": "Gate", "picture": GATE}]
