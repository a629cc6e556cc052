"""D4, D5: traps, secret doors, and searching for them."""

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from tests.support.dungeon import DOOR, DOOR_ID, HOPELESS, SURE, Dungeon, types
from tests.support.table import ONE_OF_EACH

TRAP = "trap-2-0"
HURTS = [{"kind": "damage", "amount": 7}]


def corridor(system="d12", **trap):
    return Dungeon(system, [], (8, 1), (0, 0), traps=[{"cell": [2, 0], "effects": HURTS, **trap}])


def shove(table, target):
    fields = {"name": "Shove", "range": 1, "effects": [{"kind": "push", "amount": 4}]}
    table.do("save_to_library", things=[{"kind": "ruling", "key": "shove", "fields": fields}])
    table.act("use_ruling", ruling="shove", target=target)


def wounds(table, key="ada"):
    return table.character(key)["max_hp"] - table.character(key)["hp"]


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_a_trap_stops_the_walker_and_plays_once(system):
    table = corridor(system)
    assert table.marks() == {} and table.marks(GM)[TRAP]["hidden"]
    table.walk([6, 0])
    assert (table.cell("ada"), wounds(table), table.marks()[TRAP]["spent"]) == ((2, 0), 7, True)
    table.walk([0, 0])
    table.walk([6, 0])
    assert (table.cell("ada"), wounds(table)) == ((6, 0), 7)


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_in_a_fight_only_the_steps_up_to_the_trap_are_taken(system):
    table = corridor(system)
    table.foe("orc", [7, 0])
    table.do("start_fight", foes=["orc"])
    table.turn_to("ada")
    events = table.walk([4, 0])
    assert [it["steps"] for it in events if it["type"] == "moved"] == [2] and wounds(table) == 7


def test_undo_arms_it_and_hides_it_again():
    table = corridor()
    before = table.state()
    table.walk([6, 0])
    table.do("undo")
    assert table.state() == before


def test_one_that_repeats_can_be_walked_off_and_is_then_walked_round():
    table = Dungeon(traps=[{"cell": [1, 1], "effects": HURTS, "repeats": True}])
    table.walk([3, 1])
    table.walk([3, 1])
    table.walk([0, 1])
    assert (table.cell("ada"), wounds(table)) == ((0, 1), 7)
    table.walk([1, 1])
    assert wounds(table) == 14


def test_a_trigger_plays_its_outcome_and_is_never_shown_or_found():
    table = corridor(look="trigger", text="A bell rings.", effects=[], foes=[{"monster": "rat"}])
    table.do("set_rule", name="search_with", value="")
    assert types(table.act("search")) == ["searched"]
    events = types(table.walk([6, 0]))
    assert "story" in events and "fight_started" in events and "trap_sprung" not in events
    assert table.marks() == {}


def test_foes_from_a_trigger_join_the_fight_that_is_on():
    table = corridor(look="trigger", effects=[], foes=[{"monster": "rat", "count": 2}], distance=2)
    table.foe("orc", [7, 0])
    table.do("start_fight", foes=["orc"])
    table.turn_to("ada")
    table.walk([3, 0])
    assert len(table.view()["fight"]["order"]) == 4


def test_a_foe_walks_over_a_trap_but_springs_it_when_pushed():
    table = corridor()
    table.foe("orc", [3, 0], max_hp=50)
    table.do("start_fight", foes=["orc"])
    table.turn_to("orc")
    table.do("move", actor="orc", to=[1, 0])
    assert (table.cell("orc"), wounds(table, "orc")) == ((1, 0), 0)
    table.turn_to("ada")
    shove(table, "orc")
    assert (table.cell("orc"), wounds(table, "orc")) == ((2, 0), 7)


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_only_the_gm_sees_the_check_of_a_search(system):
    table = corridor(system, find_harder=SURE)
    assert types(table.act("search")) == ["searched", "discovered"]
    assert "check" in types(table.log()) and "check" not in types(table.log(table.player))
    assert not table.marks()[TRAP]["spent"]


def test_a_hero_who_has_missed_a_thing_does_not_find_it_by_searching_again():
    table = corridor(find_harder=HOPELESS)
    assert types(table.act("search")) == ["searched"] and "overlooked" in types(table.log())
    table.edit(place=[{"trap": {"cell": [2, 0], "find_harder": SURE}}])
    assert types(table.act("search")) == ["searched"]
    table.add("bo")
    assert "discovered" in types(table.do("search"))


def test_a_search_reaches_neither_far_nor_through_a_wall_nor_into_the_dark():
    traps = [{"cell": cell, "find_harder": SURE} for cell in ([0, 0], [2, 0], [4, 0])]
    table = Dungeon(start=(3, 0), traps=traps, dark=True)
    table.act("search")
    assert table.marks().keys() == {"trap-2-0"}
    table.edit(dark=False)
    table.do("set_rule", name="search_cells", value=2)
    table.act("search")
    assert table.marks().keys() == {"trap-2-0"}
    table.do("set_rule", name="search_cells", value=3)
    table.act("search")
    assert table.marks().keys() == {"trap-0-0", "trap-2-0"}


