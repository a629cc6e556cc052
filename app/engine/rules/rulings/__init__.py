"""Saying yes: what players try beyond the rules, and the rulings that the GM keeps."""

from app.engine.kernel.registry import Feature
from app.engine.model.events.rulings import EVENTS
from app.engine.model.ruling import Ruling
from app.engine.rules.rulings.commands import AskedRuling, Attempt, RuleOn, UseRuling
from app.engine.rules.rulings.settling import RollForIt, SpendTime

FEATURE = Feature(
    "rulings",
    events=EVENTS,
    entities=(Ruling,),
    commands=(Attempt, RuleOn, UseRuling),
    steps=(AskedRuling, RollForIt, SpendTime),
)
