"""When something happens, if a formula holds, effects follow."""

import json
from typing import get_args

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.model.effect import MOST_NESTED, When
from app.engine.rules.effects.triggers import DEEPEST
from app.engine.rules.travel.commands import Travel
from app.engine.rules.travel.previews import foretell
from tests.support.own_rules import afflict, brawl, harm, hp, own_game, refusal_of, stat_of, trigger
from tests.support.stage import CALM, duel, east, end_turn, party_of, save, walk
from tests.support.table import Table, of_type

HEAL = {"kind": "healing", "amount": 4}


def listening(table):
    for when in get_args(When):
        trigger(table, when, name=when)
    return table


def heard(events):
    return [(event["when"], event["character"]["key"]) for event in of_type(events, "triggered")]


def test_each_moment_of_a_fight_comes_once_for_each_concerned_and_in_order():
    table = brawl(listening(own_game(to_hit="1d2 = 2", damage="99", actions="2")))
    table.do("attack", actor="ada", target="orc", dice=[1])
    end_turn(table)
    table.do("attack", actor="orc", target="ada", dice=[2])
    assert heard(table.log()) == [
        *(("fight_start", "ada"), ("fight_start", "orc"), ("round_start", "ada"), ("round_start", "orc")),
        *(("turn_start", "ada"), ("miss", "ada"), ("turn_end", "ada"), ("turn_start", "orc")),
        *(("hit", "orc"), ("damaged", "ada"), ("down", "ada"), ("fight_end", "orc")),
    ]


def test_each_moment_of_the_road_comes_for_each_living_traveller():
    table = listening(party_of(3))
    table.do("set_stat", character="cy", name="hp", value=0)
    assert heard(walk(table, 1, unfed=["bo"])) == [
        ("cell_entered", "ada"),
        ("cell_entered", "bo"),
        ("hungry", "bo"),
    ]
    assert heard(table.do("rest", unfed=["bo"])) == [
        *(("hungry", "bo"), ("rest", "ada"), ("rest", "bo"), ("new_day", "ada"), ("new_day", "bo")),
    ]


def test_in_d12_a_blow_hits_only_once_it_has_not_been_dodged():
    table = listening(duel())
    assert heard(table.do("attack", actor="ada", target="orc", dice=[12, 12])) == []
    assert heard(table.fork().answer("dodge", dice=[12])) == [("miss", "ada")]
    assert heard(table.answer("take")) == [("hit", "ada"), ("critical", "ada"), ("damaged", "orc")]


def test_in_d20_a_20_is_a_critical_and_it_fires_before_the_turn_passes():
    table = Table("d20")
    table.add("ada", equip=["sword"])
    table.add("orc", side="foes", max_hp=500)
    table.do("start_fight", foes=["orc"], distance=0, dice=[19, 2])
    assert heard(listening(table).do("attack", actor="ada", target="orc", dice=[20])) == [
        *(
            ("hit", "ada"),
            ("critical", "ada"),
            ("damaged", "orc"),
            ("turn_end", "ada"),
            ("turn_start", "orc"),
        ),
    ]


def test_thorns_fall_on_the_attacker_and_read_both_sides():
    table = own_game(damage="@might * 2")
    trigger(table, "damaged", harm("@amount / 2 + @target.might", on="other"), test="@hp < @target.hp")
    brawl(table).do("attack", actor="ada", target="orc")
    assert hp(table, "ada", "orc") == [24, 24]
    afflict(table, "orc", **harm(1))
    assert hp(table, "ada", "orc") == [24, 23]


def facing(**monster):
    table = own_game(actions="")
    save(table, "monster", "beast", name="Beast", stats={"max_hp": 20}, **monster)
    table.add("ada", might=6, max_hp=30)
    table.do("start_fight", monsters={"beast": 1}, distance=0)
    return table, table.view()["fight"]["order"][1]


def test_a_troll_regenerates_but_not_from_the_dead():
    table, troll = facing(
        triggers=[
            {"when": "round_start", "effects": [HEAL]},
            {"when": "damaged", "if": "@hp = 0", "effects": [HEAL]},
        ]
    )
    table.do("attack", actor="ada", target=troll)
    end_turn(table)
    end_turn(table)
    assert hp(table, troll) == 18
    assert of_type(afflict(table, troll, **harm(18)), "fight_ended")


