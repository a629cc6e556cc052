"""Two dungeons that differ only in what is hidden, played side by side under the same commands."""

import json
from random import Random

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from tests.support.dungeon import DOOR, HOPELESS, Dungeon, undo_each_action
from tests.support.random_play import offered
from tests.support.table import ONE_OF_EACH

COMMANDS = 100
# The party has the west. Windows fence off a strip at x = 5, and the east lies behind a wall.
INNER, GAP, UNTRIED = [2, 2, 2, 3], [6, 2, 6, 3], [6, 4, 6, 5]
WALLS = [
    ["wall", [2, 0, 2, 2]],
    ["door", INNER],
    ["wall", [2, 3, 2, 6]],
    ["window", [5, 0, 5, 6]],
    ["wall", [6, 5, 6, 6]],
    ["door", UNTRIED],
]
OPEN_TO_BOTH = [
    {"light": {"cell": [4, 3], "radius": 3}},
    {"chest": {"cell": [1, 0], "locked": True, "money": 3}},
    {"trap": {"cell": [3, 1], "effects": [{"kind": "damage", "amount": "1d4"}]}},
    {"room": {"cell": [2, 0], "to": [4, 5], "text": "A cold hall."}},
    {"stairs": {"cell": [5, 5]}},
]
NEVER_FOUND = {"hidden": True, "find_harder": HOPELESS}
PLAIN = {"draw": [["wall", [6, 0, 6, 4]]], "place": [{"chest": {"cell": [5, 1]}}]}
PIECED = [["wall", [6, 0, 6, 2]], ["door", GAP], ["wall", [6, 3, 6, 4]]]
SECRETS = {
    "a secret door": {"draw": PIECED, "doors": [{"door": GAP, "secret": True, "find_harder": HOPELESS}]},
    "an untried lock": {"doors": [{"door": UNTRIED, "locked": True, "card": "iron_key"}]},
    "what a chest holds": {
        "place": [{"chest": {"cell": [5, 1], "locked": True, "text": "Gold!", "money": 9}}]
    },
    "hidden things": {
        "place": [
            {"trap": {"cell": [5, 2], "name": "Pit", **NEVER_FOUND}},
            {"trap": {"cell": [5, 3], "look": "trigger", "text": "Boo"}},
            {"chest": {"cell": [0, 5], **NEVER_FOUND}},
            {"stairs": {"cell": [0, 0], **NEVER_FOUND}},
            {"pin": {"cell": [1, 1], "text": "The butler did it"}},
            {"room": {"cell": [5, 0], "to": [9, 5], "text": "The vault."}},
        ]
    },
    "what lies unseen": {
        "paint": {"r": [[7, 2]]},
        "place": [
            {"light": {"cell": [6, 2], "radius": 9}, "chest": {"cell": [7, 2]}, "stairs": {"cell": [8, 2]}}
        ],
    },
}
UP_TO_THE_WINDOWS = [
    {"type": "move", "to": [1, 2]},
    {"type": "set_door", "door": INNER, "open": True},
    {"type": "move", "to": [4, 2]},
    {"type": "search"},
]


def dungeon(system, secret=None):
    secret = secret or {}
    edits = {**PLAIN, **secret, "place": [*OPEN_TO_BOTH, *PLAIN["place"], *secret.get("place", ())]}
    return Dungeon(system, WALLS, (10, 6), (0, 2), pack=["torch"], dark=True, **edits)


def next_command(table, random):
    """It need not be legal: a refusal could give a secret away too."""
    view, player = table.view(), table.player.key
    actor = view["fight"] and view["fight"]["turn"]
    if view["pending"]:
        return "gm", {"type": "answer", "decision": view["pending"]["id"], "option": "take"}
    thing = random.choice(["d6000-2000-6000-3000", "chest-0-5", "stairs-0-0", "trap-5-2", "chest-7-2"])
    tries = [
        *({"type": "move", "to": [random.randrange(7), random.randrange(6)]} for _ in range(6)),
        {"type": "set_door", "door": INNER, "open": True},
        {"type": "set_door", "door": GAP, "open": True},
        {"type": random.choice(["try_to_open", "disarm", "take_stairs"]), "thing": thing},
        *(deed["command"] for deed in table.section("at_hand", table.player)),
    ]
    choices = [
        *((player, {**command, "actor": "ada"}) for command in tries),
        ("gm", {"type": "set_door", "door": INNER, "open": True}),
        (
            "gm",
            {"type": "end_fight", "outcome": "talk"}
            if actor
            else {"type": "start_fight", "monsters": {"rat": 1}},
        ),
        ("gm", {"type": "add_fighter", "monster": "rat", "cell": [random.randrange(5), random.randrange(6)]}),
        ("gm", {"type": "undo"}) if len(table.log()) > 12 else ("gm", {"type": "say", "text": "Hm"}),
        *[("gm", {"type": "play_turn", "actor": actor})] * (4 if actor else 0),
        *(("gm", command) for command in offered(view["actions"])[:1]),
    ]
    return random.choice(choices)