@pytest.mark.parametrize("system", ONE_OF_EACH)
@pytest.mark.parametrize(("harder", "hurt"), [(SURE, 0), (HOPELESS, 7)])
def test_a_failure_to_disarm_springs_the_trap(system, harder, hurt):
    table = corridor(system, hidden=False, disarm_harder=harder)
    assert table.cannot("move", to=[6, 0]) == "trap_in_the_way"
    assert table.cannot("disarm", thing=TRAP) == "not_at_hand"
    table.walk([1, 0])
    table.act("disarm", thing=TRAP)
    table.walk([6, 0])
    assert (table.cell("ada"), wounds(table)) == ((6, 0), hurt)


def test_a_secret_door_opens_only_once_it_is_found():
    table = Dungeon(start=(3, 1), doors=[{"door": DOOR, "secret": True, "find_harder": SURE}])
    assert table.shown("field_sight")["doors"] == []
    assert table.cannot("set_door", door=DOOR, open=True) == "door_out_of_reach"
    assert types(table.act("search")) == ["searched", "discovered"]
    assert types(table.door(True)) == ["door_opened"]
    table.do("undo")
    table.do("undo")
    assert table.shown("field_sight")["doors"] == []


def test_the_gm_finds_hides_and_rearms_by_hand():
    table = Dungeon(doors=[{"door": DOOR, "secret": True}], traps=[{"cell": [2, 0], "effects": HURTS}])
    table.do("set_door", door=DOOR, open=True)
    assert (5, 1) in table.in_sight()
    table.do("set_fixture", thing=DOOR_ID, found=False)
    assert (5, 1) not in table.in_sight() and table.shown("field_sight", SPECTATOR)["doors"] == []
    table.walk([2, 0])
    table.walk([0, 0])
    table.do("set_fixture", thing=TRAP, found=False, spent=False)
    assert table.marks() == {}
    table.walk([2, 0])
    assert wounds(table) == 14


def test_a_new_trap_on_the_cell_of_a_sprung_one_is_armed_and_hidden():
    table = corridor()
    table.walk([6, 0])
    table.edit(remove=[["trap", [2, 0]]])
    table.edit(place=[{"trap": {"cell": [2, 0]}}])
    assert table.marks() == {} and not table.marks(GM)[TRAP]["spent"]


def test_a_triggers_name_is_not_told_with_its_effects():
    table = corridor(look="trigger", name="The butler’s curse")
    table.walk([6, 0])
    assert wounds(table) == 7 and "butler" not in str(table.log(SPECTATOR))


@pytest.mark.parametrize(("trap", "hurt"), [({}, 7), ({"look": "trigger"}, 7), ({"hidden": False}, 0)])
def test_a_hero_who_arrives_on_a_hidden_trap_springs_it_with_the_first_step(trap, hurt):
    table = corridor(cell=[0, 0], to=[3, 0], **trap)
    table.walk([6, 0])
    assert wounds(table) == hurt


def test_a_trap_is_blamed_only_if_it_is_all_that_bars_the_way():
    table = corridor(hidden=False)
    table.edit(paint={"~": [[4, 0]]})
    assert [table.cannot("move", to=[x, 0]) for x in (3, 6)] == ["trap_in_the_way", "no_way_there"]


def test_a_hero_who_plays_itself_opens_no_door_beyond_the_trap_that_stops_it():
    net = {"kind": "condition", "name": "Netted", "forbids": ["moving"]}
    table = Dungeon(start=(1, 1), traps=[{"cell": [2, 0], "to": [2, 2], "effects": [net]}])
    table.add("bo")
    table.do("place_fighter", character="bo", cell=[7, 2])
    table.foe("orc", [6, 1], max_hp=500)
    table.do("start_fight", foes=["orc"])
    table.turn_to("ada")
    events = types(table.do("play_turn", actor="ada"))
    assert "trap_sprung" in events and "door_opened" not in events


def test_a_stat_that_a_trap_checks_is_not_deleted():
    table, stat = corridor(), {"kind": "stat", "key": "leaping"}
    table.do("save_to_library", things=[{**stat, "fields": {"name": "Leaping", "group": "skill"}}])
    table.edit(traps=[{"cell": [2, 0], "effects": [{**HURTS[0], "check": {"skill": "leaping"}}]}])
    code, values = table.attempt(GM.key, {"type": "delete_from_library", "things": [stat]})
    assert (code, values["name"]) == ("stat_is_relied_on", "Crypt")


def test_a_trap_that_a_foe_springs_in_the_dark_stays_a_secret():
    table = corridor(cell=[4, 0], name="Pit", text="The floor drops away.")
    table.edit(dark=True)
    table.foe("orc", [1, 0], max_hp=50)
    table.do("start_fight", foes=["orc"])
    table.turn_to("ada")
    shove(table, "orc")
    heard = str(table.log(SPECTATOR))
    assert wounds(table, "orc") == 7 and "Pit" not in heard and "floor" not in heard


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_in_a_fight_search_is_offered_in_the_heros_own_turn_and_takes_its_time(system):
    table = Dungeon(system, [], (12, 2), (0, 0), traps=[{"cell": [2, 0]}])
    table.do("set_rule", name="search_with", value="")
    table.foe("orc", (11, 0))
    table.do("start_fight", foes=["orc"])
    table.turn_to("orc")
    assert table.deeds() == {}
    table.turn_to("ada")
    before = table.view()["actions"]
    assert table.deeds()["search"]["ap"] == before["inventory"].get("ap")
    table.attempt(table.player.key, table.deeds()["search"]["command"])
    assert (list(table.marks()), table.view()["actions"] != before) == (["trap-2-0"], True)
