"""The duel of the rulebook's examples: Ada against an orc that takes a long time to kill."""

from tests.support.table import Table, of_type

ADA = {"strength": 3, "weightlifting": 2, "dexterity": 3, "blades": 5, "unarmed": 5, "shields": 5}


def duel(equip=("sword",), *, talents=(), foe=None, foe_equip=("sword",), stance=None, distance=0, **stats):
    """Ada goes first. Her weapon is of quality 1."""
    table = Table("d20")
    table.add("ada", equip=equip, talents=talents, **{**ADA, **stats})
    table.add("orc", side="foes", equip=foe_equip, **{"max_hp": 1000, **(foe or {"ac": 0})})
    for card in equip[:1]:
        table.do("set_quality", character="ada", card=card, quality=1)
    if stance:
        table.do("set_stance", actor="orc", stance=stance)
    table.do("start_fight", foes=["orc"], distance=distance, dice=[19, 2])
    return table


def attack(table, *dice, way="main", actor="ada", target="orc", **more):
    return table.do("attack", actor=actor, target=target, dice=dice, **{"with": way}, **more)


def totals(events):
    return [event["total"] for event in of_type(events, "attack")]


def damage(events):
    return sum(event["damage"] for event in of_type(events, "damage"))


def turn(table):
    return table.view()["fight"]["turn"]


def left(table, key="ada"):
    return [pool["left"] for pool in table.character(key)["pools"]]
