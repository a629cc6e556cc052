"""Neutral characters: people to talk to."""

from app.engine.kernel.registry import Feature
from app.engine.model.events.people import EVENTS
from app.engine.model.parley import Parley
from app.engine.rules.people.meeting import EndParley, follow_the_party

FEATURE = Feature(
    "people", events=EVENTS, entities=(Parley,), commands=(EndParley,), after_action=(follow_the_party,)
)
