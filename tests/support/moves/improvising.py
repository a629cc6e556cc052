"""What the random player does with rulings, sides, neutrals, drawings and the table's settings."""

from tests.support.random_play import ANY_TIME, move, someone

OUTCOMES = (
    {"kind": "push", "amount": 2},
    {"kind": "damage", "amount": "1d6"},
    {"kind": "condition", "name": "Prone", "forbids": ["moving"], "rounds": 1},
)


def _asked(view, kind):
    return next((decision for decision in view["decisions"] if decision["kind"] == kind), None)


@move(3, during=ANY_TIME)
def try_something(view, random):
    actor = someone(view, random, side="party", alive=True)
    return actor and {"type": "attempt", "actor": actor, "text": "A shove", "target": someone(view, random)}


@move(60, during=["pause"])
def rule_on_it(view, random):
    if not (asked := _asked(view, "ruling")):
        return None
    stat = random.choice([None, *asked["stats"][:2]])
    return {
        "type": "rule_on",
        "decision": asked["id"],
        "check": stat,
        "against": stat if asked["target"] and random.random() < 0.5 else None,
        "secret": random.random() < 0.3,
        "time": asked["time"] or 0,
        "effects": [random.choice(OUTCOMES)],
        "failure_effects": [{**random.choice(OUTCOMES), "on": "user"}],
    }


@move(1)
def keep_a_ruling(view, random):
    fields = {"name": "Trip", "time": 1, "range": 2, "effects": [random.choice(OUTCOMES)]}
    return {"type": "save_to_library", "things": [{"kind": "ruling", "key": "trip", "fields": fields}]}


@move(2, during=ANY_TIME)
def change_sides(view, random):
    key = someone(view, random, side=random.choice(["foes", "foes", "neutral", "neutral", "party"]))
    return key and {"type": "set_side", "character": key, "side": random.choice(["party", "foes", "neutral"])}


@move(4, during=["fight"])
def play_the_foes(view, random):
    return {"type": "play_foes"}


@move(1, during=["fight"])
def bring_a_giant(view, random):
    key = someone(view, random, name="Giant", alive=True)
    giant = {"name": "Giant", "side": "foes", "size": random.randint(2, 3), "stats": {"max_hp": 8}}
    return {"type": "add_fighter", "character": key} if key else {"type": "add_character", **giant}


@move(6, during=["pause"])
def talk_first(view, random):
    asked = _asked(view, "encounter")
    return asked and {"type": "talk_first", "decision": asked["id"]}


@move(2, during=["map"])
def stop_talking(view, random):
    return someone(view, random, side="neutral") and {"type": "end_parley", "fight": random.random() < 0.6}


@move(2, during=ANY_TIME)
def change_a_setting(view, random):
    if name := random.choice([None, "quick_fights", "gm_screen", "players_draw"]):
        return {"type": "edit_campaign", name: not view["campaign"][name]}
    return {"type": "set_rule", "name": "at_zero", "value": random.choice(["dead", "down", "down"])}


@move(1, during=ANY_TIME)
def scribble(view, random):
    if view["drawings"] and random.random() < 0.3:
        return {"type": "erase_drawings", "drawings": [random.choice(sorted(view["drawings"]))]}
    on, shared = random.choice(["world", "field"]), random.random() < 0.5
    return {"type": "draw", "on": on, "kind": "pen", "points": [[1, 1], [2.5, 3]], "shared": shared}
