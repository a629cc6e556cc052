"""The GM's battle maps."""

from app.engine.kernel.registry import Feature
from app.engine.model.battle_map import BattleMap, Walls
from app.engine.model.events.battle_maps import EVENTS
from app.engine.model.fixtures import FIXTURES
from app.engine.rules.battle_maps.editing import (
    CreateBattleMap,
    DeleteBattleMap,
    EditBattleMap,
    ResizeBattleMap,
)
from app.engine.rules.battle_maps.wholeness import BATTLE_MAPS_ARE_WHOLE

FEATURE = Feature(
    "battle_maps",
    checks=(BATTLE_MAPS_ARE_WHOLE,),
    screen="battle_maps",
    events=EVENTS,
    entities=(BattleMap, Walls, *FIXTURES.values()),
    commands=(CreateBattleMap, EditBattleMap, ResizeBattleMap, DeleteBattleMap),
)