def test_a_boss_has_its_second_phase_once_and_can_rise_from_its_fall():
    enrage = {"kind": "modifier", "stat": "might", "amount": 5}
    table, boss = facing(
        triggers=[
            {"when": "damaged", "if": "@hp < @max_hp / 2", "once": "fight", "effects": [enrage]},
            {"when": "down", "once": "fight", "effects": [HEAL]},
        ]
    )
    mights = []
    for _ in range(4):
        table.do("attack", actor="ada", target=boss)
        mights.append((hp(table, boss), stat_of(table, boss, "might")))
    assert mights == [(14, 3), (8, 8), (2, 8), (4, 3)]
    assert of_type(table.do("attack", actor="ada", target=boss), "fight_ended")


def test_a_foe_that_splits_as_it_falls_keeps_the_fight_going():
    table, slime = facing()
    save(table, "monster", "drop", name="Drop")
    save(
        table,
        "monster",
        "beast",
        triggers=[{"when": "down", "effects": [{"kind": "summon", "monster": "drop", "amount": 2}]}],
    )
    afflict(table, slime, **harm(20))
    assert [table.character(key)["side"] for key in table.view()["fight"]["order"]] == [
        "party",
        "foes",
        "foes",
    ]


@pytest.mark.parametrize(("once", "times"), [(None, [2, 2, 2]), ("fight", [1, 1, 1]), ("day", [1, 0, 1])])
def test_once_a_fight_and_once_a_day(once, times):
    table = brawl()
    trigger(table, "damaged", once=once)
    counted = []
    for is_new_day in (False, True, False):
        counted.append(len(heard(afflict(table, "ada", **harm(1)) + afflict(table, "ada", **harm(1)))))
        table.do("end_fight", outcome="talk")
        if is_new_day:
            table.do("new_day")
        table.do("start_fight", foes=["orc"])
    assert counted == times


def test_undo_gives_a_trigger_its_one_time_back():
    table = brawl()
    trigger(table, "damaged", once="day")
    afflict(table, "ada", **harm(1))
    table.do("undo")
    assert heard(afflict(table, "ada", **harm(1))) == [("damaged", "ada")]


def test_a_conditions_trigger_holds_while_it_does():
    table = brawl()
    burning = [
        {"when": "turn_start", "effects": [harm(2)]},
        {"when": "hit", "effects": [{"kind": "end_condition", "name": "Alight"}]},
    ]
    afflict(table, "orc", kind="condition", name="Alight", triggers=burning)
    end_turn(table)
    table.do("attack", actor="orc", target="ada")
    end_turn(table)
    end_turn(table)
    assert (hp(table, "orc"), table.character("orc")["conditions"]) == (28, [])


def test_whoever_dies_as_their_turn_begins_loses_it():
    table = brawl(foes=("orc", "imp"))
    afflict(
        table,
        "orc",
        kind="condition",
        name="Doomed",
        triggers=[{"when": "turn_start", "effects": [harm(99)]}],
    )
    end_turn(table)
    assert table.view()["fight"]["turn"] == "imp"


def test_points_given_as_a_round_begins_come_after_the_refill():
    table = duel()
    trigger(table, "round_start", {"kind": "ap_loss", "amount": 2})
    end_turn(table)
    end_turn(table)
    assert [table.character(key)["ap"] for key in ("ada", "orc")] == [5, 5]


def in_boots(*effects, food=1000):
    table = party_of(1, food=food)
    spare = {"when": "cell_entered", "public": True, "effects": effects}
    save(table, "card", "boots", type="armour", slot="boots", name="Boots", triggers=[spare])
    table.add("bo", equip=["boots"])
    table.add("cy", pack=["boots"])
    return table


def test_boots_spare_food_while_they_are_worn_and_the_march_is_still_one_line():
    table = in_boots({"kind": "food", "amount": 2})
    events = walk(table, 3)
    assert table.view()["party"]["food"] == 1000 - 3 * (15 - 2)
    assert [(it["type"], it.get("change")) for it in events] == [("marched", None), ("effect_food", 6)]


@pytest.mark.parametrize(
    "effect", [{"kind": "food", "amount": 3}, harm(7), {"kind": "modifier", "stat": "max_hp", "amount": -9}]
)
def test_a_preview_of_a_march_is_what_happens_with_triggers_in_play(effect):
    table = in_boots(effect, food=30)
    trigger(table, "hungry", {"kind": "healing", "amount": "@amount - 1"}, test="@hp < 25")
    path = east(table, 7)
    shown = foretell(table.world, Travel(path=path))
    table.do("travel", path=path, dice=CALM)
    while (view := table.view())["pending"] or view["party"]["route"]:
        table.answer("feed", dice=CALM) if view["pending"] else table.do("resume_travel", dice=CALM)
    assert (shown["food_left"], shown["by_chance"]) == (view["party"]["food"], False)
    assert {key: fate["hp"] for key, fate in shown["hurt"].items()} == {
        key: it["hp"] for key, it in view["characters"].items() if it["hp"] != 30
    }
    assert sum(len(cell["hungry"]) for cell in shown["cells"]) == sum(
        it["cells"] for it in of_type(table.log(), "hunger")
    )