def received(table, seat):
    names = ("field", "field_sight", "fixtures", "at_hand", "battle_maps")
    sections = [table.shown(name, seat) for name in names]
    return json.dumps([table.view(seat), sections, table.journal[-1].told_to(seat)], default=dict)


@pytest.mark.slow
@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_players_and_spectators_get_the_same_bytes_whatever_is_hidden(system):
    plain, others = dungeon(system), {name: dungeon(system, secret) for name, secret in SECRETS.items()}
    random, seats = Random(1), (SPECTATOR, plain.player)
    opening = [(plain.player.key, {**command, "actor": "ada"}) for command in UP_TO_THE_WINDOWS]
    for at in range(COMMANDS):
        sender, command = opening[at] if at < len(opening) else next_command(plain, random)
        outcome, expected = plain.attempt(sender, command), [received(plain, seat) for seat in seats]
        for name, table in others.items():
            assert table.attempt(sender, command) == outcome or sender == GM.key, (name, command)
            assert [received(table, seat) for seat in seats] == expected, (name, command)
    assert {"searched", "light_changed", "story", "fight_started"} <= {it["type"] for it in plain.log()}
    assert all("overlooked" in str(others[name].log()) for name in ("a secret door", "hidden things"))
    assert all(table.state() != plain.state() for table in others.values())


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_undo_restores_everything_that_a_deed_in_a_dungeon_changed(system):
    table = dungeon(system, SECRETS["hidden things"])
    assert undo_each_action(table, next_command, COMMANDS) > COMMANDS // 5


def cells_of(picture, letters):
    return [[x, y] for y, row in enumerate(picture) for x, letter in enumerate(row) if letter in letters]


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("is_upright", [False, True])
@pytest.mark.parametrize(
    ("picture", "door"),
    [
        pytest.param(["...#..", "...#..", "...S..", "...#.."], [3, 2, 3, 3], id="in a room's wall"),
        pytest.param(["...#..", "...S..", "...S..", "...#.."], [3, 1, 3, 3], id="two cells wide"),
        pytest.param(["###...", "###S..", "...S..", "###S.."], [3, 2, 3, 3], id="at a dead end"),
    ],
)
def test_a_secret_door_in_a_gap_in_masonry_reaches_players_as_masonry(picture, door, is_upright, dark):
    def turned(at):
        return [at[index ^ 1] for index in range(len(at))] if is_upright else at

    def built(letters, walls, **edits):
        paint = {"#": [*map(turned, cells_of(picture, letters))]}
        return Dungeon(
            "d12", walls, turned([6, 4]), turned([0, 2]), pack=["torch"], paint=paint, dark=dark, **edits
        )

    hides = {
        "doors": [{"door": turned(door), "secret": True}],
        "place": [{"chest": {"cell": turned([3, 2])}}],
    }
    solid, secret = built("#S", []), built("#", [["door", turned(door)]], **hides)
    walled = built("#", [["wall", turned(door)]])
    for command in (
        {"type": "move", "to": turned([2, 2])},
        {"type": "move", "to": turned([3, 2])},
        {"type": "set_light", "card": "torch"},
        {"type": "move", "to": turned([0, 2])},
    ):
        outcomes = [it.attempt(it.player.key, {**command, "actor": "ada"}) for it in (solid, secret, walled)]
        assert outcomes[0] == outcomes[1] == outcomes[2]
        for name in ("field", "field_sight", "fixtures"):
            assert secret.shown(name) == solid.shown(name) == walled.shown(name), (name, command)
    secret.do("set_door", door=turned(door), open=True)
    assert len(secret.marks()) == 1


def test_a_secret_door_in_a_line_drawn_along_masonry_reaches_players_as_that_line():
    paint = {"#": [[4, 0], [4, 2]]}
    solid = Dungeon(walls=[["wall", [4, 0, 4, 3]]], paint=paint)
    secret = Dungeon(paint=paint, doors=[{"door": DOOR, "secret": True}])
    assert secret.shown("field") == solid.shown("field")
