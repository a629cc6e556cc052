"""Surrender, flight, changing sides, and the GM's hand on tokens."""

import pytest

from app.engine.kernel.seats import SPECTATOR
from app.engine.model.battle_map import BattleMap
from tests.support.dungeon import Dungeon
from tests.support.own_rules import hp, place
from tests.support.stage import cell_of, duel, east, end_turn, melee, party_of, turn
from tests.support.table import ONE_OF_EACH, of_type


def wolves(count, game="d12"):
    table = party_of(1, system=game, max_hp=500)
    table.do("start_fight", monsters={"wolf": count}, distance=0)
    return table, [key for key, it in table.view()["characters"].items() if it["side"] == "foes"]


@pytest.mark.parametrize("game", ONE_OF_EACH)
def test_a_foe_who_surrenders_takes_no_turn_is_let_alone_and_outlasts_the_fight_and_the_march(game):
    table, (captive, other) = wolves(2, game)
    table.do("set_side", character=captive, side="neutral")
    health = hp(table, captive)
    for _ in range(6):
        if table.view()["pending"]:
            table.answer(table.view()["pending"]["options"][0])
        elif table.view()["fight"]:
            assert turn(table)[1] != captive
            table.do("play_turn", actor=turn(table)[1])
    if table.view()["fight"]:
        assert (
            of_type(table.do("remove_fighter", character=other, fled=True), "fight_ended")[0]["outcome"]
            == "victory"
        )
    table.do("travel", path=east(table, 1))
    seen = table.view(SPECTATOR)["characters"]
    assert (list(seen), seen[captive]["side"], hp(table, captive)) == (["ada", captive], "neutral", health)
    assert "hp" not in seen[captive]


def test_the_turn_passes_on_from_one_who_surrenders_in_it():
    table = melee(orc=12, ada=8, imp=4)
    table.do("set_side", character="orc", side="neutral")
    assert turn(table) == (1, "ada")
    table.do("set_side", character="orc", side="party")
    end_turn(table), end_turn(table)
    assert [aim["target"] for aim in table.view()["actions"]["attacks"][0]["targets"]] == ["imp"]


def test_a_fight_ended_by_talk_keeps_whom_the_gm_chooses():
    table, (first, second, _) = wolves(3)
    assert table.refuses("end_fight", outcome="talk", keep=["ada"]) == "not_a_foe"
    table.do("end_fight", outcome="talk", keep=[second])
    assert list(table.view(SPECTATOR)["characters"]) == ["ada", second] and first != second
    assert table.character(second)["name"] == "Wolf 2"
    table.do("edit_profile", character=second, name="Fang")
    assert table.character(second)["name"] == "Fang"


def test_a_monster_that_joins_the_party_is_a_companion_and_stays():
    table, (wolf,) = wolves(1)
    table.do("set_side", character=wolf, side="party")
    assert (table.view()["fight"], table.character(wolf)["companion"]) == (None, True)


def test_a_hero_who_changes_sides_is_the_gms_until_it_changes_back():
    table = melee(ada=12, bo=8, orc=4)
    anna = table.seat("Anna", "ada")
    table.do("set_side", character="ada", side="foes")
    assert table.view(anna)["actions"] is None
    assert table.refuses("end_turn", by=anna, actor="ada") == "not_your_character"
    table.do("set_side", character="ada", side="party")
    assert table.view(anna)["actions"]["actor"] == "ada"


def test_a_kept_monster_leaves_its_post_for_good():
    crypt = Dungeon(posts=[{"monster": "wolf", "cell": [2, 1]}])
    (wolf,) = (key for key in crypt.view()["characters"] if key != "ada")
    crypt.do("set_side", character=wolf, side="neutral")
    crypt.do("leave_battle_map")
    crypt.do("open_battle_map", battle_map=crypt.key)
    assert list(crypt.view()["characters"]) == ["ada", wolf]


def test_several_tokens_are_one_step_of_undo():
    table, pack = wolves(3)
    before = table.state()
    for command in (
        {"type": "set_hidden", "hidden": True},
        {"type": "set_side", "side": "neutral"},
        {"type": "remove_fighter"},
    ):
        assert len(table.attempt("gm", {**command, "characters": pack})) >= 3
        table.do("undo")
        assert table.state() == before


def test_the_gm_puts_a_token_on_a_tree_and_it_can_walk_off_but_not_on_another_or_off_the_field():
    table = duel()
    field = table.world.get(BattleMap, "open")
    table.put(field.but(terrain=("T" + "." * (field.width - 1),) * field.height))
    place(table, ada=[0, 3])
    table.do("move", actor="ada", to=[1, 3])
    assert table.refuses("move", actor="ada", to=[0, 3]) == "no_way_there"
    assert table.refuses("place_fighter", character="ada", cell=cell_of(table, "orc")) == "cell_taken"
    assert table.refuses("place_fighter", character="ada", cell=[-1, 0]) == "off_the_field"


def test_a_hero_is_marked_absent_in_the_middle_of_a_fight_and_comes_back_into_it():
    table = melee(ada=12, bo=8, orc=4)
    table.do("set_presence", character="ada", absent=True)
    assert (turn(table), table.view()["fight"]["order"]) == ((1, "bo"), ["bo", "orc"])
    table.do("set_presence", character="ada", absent=False)
    assert table.view()["fight"]["order"] == ["ada", "bo", "orc"]
