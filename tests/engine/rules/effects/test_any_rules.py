"""Made-up rule packs: each is refused, or plays without a crash and without a refusal that stops the game."""

import json
from random import Random
from typing import get_args

import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st

from app.engine.kernel.seats import SPECTATOR
from app.engine.model.effect import EffectKind, When
from app.engine.rules.travel.commands import Travel
from app.engine.rules.travel.previews import foretell
from app.importers.packs import read_pack, write_pack
from app.systems import SYSTEMS
from app.web.rendering import Renderer
from tests.support.stage import east
from tests.support.table import Table

pytestmark = pytest.mark.slow

RENDERER = Renderer("", "test")
OWN = ["0", "2", "-3", "1000000", "@hp", "@max_hp", "@grit", "@mana", "@max_mana"]


def formulas(words):
    word = st.sampled_from(words)
    signs = st.sampled_from(["+", "-", "*", "/", ">", "or"])
    return word | st.tuples(word, signs, word).map(
        lambda it: "({}) {} ({})".format(*it).replace("/ (0)", "/ 7")
    )


AIMED = [*OWN, "1d6", "@target.hp", "@target.edge", "@distance", "@round"]
STAT = st.sampled_from(["max_hp", "grit", "edge", "mana"])
CHECK = st.none() | st.fixed_dictionaries(
    {"skill": st.just("grit"), "passing": st.sampled_from(["halves", "cancels"])}
)


def effects(inner):
    fields = {
        "kind": st.sampled_from(get_args(EffectKind)),
        "amount": formulas(AIMED),
        "on": st.sampled_from(["target", "user", "other"]),
        "stat": STAT,
        "rounds": st.integers(1, 2),
        "check": CHECK,
        "modifiers": st.dictionaries(STAT, st.sampled_from([-99, 3]), max_size=1),
        "forbids": st.lists(st.sampled_from(["moving", "acting"]), max_size=1),
        "triggers": inner,
    }
    fixed = {"name": "Odd", "text": "Odd", "pool": "mana", "monster": "beast", "card": "blade"}
    return st.lists(st.fixed_dictionaries(fields).map(lambda it: fixed | it), min_size=1, max_size=2)


def triggers(inner=None):
    fields = {
        "when": st.sampled_from(get_args(When)),
        "if": st.none() | formulas([*AIMED, "@amount"]),
        "once": st.sampled_from([None, None, "fight", "day"]),
        "public": st.booleans(),
        "effects": effects(st.just([]) if inner is None else inner),
    }
    return st.lists(st.fixed_dictionaries(fields), max_size=1 if inner is None else 3)


@st.composite
def packs(draw, system):
    carried, laid = triggers(triggers()), effects(triggers())
    spell = {
        "target": st.sampled_from(["foe", "ally", "self", "foes", "allies"]),
        "area": st.sampled_from([None, "circle", "cone", "line"]),
        "pool": st.sampled_from([None, "mana"]),
        "recharge": st.none() | formulas(AIMED),
        "effects": laid,
        "triggers": carried,
    }
    stats = {
        "grit": {"group": "skill", "default": 2},
        "mana": {"group": "pool", "formula": draw(formulas(["4", "-3", "@grit"]))},
        "edge": {"group": "derived", "formula": draw(formulas(OWN))},
        "max_hp": {"group": "derived", "formula": draw(formulas(["20", "9", "@grit", "@mana"]))},
    }
    things = [
        *(("stat", key, fields) for key, fields in stats.items()),
        ("card", "blade", {"type": "weapon", "hands": 1, "effects": draw(laid), "triggers": draw(carried)}),
        ("card", "spell", {"type": "ability", "range": 5, **draw(st.fixed_dictionaries(spell))}),
        ("monster", "beast", {"equip": ["blade"], "abilities": ["spell"], "triggers": draw(carried)}),
        *(("trigger", f"t{place}", fields) for place, fields in enumerate(draw(carried))),
    ]
    words = {"check": [*OWN, "1d6", "@skill"], "to_hit": AIMED, "damage": [*AIMED, "@weapon"]}
    words |= dict.fromkeys(("initiative", "steps", "actions"), (*OWN, "1d6"))
    rules = (
        {name: draw(st.just("") | formulas(it)) for name, it in words.items()} if system == "custom" else {}
    )
    written = [{"kind": kind, "key": key, "fields": {"name": key, **fields}} for kind, key, fields in things]
    return {"type": "import_rules", "things": written, "rules": rules}


def next_command(table, random):
    """Always one that the table must accept."""
    view = table.view()
    if asked := view["pending"]:
        return {"type": "answer", "decision": asked["id"], "option": asked["options"][-1]}
    if view["fight"]:
        aims = [aim for it in view["actions"]["abilities"] for aim in it["aims"] if not aim["why_not"]]
        if aims and random.random() < 0.4:
            return random.choice(aims)["command"]
        if random.random() < 0.1:
            return {"type": "end_fight", "outcome": "talk"}
        return {"type": "play_turn", "actor": view["fight"]["turn"]}
    if dead := [key for key, it in view["characters"].items() if not it["alive"]]:
        return {"type": "set_stat", "character": dead[0], "name": "hp", "value": 1}
    march = foretell(table.world, Travel(path=east(table, 1)))["command"]
    return random.choice(
        [march, {"type": "rest"}, *[{"type": "start_fight", "monsters": {"beast": 2}, "distance": 1}] * 2]
    )


@pytest.mark.parametrize("system", SYSTEMS)
@settings(derandomize=True, database=None, deadline=None, max_examples=20)
@given(data=st.data())
def test_any_pack_plays_is_told_and_is_written_out(system, data):
    table, random = Table(system), Random(0)
    outcome = table.attempt("gm", data.draw(packs(system)))
    if isinstance(outcome, tuple):
        event("refused")
        assert outcome[1]["cause"].code in ("dice_too_large", "stat_circle"), outcome[1]["cause"].values
        return
    for key in ("ada", "bo"):
        table.do("add_character", key=key, name=key, equip=["blade"], abilities=["spell"])
    table.do("set_food", food=15)
    for _ in range(14):
        command = next_command(table, random)
        outcome = table.attempt("gm", command)
        assert isinstance(outcome, list), (command, outcome)
        assert all(0 <= it["hp"] <= it["max_hp"] for it in table.view()["characters"].values())
        assert json.dumps([table.view(SPECTATOR), table.section("sheet", SPECTATOR)], default=dict)
    for entry in table.journal:
        for told in {it["type"]: it for it in entry.told_to(SPECTATOR)}.values():
            RENDERER.log_line("ru", system, told)
    assert read_pack(write_pack(table.world)).things
