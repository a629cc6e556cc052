from random import Random

import pytest

from app.engine.kernel.refusal import Refusal
from app.engine.model.character import Character
from app.engine.model.party import Party, TravelRules
from app.engine.rules.trials.changes import changed
from app.engine.rules.trials.comparing import Comparison, Sums, Trial, TrialTally
from app.engine.rules.trials.forecast import MOST_ROUNDS
from app.engine.rules.trials.scenes import LONGEST_MARCH
from tests.support.stage import RAT, party_of, save, saving, stock_tables
from tests.support.table import Table
from tests.support.trials import duelling, finished, setting

DUEL = {"kind": "monsters", "monster": "duellist", "distance": 0}


def tried(table, changes, *scenes, pairs=2):
    trial = Trial.model_validate({"changes": changes, "scenes": scenes, "pairs": pairs})
    return finished(Comparison(table.world, trial, TrialTally()))["scenes"]


def means(scene, name):
    return scene["figures"][name]["before"], scene["figures"][name]["after"]


@pytest.mark.parametrize("system", ["d12", "d20"])
def test_an_unchanged_rule_gives_equal_figures_and_the_campaign_is_left_alone(system):
    table = Table(system, "demo")
    table.do("start_fight", monsters={"wolf": 1})
    before = table.world.entities(), table.world.seq
    scenes = tried(
        table,
        [setting("food_per_cell", table.world.get(TravelRules).food_per_cell), saving("monster", "wolf")],
        {"kind": "monsters", "monster": "wolf", "count": 2},
        {"kind": "table", "table": "lower_ordinary"},
        {"kind": "march", "place": "copperford"},
    )
    assert all(scene["same"] for scene in scenes)
    assert {figure["change"] for scene in scenes for figure in scene["figures"].values()} == {0}
    assert means(scenes[0], "rounds")[0] > 0
    assert (table.world.entities(), table.world.seq) == before


def test_a_formula_of_the_gms_own_moves_the_wins_by_what_arithmetic_says():
    (scene,) = tried(duelling(), [setting("to_hit", "1d6 >= 2")], DUEL, pairs=150)
    wins = scene["figures"]["wins"]
    # Whoever strikes first with a chance of p wins 1 / (2 - p) of the time.
    assert abs(wins["change"] - (6 / 7 - 2 / 3)) <= wins["margin"] < 0.1
    assert wins["clear"]
    assert scene["figures"]["deaths"]["change"] == -wins["change"]


def test_a_die_more_in_one_turn_does_not_shift_the_dice_of_the_next():
    table = duelling()
    table.do("set_stat", character="ada", name="max_hp", value=3)
    table.do("set_stat", character="ada", name="hp", value=3)
    (scene,) = tried(table, [setting("damage", "1 + 0 * 1d20")], DUEL, pairs=20)
    assert scene["same"]
    assert 33 < means(scene, "health")[0] < 100


def test_batches_add_up_to_the_same_figures_and_start_afresh_when_the_party_changes():
    table, tally = duelling(), TrialTally()
    trial = Trial.model_validate({"changes": [setting("to_hit", "1d6 > 1")], "scenes": [DUEL], "pairs": 6})
    for _ in range(6):
        batch = Comparison(table.world, trial, tally)
        batch.step()
        tally = TrialTally.model_validate_json(batch.report()["tally"].model_dump_json())
    assert batch.report() == finished(Comparison(table.world, trial, TrialTally()))
    table.do("set_food", food=5)
    assert Comparison(table.world, trial, tally).played == 0


def test_the_margin_holds_the_true_difference_about_19_times_in_20():
    random, held = Random(1), 0
    for _ in range(400):
        sums = Sums()
        for luck in (random.random() for _ in range(30)):
            sums = sums.plus(luck < 0.6, luck < 0.75)
        figure = sums.figure(30, is_new=False)
        held += abs(figure["change"] - 0.15) <= figure["margin"]
    assert 0.93 < held / 400 < 1
    assert Sums().margin(10) > 0.2


