"""F9: one small set of effects, shared by abilities, criticals, potions, table rows and triggers."""

from app.engine.kernel.registry import Feature
from app.engine.model.effect import CampaignTrigger
from app.engine.model.events.effects import EVENTS
from app.engine.rules.effects.commands import ApplyEffect, EndCondition, HandBack
from app.engine.rules.effects.triggers import fire_triggers

FEATURE = Feature(
    "effects",
    screen="characters",
    events=EVENTS,
    entities=(CampaignTrigger,),
    after_step=(fire_triggers,),
    commands=(ApplyEffect, EndCondition, HandBack),
)
