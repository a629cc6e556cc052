"""Taking back any entry: what stands in the way, who may, and what each screen's Undo means."""

from app.engine.kernel.seats import GM
from app.engine.kernel.text import localise
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.world_map import Ground
from app.engine.views.history import undo_bar
from app.engine.views.seat_view import SeatView
from tests.support.stage import RAT, cell_of, duel, party_of, save
from tests.support.table import Table, of_type


def last(table):
    return table.world.seq


def refusal(table, seq, by="gm"):
    code, values = table.attempt(by, {"type": "revert", "seq": seq})
    return code, localise(values, "en")


def offered(table, screen, seat=GM, subject=""):
    bar = undo_bar(SeatView(table.world, seat, subject), screen)
    return tuple(done and done.command for done in (bar["undo"], bar["redo"]))


def press(table, way, screen, seat=GM, subject=""):
    return table.do("revert", by=seat, seq=undo_bar(SeatView(table.world, seat, subject), screen)[way].seq)


def paint(table, x, letters):
    table.do("paint_map", map="world", terrain=[{"cell": [x, 0], "letters": letters}])
    return last(table)


def ground(table):
    return table.world.get(Ground, "world/0,0").terrain[0][:5]


def test_strokes_in_one_chunk_are_apart_unless_they_share_a_cell():
    table = Table()
    first, second, third = paint(table, 0, "ff"), paint(table, 3, "n"), paint(table, 1, "^")
    table.do("revert", seq=second)
    assert ground(table) == "f^..."
    assert refusal(table, first) == ("in_the_way", {"seq": third, "command": "paint_map", "subject": None})
    table.do("revert", seq=third)
    table.do("revert", seq=first)
    assert ground(table) == "....."


def test_an_entry_is_taken_back_once_and_comes_back_by_reverting_the_revert():
    table = Table()
    stroke = paint(table, 0, "f")
    table.do("revert", seq=stroke)
    assert table.refuses("revert", seq=stroke) == "already_reverted"
    table.do("revert", seq=stroke + 1)
    assert (ground(table), table.refuses("revert", seq=stroke + 1)) == ("f....", "already_reverted")
    table.do("revert", seq=stroke)
    assert ground(table) == "....."


def test_each_screen_takes_back_its_own_last_thing():
    table = party_of(1)
    paint(table, 0, "f")
    table.do("place_party", cell=[3, 3])
    table.do("delete_from_library", things=[{"kind": "card", "key": "sword"}])
    table.do("set_food", food=3)
    assert [
        offered(table, screen, subject="world")[0] for screen in ("table", "library", "maps", "rules")
    ] == [*("set_food", "delete_from_library", "place_party", None)]
    press(table, "undo", "library")
    press(table, "undo", "maps", subject="world")
    assert (table.world.get(Card, "sword").retired, ground(table)) == (False, "f....")
    assert (table.view()["party"]["cell"], table.view()["party"]["food"]) == ([0, 0], 3)
    assert offered(table, "maps", subject="world") == ("paint_map", "place_party")
    assert offered(table, "battle_map", subject="another") == (None, None)


def test_undo_passes_over_what_was_taken_back_out_of_turn_and_redo_goes_forward_again():
    table = party_of(1)
    table.do("set_counter", cells_since_roll=1)
    table.do("set_flag", flag="final_decision", on=True)
    table.do("revert", seq=last(table) - 1)
    table.do("undo")
    assert offered(table, "table") == ("set_food", "set_flag")
    press(table, "redo", "table")
    press(table, "redo", "table")
    assert (table.view()["party"]["cells_since_roll"], offered(table, "table")) == (1, ("set_counter", None))
    for _ in range(3):
        table.do("undo")
    assert (table.view()["party"]["food"], offered(table, "table")[0]) == (0, "add_character")
    table.do("set_food", food=1)
    assert offered(table, "table") == ("set_food", None)


def test_a_redone_blow_keeps_its_dice_and_an_answer_can_be_taken_back_alone():
    table = duel()
    table.do("attack", actor="ada", target="orc", dice=[7, 1])
    table.answer("take")
    struck, answer = table.state(), last(table)
    table.do("undo")
    assert of_type(table.do("revert", seq=last(table)), "redone") and table.state() == struck
    table.do("revert", seq=answer)
    assert (table.view()["pending"]["kind"], table.character("orc")["hp"]) == ("dodge", 30)


def test_a_won_fight_does_not_reopen_behind_later_play():
    table = duel()
    table.do("end_fight", outcome="talk")
    table.do("set_food", food=9)
    assert refusal(table, last(table) - 1)[1]["command"] == "set_food"