def test_a_hero_keeps_their_share_of_health_under_a_new_maximum():
    table = party_of(2)
    most = table.character("ada")["max_hp"]
    table.do("set_stat", character="bo", name="hp", value=most // 2)
    after = changed(table.world, [saving("stat", "max_hp", formula=str(most * 4))])
    assert [after.get(Character, key).hp for key in ("ada", "bo")] == [most * 4, most // 2 * 4]


def test_a_march_eats_starves_and_fires_triggers():
    table = party_of(2, food=40)
    stock_tables(table, {"text": "Nothing."})
    table.do("set_rule", name="food_per_cell", value=1)
    march = {"kind": "march", "cells": 10}
    (dearer,) = tried(table, [setting("food_per_cell", 4)], march)
    assert means(dearer, "food") == (20, 0)
    assert means(dearer, "health")[1] < means(dearer, "health")[0] == 100
    berries = saving(
        "trigger", None, name="Berries", when="cell_entered", effects=[{"kind": "food", "amount": "1"}]
    )
    assert means(tried(table, [berries], march)[0], "food") == (20, 40)


def test_a_march_fights_what_it_meets():
    table = party_of(1)
    stock_tables(table, {"foes": [{"monster": RAT.key}]})
    rarer = [setting(f"{part}_interval", 1000) for part in ("upper", "lower")]
    before, after = means(tried(table, rarer, {"kind": "march", "cells": 30})[0], "rounds")
    assert before > after == 0


def test_a_long_route_is_cut():
    table = party_of(1, food=100_000)
    stock_tables(table, {"text": "Nothing."})
    x, y = (party := table.world.get(Party)).cell
    table.put(party.but(route=((x + 1, y), (x, y)) * 500))
    (scene,) = tried(table, [setting("food_per_cell", 1)], {"kind": "march"}, pairs=1)
    assert (scene["cells"], scene["cut"]) == (LONGEST_MARCH, True)
    assert means(scene, "food")[1] == 100_000 - LONGEST_MARCH


def test_a_fight_that_cannot_end_is_cut_short_and_not_won():
    (scene,) = tried(duelling(), [setting("to_hit", "0")], DUEL, pairs=1)
    assert [means(scene, name)[1] for name in ("wins", "unfinished", "rounds")] == [0, 1, MOST_ROUNDS]


def test_a_new_monster_has_no_before():
    (scene,) = tried(duelling(), [saving("monster", "imp", name="Imp")], {**DUEL, "monster": "imp"})
    assert (scene["figures"]["wins"]["before"], scene["same"]) == (None, False)


@pytest.mark.parametrize(
    ("change", "scene", "code", "field"),
    [
        ({"type": "set_food", "food": 1}, DUEL, "cannot_be_tried", "changes.0.type"),
        ({"type": "import_to_library"}, DUEL, "cannot_be_tried", "changes.0.type"),
        (setting("food_per_cell", -1), DUEL, "bad_rule_value", "changes.0.value"),
        (setting("steps", "1"), {"kind": "march"}, "no_route", None),
        (setting("steps", "1"), {**DUEL, "monster": "nobody"}, "no_monster", None),
    ],
)
def test_what_cannot_be_tried_is_refused(change, scene, code, field):
    with pytest.raises(Refusal) as refused:
        tried(duelling(), [change], scene)
    assert (refused.value.code, refused.value.field) == (code, field)


def test_the_scenes_that_are_offered_suit_the_change():
    table = Table("d12", "demo")

    def chosen(subject):
        tables = table.section("trial_choices", subject=subject)["tables"]
        return [offer for it in tables for offer in (it["whole"], *it["rows"]) if offer["chosen"]]

    wolves = chosen("monster/wolf")
    assert wolves and all("Wolf" in [name["en"] for name, _ in it["title"]["foes"]] for it in wolves)
    assert {it["scene"]["table"] for it in chosen("stat/will")} >= {"lower_ordinary", "lower_deadly"}
    assert {it["scene"]["kind"] for it in chosen("card/fangs")} == {"row"}
    assert table.section("trial_choices", subject="setting/food_per_cell")["marches"]
    key = save(table, "monster", name="Imp")["key"]
    assert table.section("trial_choices", subject=f"monster/{key}")["monster"] == key
