"""Two dungeons that differ only behind a wall, played side by side under the same commands."""

import json
from random import Random

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from tests.support.dungeon import Dungeon, undo_each_action
from tests.support.random_play import offered
from tests.support.table import ONE_OF_EACH

COMMANDS = 120
# The party has the west, which is two rooms. The east lies behind a wall and a door that stays shut.
INNER, SEALED = [3, 2, 3, 3], [7, 2, 7, 3]
SHARED = [
    *(["wall", [x, top, x, bottom]] for x in (3, 7) for top, bottom in ((0, 2), (3, 6))),
    ["door", INNER],
    ["door", SEALED],
]
WOLF = {"monster": "wolf", "cell": [5, 4]}
BEHIND = (
    {"draw": [["door", [8, 1, 9, 1]]], "posts": [WOLF], "paint": {"#": [[7, 0]], "F": [[8, 2]]}},
    {
        "draw": [["wall", [7.05, 0, 7.05, 6]], ["window", [7, 4, 11, 5]], ["door", [7.4, 2, 7.4, 3]]],
        "posts": [{"monster": "wolf", "cell": [9, 3]}, {"monster": "troll", "cell": [8, 5]}, WOLF],
        "paint": {"~": [[7, 2], [7, 3]]},
    },
)


def next_command(table, random):
    """Chosen from what both runs share. It need not be legal: a refusal could give a secret away too."""
    view, player = table.view(), table.player.key
    actor = view["fight"] and view["fight"]["turn"]
    if view["pending"]:
        return "gm", {"type": "answer", "decision": view["pending"]["id"], "option": "take"}
    anywhere = [random.randrange(11), random.randrange(6)]
    choices = [
        *[(player, {"type": "move", "actor": "ada", "to": anywhere})] * 5,
        *[(player, {"type": "set_door", "actor": "ada", "door": INNER, "open": random.random() < 0.7})] * 2,
        (player, {"type": "set_door", "actor": "ada", "door": [8, 1, 9, 1], "open": True}),
        ("gm", {"type": "set_door", "door": INNER, "open": True}),
        ("gm", {"type": "end_fight", "outcome": "talk"} if actor else {"type": "start_fight"}),
        ("gm", {"type": "add_fighter", "monster": "rat", "cell": [random.randrange(7), anywhere[1]]}),
        ("gm", {"type": "undo"}) if len(table.log()) > 12 else ("gm", {"type": "say", "text": "Hm"}),
        *[("gm", {"type": "play_turn", "actor": actor})] * (4 if actor else 0),
        *(("gm", command) for command in offered(view["actions"])[:2]),
    ]
    return random.choice(choices)


def received(table, seat):
    sections = [table.shown(name, seat) for name in ("field", "field_sight", "battle_maps")]
    return json.dumps([table.view(seat), sections, table.journal[-1].told_to(seat)], default=dict)


@pytest.mark.slow
@pytest.mark.parametrize("system", ONE_OF_EACH)
@pytest.mark.parametrize("seed", range(2))
def test_players_and_spectators_get_the_same_bytes_whatever_lies_behind_a_wall(system, seed):
    runs = [Dungeon(system, SHARED, (11, 6), (1, 2), **behind) for behind in BEHIND]
    random = Random(seed)
    for _ in range(COMMANDS):
        sender, command = next_command(runs[0], random)
        outcomes = [table.attempt(sender, command) for table in runs]
        assert sender == GM.key or outcomes[0] == outcomes[1]
        for seat in (SPECTATOR, runs[0].player):
            assert received(runs[0], seat) == received(runs[1], seat), command
    assert {"door_opened", "sighted", "fight_started", "attack"} <= {it["type"] for it in runs[0].log()}
    assert runs[0].shown("field", GM) != runs[1].shown("field", GM)


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_undo_restores_everything_that_an_action_on_a_battle_map_changed(system):
    table = Dungeon(system, SHARED, (11, 6), (1, 2), **BEHIND[1])
    assert undo_each_action(table, next_command, COMMANDS) > COMMANDS // 5
