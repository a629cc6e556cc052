import re

import pytest

from app.engine.kernel.refusal import Refusal
from app.play import forecaster
from tests.support.campaign import bearer, refusal
from tests.support.site import running_site
from tests.support.stage import saving
from tests.support.trials import set_up_duel, setting

DUEL = {"kind": "monsters", "monster": "duellist", "distance": 0}


def ask(game, path, **body):
    return game.site.http.post(f"{game.api}/{path}", json=body, headers=bearer(game.gm))


def to_the_end(game, path, **body):
    reply = {"done": False, "tally": {}}
    while not reply["done"]:
        reply = ask(game, path, **body, tally=reply["tally"]).raise_for_status().json()
    return reply


def test_a_trial_runs_to_its_end_refuses_what_is_out_of_bounds_and_changes_nothing(site):
    game = set_up_duel(site.campaign(system="custom"))
    before = game.room.world.entities(), game.view()["seq"]
    sure = {"changes": [setting("to_hit", "1")], "scenes": [DUEL], "pairs": 20}
    (scene,) = to_the_end(game, "forecast/trial", **sure)["scenes"]
    assert scene["title"]["foes"] == [["Duellist", "1"]]
    assert scene["figures"]["wins"]["before"] < scene["figures"]["wins"]["after"] == 1
    tuned = ask(game, "forecast/tuning", scene=DUEL, monster="duellist").json()
    assert 0 < tuned["played"] <= tuned["planned"]

    named = {**sure, "changes": [saving("monster", "duellist", name="<i>Imp")]}
    html = game.ask(game.gm, "POST", "forecast/trial", json=named).json()["html"]
    assert "&lt;i&gt;Imp" in html and "No difference so far" in html and 'role="img"' in html
    assert "<strong" not in html

    for body, outcome in [
        ({"changes": [{"type": "undo"}]}, (422, "cannot_be_tried")),
        ({"changes": [setting("food_per_cell", "x")]}, (422, "bad_rule_value")),
        ({"scenes": [{"kind": "table", "table": "nowhere"}]}, (409, "no_table")),
    ]:
        assert refusal(ask(game, "forecast/trial", **{**sure, **body})) == outcome
    for body in [
        {"changes": [{"type": "set_rule"}]},
        {"changes": [{"type": "set_rule", "name": "steps", "value": [{"name": "", "lowest": "x"}]}]},
        {"changes": [{"type": "save_to_library", "things": [{}] * 3000}]},
        {"changes": [setting("steps", "1")] * 21},
        {"scenes": [DUEL] * 9},
        {"scenes": [{"kind": "march", "cells": 1000}]},
        {"pairs": 10**6},
        {"tally": {"scenes": [{"sums": []}]}},
    ]:
        assert refusal(ask(game, "forecast/trial", **{**sure, **body}))[0] == 422
    assert (game.room.world.entities(), game.view()["seq"]) == before


def test_a_chosen_fight_and_a_prepared_map_are_forecast(site):
    game = site.campaign("demo")
    for body in [
        {"fight": {"monsters": {"rat": 1}, "battle_map": "sunken_market"}},
        {"battle_map": "undercroft"},
    ]:
        reply = ask(game, "forecast", **body).json()
        assert reply["rounds"] > 0 and not reply["tally"]["unfinished"]
    assert refusal(ask(game, "forecast", battle_map="sunken_market")) == (409, "no_monsters_posted")
    assert refusal(ask(game, "forecast", fight={})) == (409, "fight_needs_sides")
    assert refusal(ask(game, "forecast")) == (409, "no_fight_in_row")


def test_trials_and_forecasts_share_one_rate(tmp_path):
    with running_site(tmp_path, forecasts_per_minute=1) as site:
        game = site.campaign()
        ask(game, "forecast")
        assert ask(game, "forecast/trial", scenes=[DUEL]).status_code == 429
        assert ask(game, "forecast/tuning", scene=DUEL, monster="duellist").status_code == 429


def test_a_run_that_holds_the_process_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(forecaster, "MOST_SECONDS", 0)
    with pytest.raises(Refusal, match="forecast_too_slow"):
        forecaster.Clock(is_first=True).watch(None)


@pytest.mark.parametrize("system", ["d12", "d20", "custom"])
def test_every_setting_has_a_field_for_its_new_value(site, system):
    game = site.campaign(system=system)
    game.add("ada")
    if system == "custom":
        game.do("set_rule", name="bands", value=[{"name": "Hit", "lowest": 7}])
    subjects = re.findall(r"dialog/trial\?subject=([\w/]+)", game.page(game.gm, "rules").text)
    assert "setting/food_per_cell" in subjects
    for subject in subjects:
        assert 'name="value' in game.page(game.gm, "dialog/trial", subject).text, subject
    assert "dialog/trial" not in game.page(game.spectator, "rules").text
