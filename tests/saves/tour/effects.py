"""Pools, triggers, and an effect of every kind."""

from typing import get_args

from app.engine.model.effect import When
from app.engine.rules.effects.applying import effect_kinds
from tests.saves.tour.stage import HERO

ONLY_IN_A_FIGHT = ("push", "pull", "ap_loss")
# For the kinds that need more than an amount.
FIELDS = {
    "condition": {"name": "Меченый", "modifiers": {"traveller": -1}, "forbids": ["moving"]},
    "end_condition": {"name": "Меченый"},
    "modifier": {"stat": "traveller", "amount": "1"},
    "damage_each_round": {"amount": "1d4", "rounds": 2},
    "summon": {"monster": "wolf"},
    "text": {"text": "Икота"},
    "spend": {"pool": "nerve", "amount": "1"},
    "restore": {"pool": "nerve", "amount": "1"},
    "give": {"card": "turnips"},
    "take": {"card": "turnips"},
}


def play(table):
    table.write("stat", "nerve", group="pool", formula="3 + @traveller")
    table.do("spend_pool", by=table.player, character=HERO, pool="nerve", amount=1)
    effects = [{"kind": kind, **FIELDS.get(kind, {"amount": "1"})} for kind in effect_kinds(table.world)]
    table.write("card", "grimoire", type="ability", effects=effects)
    for effect in effects:
        if effect["kind"] not in ONLY_IN_A_FIGHT:
            table.affect(HERO, **effect)
    table.affect(HERO, "damage", amount="1", check={"skill": "traveller", "passing": "cancels", "harder": -5})
    _mistakes(table)
    _triggers(table)


def _mistakes(table):
    table.affect(HERO, "healing", amount="1 / (@traveller - @traveller)")
    endless = {"when": "damaged", "effects": [{"kind": "damage", "amount": "1"}]}
    table.affect(HERO, "condition", name="Чесотка", triggers=[endless])
    table.affect(HERO, "damage", amount="1")
    table.do("end_condition", character=HERO, name="Чесотка")


def _triggers(table):
    omen = {"if": "@nerve > 0", "once": "day", "effects": [{"kind": "text", "text": "Ворон каркает."}]}
    omens = [
        {"kind": "trigger", "key": when, "fields": {"name": "Примета", "when": when, **omen}}
        for when in get_args(When)
    ]
    table.do("save_to_library", things=omens)
    table.do("delete_from_library", things=[{"kind": "trigger", "key": it["key"]} for it in omens[1:]])