def test_a_preview_says_so_when_a_trigger_rolls_dice():
    table = in_boots({"kind": "food", "amount": "1d4"})
    assert foretell(table.world, Travel(path=east(table, 2)))["by_chance"]
    assert not table.section("camp")["by_chance"]
    trigger(table, "rest", HEAL, test="1d6 > 3")
    assert table.section("camp")["by_chance"]


@pytest.mark.parametrize("width", [1, 20])
def test_a_loop_ends_with_one_line_to_the_gm_and_play_goes_on(width):
    table = brawl()
    trigger(table, "damaged", *[harm(1), HEAL] * (width // 2 or 1), public=True)
    events = table.do("attack", actor="ada", target="orc")
    assert len(of_type(events, "triggers_stopped")) == 1
    assert DEEPEST <= len(of_type(events, "effect_damage")) < 200
    assert not of_type(table.log(SPECTATOR), "triggers_stopped")
    assert end_turn(table)


def test_a_march_that_triggers_make_heavy_stops_and_can_be_resumed_with_nothing_skipped():
    table = party_of(4, food=0)
    table.do("set_rule", name="upper_interval", value=100)
    for _ in range(5):
        trigger(table, "cell_entered", *[{"kind": "food", "amount": 1}] * 20)
    walk(table, 10)
    assert table.view()["party"]["route"]
    while table.view()["party"]["route"]:
        table.do("resume_travel")
    assert (table.view()["party"]["food"], of_type(table.log(), "triggers_stopped")) == (10 * (400 - 20), [])


def test_conditions_and_triggers_nest_only_so_deep():
    effect = harm(1)
    for _ in range(MOST_NESTED + 1):
        effect = {"kind": "condition", "name": "Doll", "triggers": [{"when": "rest", "effects": [effect]}]}
    assert (
        refusal_of(Table(), "card", type="potion", name="Doll", effects=[effect])[0] == "triggers_too_nested"
    )


def all_that(table, seat):
    sections = [table.section(name, seat, "ada") for name in ("sheet", "pack", "own_rules", "actions")]
    return json.dumps([table.log(seat), table.view(seat), sections], default=dict)


@pytest.mark.parametrize("public", [False, True])
def test_a_triggers_name_and_text_reach_players_only_if_it_is_public(public):
    table = own_game()
    weaken = {"kind": "modifier", "stat": "might", "amount": -1}
    own = {
        "name": "SECRET name",
        "when": "turn_start",
        "public": public,
        "effects": [{"kind": "text", "text": "SECRET text"}, harm(1), weaken],
    }
    save(table, "trigger", **own)
    lay = {"kind": "condition", "name": "Marked", "triggers": [own]}
    save(table, "card", "ring", type="ability", target="self", name="Ring", triggers=[own], effects=[lay])
    ann = brawl(table, abilities=["ring"]).seat("Ann", "ada")
    table.do("use_ability", actor="ada", ability="ring")
    assert hp(table, "ada") == 28
    assert ["SECRET" in all_that(table, seat) for seat in (GM, ann, SPECTATOR)] == [True, public, public]
    assert stat_of(table, "ada", "might") == (2 if public else 1)


def test_what_a_trigger_does_after_a_rest_lasts_into_the_new_day():
    table = own_game()
    table.add("ada")
    trigger(table, "rest", {"kind": "modifier", "stat": "might", "amount": "2"})
    table.do("rest")
    assert stat_of(table, "ada", "might") == 5


def test_a_condition_laid_as_a_fight_ends_waits_for_the_next():
    table = brawl()
    trigger(
        table, "fight_end", {"kind": "condition", "name": "Tired", "rounds": 2, "modifiers": {"might": -1}}
    )
    table.do("end_fight", outcome="talk")
    assert stat_of(table, "ada", "might") == 2


def test_a_party_that_a_trigger_kills_at_dawn_is_told_to_be_lost():
    table = own_game()
    table.add("ada")
    trigger(table, "new_day", harm("999"))
    assert len(of_type(table.do("rest"), "party_lost")) == 1


@pytest.mark.parametrize(("effect", "fired"), [(HEAL, []), (harm(1, on="other"), [("damaged", "orc")])])
def test_a_killing_blow_fires_only_the_triggers_that_still_have_someone_to_fall_on(effect, fired):
    table = own_game(to_hit="1", damage="1000")
    trigger(table, "damaged", effect, test="@hp <= 0")
    assert heard(brawl(table).do("attack", actor="ada", target="orc")) == fired