def test_what_something_later_needs_stays_and_the_refusal_names_it():
    table = Table()
    save(table, "monster", "imp", name="Imp")
    made = last(table)
    save(table, "table", "pit", name="The pit", rows=[{"low": 1, "high": 12, "foes": [{"monster": "imp"}]}])
    assert refusal(table, made) == ("needed_by", {"name": "The pit"})
    save(table, "card", "club", name="Club", type="weapon", hands=1)
    table.add("ada", equip=["club"])
    assert refusal(table, last(table) - 1) == ("needed_by", {"name": "Ada"})


def test_making_a_held_weapon_two_handed_blocks_no_earlier_undo():
    table = Table()
    save(table, "card", "club", name="Club", type="weapon", hands=1)
    save(table, "card", "lid", name="Lid", type="shield", hands=1)
    table.add("ada", equip=["club"], pack=["lid"])
    table.do("equip", actor="ada", card="lid")
    save(table, "card", "club", hands=2)
    table.do("undo")
    ada = table.world.get(Character, "ada")
    assert [[item.card for item in items] for items in (ada.hands, ada.pack)] == [["club"], ["lid"]]
    table.do("undo")
    assert (table.view()["characters"], table.world.get(Card, "club").hands) == ({}, 2)


def test_a_monsters_standing_answer_blocks_no_earlier_undo():
    table = party_of(1)
    table.put(RAT)
    before = table.state()
    table.do("start_fight", monsters={RAT.key: 1})
    rat = next(key for key in table.view()["characters"] if key != "ada")
    table.do("set_standing", character=rat, kind="dodge", option="take")
    table.do("undo")
    assert table.state() == before


def test_a_player_takes_back_and_redoes_their_own_quiet_step_until_someone_acts():
    table = duel(distance=3)
    anna, boris, start = table.seat("Anna", "ada"), table.seat("Boris"), cell_of(table, "ada")
    table.do("move", by=anna, actor="ada", toward="orc", steps=1)
    moved = last(table)
    table.do("say", by=boris, text="Not there!")
    assert [offered(table, "table", seat) for seat in (anna, boris)] == [("move", None), (None, None)]
    assert refusal(table, moved, boris.key)[0] == "not_your_step"
    assert press(table, "undo", "table", anna)[0]["player"] == "Anna"
    assert cell_of(table, "ada") == start
    press(table, "redo", "table", anna)
    table.do("set_stat", character="ada", name="hp", value=5)
    assert (offered(table, "table", anna), refusal(table, moved, anna.key)[0]) == (
        (None, None),
        "someone_acted_since",
    )


def test_a_player_cannot_take_back_a_roll_or_the_gms_undo():
    table = duel()
    anna = table.seat("Anna", "ada")
    table.do("attack", by=anna, actor="ada", target="orc")
    assert (offered(table, "table", anna), refusal(table, last(table), anna.key)[0]) == (
        (None, None),
        "step_is_final",
    )
    table.do("undo")
    assert refusal(table, last(table), anna.key)[0] == "not_your_step"


def test_a_player_cannot_take_back_a_look_round_a_corner():
    table = party_of(1)
    anna = table.seat("Anna", "ada")
    key = table.do("create_battle_map", name="Bend", width=9, height=9, walls=[["wall", [3, 0, 3, 6]]])[0][
        "battle_map"
    ]
    table.do("edit_battle_map", battle_map=key, starts={"party": [1, 1]})
    table.do("open_battle_map", battle_map=key)
    table.do("move", by=anna, actor="ada", to=[2, 7])
    assert refusal(table, last(table), anna.key)[0] == "step_is_final"
    table.do("move", by=anna, actor="ada", to=[2, 6])
    assert press(table, "undo", "table", anna)


def test_an_entry_that_a_seat_cannot_see_is_refused_as_a_missing_one_is():
    table = party_of(1)
    anna, boris = table.seat("Anna"), table.seat("Boris")
    note = table.do("write_note", by=anna, title="Diary")[0]["note"]
    table.do("delete_note", by=anna, note=note)
    table.do("say", by=anna, text="Psst", to=boris.key)
    private = range(last(table) - 2, last(table) + 1)
    assert {refusal(table, seq)[0] for seq in (*private, 999)} == {"no_entry"}
    table.add("spy", side="foes", hidden=True)
    assert {refusal(table, seq, anna.key)[0] for seq in (last(table), paint(table, 0, "f"))} == {"no_entry"}
    press(table, "undo", "journal", anna)
    assert [it["title"] for it in table.view(anna)["notes"]] == ["Diary"]
    assert (refusal(table, last(table))[0], of_type(table.log(), "undone")) == ("no_entry", [])


def test_a_removed_player_gets_back_their_notes_and_the_heroes_that_are_still_free():
    table = party_of(2)
    anna = table.seat("Anna", "ada")
    table.do("assign_character", character="bo", seat=anna.key)
    table.do("write_note", by=anna, title="Diary")
    table.do("remove_seat", seat=anna.key)
    table.seat("Boris", "bo")
    table.do("restore_seat", seat=anna.key)
    view = table.view(anna)
    assert ([it["player"] for it in view["characters"].values()], len(view["notes"])) == (
        ["Anna", "Boris"],
        1,
    )


