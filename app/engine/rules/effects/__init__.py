"""F9: one small set of effects, shared by abilities, criticals, potions and table rows."""

from app.engine.kernel.registry import Feature
from app.engine.model.events.effects import EVENTS
from app.engine.rules.effects.commands import ApplyEffect, EndCondition, HandBack

FEATURE = Feature(
    "effects", screen="characters", events=EVENTS, commands=(ApplyEffect, EndCondition, HandBack)
)
