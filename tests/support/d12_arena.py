"""A duel with cards of the test's own, so that rebalancing the shipped ones changes nothing here."""

from app.systems.d12.cards import D12Card
from tests.support.table import Table


def add_card(table, key, type="ability", **fields):
    table.put(D12Card.model_validate({"key": key, "type": type, "name": key.title(), **fields}))


def spell_duel(distance=0, foes=("orc",), **ability):
    """Ada, who knows `spell` and acts first, against orcs. Everyone has 30 health and 7 points."""
    table = Table()
    add_card(table, "spell", **ability)
    table.add("ada", melee=5, ranged=5)
    table.do("teach_ability", character="ada", ability="spell")
    for foe in foes:
        table.add(foe, side="foes")
    if distance is not None:
        table.do("start_fight", foes=foes, distance=distance)
    return table


def cast(table, target="orc", **fields):
    return table.do("use_ability", actor="ada", ability="spell", target=target, **fields)


def next_round(table):
    started = table.view()["fight"]["round"]
    while (fight := table.view()["fight"]) and fight["round"] == started:
        table.do("end_turn", actor=fight["turn"])
