from random import Random

import pytest

from app.engine.kernel.refusal import Refusal
from app.engine.rules.trials import tuning
from app.engine.rules.trials.tuning import SEARCH_FIGHTS, Estimate, Search, Tuning, TuningTally
from tests.support.stage import saving
from tests.support.trials import duelling, finished, setting

DUEL = {"kind": "monsters", "monster": "duellist", "distance": 0}


@pytest.fixture
def few_fights(monkeypatch):
    monkeypatch.setattr(tuning, "SEARCH_FIGHTS", 20)
    monkeypatch.setattr(Search, "planned", 40)


def tuned(table, *changes, **fields):
    asked = Tuning.model_validate({"changes": changes, "scene": DUEL, "monster": "duellist", **fields})
    report = finished(Search(table.world, asked, TuningTally()))
    return report["value"], report["finding"]["verdict"]


@pytest.mark.parametrize(("half", "steepness"), [(12, 4), (90, 8), (700, 2)])
def test_the_search_comes_near_the_target_on_a_known_curve(half, steepness):
    def chance(value):
        return 1 / (1 + (value / half) ** steepness)

    random, estimate = Random(half), Estimate(1, 2000, 0.7)
    for _ in range(SEARCH_FIGHTS):
        value = estimate.next_value()
        estimate.learn(value, random.random() < chance(value))
    assert chance(estimate.best_value()) == pytest.approx(0.7, abs=0.1)


def test_health_is_found_where_the_odds_are_known(few_fights):
    """Ada wins 2 in 3 against 1 health, and 2 in 9 against 2."""
    assert tuned(duelling(), saving("monster", "duellist", stats={"max_hp": 9})) == (1, "reached")


def test_a_target_between_two_numbers_is_not_claimed(few_fights):
    """With blows that always land Ada beats two, taking one wound, and loses to three."""
    assert tuned(duelling(2), setting("to_hit", "1"), vary="number") == (2, "nearest")


def test_a_target_out_of_reach_is_said_to_be(few_fights):
    assert tuned(duelling(), setting("initiative", "1d20"), percent=95) == (1, "too_hard")
    assert tuned(duelling(), setting("to_hit", "1"), setting("damage", "5000"))[1] == "too_easy"


def test_a_monster_that_is_not_in_the_fight_is_refused():
    with pytest.raises(Refusal, match="monster_not_in_fight"):
        tuned(duelling(), saving("monster", "imp", name="Imp"), monster="imp")
