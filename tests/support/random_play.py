"""A seeded bot that plays any system from the GM's view alone, for the property tests.

To teach it a feature, write functions marked `@move` in a file in `moves/`.
A move gets the view and a `Random`, and returns a command or None. It need not be legal: refusals are play
too. Any `command` that the view's `actions` offers is already tried.
"""

from functools import cache
from importlib import import_module
from pathlib import Path

MOVES = {}


def move(weight, *, during=("map", "fight"), systems=None):
    """`during` names the moments it fits: `map`, `fight`, and `pause` while a decision is pending."""

    def register(choose):
        MOVES[f"{choose.__module__}.{choose.__name__}"] = (choose, weight, during, systems)
        return choose

    return register


@cache
def _moves():
    for path in Path(__file__).with_name("moves").glob("*.py"):
        import_module(f"{__package__}.moves.{path.stem}")
    return [MOVES[name] for name in sorted(MOVES)]


def next_command(view, random):
    """The key of the seat that sends it, and the command."""
    moment = "pause" if view["pending"] else "fight" if view["fight"] else "map"
    fitting = [
        (choose, weight)
        for choose, weight, during, systems in _moves()
        if moment in during and (systems is None or view["campaign"]["system"] in systems)
    ]
    choices, weights = zip(*fitting, strict=True)
    command = next(filter(None, (choose(view, random) for choose in random.choices(choices, weights, k=200))))
    return _sender(view, command, random), command


def _sender(view, command, random):
    asked = view["pending"]["character"] if command["type"] == "answer" and view["pending"] else None
    owner = view["characters"].get(command.get("actor") or asked, {}).get("owner")
    if command["type"] == "say":
        return random.choice(["gm", *(seat["key"] for seat in view["seats"])])
    return owner if owner and random.random() < 0.7 else "gm"


def someone(view, random, **having):
    """The key of a character whose view has these values, or None."""
    found = [key for key, character in view["characters"].items() if having.items() <= character.items()]
    return random.choice(found) if found else None


def offered(actions):
    """Every command in the view's `actions` that has no reason against it."""
    if isinstance(actions, dict):
        own = [actions["command"]] if actions.get("command") and not actions.get("why_not") else []
        return own + offered([value for key, value in actions.items() if key != "command"])
    return [command for part in actions for command in offered(part)] if isinstance(actions, list) else []


ANY_TIME = ("map", "fight", "pause")


@move(40, during=["pause"])
def answer(view, random):
    asked = random.choice(view["decisions"])
    option = asked["options"][0] if random.random() < 0.4 else random.choice(asked["options"])
    return {"type": "answer", "decision": asked["id"], "option": option}


@move(20, during=["map"])
def march(view, random):
    if someone(view, random, side="party", alive=True) is None:
        return correct_health(view, random)
    if view["party"]["route"] and random.random() < 0.5:
        return {"type": "resume_travel"}
    (x, y), (dx, dy) = (
        view["party"]["cell"],
        random.choice([(1, 0), (1, 1), (0, 1), (1, -1), (-1, 0), (0, -1)]),
    )
    path = [[x + dx * step, y + dy * step] for step in range(1, random.randint(2, 6))]
    hungry = someone(view, random, side="party", alive=True) if random.random() < 0.3 else None
    return {"type": "travel", "path": path, "unfed": [hungry] if hungry else []}


@move(4, during=["map"])
def stock_up(view, random):
    return {"type": "set_food", "food": random.choice([0, 10, 25, 200])}


@move(1, during=["map"])
def toggle_the_flag(view, random):
    return {"type": "set_flag", "flag": "final_decision", "on": not view["party"]["flags"]}


@move(3)
def add_a_foe(view, random):
    foe = {"key": f"thug{view['seq']}", "name": "Thug", "side": "foes", "hidden": random.random() < 0.4}
    return {"type": "add_character", **foe, "stats": {"max_hp": random.randint(3, 12)}}


@move(2, during=["fight"])
def spring_an_ambush(view, random):
    """Two steps, since a foe must be on the field for the players to see it revealed."""
    key = someone(view, random, side="foes", alive=True, hidden=True)
    if key and key not in view["fight"]["order"]:
        return {"type": "add_fighter", "character": key}
    return key and {"type": "set_hidden", "character": key, "hidden": False}


@move(5, during=["map"])
def pick_a_fight(view, random):
    foe = someone(view, random, side="foes", alive=True)
    return foe and {"type": "start_fight", "foes": [foe], "distance": random.randint(0, 4)}


@move(30, during=["fight"])
def act(view, random):
    commands = offered(view["actions"])
    return random.choice(commands) if commands else None


@move(12, during=["fight"])
def step(view, random):
    actions = view["actions"]
    if not actions or not actions["reach"]:
        return None
    order = {"type": "move", "actor": actions["actor"]}
    if random.random() < 0.3:
        return {**order, "to": random.choice(actions["reach"])[:2]}
    others = [key for key in view["fight"]["order"] if key != actions["actor"]]
    aim = {random.choice(["toward", "toward", "away"]): random.choice(others)}
    return {**order, **aim, "steps": random.randint(1, max(1, actions["stride"]))}


@move(14, during=["fight"])
def finish_the_turn(view, random):
    actor = view["fight"]["turn"]
    return actor and {"type": random.choice(["end_turn", "play_turn", "play_turn"]), "actor": actor}


@move(4, during=["fight", "pause"])
def rearrange(view, random):
    key = someone(view, random, side="foes", alive=True)
    if key is None or view["fight"] is None:
        return None
    if key not in view["fight"]["order"]:
        return {"type": "add_fighter", "character": key}
    hide = {"type": "set_hidden", "character": key, "hidden": not view["characters"][key]["hidden"]}
    return random.choice([hide, hide, {"type": "remove_fighter", "character": key}])


@move(2, during=["fight", "pause"])
def call_it_off(view, random):
    return view["fight"] and {"type": "end_fight", "outcome": random.choice(["flight", "talk"])}


@move(3, during=ANY_TIME)
def correct_health(view, random):
    key = someone(view, random, side="party", alive=False) or someone(view, random)
    hp = key and random.choice([0, 1, view["characters"][key]["max_hp"], view["characters"][key]["max_hp"]])
    return key and {"type": "set_stat", "character": key, "name": "hp", "value": hp}


@move(2, during=ANY_TIME)
def chat(view, random):
    return {"type": "say", "text": f"Привет <b>{view['seq']}</b>", **random.choice([{}, {}, {"to": "gm"}])}


@move(2, during=["map"])
def seat_a_player(view, random):
    hero = someone(view, random, side="party", owner=None, alive=True, companion=False)
    return hero and {"type": "add_seat", "name": f"Player {view['seq']}", "character": hero}


@move(3, during=ANY_TIME)
def undo(view, random):
    return {"type": "undo"}
