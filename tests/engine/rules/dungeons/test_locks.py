"""D3: locked doors and chests."""

import pytest

from app.engine.kernel.seats import GM
from tests.support.dungeon import DOOR, DOOR_ID, HOPELESS, SURE, Dungeon, types
from tests.support.table import ONE_OF_EACH

CHEST = "chest-2-1"


def at_a_locked_door(system="d12", pack=(), **lock):
    return Dungeon(system, start=(3, 1), pack=pack, doors=[{"door": DOOR, "locked": True, **lock}])


def door_of(table, seat):
    (door,) = table.shown("field_sight", seat)["doors"]
    return door


def test_a_lock_is_not_known_until_it_is_tried():
    table = at_a_locked_door()
    assert not door_of(table, table.player).get("locked") and door_of(table, GM)["locked"]
    assert table.cannot("try_to_open", thing=DOOR_ID, way="pick") == "try_it_first"
    assert types(table.act("try_to_open", thing=DOOR_ID)) == ["found_locked"]
    assert door_of(table, table.player)["locked"]
    assert table.deeds().keys() == {"pick", "force", "search"}


def test_a_players_set_door_is_refused_and_the_gms_opens_the_lock():
    table = at_a_locked_door()
    assert table.cannot("set_door", door=DOOR, open=True) == "locked"
    table.do("set_door", door=DOOR, open=True)
    table.door(False)
    assert types(table.door(True)) == ["door_opened"]


def test_the_key_opens_it_whoever_of_the_party_has_it():
    table = at_a_locked_door(card="iron_key", key_only=True)
    table.act("try_to_open", thing=DOOR_ID)
    assert table.cannot("try_to_open", thing=DOOR_ID, way="force") == "key_only"
    assert table.deeds().keys() == {"search"}
    table.add("bo", pack=["iron_key"])
    assert types(table.attempt(table.player.key, table.deeds()["unlock"]["command"])) == [
        "unlocked",
        "door_opened",
    ]


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_each_hero_has_one_try_in_each_way(system):
    table = at_a_locked_door(system, pick_harder=HOPELESS, force_harder=SURE)
    table.act("try_to_open", thing=DOOR_ID)
    assert table.deeds()["pick"]["chance"] < 0.1 < 0.9 < table.deeds()["force"]["chance"]
    assert "lock_held" in types(table.act("try_to_open", thing=DOOR_ID, way="pick"))
    assert table.cannot("try_to_open", thing=DOOR_ID, way="pick") == "tried_already"
    assert {"check", "unlocked", "door_opened"} <= {
        *types(table.act("try_to_open", thing=DOOR_ID, way="force"))
    }


def test_a_door_keeps_its_lock_when_other_walls_are_drawn_and_an_edit_sets_only_what_it_names():
    table = at_a_locked_door(pick_harder=3)
    table.edit(draw=[["wall", [6, 0, 6, 1]]])
    table.edit(doors=[{"door": [4, 2, 4, 1], "force_harder": 1}])
    (door,) = table.section("prepared_map", subject=table.key)["doors"]
    assert door["locked"]
    draft = table.section("edited_fixture", subject=f"{table.key}/door/4,1,4,2")["draft"]
    assert (draft["pick_harder"], draft["force_harder"]) == (3, 1)


def test_locking_an_open_door_in_the_editor_shuts_it():
    table = Dungeon(start=(3, 1))
    table.door(True)
    table.edit(doors=[{"door": DOOR, "locked": True}])
    assert table.cannot("set_door", door=DOOR, open=True) == "locked"


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        ({"doors": [{"door": [1, 1, 1, 2], "locked": True}]}, "no_door"),
        ({"doors": [{"door": DOOR, "card": "nothing"}]}, "no_card"),
        ({"lights": [{"cell": [8, 0]}]}, "off_the_battle_map"),
        ({"traps": [{"cell": [1, 1], "effects": [{"kind": "damage", "amount": "@nothing"}]}]}, "no_word"),
        ({"place": [{"stairs": {"cell": [1, 1], "battle_map": "nowhere"}}]}, "no_field"),
        ({"place": [{"chest": {"cell": [1, 1], "table": "nothing"}}]}, "no_table"),
    ],
)
def test_what_names_nothing_is_refused(edit, code):
    table = Dungeon()
    assert table.refuses("edit_battle_map", battle_map=table.key, **edit) == code


