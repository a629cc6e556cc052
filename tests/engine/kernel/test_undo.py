"""Taking actions back, one after another."""

from app.engine.kernel.seats import SPECTATOR
from tests.support.stage import ORDINARY, RAT, duel, end_turn, party_of, stock_tables, walk
from tests.support.table import Table, of_type


def test_with_nothing_done_there_is_nothing_to_undo():
    assert Table().refuses("undo") == "no_history"


def test_undoing_a_march_restores_fog_food_health_and_the_counter():
    table = party_of(2, food=40)
    walk(table, 1)
    before, atlas = table.state(), table.section("atlas", SPECTATOR)
    walk(table, 6, unfed=["bo"])
    assert table.section("atlas", SPECTATOR) != atlas
    assert not table.character("bo")["alive"]
    table.do("undo")
    assert table.state() == before
    assert table.section("atlas", SPECTATOR) == atlas


def test_a_march_is_undone_with_its_answers_and_the_fight_they_led_to():
    table = party_of(1)
    stock_tables(table, {"text": "Rats!", "foes": [{"monster": RAT.key}]})
    before = table.state()
    walk(table, 6, dice=[ORDINARY])
    for option in ("face", "reroll", "accept"):
        table.answer(option)
    assert table.view()["fight"]
    table.do("undo")
    assert table.state() == before


def test_resuming_a_march_is_a_step_of_its_own():
    table = party_of(1, traveller=10)
    walk(table, 6, dice=[ORDINARY])
    table.answer("avoid", dice=[12])
    table.do("resume_travel")
    table.do("undo")
    assert (table.view()["party"]["cell"], table.view()["party"]["route"]) == ([4, 0], [[5, 0], [6, 0]])
    table.do("undo")
    assert table.view()["party"]["cell"] == [0, 0]


def test_undoing_a_killing_blow_brings_back_the_dead_and_the_fight():
    table = duel(orc={"max_hp": 6})
    before = table.state()
    table.do("attack", actor="ada", target="orc", dice=[7, 1])
    assert of_type(table.answer("take"), "fight_ended")
    table.do("undo")
    assert table.state() == before


def test_actions_are_undone_one_after_another_back_to_the_start():
    table = duel(distance=2)
    states = []
    for step in (
        lambda: table.do("move", actor="ada", toward="orc", steps=2),
        lambda: end_turn(table),
        lambda: end_turn(table),
        lambda: table.do("end_fight", outcome="talk"),
    ):
        states.append(table.state())
        step()
    for state in reversed(states):
        table.do("undo")
        assert table.state() == state
    for _ in ("start_fight", "orc", "ada"):
        table.do("undo")
    assert table.state() == Table().state()


def test_undo_works_during_a_pause_and_the_decisions_id_is_never_used_again():
    table = duel()
    table.do("attack", actor="ada", target="orc", dice=[7, 1])
    first = table.view()["pending"]["id"]
    table.do("undo")
    assert table.view()["pending"] is None
    table.do("attack", actor="ada", target="orc", dice=[7, 1])
    assert table.refuses("answer", decision=first, option="take") == "no_decision"


def test_an_answer_given_after_a_correction_is_undone_by_itself():
    table = duel()
    table.do("attack", actor="ada", target="orc", dice=[7, 1])
    table.do("set_stat", character="orc", name="hp", value=20)
    table.answer("take")
    healths = []
    for _ in range(3):
        table.do("undo")
        healths.append((table.character("orc")["hp"], table.view()["pending"] is not None))
    assert healths == [(20, True), (30, True), (30, False)]


def test_undo_leaves_chat_seats_and_edits_alone():
    table = party_of(1)
    walk(table, 1)
    anna = table.seat("Anna", "ada")
    table.do("say", by=anna, text="Wait for me")
    table.do("edit_campaign", name="Renamed")
    table.do("undo")
    view = table.view(anna)
    assert (view["party"]["cell"], view["campaign"]["name"], view["characters"]["ada"]["mine"]) == (
        [0, 0],
        "Renamed",
        True,
    )
    assert of_type(table.log(anna), "said")


def test_undo_is_refused_when_it_would_take_back_a_later_edit():
    table = Table()
    table.add("ada")
    table.seat("Anna", "ada")
    assert table.refuses("undo") == "in_the_way_named"


def test_undoing_a_secret_is_a_secret():
    table = party_of(1)
    heard = table.log(SPECTATOR)
    table.add("spy", side="foes", hidden=True)
    assert of_type(table.do("undo"), "undone")
    assert table.log(SPECTATOR) == heard


def test_a_hero_brought_back_after_its_player_has_left_is_free():
    table = Table()
    table.add("ada")
    anna = table.seat("Anna", "ada")
    table.do("remove_character", character="ada")
    table.do("remove_seat", seat=anna.key)
    table.do("undo")
    assert table.character("ada")["owner"] is None
    boris = table.seat("Boris", "ada")
    assert table.character("ada")["owner"] == boris.key


def test_undo_puts_nobody_beyond_the_edge_of_a_battle_map_that_was_cut_down():
    table = Table()
    table.add("ada")
    cellar = table.do("create_battle_map", name="Cellar", width=20, height=20)[0]["battle_map"]
    table.do("open_battle_map", battle_map=cellar)
    table.do("place_fighter", character="ada", cell=[19, 19])
    table.do("leave_battle_map")
    table.do("resize_battle_map", battle_map=cellar, width=5, height=5)
    assert table.refuses("undo") == "no_room_for"
    table.do("resize_battle_map", battle_map=cellar, width=20, height=20)
    assert table.do("undo")[0]["type"] == "undone"
