"""The campaign's name, settings and house rules."""

from app.engine.kernel.registry import Feature
from app.engine.model.campaign import Campaign, Holding
from app.engine.model.events.campaign import EVENTS
from app.engine.rules.campaign.screen import screen_dice
from app.engine.rules.campaign.settings import EditCampaign, SetHolding, SetRule, require_may_enter_dice

FEATURE = Feature(
    "campaign",
    events=EVENTS,
    entities=(Campaign, Holding),
    on_event=(screen_dice,),
    commands=(SetRule, EditCampaign, SetHolding),
    guards=(require_may_enter_dice,),
)
