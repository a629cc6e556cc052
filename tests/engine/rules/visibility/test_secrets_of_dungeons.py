"""Two dungeons that differ only in what is hidden, played side by side under the same commands."""

import json
from itertools import product
from random import Random

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from tests.support.dungeon import DOOR, HOPELESS, Dungeon, undo_each_action
from tests.support.own_rules import ability, harm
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


ONE_GAP = ["...#..", "...#..", "...S..", "...#.."]
# However the GM has drawn it in that gap.
DOORS_IN_THE_GAP = {
    "on the near edge": [3, 2, 3, 3],
    "on the far edge": [4, 2, 4, 3],
    "through the middle": [3.5, 2, 3.5, 3],
    "off the middle": [3.25, 2, 3.25, 3],
    "just off the edge": [2.95, 2, 2.95, 3],
    "too long": [3.5, 1.5, 3.5, 3.5],
    "too long on the edge": [3, 1.5, 3, 3.5],
    "too short": [3.5, 2.1, 3.5, 2.9],
    "slanting": [3, 2, 4, 3],
}


def gap_and_twin(door, **edits):
    """Masonry with a secret door in it, and the same without. Both can be walked round."""
    rows = ["......", *ONE_GAP[1:]]
    hides = {"walls": [["door", door]], "doors": [{"door": door, "secret": True}]}
    return [
        Dungeon(size=(6, 4), start=(0, 2), paint={"#": cells_of(rows, letters)}, **more, **edits)
        for letters, more in (("#", hides), ("#S", {"walls": []}))
    ]


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("is_upright", [False, True])
@pytest.mark.parametrize(
    ("picture", "door"),
    [
        *(pytest.param(ONE_GAP, door, id=name) for name, door in DOORS_IN_THE_GAP.items()),
        pytest.param(["...#..", "...S..", "...S..", "...#.."], [3, 1, 3, 3], id="two cells wide"),
        pytest.param(["...#..", "...S..", "...S..", "...#.."], [3.5, 1, 3.5, 3], id="wide and in the middle"),
        pytest.param(["...###", "...###", "...SSS", "...###"], [3.5, 2, 3.5, 3], id="inside a passage"),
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
    walled = built("#", [["wall", turned([3, 1 if picture[1] == "...S.." else 2, 3, 3])]])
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


@pytest.mark.parametrize("door", DOORS_IN_THE_GAP.values(), ids=DOORS_IN_THE_GAP)
def test_a_secret_door_in_masonry_is_masonry_from_both_sides_and_is_found_from_the_far_one(door):
    secret, solid = gap_and_twin(door)
    for cell in ([2, 2], [3, 0], [5, 0], [4, 2], [3, 2]):
        command = {"type": "move", "actor": "ada", "to": cell}
        assert secret.attempt(secret.player.key, command) == solid.attempt(solid.player.key, command)
        for name in ("field", "field_sight"):
            assert secret.shown(name) == solid.shown(name), (name, cell)
    secret.do("set_rule", name="search_with", value="")
    assert [it["type"] for it in secret.act("search")] == ["searched", "discovered"]
    secret.do("set_door", door=door, open=True)
    secret.walk([3, 2])
    assert secret.walk([2, 2])[0]["steps"] == 1


def test_finding_one_of_two_secret_doors_in_a_gap_opens_that_side_alone():
    near, far = DOORS_IN_THE_GAP["on the near edge"], DOORS_IN_THE_GAP["on the far edge"]
    table = Dungeon(
        walls=[["door", near], ["door", far]],
        size=(6, 4),
        paint={"#": cells_of(ONE_GAP, "#")},
        doors=[{"door": door, "secret": True} for door in (near, far)],
    )
    table.do("set_door", door=near, open=True)
    table.walk([2, 2])
    table.walk([3, 2])
    assert table.cannot("move", to=[4, 2]) == "no_way_there"


@pytest.mark.parametrize("area", ["circle", "cone", "line"])
def test_an_area_aimed_at_any_cell_is_answered_alike_with_a_secret_door_in_the_masonry_and_without(area):
    def answers(table):
        ability(table, range=9, area=area, extent=4, effects=[harm(1)])
        table.do("teach_ability", character="ada", ability="spell")
        table.foe("orc", (2, 1), max_hp=99)
        table.do("start_fight", foes=["orc"])
        table.turn_to("ada")
        aimed = {"type": "use_ability", "actor": "ada", "ability": "spell"}
        cells = product(range(6), range(4))
        return {cell: table.fork().attempt(table.player.key, {**aimed, "cell": cell}) for cell in cells}

    secret, solid = map(answers, gap_and_twin(DOORS_IN_THE_GAP["on the near edge"]))
    assert secret == solid
    assert secret[3, 2] == secret[3, 1] != secret[2, 2]


def test_a_secret_door_in_a_line_drawn_along_masonry_reaches_players_as_that_line():
    paint = {"#": [[4, 0], [4, 2]]}
    solid = Dungeon(walls=[["wall", [4, 0, 4, 3]]], paint=paint)
    secret = Dungeon(paint=paint, doors=[{"door": DOOR, "secret": True}])
    assert secret.shown("field") == solid.shown("field")
