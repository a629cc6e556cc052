"""A system whose rules are all data."""

import json

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from tests.support.own_rules import afflict, brawl, hp, own_game, place
from tests.support.stage import ORDINARY, QUIET, end_turn, save, turn, walk
from tests.support.table import Table, of_type

BANDS = [
    {"name": "Full", "lowest": 10},
    {"name": "Miss", "lowest": 2, "success": False},
    {"name": "Partial", "lowest": 7},
]


def armed(table, **weapon):
    save(table, "card", "blade", type="weapon", name="Blade", hands=1, **weapon)
    table.do("deal_item", to="ada", card="blade")
    table.do("set_hands", actor="ada", cards=["blade"])
    return table


def test_an_empty_campaign_is_a_free_table_of_sheets_dice_tokens_and_a_turn_order():
    table = Table("custom")
    assert [
        entity.key for entity in table.world.entities() if entity.entity in ("stat", "card", "monster")
    ] == ["max_hp"]
    table.add("orc", side="foes")
    table.add("ada")
    assert table.character("ada")["stats"] == {"max_hp": 10}
    table.do("start_fight", foes=["orc"], distance=0)
    for _ in range(3):
        for aim in ("away", "toward"):
            table.do("move", actor="ada", steps=10, **{aim: "orc"})
    assert (turn(table), table.view()["actions"]["attacks"]) == ((1, "ada"), [])
    assert table.refuses("attack", actor="ada", target="orc") == "no_attack_rule"
    assert table.refuses("roll_check", character="ada", skill="max_hp") == "no_check_rule"
    end_turn(table)
    table.do("play_turn", actor="orc")
    assert turn(table) == (2, "ada")


@pytest.mark.parametrize(
    ("face", "harder", "success"), [(9, 0, True), (8, 0, False), (9, 1, False), (7, -2, True)]
)
def test_a_check_passes_when_its_formula_is_above_0(face, harder, success):
    table = own_game()
    table.add("ada")
    assert (
        table.do("roll_check", character="ada", skill="might", harder=harder, dice=[face])[0]["success"]
        == success
    )
    assert table.section("sheet")["stats"]["might"]["odds"] == {"chance": 0.6}


@pytest.mark.parametrize(
    ("faces", "harder", "band", "success"),
    [
        ([1, 1], 9, "Miss", False),
        ([1, 2], 0, "Miss", False),
        ([2, 2], 0, "Partial", True),
        ([3, 4], 0, "Full", True),
    ],
)
def test_with_bands_the_total_falls_in_one(faces, harder, band, success):
    table = own_game(check="2d6 + @skill - @harder", bands=BANDS)
    table.add("ada")
    (check,) = table.do("roll_check", character="ada", skill="might", harder=harder, dice=faces)
    assert (check["band"], check["success"]) == (band, success)
    assert table.section("sheet")["stats"]["might"]["odds"]["chance"] == pytest.approx(33 / 36)


@pytest.mark.parametrize(
    ("name", "value", "code"),
    [
        ("check", "2d6 >= 7", "dice_cannot_succeed"),
        ("check", "@weapon", "word_not_here"),
        ("to_hit", "@skill", "word_not_here"),
        ("damage", "@target.nothing", "no_word"),
        ("bands", [BANDS[0], BANDS[0]], "bands_overlap"),
    ],
)
def test_a_rule_that_could_not_work_is_refused(name, value, code):
    assert own_game().refuses("set_rule", name=name, value=value) == code


def test_a_stat_that_a_rule_names_is_neither_retired_nor_unmade():
    table = own_game()
    assert (
        table.refuses("delete_from_library", things=[{"kind": "stat", "key": "might"}]) == "stat_is_in_a_rule"
    )
    assert table.refuses("revert", seq=1) == "needed_by_a_rule"


def test_initiative_is_rolled_once_and_the_highest_goes_first():
    table = own_game(initiative="1d6 + @might")
    for key, side in (("ada", "party"), ("bo", "party"), ("orc", "foes")):
        table.add(key, side=side)
    table.do("start_fight", foes=["orc"], dice=[2, 5, 5])
    for _ in range(3):
        end_turn(table)
    assert (table.view()["fight"]["order"], turn(table)) == (["bo", "orc", "ada"], (2, "bo"))


def test_steps_and_actions_run_out_come_back_and_follow_their_formulas_at_once():
    table = brawl(own_game(steps="@might", actions=2), distance=2)
    assert table.refuses("move", actor="ada", away="orc", steps=4) == "too_far"
    table.do("move", actor="ada", toward="orc", steps=2)
    for _ in range(2):
        table.do("attack", actor="ada", target="orc")
    assert (table.refuses("attack", actor="ada", target="orc"), turn(table)) == ("no_action_left", (1, "ada"))
    afflict(table, "ada", kind="modifier", stat="might", amount=2)
    assert table.view()["actions"]["stride"] == 3
    end_turn(table)
    afflict(table, "ada", kind="ap_loss", amount=1)
    end_turn(table)
    assert [table.view()["actions"][name] for name in ("stride", "actions_left")] == [5, 1]


def test_steps_with_dice_are_rolled_for_each_turn():
    table = brawl(own_game(steps="1d6"))
    table.do("end_turn", actor="ada", dice=[4])
    assert table.view()["actions"]["stride"] == 4


