"""No field that a card's form offers is ignored by the rules: changing any of them changes some play."""

import json
from itertools import product
from typing import get_args

import pytest

from app.engine.kernel.text import localise
from app.engine.model.card import Card, CardType
from app.engine.model.character import Character
from app.engine.rules.library.relevance import reshaped
from app.engine.rules.library.things import model_of
from app.engine.views.library import shelves
from app.engine.views.library_form import Form
from tests.support.random_play import offered
from tests.support.stage import save
from tests.support.table import ONE_OF_EACH, Table

pytestmark = pytest.mark.slow

# These say what it is and how it looks.
LABELS = {"name", "text", "icon", "type"}
HURT = [{"kind": "damage", "amount": "3"}]
# A field that is new to a form needs a value here.
OTHER_VALUES = {
    "price": 500,
    "bundle": 7,
    "hands": 2,
    "slot": "hat",
    "bonuses": {"max_hp": 9},
    "effects": HURT,
    "ap": 3,
    "ranged": True,
    "damage": "1d8+2",
    "critical": "5",
    "crit": 11,
    "absorbs": 2,
    "uses": 1,
    "critical_effects": HURT,
    "target": "allies",
    "range": 5,
    "check": "cooking",
    "triggers": [{"when": "rest", "effects": HURT}],
    "area": "circle",
    "extent": 9,
    "pool": "spite",
    "cost": 3,
    "recharge": "2",
    "skill": "unarmed",
    "multiplier": 3,
    "size": 4,
    "actions": 3,
    "ammunition": "arrows",
    "ac": 3,
    "light": 4,
}
VARIANTS = {"ability": [{"target": "self"}, {"area": "line", "extent": 1, "target": "foe", "pool": "nerve"}]}
# There an ability's check decides whether it is an attack.
D12_VARIANTS = {
    "ability": VARIANTS["ability"]
    + [
        {"check": check, "target": target}
        for check, target in product((None, "melee", "will"), ("foe", "self"))
    ]
}


def fought(table, distance, face):
    """Ada tries all that she is offered, twice over, and then the next fighter does."""
    table = table.fork()
    table.do(
        "start_fight",
        foes=["orc"],
        distance=distance,
        dice=[19, 2] if table.world.system.key == "d20" else [],
    )
    outcomes, dice = [], {"dice": [face] * (2 if table.world.system.key == "d12" else 1)}
    for _ in range(2):
        for command in offered(table.view()["actions"]):
            fork = table.fork()
            for _ in range(2):
                outcomes.append(fork.attempt("gm", {**command, **dice}))
                while pending := fork.view()["pending"]:
                    outcomes.append(fork.answer("block" if "block" in pending["options"] else "take"))
            outcomes.append(
                [fork.character(key).get(name) for key in ("ada", "orc") for name in ("ap", "pools")]
            )
        table.do("end_turn", actor=table.view()["fight"]["turn"])
    return outcomes


def played(blank, fields):
    """All that comes of a hero having such a card. It is told without the card's own description."""
    table = blank.fork()
    table.do("save_to_library", things=[{"kind": "card", "key": "it", "fields": fields}])
    is_ability = fields["type"] == "ability"
    table.add(
        "ada",
        equip=[] if is_ability else ["it"],
        pack=[] if is_ability else ["it"],
        **STATS[blank.world.system.key],
    )
    table.add("orc", side="foes", equip=["sword"], max_hp=200)
    if is_ability:
        table.add("bo", **({"initiative": 0} if blank.world.system.key == "d12" else {}))
        table.do("teach_ability", character="ada", ability="it")
    table.do("open_vendor", vendor="fence")
    table.do("deal_item", to="ada", card="sword")
    table.attempt("gm", {"type": "set_stance", "actor": "ada", "stance": "deflect"})
    outcomes = [table.world.get(Character, "ada").model_dump(include={"hp", "hands", "worn", "pack"})]
    for command in (
        {"type": "use_item", "card": "it"},
        {"type": "set_light", "card": "it"},
        {"type": "sell", "card": "it", "vendor": "fence"},
        {"type": "set_hands", "cards": ["it", "sword"]},
    ):
        outcomes.append(table.fork().attempt("gm", {"actor": "ada", **command}))
    outcomes.append(table.fork().attempt("gm", {"type": "rest"}))
    if fields["type"] in ("weapon", "shield", "ability"):
        top = 12 if blank.world.system.key == "d12" else 19
        outcomes += [fought(table, distance, face) for distance, face in ((0, 9), (0, top), (2, top))]
    return json.dumps(localise(outcomes, "en"), default=str)


STATS = {
    "d12": {"melee": 5, "blocking": 10, "initiative": 20, "max_ap": 12},
    "d20": {"blades": 5, "shields": 3, "strength": 5},
    "custom": {"melee": 5, "dexterity": 4},
}


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_every_field_of_every_new_card_changes_some_play(system):
    blank = Table(system)
    blank.do("save_to_library", things=[{"kind": "vendor", "key": "fence", "fields": {"name": "Fence"}}])
    for pool in ("nerve", "spite"):
        save(blank, "stat", pool, name=pool, group="pool", default=5)
    variants = D12_VARIANTS if system == "d12" else VARIANTS
    model, ignored = model_of(blank.world, Card.entity), []
    types = [shelf for shelf in shelves(blank.world) if shelf in get_args(CardType)]
    for type, variant in ((one, it) for one in types for it in variants.get(one, [{}])):
        fresh = {**reshaped(blank.world, model, {"type": type}), "name": "It", **variant}
        fresh = {name: value for name, value in fresh.items() if name not in ("key", "retired")}
        usual = played(blank, fresh)
        for name in {field["name"] for field in Form(blank.world).fields(model, fresh)} - LABELS:
            if played(blank, {**fresh, name: OTHER_VALUES[name]}) == usual:
                ignored.append((type, variant, name))
    assert {"weapon", "potion"} < set(types)
    assert ignored == []
