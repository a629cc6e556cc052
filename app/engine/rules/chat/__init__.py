"""Talk at the table, and rolls that no rule asks for."""

from app.engine.kernel.registry import Feature
from app.engine.rules.chat.commands import RollDice, Say

FEATURE = Feature("chat", commands=(Say, RollDice))