@pytest.mark.parametrize("system", ONE_OF_EACH)
@pytest.mark.parametrize(
    ("lock", "opens"), [({}, True), ({"locked": True}, False), ({"secret": True}, False)]
)
def test_a_monster_that_plays_itself_passes_only_a_plain_door(system, lock, opens):
    table = Dungeon(system, doors=[{"door": DOOR, **lock}])
    table.foe("orc", [5, 1], max_hp=500)
    table.do("start_fight", foes=["orc"])
    table.turn_to("orc")
    table.do("play_turn", actor="orc")
    assert (table.cell("orc")[0] < 4) == opens


def test_a_chest_is_emptied_once_into_the_stash_and_undo_fills_it_again():
    chest = {"cell": [2, 1], "text": "Dust.", "items": [{"card": "amber", "count": 2}], "money": 5}
    table = Dungeon(place=[{"chest": chest}])
    assert table.cannot("try_to_open", thing=CHEST) == "not_at_hand"
    table.walk([1, 1])
    before = table.state()
    assert {"chest_opened", "story"} <= {*types(table.act("try_to_open", thing=CHEST))}
    assert [(item["card"], item["count"]) for item in table.view()["stash"]["pack"]] == [("amber", 2)]
    assert table.marks()[CHEST]["spent"] and table.cannot("try_to_open", thing=CHEST) == "not_at_hand"
    table.do("undo")
    assert table.state() == before


def test_a_pile_is_gone_once_it_is_taken():
    table = Dungeon(start=(1, 1), place=[{"chest": {"cell": [2, 1], "look": "pile", "food": 3}}])
    food = table.view()["party"]["food"]
    table.act("try_to_open", thing=CHEST)
    assert (table.marks(), table.view()["party"]["food"]) == ({}, food + 3)


def test_a_chest_cannot_be_opened_through_a_wall():
    table = Dungeon(start=(3, 1), place=[{"chest": {"cell": [4, 1]}}])
    table.door(True)
    table.door(False)
    assert "chest-4-1" in table.marks() and table.cannot("try_to_open", thing="chest-4-1") == "not_at_hand"


def test_what_comes_out_of_a_chest_starts_a_fight_beside_it():
    mimic = {"cell": [2, 1], "foes": [{"monster": "wolf"}], "distance": 0}
    table = Dungeon(start=(1, 1), place=[{"chest": mimic}])
    table.act("try_to_open", thing=CHEST)
    (wolf,) = set(table.view()["fight"]["order"]) - {"ada"}
    assert table.cell(wolf)[0] < 4 and table.shown("field")["width"] == 8


def test_in_a_fight_a_try_is_made_in_ones_own_turn_and_takes_time():
    table = at_a_locked_door(pick_harder=HOPELESS)
    table.act("try_to_open", thing=DOOR_ID)
    table.foe("orc", [0, 0])
    table.do("start_fight", foes=["orc"])
    table.turn_to("orc")
    assert table.cannot("try_to_open", thing=DOOR_ID, way="pick") == "not_your_turn"
    table.turn_to("ada")
    points = table.character("ada")["ap"]
    table.act("try_to_open", thing=DOOR_ID, way="pick")
    assert table.character("ada")["ap"] < points


def test_locking_an_open_door_again_in_play_shuts_it():
    table = at_a_locked_door()
    table.do("set_door", door=DOOR, open=True)
    table.do("set_fixture", thing=DOOR_ID, unlocked=False)
    assert table.cannot("set_door", door=DOOR, open=True) == "locked"


def test_the_making_of_a_doors_key_is_not_taken_back():
    table = Dungeon()
    table.do(
        "save_to_library", things=[{"kind": "card", "key": "k", "fields": {"name": "K", "type": "goods"}}]
    )
    made = table.world.seq
    table.edit(doors=[{"door": DOOR, "locked": True, "card": "k"}])
    assert table.refuses("revert", seq=made) == "needed_by"


def test_the_gm_is_told_when_the_rules_give_heroes_no_way_through_a_lock():
    table = at_a_locked_door()
    for deed, lacks_a_stat in (("pick", False), ("force", True)):
        table.do("set_rule", name=f"{deed}_with", value="")
        assert table.section("thing_in_play", GM, DOOR_ID)["lacks_a_stat"] is lacks_a_stat
