"""Rule packs: a campaign's rules and library, without its play."""

from app.engine.kernel.registry import Feature
from app.engine.rules.packs.commands import ImportRules

FEATURE = Feature("packs", commands=(ImportRules,))
