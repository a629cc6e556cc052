"""Checkpoint plus journal equals the live state, over seeded random play in each system."""

from random import Random

import pytest

from app.play import room as rooms
from tests.support.random_play import next_command
from tests.support.site import running_site
from tests.support.table import GAMES

pytestmark = pytest.mark.slow


def state(world):
    return world.seq, world.stamps, world.entities()


@pytest.mark.parametrize("system", GAMES)
def test_checkpoint_plus_journal_equals_the_live_state_now_and_at_any_past_moment(
    system, tmp_path, monkeypatch
):
    monkeypatch.setattr(rooms, "CHECKPOINT_EVERY", 17)
    monkeypatch.setattr("app.store.checkpoints.PRICE", 0)
    monkeypatch.setattr(rooms, "SystemRandom", lambda: Random(1))
    random, past = Random(1), {}
    with running_site(tmp_path) as site:
        game = site.campaign("demo", system)
        for number in range(120):
            game.attempt(*next_command(game.view(), random))
            if number % 9 == 0:
                live = past[game.room.world.seq] = state(game.room.world.copy())
                assert state(game.room.journal.world()) == live
            if number % 50 == 49:
                view = game.view()
                site.restart()
                assert game.view() == view
        assert max(past) > 3 * 17
        for seq, then in past.items():
            assert state(game.room.journal.world(at=seq)) == then
