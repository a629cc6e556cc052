"""A player's own idea, the GM's ruling on it, and keeping that."""

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.model.battle_map import BattleMap
from app.engine.model.ruling import Ruling
from app.importers.packs import read_pack, write_pack
from app.systems.d20.pools import D20Fighter
from tests.support.own_rules import brawl, harm, hp, own_game, place
from tests.support.stage import cell_of, duel, end_turn, party_of, save, turn
from tests.support.table import GAMES, ONE_OF_EACH, Table, of_type

PUSH = [{"kind": "push", "amount": 2}]


def rule(table, **terms):
    return table.do("rule_on", decision=table.view()["pending"]["id"], **terms)


def shove(table, by=GM):
    return table.do("attempt", by=by, actor="ada", text="I shove him", target="orc")


def settled(events):
    return of_type(events, "attempt_settled")[0]["success"]


def keep(table, events, name="Shove"):
    fields = of_type(events, "ruling_made")[0]["ruling"]
    return save(table, "ruling", fields.pop("key"), **{**fields, "name": name})["key"]


def test_an_idea_waits_for_the_gm_alone_who_may_allow_or_refuse_it():
    table = duel()
    anna = table.seat("Anna", "ada")
    assert shove(table, anna)[0]["text"] == "I shove him"
    asked = table.view()["pending"]
    assert (asked["kind"], asked["options"], asked["steps"], asked["time"]) == (
        "ruling",
        ["allow", "refuse"],
        0,
        4,
    )
    assert (table.view(anna)["pending"], table.view(anna)["waiting"]) == (
        None,
        [{"kind": "gm", "character": None}],
    )
    assert table.refuses("answer", by=anna, decision=asked["id"], option="allow") == "not_your_decision"
    assert table.refuses("attempt", by=anna, actor="ada", text="Again") == "attempt_is_waiting"
    assert of_type(table.answer("refuse"), "attempt_refused")
    shove(table, anna)
    assert settled(table.answer("allow")) and table.character("ada")["ap"] == 7


def test_a_player_can_take_an_idea_back_until_it_is_ruled_on():
    table = duel()
    anna = table.seat("Anna", "ada")
    table.do("revert", by=anna, seq=shove(table, anna)[0]["seq"])
    assert table.view()["pending"] is None


@pytest.mark.parametrize(
    ("dice", "wins"), [([8, 7], True), ([7, 7], False), ([3, 2], True), ([11, 12], False)]
)
def test_in_an_opposed_check_the_better_roll_wins_and_a_tie_goes_to_the_target(dice, wins):
    table = duel()
    x, y = cell_of(table, "orc")
    table.put(table.world.get(BattleMap, "open").but(terrain=("." * 26,) * 17))
    shove(table)
    events = rule(
        table,
        check="melee",
        against="melee",
        time=3,
        effects=PUSH,
        failure_effects=[harm(2, on="user")],
        dice=dice,
    )
    assert settled(events) == wins
    assert (cell_of(table, "orc"), hp(table, "ada")) == (([x + 2, y], 30) if wins else ([x, y], 28))
    assert table.character("ada")["ap"] == 4


@pytest.mark.parametrize(
    ("check", "better", "worse"),
    [("1d20 + @skill >= 12", 5, 4), ("1d100 <= @skill * 10", 40, 41), ("2d6 + @skill", 5, 4)],
)
def test_the_better_roll_is_found_from_a_formula_of_ones_own(check, better, worse):
    for first, second in ((better, worse), (worse, better)):
        table = brawl(own_game(check=check))
        shove(table)
        dice = [first, 1, second, 1] if "2d6" in check else [first, second]
        assert settled(rule(table, check="might", against="might", dice=dice)) == (first == better)


@pytest.mark.parametrize("game", GAMES)
def test_a_secret_check_shows_players_the_same_whatever_it_rolled(game):
    seen = []
    for face in (1, 6):
        table = party_of(1, system=game)
        anna = table.seat("Anna", "ada")
        table.do("attempt", by=anna, actor="ada", text="I listen at the door")
        events = rule(table, check=table.view()["pending"]["stats"][0], secret=True, dice=[face])
        assert of_type(events, "check")[0]["private"]
        seen.append((table.log(anna), table.view(anna), table.section("sheet", anna, "ada")))
    assert seen[0] == seen[1] and seen[0][0][-1]["type"] == "rolled_in_secret"


def test_a_ruling_that_cannot_be_paid_for_or_is_malformed_is_refused_and_the_card_stays():
    table = duel()
    shove(table)
    decision = table.view()["pending"]["id"]
    for terms, code in (
        ({"time": 8}, "too_few_ap"),
        ({"against": "melee"}, "opposed_needs_two"),
        ({"check": "nonsense"}, "not_rollable"),
        ({"effects": [harm("@nonsense")]}, "no_word"),
    ):
        assert table.refuses("rule_on", decision=decision, **terms) == code


