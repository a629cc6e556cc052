"""A system with no rules in code: the GM's stats and formulas are all there is."""

from types import MappingProxyType

from app.engine.features import EFFECTS, FEATURES
from app.engine.kernel.registry import Feature, Registry
from app.systems.custom.allowance import CustomFighter, lose_actions
from app.systems.custom.attack import Attack
from app.systems.custom.cards import HINTS, CustomCard
from app.systems.custom.events import EVENTS
from app.systems.custom.rules import CustomRules
from app.systems.custom.sheet import CustomSheets
from app.systems.custom.tactics import Tactics
from app.systems.custom.turns import CustomAbilities, CustomTurns

FEATURE = Feature(
    "custom",
    events=EVENTS,
    entities=(CustomRules,),
    commands=(Attack,),
    steps=(Tactics,),
    replaces=(CustomCard, CustomFighter),
)


class Custom:
    key = "custom"
    registry = Registry([*FEATURES, FEATURE])
    hints = HINTS
    effects = MappingProxyType({**EFFECTS, "ap_loss": lose_actions})
    abilities = CustomAbilities()
    sheets = CustomSheets()
    turns = CustomTurns()
