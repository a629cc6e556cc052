"""Things that are come by with dice: a monster's loot, a row's gift, a quest's reward."""

from app.engine.dice.notation import Formula
from app.engine.items.cards import Percent
from app.engine.values import Count, Key, Value


class Find(Value):
    card: Key
    # In a table's row, a count below 0 takes the things away.
    count: Formula = "1"
    quality: Count = 0
    chance: Percent = 100
