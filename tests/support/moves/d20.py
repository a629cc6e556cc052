"""What the seeded bot does in d20 beyond the attacks that the view offers."""

from tests.support.random_play import move, someone


@move(6, systems=["d20"])
def change_stance(view, random):
    actor, stance = someone(view, random, alive=True), random.choice(["dodge", "block", "deflect"])
    return actor and {"type": "set_stance", "actor": actor, "stance": stance}


@move(2, during=["fight"], systems=["d20"])
def say_how_it_is_shot_at(view, random):
    aim = random.choice(["motionless", "moving", "by_sound"])
    return {"type": "set_aim", "character": random.choice(view["fight"]["order"]), "aim": aim}


@move(1, systems=["d20"])
def regrade(view, random):
    owner, card = someone(view, random, side="party"), random.choice(["sword", "arrows", "dagger"])
    return owner and {
        "type": "set_quality",
        "character": owner,
        "card": card,
        "quality": random.randint(0, 5),
    }


@move(1, systems=["d20"])
def switch_initiative(view, random):
    return {"type": "set_rule", "name": "initiative", "value": random.choice(["each_round", "once"])}
