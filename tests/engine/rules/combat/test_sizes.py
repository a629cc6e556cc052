"""Figures of 2×2 and 3×3 cells."""

import pytest

from app.engine.kernel.seats import SPECTATOR
from app.engine.rules.combat.wholeness import FIGHT_IS_WHOLE
from tests.support.dungeon import Dungeon
from tests.support.own_rules import ability, harm, place
from tests.support.stage import cell_of, party_of, save
from tests.support.table import ONE_OF_EACH, of_type


def hall(walls=(), size=2, at=(6, 2), **fields):
    """Ada stands at 0, 1, and an ogre has the turn."""
    crypt = Dungeon(walls=list(walls), size=(10, 6), **fields)
    crypt.do(
        "add_character",
        key="ogre",
        name="Ogre",
        side="foes",
        size=size,
        stats={"initiative": 30, "max_ap": 20},
    )
    crypt.do("add_fighter", character="ogre", cell=at)
    crypt.do("start_fight", foes=["ogre"])
    return crypt


def reach(crypt):
    return {(x, y) for x, y, _ in crypt.view()["actions"]["reach"]}


@pytest.mark.parametrize(
    ("size", "ada", "steps"), [(2, [8, 4], 0), (2, [5, 1], 0), (2, [9, 2], 1), (3, [9, 5], 0)]
)
def test_reach_is_counted_from_the_nearest_side(size, ada, steps):
    crypt = hall(size=size)
    place(crypt, ada=ada)
    assert crypt.view()["actions"]["attacks"][0]["targets"][0]["steps"] == steps


def test_nobody_stands_on_any_of_its_cells_and_it_stays_on_the_field():
    crypt = hall()
    assert crypt.refuses("place_fighter", character="ada", cell=[7, 3]) == "cell_taken"
    assert crypt.refuses("place_fighter", character="ogre", cell=[9, 0]) == "off_the_field"
    assert {(0, 0), (0, 1), (9, 2), (3, 5)}.isdisjoint(reach(crypt)) and {(1, 1), (8, 4)} <= reach(crypt)


@pytest.mark.parametrize(("gap", "passes"), [(1, False), (2, True)])
def test_it_passes_only_through_a_gap_as_wide_as_itself(gap, passes):
    crypt = hall([["wall", [4, 0, 4, 2]], ["wall", [4, 2 + gap, 4, 6]]])
    assert ((2, 2) in reach(crypt)) == passes


def test_it_never_straddles_a_wall_that_it_meets_end_on():
    assert (3, 2) not in reach(hall([["wall", [2, 3, 5, 3]]]))


def test_it_is_seen_if_any_of_its_cells_is():
    wall = [["wall", [4, 0, 4, 4]]]
    assert [
        "ogre" in hall(wall, size, (5, 2), start=(0, 5)).view(SPECTATOR)["characters"] for size in (1, 3)
    ] == [False, True]


def test_an_area_catches_it_by_any_cell_and_a_push_moves_all_of_it():
    crypt = hall()
    ability(crypt, area="circle", extent=1, range=20, ap=1, effects=[harm(3), {"kind": "push", "amount": 5}])
    crypt.do("teach_ability", character="ada", ability="spell")
    place(crypt, ada=[5, 2])
    crypt.turn_to("ada")
    assert of_type(crypt.do("use_ability", actor="ada", ability="spell", cell=[8, 4]), "effect_damage")
    assert cell_of(crypt, "ogre") == [8, 3]


@pytest.mark.parametrize("game", ONE_OF_EACH)
def test_large_monsters_line_up_apart_and_come_to_blows(game):
    table = party_of(2, system=game, max_hp=900)
    save(table, "monster", "wolf", size=3, portrait="0" * 32)
    table.do("start_fight", monsters={"wolf": 4, "rat": 3}, distance=3)
    events = []
    for _ in range(40):
        view = table.view()
        events += (
            table.answer("take") if view["pending"] else table.do("play_turn", actor=view["fight"]["turn"])
        )
        assert list(FIGHT_IS_WHOLE.faults(table.world)) == []
        if any(it["character"]["name"].startswith("Wolf") for it in of_type(events, "attack")):
            break
    else:
        pytest.fail("no wolf attacked")
    assert {it["portrait"] for it in table.view(SPECTATOR)["characters"].values() if it["size"] == 3} == {
        "0" * 32
    }
