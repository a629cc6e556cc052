"""Neutrals, rulings and parleys."""

from tests.saves.tour.stage import HERO


def play(table):
    table.do("add_character", key="marta", name="Марта", side="neutral", home="copperford")
    table.do("add_character", key="beggar", name="Нищий", side="neutral")
    for hidden in (True, False):
        table.do("set_hidden", character="beggar", hidden=hidden)
    _rulings(table)
    _parley(table)


def _rulings(table):
    bribe = {"by": table.player, "actor": HERO, "text": "Подкупить", "target": "beggar"}
    table.do("attempt", **bribe)
    table.answer("refuse")
    table.do("edit_campaign", players_enter_dice=True)
    table.do("attempt", **bribe)
    terms = {"check": "traveller", "effects": [{"kind": "healing", "amount": 1}]}
    table.do("rule_on", decision=table.decision, **terms)
    table.answer("roll", by=table.player, dice=[7])
    table.do("edit_campaign", players_enter_dice=False)
    table.write("ruling", "breather", target="self", secret=True, **terms)
    table.do("use_ruling", by=table.player, actor=HERO, ruling="breather")


def _parley(table):
    table.write_table("camp", foes=[{"monster": "wolf", "count": "2"}])
    table.do("start_encounter", table="camp")
    wolf = table.make("character", "talk_first", decision=table.decision)
    table.do("set_side", character=wolf, side="neutral")
    table.do("end_parley")
    table.do("set_side", character=wolf, side="foes")
    table.do("remove_character", character=wolf)
