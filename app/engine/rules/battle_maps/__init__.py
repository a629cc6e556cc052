"""The GM's battle maps."""

from app.engine.kernel.registry import Feature
from app.engine.model.battle_map import BattleMap, Walls
from app.engine.model.events.battle_maps import EVENTS
from app.engine.rules.battle_maps.editing import (
    CreateBattleMap,
    DeleteBattleMap,
    EditBattleMap,
    ResizeBattleMap,
)

FEATURE = Feature(
    "battle_maps",
    events=EVENTS,
    entities=(BattleMap, Walls),
    commands=(CreateBattleMap, EditBattleMap, ResizeBattleMap, DeleteBattleMap),
)
