"""F9: abilities, in every system."""

from app.engine.kernel.registry import Feature
from app.engine.rules.abilities.using import Toll, UseAbility

FEATURE = Feature("abilities", commands=(UseAbility,), steps=(Toll,))
