"""What the random player does with effects, checks and advancement."""

from tests.support.random_play import ANY_TIME, move, someone

EFFECTS = (
    {"kind": "damage", "amount": "1d6"},
    {"kind": "healing", "amount": "2d6"},
    {"kind": "ap_loss", "amount": 2},
    {"kind": "madness", "amount": 6},
    {"kind": "modifier", "stat": "max_hp", "amount": -4, "rounds": 1, "name": "Frail"},
    {"kind": "damage_each_round", "amount": "1d4", "rounds": 2, "name": "Venom"},
)


@move(4, during=ANY_TIME)
def deal_an_effect(view, random):
    key = someone(view, random, alive=True)
    return key and {"type": "apply_effect", "characters": [key], "effect": random.choice(EFFECTS)}


@move(1)
def ask_everyone(view, random):
    return {"type": "ask_check", "skill": "traveller", "harder": random.randint(-2, 2)}


@move(2, during=["map"])
def grow(view, random):
    hero = someone(view, random, side="party")
    spend = {"type": "advance", "character": hero, "name": "cooking"}
    return hero and random.choice([{"type": "award_points", "points": 3}, spend])


@move(1, during=["map"])
def come_and_go(view, random):
    hero = someone(view, random, absent=True) or someone(view, random, side="party")
    return hero and {
        "type": "set_presence",
        "character": hero,
        "absent": not view["characters"][hero]["absent"],
    }


@move(1, during=["map"])
def inherit(view, random):
    dead, heir = (someone(view, random, side="party", alive=alive) for alive in (False, True))
    return dead and heir and {"type": "pass_on_gear", "character": dead, "to": heir}
