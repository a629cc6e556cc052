"""Events of the battle map's editor."""

from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText


class BattleMapCreated(Event):
    type = "battle_map_created"

    battle_map: str
    name: AnyText


class BattleMapDeleted(Event):
    type = "battle_map_deleted"

    name: AnyText


EVENTS = (BattleMapCreated, BattleMapDeleted)
