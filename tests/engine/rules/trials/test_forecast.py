from copy import copy
from fractions import Fraction
from random import Random

import pytest

from app.engine.kernel.answering import pending
from app.engine.kernel.dice_source import Dice
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import Change
from app.engine.model.character import Character
from app.engine.model.encounter_table import Foes, Outcome
from app.engine.model.encounter_table import Table as EncounterTable
from app.engine.model.fight import Fight, Fighter
from app.engine.model.monster import Monster
from app.engine.rules.trials.forecast import MOST_ROUNDS, Tally, basis_of, fights_in, play_out, rehearse
from tests.support.table import ONE_OF_EACH, Table


def facing_a_duellist(**stats):
    table = Table()
    duellist = Monster(key="duellist", name="Duellist", equip=("sword",), stats=stats)
    table.world.apply([Change(Monster.entity, duellist.key, None, duellist)])
    return table, Outcome(foes=(Foes(monster="duellist"),), distance=0)


def played(table, outcome, fights):
    random = Random(1)
    return sum((rehearse(table.world, outcome, random) for _ in range(fights)), Tally())


def test_the_forecast_agrees_with_a_duel_whose_odds_are_known():
    """Each has one blow a round and falls to the first that lands. A dodge of either kind needs a 12."""
    table, outcome = facing_a_duellist(max_hp=1, max_ap=4, melee=2)
    table.add("ada", equip=["sword"], max_hp=1, max_ap=4, melee=5, initiative=20)
    ada, duellist = Fraction(6, 12) * Fraction(11, 12), Fraction(3, 12) * Fraction(11, 12)
    ends = 1 - (1 - ada) * (1 - duellist)

    tally = played(table, outcome, 600)

    assert tally.margin(tally.won) < 0.04
    assert abs(tally.won / 600 - ada / ends) <= tally.margin(tally.won)
    assert tally.with_a_death == tally.health_lost == tally.bands[-1] == 600 - tally.won
    assert tally.rounds / 600 == pytest.approx(1 / ends, abs=0.1)


def test_a_fight_that_nobody_can_win_is_cut_short():
    table, outcome = facing_a_duellist(armour=100, max_ap=4)
    table.add("ada", equip=["sword"], armour=100, max_ap=4)
    tally = played(table, outcome, 1)
    assert (tally.unfinished, tally.won, tally.rounds) == (1, 0, MOST_ROUNDS)


def test_a_run_of_wins_still_has_a_margin():
    assert Tally(fights=10, won=10).margin(10) == pytest.approx(0.278, abs=0.001)


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_a_forecast_in_the_middle_of_a_fight_leaves_the_campaign_as_it_was(system):
    table = Table(system, "demo")
    table.do("start_fight", monsters={"wolf": 1})
    rows = table.world.get(EncounterTable, "upper_ordinary").rows
    before = table.world.entities(), table.random.getstate()
    tally = played(table, next(outcome for row in rows for outcome in fights_in(row)), 2)
    assert tally.rounds >= tally.fights == 2
    assert (table.world.entities(), table.random.getstate()) == before


def test_a_forecast_is_out_of_date_after_a_wound_but_not_after_talk():
    table, outcome = facing_a_duellist()
    table.add("ada")
    basis = basis_of(table.world, outcome)
    table.do("say", text="Ready?")
    assert basis_of(table.world, outcome) == basis
    table.do("set_stat", character="ada", name="hp", value=1)
    assert basis_of(table.world, outcome) != basis


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_a_simulated_fight_is_the_one_that_commands_would_play(system, seed):
    table = Table(system, "demo", seed)
    table.do("start_fight", monsters={"wolf": 2, "goblin": 2})
    random, simulated = copy(table.random), []
    game = Transaction(table.world.copy(), Dice(random))
    play_out(game, lambda game: simulated.append((game.all(Character), game.all(Fighter))))

    for characters, fighters in simulated:
        # A copy has kept nothing, so each command works everything out afresh.
        world = table.world = table.world.copy()
        assert (world.all(Character), world.all(Fighter)) == (characters, fighters)
        if asked := pending(world):
            table.do("answer", decision=asked[0].key, option=asked[0].question.options[0])
        else:
            table.do("play_turn", actor=world.get(Fight).turn)

    assert len(simulated) > 4
    assert table.world.find(Fight) is None
    assert table.world.all(Character) == game.all(Character)
    assert table.random.getstate() == random.getstate()
