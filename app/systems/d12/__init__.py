"""The d12 system: checks against 12 less a skill, and turns paid for with action points."""

from types import MappingProxyType

from app.engine.features import EFFECTS, FEATURES
from app.engine.kernel.registry import Feature, Registry
from app.systems.d12.abilities import D12Abilities, Strike
from app.systems.d12.attack import Attack
from app.systems.d12.cards import D12Card
from app.systems.d12.crafts.alchemy import Brew, TeachRecipe
from app.systems.d12.crafts.recipes import Recipe, RecipeBook
from app.systems.d12.crafts.smithing import Forge
from app.systems.d12.defence import Block, Dodge
from app.systems.d12.events import EVENTS
from app.systems.d12.library import HINTS
from app.systems.d12.madness import madden
from app.systems.d12.points import D12Fighter, SetAp, lose_ap
from app.systems.d12.rules import D12Rules
from app.systems.d12.sheet import D12Sheets
from app.systems.d12.tactics import Tactics
from app.systems.d12.turns import D12Turns

FEATURE = Feature(
    "d12",
    events=EVENTS,
    entities=(D12Rules, Recipe, RecipeBook),
    commands=(Attack, Brew, TeachRecipe, Forge, SetAp),
    steps=(Strike, Dodge, Block, Tactics),
    replaces=(D12Card, D12Fighter),
)


class D12:
    key = "d12"
    registry = Registry([*FEATURES, FEATURE])
    hints = HINTS
    effects = MappingProxyType({**EFFECTS, "ap_loss": lose_ap, "madness": madden})
    abilities = D12Abilities()
    sheets = D12Sheets()
    turns = D12Turns()
