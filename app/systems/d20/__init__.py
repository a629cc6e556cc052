"""The d20 system: a die plus ranks against a number, and rounds of single blows that alternate."""

from types import MappingProxyType

from app.engine.features import EFFECTS, FEATURES
from app.engine.kernel.registry import Feature, Registry
from app.systems.d20.attack import Attack
from app.systems.d20.cards import D20Card
from app.systems.d20.defence import SetAim, SetStance
from app.systems.d20.events import EVENTS
from app.systems.d20.library import HINTS
from app.systems.d20.pools import D20Fighter, lose_actions
from app.systems.d20.quality import SetQuality
from app.systems.d20.rules import D20Rules
from app.systems.d20.sheet import D20Sheets
from app.systems.d20.tactics import NextMonster, Tactics
from app.systems.d20.turns import D20Abilities, D20Turns

FEATURE = Feature(
    "d20",
    events=EVENTS,
    entities=(D20Rules,),
    commands=(Attack, SetStance, SetAim, SetQuality),
    steps=(Tactics, NextMonster),
    replaces=(D20Card, D20Fighter),
)


class D20:
    key = "d20"
    registry = Registry([*FEATURES, FEATURE])
    hints = HINTS
    effects = MappingProxyType({**EFFECTS, "ap_loss": lose_actions})
    abilities = D20Abilities()
    sheets = D20Sheets()
    turns = D20Turns()