def test_a_door_keeps_its_key_and_stays_open_when_its_map_is_stretched():
    table = party_of(1)
    backdrop = {"picture": "a" * 32, "width": 400, "height": 400, "scale": [100, 100]}
    walls = [["door", [2, 0, 2, 4]]]
    key = table.do("create_battle_map", name="Hut", width=4, height=4, walls=walls, backdrop=backdrop)[0][
        "battle_map"
    ]
    table.do("open_battle_map", battle_map=key)
    [door] = table.section("field_sight")["doors"]
    table.do("set_door", door=door["key"], open=True)
    table.do("leave_battle_map")
    table.do("resize_battle_map", battle_map=key, width=8, height=8)
    table.do("open_battle_map", battle_map=key)
    [stretched] = table.section("field_sight")["doors"]
    assert (stretched["key"], stretched["door"], stretched["open"]) == (door["key"], (4, 0, 4, 8), True)


def carried(table, card):
    everyone = table.world.all(Character)
    return [it.key for it in everyone for item in (*it.hands, *it.pack) if item.card == card]


def test_a_redo_out_of_turn_ends_the_redos_that_were_waiting_and_doubles_nothing():
    table, undos = party_of(3), []
    table.do("deal_item", to="ada", card="sword")
    for taker in ("bo", "cy"):
        table.do("give_item", actor="ada", to=taker, card="sword")
        table.do("undo")
        undos.append(last(table))
    table.do("revert", seq=undos[0])
    assert (offered(table, "table")[1], refusal(table, undos[1])[0]) == (None, "in_the_way")
    assert carried(table, "sword") == ["bo"]


def test_undo_past_an_edits_side_effect_keeps_what_was_taken_back_meanwhile():
    table = party_of(1)
    save(table, "card", "club", name="Club", type="weapon", hands=1)
    table.add("bo", equip=["sword"], pack=["club"])
    table.do("deal_coins", to="ada", coins={"gold": 5})
    table.do("give_coins", actor="ada", to="bo", coins={"gold": 5})
    table.do("equip", actor="bo", card="club")
    table.do("revert", seq=last(table) - 1)
    save(table, "card", "club", hands=2)
    table.do("undo")
    assert ([it.purse.gold for it in table.world.all(Character)], carried(table, "club")) == ([5, 0], ["bo"])


def test_a_renamed_monster_goes_with_its_fight():
    table = party_of(1)
    table.put(RAT)
    table.do("start_fight", monsters={RAT.key: 1})
    table.do(
        "edit_profile",
        character=next(key for key in table.view()["characters"] if key != "ada"),
        name="Nibbles",
    )
    table.do("undo")
    table.do("revert", seq=last(table))
    assert "Nibbles" in [it["name"] for it in table.view()["characters"].values()]


def test_a_player_cannot_unmake_a_hero_once_play_has_gone_on_but_can_take_back_its_notes():
    table = Table()
    anna = table.seat("Anna")
    hero, made = table.do("create_hero", by=anna, name="Ada")[0]["character"]["key"], last(table)
    table.do("edit_profile", by=anna, character=hero, notes="Oops")
    table.do("set_food", food=3)
    press(table, "undo", "characters", anna)
    assert refusal(table, made, anna.key)[0] == "someone_acted_since"


def test_an_arrival_that_is_taken_back_later_is_a_removal_and_a_returning_name_stays_its_own():
    table = party_of(1)
    anna, joined = table.seat("Anna"), last(table)
    table.do("take_character", by=anna, character="ada")
    table.do("revert", seq=joined)
    assert table.section("former_seats") == [{"key": anna.key, "name": "Anna"}]
    table.seat("Anna")
    table.do("revert", seq=last(table) - 1)
    assert sorted(seat["name"] for seat in table.view()["seats"]) == ["Anna", "Anna (2)"]
    assert table.character("ada")["owner"] == anna.key


def test_a_refusal_does_not_name_what_a_player_did_in_private():
    table = Table()
    anna = table.seat("Anna")
    note = table.do("write_note", by=anna, title="Letter")[0]["note"]
    table.do("show_note", by=anna, note=note, seats=["gm"])
    table.do("delete_note", note=note)
    table.do("revert", seq=last(table))
    table.do("show_note", by=anna, note=note)
    assert refusal(table, last(table) - 1) == ("overtaken", {})


def test_the_editor_of_a_map_that_was_unmade_undoes_on_the_map_that_it_falls_back_to():
    table = Table()
    key = table.do("create_map", name="Isle", width=9, height=9)[0]["map"]
    press(table, "undo", "maps", subject=key)
    paint(table, 0, "f")
    assert offered(table, "maps", subject=key) == ("paint_map", "create_map")