def test_where_players_throw_real_dice_the_ruling_waits_for_theirs():
    table = duel()
    anna = table.seat("Anna", "ada")
    table.do("edit_campaign", players_enter_dice=True)
    shove(table, anna)
    rule(table, check="melee", time=2, effects=[harm(5)])
    assert table.view(anna)["pending"]["kind"] == "check"
    assert settled(table.answer("roll", by=anna, dice=[12]))
    assert (hp(table, "orc"), table.character("ada")["ap"]) == (25, 5)


@pytest.mark.parametrize("game", ONE_OF_EACH)
def test_a_kept_ruling_is_a_button_for_every_hero_and_a_line_in_the_rulebook(game):
    table = party_of(2, system=game)
    table.add("orc", side="foes", max_hp=50)
    table.do("start_fight", foes=["orc"], distance=0)
    shove(table)
    key = keep(table, rule(table, time=1, effects=[harm(5)]))
    assert [it["name"] for it in table.section("own_rules", SPECTATOR)["rulings"]] == ["Shove"]
    bo = table.seat("Boris", "bo")
    while turn(table)[1] != "bo":
        assert table.refuses("use_ruling", by=bo, actor="bo", ruling=key, target="orc") == "not_your_turn"
        end_turn(table)
    (offered,) = table.view(bo)["actions"]["rulings"]
    (aim,) = offered["aims"]
    assert (offered["name"], aim["target"], aim["why_not"]) == ("Shove", "orc", None)
    assert table.refuses("use_ruling", by=bo, actor="bo", ruling=key, target="ada") == "needs_a_foe"
    assert settled(table.attempt(bo.key, aim["command"]))
    assert (hp(table, "orc"), table.view()["pending"]) == (40, None)


def test_a_kept_ruling_has_the_range_that_it_was_made_at():
    table = duel()
    shove(table)
    key = keep(table, rule(table, effects=[harm(1)]))
    x, y = cell_of(table, "orc")
    place(table, orc=[x + 1, y])
    assert table.refuses("use_ruling", actor="ada", ruling=key, target="orc") == "out_of_range"


def test_in_d20_a_ruling_out_of_turn_spends_an_action_and_leaves_the_turn_alone():
    table = party_of(1, system="d20")
    table.add("orc", side="foes")
    table.do("start_fight", foes=["orc"], dice=[2, 19])
    shove(table)
    rule(table, time=1)
    assert (turn(table), table.world.get(D20Fighter, "ada").main_spent) == ((1, "orc"), 1)


def test_a_hidden_target_is_refused_as_a_missing_one_is():
    table = duel()
    anna = table.seat("Anna", "ada")
    table.add("spy", side="neutral")
    codes = {
        table.refuses("attempt", by=anna, actor="ada", text="Hm", target=key) for key in ("spy", "nobody")
    }
    assert codes == {"no_character"}
    assert [it["key"] for it in table.section("improvising", anna)["targets"]] == ["orc"]


def test_kept_rulings_travel_in_a_pack():
    table, other = duel(), Table()
    shove(table)
    keep(table, rule(table, check="melee", against="dodge", effects=PUSH))
    other.attempt("gm", read_pack(write_pack(table.world)).command("d12"))
    assert other.world.all(Ruling) == table.world.all(Ruling) != []


def test_the_gms_own_words_reach_players_only_after_an_open_ruling_on_people_they_know():
    table = duel()
    table.add("vex", side="neutral", hidden=True)
    for actor, target, secret in (("vex", "ada", False), ("ada", None, True)):
        table.do("attempt", actor=actor, target=target, text="Poison")
        assert "Poison" in str(rule(table, check="melee", secret=secret, effects=[harm(1)], dice=[12]))
    table.do("attempt", actor="ada", text="Poison")
    table.answer("refuse")
    table.do("attempt", actor="ada", text="Poison")
    assert hp(table, "ada") == 28 and "Poison" not in str(table.log(SPECTATOR))
    table.answer("allow")
    assert "Poison" in str(table.log(SPECTATOR))


def test_a_ruling_is_kept_as_free_only_if_the_gm_could_have_charged_for_it():
    def kept_time(table, actor):
        table.do("attempt", actor=actor, text="Kick")
        return of_type(rule(table), "ruling_made")[0]["ruling"]["time"]

    assert [kept_time(duel(), "ada"), kept_time(duel(), "orc"), kept_time(party_of(1), "ada")] == [0, 4, 4]


def test_a_kept_ruling_does_not_reach_a_neutral_who_is_off_the_field():
    table = duel()
    table.add("hermit", side="neutral")
    ruling = save(table, "ruling", "kick", name="Kick")["key"]
    assert table.refuses("use_ruling", actor="ada", ruling=ruling, target="hermit") == "needs_a_foe"


def test_an_idea_costs_what_is_left_of_the_turn_and_is_kept_at_the_usual_cost():
    table = duel()
    table.do("set_ap", character="ada", ap=3)
    shove(table)
    assert table.view()["pending"]["time"] == 3
    assert of_type(rule(table, time=3), "ruling_made")[0]["ruling"]["time"] == 4
