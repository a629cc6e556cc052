"""The random player in the demo's undercroft, where dungeons meet every other feature."""

from random import Random

import pytest

from app.engine.kernel.history import last_action
from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.model.fight import piece_of
from tests.support.random_play import next_command
from tests.support.table import ONE_OF_EACH, Table

COMMANDS = 150
# Beside the trap, the locked door, the key, the secret door, the chest and the stairs.
HAUNTS = ([10, 7], [13, 7], [8, 2], [10, 11], [12, 11], [19, 1])


def next_deed(table, random):
    view = table.view()
    if not view["exploration"]:
        return {"type": "open_battle_map", "battle_map": "undercroft", "anew": True}
    hero, near = random.choice(["brenna", "pip"]), lambda at: max(0, at + random.randint(-2, 2))
    piece = piece_of(table.world, hero)
    walk = {"type": "move", "actor": hero, "to": [*map(near, piece.cell if piece else (0, 0))]}
    leap = {"type": "place_fighter", "character": hero, "cell": random.choice(HAUNTS)}
    deeds = [deed["command"] for deed in table.section("at_hand")]
    return random.choice([walk, walk, leap, {"type": "start_fight"}, *deeds, *deeds])


@pytest.mark.slow
@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_nothing_fails_or_shows_a_pin_and_every_action_is_undone_whole(system):
    table, random = Table(system, "demo"), Random(0)
    for _ in range(COMMANDS):
        sender, command = next_command(table.view(), random)
        if random.random() < 0.6 or command["type"] == "travel":
            sender, command = GM.key, next_deed(table, random)
        before, action = table.state(), last_action(table.world)
        table.attempt(sender, command)
        shown = [table.section(name, SPECTATOR) for name in ("field", "field_sight", "fixtures")]
        assert "pin-" not in str(shown)
        if last_action(table.world) == table.world.seq != action and command["type"] != "undo":
            undone = table.fork()
            undone.do("undo")
            assert undone.state() == before, command
    assert {"searched", "light_changed", "story"} <= {event["type"] for event in table.log()}