def test_an_attack_rolls_to_hit_and_then_the_weapon_once():
    game = own_game(
        to_hit="1d20 + @might - @distance >= @target.might + 10", damage="@weapon * 2 + @weapon", actions=""
    )
    table = armed(brawl(game, distance=2), damage="1d6", ranged=True)
    offer = table.view()["actions"]["attacks"][0]["targets"][0]
    assert (offer["chance"], offer["damage"]) == (0.45, [3, 18])
    assert not table.do("attack", actor="ada", target="orc", dice=[11])[0]["success"]
    table.do("attack", actor="ada", target="orc", dice=[12, 5])
    assert (hp(table, "orc"), len(table.journal[-1].rolls)) == (15, 2)


@pytest.mark.parametrize(("weapon", "reach"), [({}, 0), ({"range": 1}, 1), ({"ranged": True, "range": 3}, 3)])
def test_a_weapon_reaches_as_far_as_its_card_says(weapon, reach):
    table = armed(brawl(own_game(actions="")), **weapon)
    place(table, ada=[3, 8], orc=[5 + reach, 8])
    assert table.refuses("attack", actor="ada", target="orc") == "out_of_reach"
    place(table, orc=[4 + reach, 8])
    assert table.do("attack", actor="ada", target="orc")[0]["success"]


def test_two_foes_that_differ_in_numbers_which_change_no_outcome_give_players_the_same_bytes():
    received = []
    for might, faces in ((4, 3), (5, 2)):
        table = own_game(
            to_hit="1d20 + @might >= @target.might", damage="@weapon + @might", initiative="1d4 - @might"
        )
        table.add("ada", max_hp=30)
        save(table, "card", "club", type="weapon", name="Club", hands=1, damage="1d6")
        table.add("orc", side="foes", might=might, equip=["club"], max_hp=30)
        ann = table.seat("Ann", "ada")
        table.do("start_fight", foes=["orc"], distance=0, dice=[4, 1])
        offered = table.view(ann)
        table.do("attack", actor="ada", target="orc", dice=[15])
        end_turn(table)
        table.do("attack", actor="orc", target="ada", dice=[15, faces])
        table.do("roll_check", character="orc", skill="might", dice=[15])
        assert hp(table, "ada") == 23
        assert "'value': " + str(might) in str(table.log(GM))
        received.append(json.dumps([offered, table.log(ann), table.log(SPECTATOR), table.view(ann)]))
    assert received[0] == received[1]


def test_players_are_not_shown_which_sum_was_dropped_when_a_secret_number_decided_it():
    received = []
    for might in (1, 5):
        table = own_game(check="{1d6 + @skill, 1d8}kh1 >= 4")
        table.add("ada")
        table.add("orc", side="foes", might=might)
        table.do("start_fight", foes=["orc"])
        [check] = table.do("roll_check", character="orc", skill="might", dice=[2, 5])
        dropped = next(part["text"] for part in check["roll"]["reading"] if part.get("dropped"))
        assert dropped == ("1d6" if might == 1 else "1d8")
        received.append(json.dumps(of_type(table.log(SPECTATOR), "check")))
    assert received[0] == received[1]
    assert "1d8" in received[0]


def test_the_road_needs_no_luck_traveller_or_cooking():
    table = own_game()
    table.add("ada")
    table.do("set_food", food=20)
    table.do("save_region", map="world", region="u", name="North", interval=1)
    save(table, "card", "fish", type="ingredient", name="Fish")
    table.do("deal_item", to="ada", card="fish")
    assert not of_type(table.do("cook", actor="ada", card="fish"), "check")
    walk(table, 1, dice=[QUIET])
    assert table.view()["pending"] is None
    walk(table, 1, dice=[ORDINARY])
    assert (table.view()["pending"]["kind"], table.view()["party"]["food"]) == ("encounter", 20)


def test_luck_and_traveller_count_once_the_game_has_them():
    table = own_game()
    for name in ("Luck", "Traveller"):
        save(table, "stat", name=name, default=2)
    table.add("ada")
    table.do("set_food", food=100)
    (rolled,) = of_type(walk(table, 4, dice=[ORDINARY]), "encounter_roll")
    assert (rolled["luck"], table.view()["pending"]["kind"], table.view()["pending"]["chance"]) == (
        2,
        "avoid",
        0.55,
    )


def test_budgets_hold_only_where_the_gm_has_set_them():
    table = own_game()
    table.do("create_hero", name="Free", stats={"might": 50})
    table.do("set_rule", name="attribute_points", value=2)
    table.do("create_hero", name="Fair", stats={"might": 5})
    assert table.refuses("create_hero", name="Greedy", stats={"might": 6}) == "over_budget"


def test_what_the_rules_look_for_is_known_by_its_name_in_either_language():
    table = own_game()
    assert save(table, "stat", name="удача", group="attribute")["key"] == "luck"
    assert [save(table, "card", name="Fists", type="weapon")["key"] == "fists" for _ in "ab"] == [True, False]


def test_a_foes_number_of_dice_is_not_shown_to_players():
    table = brawl(own_game(to_hit="(@might)d6 >= 2"))
    table.do("attack", actor="ada", target="orc")
    table.do("end_turn", actor="ada")
    table.do("attack", actor="orc", target="ada")
    assert ["roll" in event for event in of_type(table.log(SPECTATOR), "attack")] == [True, False]
