"""A small seeded sample of what `scripts/balance` measures in full."""

import pytest

from app.engine.model.encounter_table import Table
from app.engine.model.party import party_map
from bench.balance import mean, measure, overall
from tests.support.table import GAMES, world_of

pytestmark = pytest.mark.slow


def sample(game, kind):
    world = world_of(game, "demo")
    tables = [world.get(Table, region.tables[kind]) for region in party_map(world).regions]
    return mean([overall(table, measure(game, table, fights=2, seed=1)) for table in tables])


@pytest.mark.parametrize("game", GAMES)
def test_the_demo_party_nearly_always_wins_an_ordinary_fight(game):
    tally = sample(game, "ordinary")
    assert tally.won >= 0.9
    assert tally.someone_died <= 0.2
    assert tally.health_lost >= 0.03
    assert tally.unfinished == 0


@pytest.mark.parametrize("game", GAMES)
def test_a_deadly_fight_usually_kills_someone_but_can_be_won(game):
    tally = sample(game, "deadly")
    assert tally.someone_died >= 0.5
    assert 0.2 <= tally.won <= 0.9
    assert tally.unfinished == 0
