"""Talk at the table, and rolls that no rule asks for."""

from app.engine.kernel.registry import Feature
from app.engine.model.events.chat import EVENTS
from app.engine.rules.chat.commands import RollDice, Say

FEATURE = Feature("chat", events=EVENTS, commands=(Say, RollDice))
